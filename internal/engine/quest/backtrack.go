package quest

// The classic search for a train-free square of even order, kept to show what constructions save.
//
// The first route and the first stage read 0..n-1, and the lower half of the square is the upper
// half reversed. The remaining cells of the upper half are filled in reading order, least checkpoint
// first. Order 12 takes 3,951 placements; order 14 takes more than two billion.

import (
	"fmt"
	"math/bits"

	"gridwright/internal/engine"
	"gridwright/internal/engine/quest/plan"
	"gridwright/internal/limits"
)

// placementBatch is how many placements pass between two looks at the budget.
const placementBatch = 4096

type checkpointSet [(limits.Checkpoints + 63) / 64]uint64

func (s *checkpointSet) toggle(stop uint16) { s[stop/64] ^= 1 << (stop % 64) }

type backtracker struct {
	order   int
	square  plan.Plan
	inRoute []checkpointSet
	inStage []checkpointSet
	joined  []checkpointSet // by checkpoint: those that a leg joins it to, in either direction
}

func backtrack(order int, budget *engine.Budget) (plan.Plan, error) {
	budget.Begin(engine.Backtracking)
	b := newBacktracker(order)
	team, stage, from := 1, 1, 0
	var placed, batch int64
	for team < order/2 {
		if placed == batch {
			budget.Spend(placed)
			if budget.Exhausted() {
				return nil, fmt.Errorf("%w: backtracking is practical up to 12 teams; leave out method to construct the square", engine.ErrExhausted)
			}
			placed, batch = 0, budget.Batch(placementBatch)
		}
		if stop := b.candidate(team, stage, from); stop < order {
			b.square[team][stage] = uint16(stop)
			b.toggle(team, stage)
			placed++
			if stage, from = stage+1, 0; stage == order-1 {
				team, stage = team+1, 1
			}
			continue
		}
		// The search never backs out of its first cell, because the constructed square has this form.
		if stage--; stage == 0 {
			team, stage = team-1, order-2
		}
		b.toggle(team, stage)
		from = int(b.square[team][stage]) + 1
	}
	budget.Spend(placed)
	return b.mirrored(), nil
}

func newBacktracker(order int) *backtracker {
	b := &backtracker{
		order: order, square: plan.New(order, order),
		inRoute: make([]checkpointSet, order), inStage: make([]checkpointSet, order), joined: make([]checkpointSet, order),
	}
	for team, route := range b.square {
		route[0], route[order-1] = uint16(team), uint16(order-1-team)
		b.inRoute[team].toggle(route[0])
		b.inRoute[team].toggle(route[order-1])
	}
	for stage := 1; stage < order-1; stage++ {
		b.square[0][stage] = uint16(stage)
		b.toggle(0, stage)
	}
	return b
}

// candidate returns the least checkpoint, from the given one on, that fits a cell; without one, the order or more.
func (b *backtracker) candidate(team, stage, from int) int {
	route := b.square[team]
	for word := from / 64; word*64 < b.order; word++ {
		taken := b.inRoute[team][word] | b.inStage[stage][word] | b.joined[route[stage-1]][word]
		if stage == b.order-2 {
			taken |= b.joined[route[stage+1]][word]
		}
		if word == from/64 {
			taken |= 1<<(from%64) - 1
		}
		if free := ^taken; free != 0 {
			return word*64 + bits.TrailingZeros64(free)
		}
	}
	return b.order
}

// toggle enters a cell and its mirror image in the sets, or takes them out again.
func (b *backtracker) toggle(team, stage int) {
	route := b.square[team]
	stop := route[stage]
	b.inRoute[team].toggle(stop)
	b.inStage[stage].toggle(stop)
	b.inStage[b.order-1-stage].toggle(stop)
	b.toggleLeg(route[stage-1], stop)
	if stage == b.order-2 {
		b.toggleLeg(stop, route[stage+1])
	}
}

func (b *backtracker) toggleLeg(from, to uint16) {
	b.joined[from].toggle(to)
	b.joined[to].toggle(from)
}

func (b *backtracker) mirrored() plan.Plan {
	last := b.order - 1
	for team, route := range b.square[:b.order/2] {
		for stage, stop := range route {
			b.square[last-team][last-stage] = stop
		}
	}
	return b.square
}
