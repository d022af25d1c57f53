package wire

import (
	"bytes"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"gridwright/internal/engine"
	"gridwright/internal/limits"
)

// OneConfiguration is a configuration in any form, as JSON. It is nil if the field is absent.
type OneConfiguration []byte

// UnmarshalJSONFrom implements [json.UnmarshalerFrom].
func (c *OneConfiguration) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if skipNull(decoder) {
		return nil
	}
	text, err := decoder.ReadValue()
	if err != nil {
		return err
	}
	if cells := (&scanner{text: text}).skip(); cells > limits.GridCells {
		return RefuseAt(LimitExceeded, here(decoder), "%d cells is above the limit of %d", cells, limits.GridCells)
	}
	*c = bytes.Clone(text)
	return nil
}

// ManyConfigurations is an array of configurations in any form.
type ManyConfigurations struct {
	items []byte // JSON from the first item to the closing bracket, or nil if the field is absent
	count int
}

// UnmarshalJSONFrom implements [json.UnmarshalerFrom].
func (c *ManyConfigurations) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if skipNull(decoder) {
		return nil
	}
	if decoder.PeekKind() != '[' {
		return wrongKind(decoder, "an array of configurations")
	}
	text, err := decoder.ReadValue()
	if err != nil {
		return err
	}
	if c.count = (&scanner{text: text[1:]}).countRest(limits.Configurations); c.count > limits.Configurations {
		return RefuseAt(LimitExceeded, here(decoder), "there are more configurations than the limit of %d; split them into several requests", limits.Configurations)
	}
	c.items = bytes.Clone(text[1:])
	return nil
}

// givenConfigurations are those of a request, in the one form that it uses.
type givenConfigurations struct {
	form  form
	many  bool
	items []byte
	count int
}

// onlyGiven returns the one alternative that is present.
func onlyGiven(alternatives ...givenConfigurations) (*givenConfigurations, error) {
	var keys []string
	for _, alternative := range alternatives {
		keys = append(keys, alternative.key())
	}
	missing := At("/" + keys[0])
	present := slices.DeleteFunc(alternatives, func(g givenConfigurations) bool { return g.items == nil })
	switch len(present) {
	case 0:
		return nil, RefuseAt(Invalid, missing, "nothing is given; send one of %s", Alternatives(keys))
	case 1:
		return &present[0], nil
	default:
		return nil, RefuseAt(Invalid, At("/"+present[1].key()), "both %s and %s are given; keep one", present[0].key(), present[1].key())
	}
}

func (g *givenConfigurations) key() string {
	if g.many {
		return g.form.plural()
	}
	return string(g.form)
}

// place is that of a configuration, or of a part of it.
func (g *givenConfigurations) place(index int, within ...int) Place {
	if g.many {
		within = slices.Concat([]int{index}, within)
	}
	return At("/"+g.key(), within...)
}

// shape measures the first array at each depth of the first grid.
func (g *givenConfigurations) shape() (shape Shape, err error) {
	for s := (scanner{text: g.items}); s.peek() == '['; {
		place := g.place(0, make([]int, len(shape))...)
		if len(shape) == limits.Axes {
			return nil, RefuseAt(LimitExceeded, place, "the grid is nested deeper than the limit of %d axes", limits.Axes)
		}
		s.token()
		ahead := s
		if shape = append(shape, int64(ahead.countRest(limits.GridCells))); s.peek() == ']' {
			return nil, RefuseAt(Invalid, place, "the array is empty; an axis has at least 1 cell")
		}
	}
	if shape == nil {
		return nil, placed(misplaced((&scanner{text: g.items}).token(), "an array such as [[1,0],[0,1]]"), g.place(0))
	}
	return shape, nil
}

// choosePalette fits the palette of a request without a radix, and so the radix, to the given values.
func (s *setting) choosePalette(g *givenConfigurations, budget *engine.Budget) error {
	if s.palette == nil {
		return nil
	}
	least, greatest := int64(math.MaxInt64), int64(math.MinInt64)
	err := g.eachValue(budget, func(value int64) bool {
		least, greatest = min(least, value), max(greatest, value)
		return true
	})
	s.palette.longest = max(len(strconv.FormatInt(least, 10)), len(strconv.FormatInt(greatest, 10)))
	if span := uint64(greatest) - uint64(least); err != nil || span < limits.Radix {
		s.palette.least, s.Radix = least, int(span)+1
		return err
	}
	distinct := map[int64]bool{}
	err = g.eachValue(budget, func(value int64) bool {
		distinct[value] = true
		return len(distinct) <= limits.Radix
	})
	if len(distinct) > limits.Radix {
		return RefuseAt(LimitExceeded, At("/"+g.key()), "there are more distinct values than the limit of %d", limits.Radix)
	}
	s.palette.scattered, s.Radix = slices.Sorted(maps.Keys(distinct)), len(distinct)
	return err
}

// eachValue visits every whole number until visit returns false. What else there is, the reader will refuse.
func (g *givenConfigurations) eachValue(budget *engine.Budget, visit func(int64) bool) error {
	s := scanner{text: g.items}
	for more := true; more && s.peek() != 0; {
		if !startsNumber(s.peek()) {
			s.token()
		} else if value, err := s.integer(); err == nil {
			more = visit(value)
		}
		if budget.Interrupted() {
			return engine.ErrExhausted
		}
	}
	return nil
}
