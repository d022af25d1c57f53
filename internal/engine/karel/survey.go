package karel

// Distances around obstacles come from one breadth-first search per stop: O(stops × cells).
//
// Each search leaves a trail of one bit per cell, so that tracing the path needs no second search.
// A grid is bipartite, so the neighbours of a cell at distance d lie at d-1 or d+1, and those two
// numbers differ in their second bit. That bit is the trail.

import (
	"encoding/binary"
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

type trail []uint8

func (t trail) bit(at int32) int32 { return int32(t[at>>3] >> (at & 7) & 1) }

func trailBit(distance int32) int32 { return distance >> 1 & 1 }

func newSurvey(p Problem, stops stops, budget *engine.Budget) (*survey, error) {
	n := len(stops.cells)
	s := &survey{floor: newFloor(p.World), stops: stops.cells, distances: make([]int32, n*n), trails: make([]trail, n)}
	if s.blocked(p.Start) {
		return nil, &UnreachableError{Misses: []Miss{{Beeper: TheStart, Cell: p.Start, Blocked: true}}}
	}
	size := len(s.closed)
	wave := &wave{floor: s.floor, state: make([]uint8, size), depth: make([]int32, size), queue: make([]int32, size+1)}
	for from := range n - 1 {
		if from > 0 && budget.Interrupted() {
			return nil, fmt.Errorf("%w: the distances around obstacles were known for %d of %d stops", engine.ErrExhausted, from, n)
		}
		wave.spread(s.stops[from], s.stops[from+1:])
		s.trails[from] = wave.trail()
		for to := from + 1; to < n; to++ {
			distance := wave.depth[s.index(s.stops[to])]
			s.distances[from*n+to], s.distances[to*n+from] = distance, distance
		}
		if from == 0 && slices.Contains(s.distances[:n], unreached) {
			return nil, s.unreachable(p, stops.ending, wave.depth)
		}
	}
	return s, nil
}

// wave is a breadth-first search. All that it needs of a cell is in one byte, so a large world stays in the cache.
type wave struct {
	floor
	state []uint8
	// depth is the distance of a wanted cell, or unreached.
	depth []int32
	queue []int32
}

// The bits of a cell's state above those of [floor.closed].
const (
	seenShift, trailShift = 5, 6
	wantedBit             = 1 << 7
)

// spread searches until it is one step past every wanted cell.
func (w *wave) spread(source Cell, wanted []Cell) {
	state, queue, north := w.state, w.queue, w.width
	copy(state, w.closed)
	left := 0
	for _, cell := range wanted {
		if at := w.index(cell); state[at]&wantedBit == 0 {
			state[at] |= wantedBit
			w.depth[at] = unreached
			left++
		}
	}
	queue[0] = w.index(source)
	state[queue[0]] |= 1 << seenShift
	head, tail := 0, 1
	for distance := int32(0); head < tail && left > 0; distance++ {
		mark := uint8(1<<seenShift | trailBit(distance+1)<<trailShift)
		// Whether a neighbour is new cannot be predicted, so it is computed and not branched on.
		enter := func(next int32, closed uint8) {
			isNew := ^(closed | state[next]>>seenShift) & 1
			state[next] |= mark & -isNew
			queue[tail] = next
			tail += int(isNew)
		}
		for end := tail; head < end; head++ {
			at := queue[head]
			here := state[at]
			if here&wantedBit != 0 {
				w.depth[at] = distance
				left--
			}
			enter(at+north, here>>North)
			enter(at-north, here>>South)
			enter(at+1, here>>East)
			enter(at-1, here>>West)
		}
	}
}

// trail gathers the trail bits of the last search, eight cells with one multiplication.
func (w *wave) trail() trail {
	const lowBits, toTopByte = 0x0101010101010101, 0x0102040810204080
	packed := make(trail, len(w.state)/8)
	for i := range packed {
		packed[i] = uint8((binary.LittleEndian.Uint64(w.state[8*i:]) >> trailShift & lowBits) * toTopByte >> 56)
	}
	return packed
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
