package anneal

import (
	"slices"

	"gridwright/internal/engine/quest/construct"
	"gridwright/internal/engine/quest/plan"
)

// Reorder chooses and orders the event's stages among those of the given base routes, for the fewest
// trains and the evenest legs. No order adds a rematch, so it suits designs that have none.
// A move costs O(stages), and O(bases) for each two stages that it parts or joins.
func Reorder(run Run, group construct.Group, bases plan.Plan) plan.Plan {
	e, stops := run.Event, bases.Transposed()
	legs := newLegTally(group, e.Checkpoints, len(bases), e.Stages, run.Weights)
	// recount counts the legs between the stages that follow each other in one order but not in another.
	places := make([]int, len(stops))
	recount := func(order, except []uint16, count func(class int32) float64) (cost float64) {
		for place, stage := range except {
			places[stage] = place
		}
		for i, next := range order[1:e.Stages] {
			if place := places[next]; except == nil || place == 0 || place >= e.Stages || except[place-1] != order[i] {
				for base, from := range stops[order[i]] {
					cost += count(legs.class(from, stops[next][base]))
				}
			}
		}
		return cost
	}
	score := func() plan.Score { return plan.Score{Trains: legs.trains * len(group), BusiestLeg: legs.busiest} }

	current := plan.Identity(len(stops))
	trial, best := slices.Clone(current), slices.Clone(current)
	recount(current, nil, legs.add)
	bestScore, bound := score(), e.LowerBound()
	const longestReversal = 8 // it changes every leg within
	run.cool(4*(longestReversal*len(bases)+len(stops)), func(allowance float64) bool {
		copy(trial, current)
		run.rearrange(trial, e.Stages, longestReversal)
		if recount(current, trial, legs.remove)+recount(trial, current, legs.add) > allowance {
			recount(trial, current, legs.remove)
			recount(current, trial, legs.add)
			return false
		}
		if current, trial = trial, current; run.Objective.Compare(score(), bestScore) < 0 {
			bestScore = score()
			copy(best, current)
		}
		return bestScore.Trains <= bound.Trains && bestScore.BusiestLeg <= bound.BusiestLeg
	})
	ordered := make(plan.Plan, e.Stages)
	for place := range ordered {
		ordered[place] = stops[best[place]]
	}
	return ordered.Transposed()
}
