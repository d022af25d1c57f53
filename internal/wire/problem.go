// Package wire defines the requests and answers of the API, validates them, and turns them into
// engine problems. A request's Prepare method is cheap; all real work is in the [Task] it returns.
package wire

import (
	"fmt"
	"strconv"
	"strings"

	"gridwright/internal/limits"
)

// Code is the stable name of a kind of problem.
type Code string

// The codes. docs/api.md says when each is used.
const (
	Malformed        Code = "malformed"
	Unauthorized     Code = "unauthorized"
	NotFound         Code = "not_found"
	MethodNotAllowed Code = "method_not_allowed"
	BodyTooLarge     Code = "body_too_large"
	Invalid          Code = "invalid"
	LimitExceeded    Code = "limit_exceeded"
	Infeasible       Code = "infeasible"
	BudgetExhausted  Code = "budget_exhausted"
	Internal         Code = "internal"
	Overloaded       Code = "overloaded"
)

// Problem is an error as RFC 9457 sends it. Handlers fill in Type, Title and Status.
type Problem struct {
	Type   string  `json:"type"`
	Title  string  `json:"title"`
	Status int     `json:"status"`
	Code   Code    `json:"code"`
	Detail string  `json:"detail"`
	Errors []Fault `json:"errors,omitempty"`
	Stats  *Stats  `json:"stats,omitempty"`

	found int // faults, those past the limit on Errors included
}

func (p *Problem) Error() string { return p.Detail }

// Place is where in a request a fault lies. One of its fields is set; the zero Place is the whole body.
type Place struct {
	Pointer   string `json:"pointer,omitzero"`
	Parameter string `json:"parameter,omitzero"`
	Line      int    `json:"line,omitzero"`
}

// At is the place of a JSON Pointer followed by array positions: At("/grid", 2, 0) is /grid/2/0.
func At(pointer string, positions ...int) Place {
	for _, position := range positions {
		pointer += "/" + strconv.Itoa(position)
	}
	return Place{Pointer: pointer}
}

// Field is the place of a member of the object at p.
func (p Place) Field(name string) Place { return Place{Pointer: p.Pointer + "/" + name} }

// OnLine is the place of a line of a file, counted from 1.
func OnLine(line int) Place { return Place{Line: line} }

// InQuery is the place of a query parameter.
func InQuery(parameter string) Place { return Place{Parameter: shorten(parameter)} }

func (p Place) String() string {
	switch {
	case p.Line > 0:
		return "line " + strconv.Itoa(p.Line)
	case p.Parameter != "":
		return "?" + p.Parameter
	case p.Pointer != "":
		return p.Pointer
	default:
		return "the body"
	}
}

// Fault is one thing wrong with a request.
type Fault struct {
	Place
	Detail string `json:"detail"`
}

// Refuse returns a problem that lies in no one place.
func Refuse(code Code, format string, args ...any) *Problem {
	return &Problem{Code: code, Detail: fmt.Sprintf(format, args...)}
}

// RefuseAt returns a problem with one fault.
func RefuseAt(code Code, place Place, format string, args ...any) error {
	var faults Faults
	faults.Add(code, place, format, args...)
	return faults.Err()
}

// Faults collects what is wrong with a request, so that one answer can list it. The first fault decides the code.
type Faults struct{ problem *Problem }

// Add records a fault. Its message says what was found, what is allowed and what to do.
func (f *Faults) Add(code Code, place Place, format string, args ...any) {
	if f.problem == nil {
		f.problem = &Problem{Code: code}
	}
	if f.problem.found++; f.problem.found <= limits.Faults {
		f.problem.Errors = append(f.problem.Errors, Fault{Place: place, Detail: fmt.Sprintf(format, args...)})
	}
}

// Full reports that further faults would not be listed, so a loop over a bulk array may stop.
func (f *Faults) Full() bool { return f.problem != nil && f.problem.found > limits.Faults }

// Err returns the faults as a [Problem], or nil if there are none.
func (f *Faults) Err() error {
	if f.problem == nil {
		return nil
	}
	f.problem.summarize()
	return f.problem
}

// Relocate rewrites the faults that have a pointer, for a request that did not arrive as JSON.
func (p *Problem) Relocate(place func(pointer string) Place) {
	for i, fault := range p.Errors {
		if fault.Pointer != "" {
			p.Errors[i].Place = place(fault.Pointer)
			p.summarize()
		}
	}
}

func (p *Problem) summarize() {
	p.Detail = p.Errors[0].String() + ": " + p.Errors[0].Detail
	switch {
	case p.found > limits.Faults:
		p.Detail += fmt.Sprintf(" (and more; errors lists the first %d)", limits.Faults)
	case p.found > 1:
		p.Detail += fmt.Sprintf(" (and %d more; see errors)", p.found-1)
	}
}

// quotedLength keeps a message short whatever the user sent.
const quotedLength = 40

// Quote returns the start of a user's text in quotes, fit for a message.
func Quote[Text ~string | ~[]byte](text Text) string { return strconv.Quote(shorten(text)) }

func shorten[Text ~string | ~[]byte](text Text) string {
	const longestCharacter = 4
	head := []rune(string(text[:min(len(text), (quotedLength+1)*longestCharacter)]))
	if len(head) > quotedLength {
		head = append(head[:quotedLength], '…')
	}
	return string(head)
}

// Alternatives lists choices as "a, b or c".
func Alternatives(choices []string) string {
	last := len(choices) - 1
	if last < 1 {
		return strings.Join(choices, "")
	}
	return strings.Join(choices[:last], ", ") + " or " + choices[last]
}
