package anneal

import (
	"slices"

	"gridwright/internal/engine/quest/plan"
)

// Procession is the plan of last resort under a tight limit on travel: the fewest groups follow one
// another round a short loop. It has many trains.
type Procession struct {
	event plan.Event
	order []uint16 // every checkpoint; the loop is the first size of them
	size  int
}

// NewProcession goes from a checkpoint to the nearest one not yet visited, and so on.
func NewProcession(e plan.Event, travel plan.Travel, first int) Procession {
	order := plan.Identity(e.Checkpoints)
	order[0], order[first] = order[first], order[0]
	for i := 1; i < len(order); i++ {
		minutes, nearest := travel[order[i-1]], i
		for j := i + 1; j < len(order); j++ {
			if a, b := order[j], order[nearest]; minutes[a] < minutes[b] || minutes[a] == minutes[b] && a < b {
				nearest = j
			}
		}
		order[i], order[nearest] = order[nearest], order[i]
	}
	return Procession{event: e, order: order, size: min(e.Checkpoints, e.FewestGroups()+e.Stages-1)}
}

// Plan starts each group one stop further along the loop.
func (p Procession) Plan() plan.Plan {
	routes, laps := plan.New(p.event.Teams, p.event.Stages), slices.Repeat(p.order[:p.size], 2)
	for team, route := range routes {
		copy(route, laps[team%p.event.FewestGroups():])
	}
	return routes
}

// Shortened anneals the loop, at a random size, for its longest route. A move reverses or rotates a
// piece of the order (2-opt and or-opt) and costs O(checkpoints).
func (p Procession) Shortened(run Run, terrain *Terrain) Procession {
	least := max(p.event.Stages, p.event.FewestGroups())
	p.size = least + run.Rand.IntN(p.size-least+1)
	current, trial, best := slices.Clone(p.order), slices.Clone(p.order), slices.Clone(p.order)
	shortest, cost := p.measure(current, terrain)
	run.cool(4*len(trial), func(allowance float64) bool {
		copy(trial, current)
		run.rearrange(trial, p.size, len(trial))
		if longest, trialCost := p.measure(trial, terrain); trialCost-cost <= allowance {
			current, trial, cost = trial, current, trialCost
			if longest < shortest {
				shortest = longest
				copy(best, current)
			}
		}
		return false
	})
	p.order = best
	return p
}

// measure returns the longest route, and a smoother guide: the longest plus the mean.
func (p Procession) measure(order []uint16, t *Terrain) (longest, cost float64) {
	leg := func(i int) float64 { return t.leg(order[i%p.size], order[(i+1)%p.size]) }
	groups, legs := p.event.FewestGroups(), p.event.Stages-1
	var length, sum float64
	for i := range legs {
		length += leg(i)
	}
	for group := range groups {
		longest, sum = max(longest, length), sum+length
		length += leg(group+legs) - leg(group)
	}
	return longest, longest + sum/float64(groups)
}
