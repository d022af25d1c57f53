package karel

// Distances around obstacles come from one breadth-first search per stop: O(stops × cells).
//
// Each search leaves a trail of one bit per cell, so that tracing the path needs no second search.
// A grid is bipartite, so the neighbours of a cell at distance d lie at d-1 or d+1, and those two
// numbers differ in their second bit. That bit is the trail.

import (
	"fmt"
	"slices"

	"gridwright/internal/engine"
)

const unreached = -1

// survey holds the distances between the stops of a world with obstacles.
type survey struct {
	floor
	stops     []Cell
	distances []int32
	// trails[s] leads back to stop s from any later stop.
	trails []trail
}

type trail []uint64

func (t trail) bit(at int32) int32 { return int32(t[at>>6] >> (at & 63) & 1) }

func trailBit(distance int32) int32 { return distance >> 1 & 1 }

func newSurvey(p Problem, stops stops, budget *engine.Budget) (*survey, error) {
	n := len(stops.cells)
	s := &survey{floor: newFloor(p.World), stops: stops.cells, distances: make([]int32, n*n), trails: make([]trail, n)}
	if s.blocked(p.Start) {
		return nil, &UnreachableError{Misses: []Miss{{Beeper: TheStart, Cell: p.Start, Blocked: true}}}
	}
	depth, queue := make([]int32, len(s.closed)), make([]int32, len(s.closed))
	for from := range n - 1 {
		if from > 0 && budget.Interrupted() {
			return nil, fmt.Errorf("%w: the distances around obstacles were known for %d of %d stops", engine.ErrExhausted, from, n)
		}
		s.trails[from] = s.search(from, depth, queue)
		for to := from + 1; to < n; to++ {
			distance := depth[s.index(s.stops[to])]
			s.distances[from*n+to], s.distances[to*n+from] = distance, distance
		}
		if from == 0 && slices.Contains(s.distances[:n], unreached) {
			return nil, s.unreachable(p, stops.ending, depth)
		}
	}
	return s, nil
}

// search fills depth with distances from a stop, until it is one step past every later stop.
func (s *survey) search(from int, depth, queue []int32) trail {
	depth[0] = unreached
	for filled := 1; filled < len(depth); filled *= 2 {
		copy(depth[filled:], depth[:filled])
	}
	marks := make(trail, (len(depth)+63)/64)
	queue[0] = s.index(s.stops[from])
	depth[queue[0]] = 0
	wanted := s.stops[from+1:]
	for head, tail, distance := 0, 1, int32(1); head < tail && len(wanted) > 0; distance++ {
		for len(wanted) > 0 && depth[s.index(wanted[0])] != unreached {
			wanted = wanted[1:]
		}
		mark := uint64(trailBit(distance))
		for end := tail; head < end; head++ {
			at := queue[head]
			closed := s.closed[at]
			for side, step := range s.step {
				if next := at + step; closed&(1<<side) == 0 && depth[next] == unreached {
					depth[next] = distance
					marks[next>>6] |= mark << (next & 63)
					queue[tail] = next
					tail++
				}
			}
		}
	}
	return marks
}

// corners returns the turns of a shortest walk between two stops. It goes straight on wherever it can.
func (s *survey) corners(from, to int32) []Cell {
	source, far := min(from, to), max(from, to)
	var turns []Cell
	at, heading := s.index(s.stops[far]), North
	for distance := s.distances[int(from)*len(s.stops)+int(to)]; distance > 0; distance-- {
		side := heading
		for !s.open(at, side) || s.trails[source].bit(at+s.step[side]) != trailBit(distance-1) {
			side = (side + 1) % sideCount
		}
		if side != heading {
			turns = append(turns, s.cell(at))
		}
		at, heading = at+s.step[side], side
	}
	if from == source {
		slices.Reverse(turns)
	}
	return turns
}
