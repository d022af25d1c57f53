package karel

import (
	"fmt"

	"gridwright/internal/engine/tsp"
)

// Values of [Miss.Beeper] that are not a beeper's index.
const (
	TheStart = -1
	TheEnd   = -2
)

// Miss is a place that no walk can visit.
type Miss struct {
	Beeper  int
	Cell    Cell
	Blocked bool
}

// UnreachableError lists what makes a problem infeasible: the start alone, or beepers in rising order and then the end.
type UnreachableError struct{ Misses []Miss }

func (e *UnreachableError) Error() string {
	return fmt.Sprintf("(%d, %d) cannot be reached", e.Misses[0].Cell.X, e.Misses[0].Cell.Y)
}

// unreachable names the places that a search from the start did not reach.
func (s *survey) unreachable(p Problem, ending tsp.Ending, depth []int32) error {
	var misses []Miss
	check := func(beeper int, cell Cell) {
		if depth[s.index(cell)] == unreached {
			misses = append(misses, Miss{Beeper: beeper, Cell: cell, Blocked: s.blocked(cell)})
		}
	}
	for i, cell := range p.Beepers {
		check(i, cell)
	}
	if ending == tsp.FixedEnd {
		check(TheEnd, p.End)
	}
	return &UnreachableError{Misses: misses}
}
