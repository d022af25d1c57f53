// Package symmetry finds, counts, lists, ranks and samples the classes of a grid's configurations
// under a group of symmetries.
//
// A configuration is a []uint16 with a value in 0..radix-1 for each cell, in cell order. The order of
// their numbers is the lexicographic order of these slices, and a class's canonical member is its least.
package symmetry

import (
	"cmp"
	"math/big"
	"math/bits"
	"slices"

	"gridwright/internal/engine"
	"gridwright/internal/engine/symmetry/group"
	"gridwright/internal/engine/symmetry/numeral"
	"gridwright/internal/engine/symmetry/rows"
)

// Problem says which configurations there are and which of them are alike.
type Problem struct {
	group.Spec
	Radix int
	// Relabel lists distinct values that may be exchanged among themselves.
	Relabel []uint16
	// Content, unless nil, says how many cells hold each value from 0 on. It adds up to the number of
	// cells, and does not go with Relabel.
	Content []int
}

// Space is a problem with its group built. It serves one solve, on one goroutine, within one budget.
type Space struct {
	Group   *group.Group
	Numbers *numeral.System

	cells, radix int
	content      []int
	namer        *namer    // nil unless two or more values may be exchanged
	bitboard     *bitboard // nil unless the space is that of 8 × 8 binary boards
	pace
}

// NewSpace builds the group's tables, which is the set-up of every solve.
func NewSpace(problem Problem, budget *engine.Budget) (*Space, error) {
	g, err := group.Build(problem.Spec, budget)
	if err != nil {
		return nil, err
	}
	cells := problem.Cells()
	s := &Space{
		Group: g, Numbers: numeral.New(problem.Radix, cells),
		cells: cells, radix: problem.Radix, content: problem.Content,
		pace: pace{budget: budget, nextLook: firstLook},
	}
	if len(problem.Relabel) > 1 {
		s.namer = newNamer(problem.Radix, problem.Relabel)
	} else if problem.Radix == 2 {
		s.bitboard = newBitboard(problem.Spec, g)
	}
	return s, nil
}

// unrestricted reports whether the classes are those of the group alone, over all configurations.
func (s *Space) unrestricted() bool { return s.content == nil && s.namer == nil }

func (s *Space) configuration(number *big.Int) []uint16 {
	x := make([]uint16, s.cells)
	s.Numbers.SplitBig(x, number)
	return x
}

// sorted returns the indices of a list's rows in rising order of the rows, unless the budget halts it.
func (s *Space) sorted(list *rows.List) []int32 {
	// The first cells of a row, packed in a key, settle most comparisons without a trip to memory.
	type entry struct {
		key uint64
		row int32
	}
	entries, width := make([]entry, list.Len()), max(1, bits.Len(uint(s.radix-1)))
	for i := 0; i < len(entries) && !s.tick(64); i++ {
		var key uint64
		for _, value := range list.Row(i)[:min(s.cells, 64/width)] {
			key = key<<width | uint64(value)
		}
		entries[i] = entry{key, int32(i)}
	}
	slices.SortFunc(entries, func(a, b entry) int {
		switch {
		case s.tick(8):
			return 0 // the sort ends quickly once all rows look equal
		case a.key != b.key:
			return cmp.Compare(a.key, b.key)
		}
		s.tick(s.cells)
		return slices.Compare(list.Row(int(a.row)), list.Row(int(b.row)))
	})
	order := make([]int32, len(entries))
	for i, e := range entries {
		order[i] = e.row
	}
	return order
}
