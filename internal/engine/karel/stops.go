package karel

import "gridwright/internal/engine/tsp"

// none ends a chain of beepers.
const none = -1

// stops are the nodes of a tour: the start, the beepers' cells by first appearance, then a fixed end.
type stops struct {
	cells  []Cell
	ending tsp.Ending
	// The beepers on stop s are first[s], next[first[s]] and so on, in rising order.
	first, next []int32
	// beeperCells counts the stops that are there for a beeper.
	beeperCells int
}

// gatherStops merges beepers that share a cell. Those on the start or the end join it, unless every order is to be tried.
func gatherStops(p Problem) stops {
	s := stops{ending: p.Ending, cells: make([]Cell, 1, len(p.Beepers)+2), next: make([]int32, len(p.Beepers))}
	s.cells[0] = p.Start
	if s.ending == tsp.FixedEnd && p.End == p.Start {
		s.ending = tsp.RoundTrip
	}
	const lastStop = -1
	stopOf := make(map[Cell]int32, len(p.Beepers))
	if !p.Permute {
		stopOf[p.Start] = 0
		if s.ending == tsp.FixedEnd {
			stopOf[p.End] = lastStop
		}
	}
	for i, cell := range p.Beepers {
		stop, known := stopOf[cell]
		if !known {
			stop = int32(len(s.cells))
			stopOf[cell] = stop
			s.cells = append(s.cells, cell)
		}
		s.next[i] = stop // until the chains are built below
	}
	s.beeperCells = len(s.cells) - 1
	if s.ending == tsp.FixedEnd {
		s.cells = append(s.cells, p.End)
	}
	s.first = make([]int32, len(s.cells))
	for stop := range s.first {
		s.first[stop] = none
	}
	for i := int32(len(p.Beepers)) - 1; i >= 0; i-- {
		stop := s.next[i]
		if stop == lastStop {
			stop = int32(len(s.cells)) - 1
		}
		s.next[i], s.first[stop] = s.first[stop], i
	}
	return s
}
