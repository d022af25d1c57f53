package wire

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-playground/validator/v10"

	"gridwright/internal/limits"
)

// embedded stands for an embedded struct in a field's path, where it adds no level to the pointer.
const embedded = "~"

var structure = func() *validator.Validate {
	v := validator.New()
	v.RegisterTagNameFunc(func(field reflect.StructField) string {
		if field.Anonymous {
			return embedded
		}
		return fieldName(field)
	})
	return v
}()

// checkTags checks a request's validate tags: required, min, max and oneof.
// Tags are for structure. Bulk arrays are checked in plain loops, which are hundreds of times faster than dive.
// The tag "-" spares the validator a copy of a field that has nothing to check.
func checkTags[R any](request *R) error {
	err := structure.Struct(request)
	failures, ok := errors.AsType[validator.ValidationErrors](err)
	if !ok {
		return err
	}
	var faults Faults
	toPointer := strings.NewReplacer(embedded+".", "", ".", "/", "[", "/", "]", "")
	for _, failure := range failures {
		_, path, _ := strings.Cut(failure.Namespace(), ".")
		faults.Add(Invalid, At("/"+toPointer.Replace(path)), "%s", explain(failure))
	}
	return faults.Err()
}

func explain(failure validator.FieldError) string {
	found := fmt.Sprint(failure.Value())
	switch failure.Kind() {
	case reflect.String:
		found = Quote(found)
	case reflect.Slice:
		found = fmt.Sprintf("a length of %d", reflect.ValueOf(failure.Value()).Len())
	}
	switch failure.Tag() {
	case "required":
		return failure.Field() + " is missing; it is required"
	case "min":
		return fmt.Sprintf("%s is too small; the least allowed is %s", found, failure.Param())
	case "max":
		return fmt.Sprintf("%s is too large; the most allowed is %s", found, failure.Param())
	case "oneof":
		return fmt.Sprintf("%s is not known; use %s", found, Alternatives(strings.Fields(failure.Param())))
	default:
		return found + " is not allowed here"
	}
}

// AtMost adds a fault if count is above a limit on plural, such as "teams".
func (f *Faults) AtMost(place Place, count, limit int64, plural string) {
	if count > limit {
		f.Add(LimitExceeded, place, "%d %s is above the limit of %d", count, plural, limit)
	}
}

// checkName adds a fault if a name or id is too long or has a control character.
// The place is a function so that a bulk loop builds none for good names.
func (f *Faults) checkName(name string, place func() Place) {
	if length := utf8.RuneCountInString(name); length > limits.NameLength {
		f.AtMost(place(), int64(length), limits.NameLength, "characters")
	} else if at := strings.IndexFunc(name, unicode.IsControl); at >= 0 {
		character, _ := utf8.DecodeRuneInString(name[at:])
		f.Add(Invalid, place(), "%s has the control character %U; remove it", Quote(name), character)
	}
}
