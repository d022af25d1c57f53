// Package sweep finds shortest walks exactly where the way is narrow: in a warehouse with few aisles or few
// cross aisles, and among holes on a few lines. Linear programs are at their weakest there; on three long
// rows their bound is a quarter short.
//
// A walk is a connected set of streets, each taken once or twice, in which only the ends of an open walk have
// an odd degree (Ratliff and Rosenthal; Cambazard and Catusse). The sweep decides the streets one by one, from
// one side of the network to the other, and keeps the cheapest way to each state of the frontier between them.
// Its time is linear in the network's length and exponential in its width. All of it is integer arithmetic.
package sweep

import (
	"slices"

	"gridwright/internal/engine"
)

// trailStates bounds the states whose way back is kept, at 4 bytes each. A longer sweep keeps
// checkpoints, and does each stretch between them again on its way back.
const trailStates = 4 << 20

// Run returns a shortest walk's order and length, or nil if the budget ends first. An iteration is a state extended.
func (p *Plan) Run(budget *engine.Budget) (order []int32, length int64) {
	return p.run(budget, trailStates)
}

func (p *Plan) run(budget *engine.Budget, trailLimit int) (order []int32, length int64) {
	budget.Begin(engine.Sweep)
	s := sweeper{Plan: p, budget: budget, numbers: map[frontier]int32{}, successors: make([][]successors, len(p.shapes))}
	s.layer = []state{{number: s.numberOf(frontier{})}}
	type checkpoint struct {
		street int
		layer  []state
	}
	var checkpoints []checkpoint
	for next := 0; next < len(p.streets); next += len(s.trailStarts) {
		checkpoints = append(checkpoints, checkpoint{next, slices.Clone(s.layer)})
		if !s.stretch(next, trailLimit) {
			return nil, 0
		}
	}
	// Every stop has been visited and the frontier is empty, so one state is left: the complete walk.
	length = s.layer[0].cost
	times, index := make([]uint8, len(p.streets)), uint32(0)
	for i, from := range slices.Backward(checkpoints) {
		if s.layer = from.layer; i < len(checkpoints)-1 && !s.stretch(from.street, trailLimit) {
			return nil, 0
		}
		for street, start := range slices.Backward(s.trailStarts) {
			back := s.trail[start+int(index)]
			index, times[from.street+street] = back>>2, uint8(back&3)
		}
	}
	return p.follow(times), length
}

// state is a frontier, by its number, and the least length of streets that leads to it.
type state struct {
	cost   int64
	number int32
}

// successors has, for a street walked 0, 1 and 2 times, the number of the next frontier or noWalk.
// It is all zeros until it is worked out.
type successors [3]int32

const noWalk = -1

type sweeper struct {
	*Plan
	budget *engine.Budget

	frontiers  []frontier
	numbers    map[frontier]int32
	successors [][]successors // by shape and frontier
	index      []int32        // by frontier: 1 + its place in the layer being built, or 0

	layer, spare []state
	// For each state of the stretch: the place in the layer before that it came from, above the two bits of its choice.
	trail       []uint32
	trailStarts []int // by street of the stretch
}

func (s *sweeper) numberOf(f frontier) int32 {
	number, known := s.numbers[f]
	if !known {
		number = int32(len(s.frontiers))
		s.numbers[f], s.frontiers, s.index = number, append(s.frontiers, f), append(s.index, 0)
	}
	return number
}

// stretch decides streets from the given one until the trail is full. It reports false if the budget ends first.
func (s *sweeper) stretch(first, trailLimit int) bool {
	s.trail, s.trailStarts = s.trail[:0], s.trailStarts[:0]
	for _, next := range s.streets[first:] {
		if len(s.trail) >= trailLimit {
			break
		}
		states := int64(len(s.layer))
		if s.budget.Interrupted() || s.budget.Batch(states) < states {
			return false
		}
		s.decide(next)
		s.budget.Spend(states)
	}
	return true
}

// decide extends every state by each way to walk a street.
func (s *sweeper) decide(next street) {
	table := s.successors[next.shape]
	table = append(table, make([]successors, len(s.frontiers)-len(table))...)
	s.successors[next.shape] = table
	start, layer, trail := len(s.trail), s.spare[:0], s.trail
	for place, from := range s.layer {
		choices := &table[from.number]
		if *choices == (successors{}) {
			s.workOut(choices, s.frontiers[from.number], s.shapes[next.shape])
		}
		for times, number := range choices {
			if number == noWalk {
				continue
			}
			cost, back := from.cost+int64(times)*next.length, uint32(place<<2|times)
			if at := s.index[number]; at == 0 {
				layer, trail = append(layer, state{cost, number}), append(trail, back)
				s.index[number] = int32(len(layer))
			} else if cost < layer[at-1].cost {
				layer[at-1].cost, trail[start+int(at)-1] = cost, back
			}
		}
	}
	for _, reached := range layer {
		s.index[reached.number] = 0
	}
	s.layer, s.spare, s.trail, s.trailStarts = layer, s.layer, trail, append(s.trailStarts, start)
}

func (s *sweeper) workOut(choices *successors, from frontier, change shape) {
	for times := range choices {
		choices[times] = noWalk
		if f, ok := from.after(change, uint8(times)); ok {
			choices[times] = s.numberOf(f)
		}
	}
}
