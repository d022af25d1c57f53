package symmetry

import (
	"fmt"
	"slices"

	"gridwright/internal/engine"
)

// Page asks for the canonical configurations in a range.
type Page struct {
	// From is the first configuration of the range, and To the first after it. nil is the end of the space.
	From, To []uint16
	Limit    int
}

// Emit receives a run of canonical configurations with consecutive numbers: x, and those that follow
// by raising only its last cell, which Emit may do in place. The slice is reused, and its first kept
// cells are those of the configuration before.
type Emit func(x []uint16, kept, run int)

// Enumerate emits a page in rising order, and returns the From of the next page, or nil if the range
// is at its end. A page that the budget cuts short may be empty, but the next one starts past it.
func (s *Space) Enumerate(page Page, emit Emit) (next []uint16, err error) {
	s.budget.Begin(engine.Enumerate)
	if page.From == nil {
		return nil, nil
	}
	c := cursor{x: slices.Clone(page.From), to: page.To}
	counted := meter{budget: s.budget}
	defer counted.flush()
	if s.unrestricted() {
		s.walk(&c, page.Limit, &counted, emit)
	} else {
		s.search(&c, page.Limit, &counted, emit)
	}
	if c.ended {
		s.budget.Complete()
		return nil, nil
	}
	if slices.Equal(c.x, page.From) {
		return nil, fmt.Errorf("%w: it ran out before the first configuration was checked", engine.ErrExhausted)
	}
	return c.x, nil
}

// cursor is a configuration with no canonical one left to emit below it.
type cursor struct {
	x, to  []uint16
	shared int // x and to agree on this many cells
	ended  bool
}

// moved notes that x has risen and kept its first few cells, or with kept < 0 that it has left the
// space. It reports whether x is still in the range.
func (c *cursor) moved(kept int) bool {
	if kept <= c.shared {
		c.compare(kept)
	}
	return !c.ended
}

func (c *cursor) compare(kept int) {
	if c.ended = kept < 0; c.ended || c.to == nil {
		return
	}
	for c.shared = kept; c.shared < len(c.x) && c.x[c.shared] == c.to[c.shared]; {
		c.shared++
	}
	c.ended = c.shared == len(c.x) || c.x[c.shared] > c.to[c.shared]
}
