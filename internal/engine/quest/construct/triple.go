package construct

// Balance in an odd number of layers, for an odd prime n of checkpoints that every team visits.
//
// No single layer takes every step once, but three can take every step three times. Cut the ring
// anywhere and walk on to 0: that route misses the step across the cut, and takes the step to 0 twice.
// Multiplying a route multiplies both steps, so a second route can be made to miss the step that the
// first has to spare, and a third likewise. It remains to choose the cuts so that the third has to
// spare what the first misses. About one choice in n does.

import (
	"slices"

	"gridwright/internal/engine/quest/plan"
)

// TripleAndPairs is [Pairs] with three layers first that walk every leg exactly three times.
// It needs more than twice as many teams as checkpoints, and returns nil for 3 checkpoints, which have no such layers.
func TripleAndPairs(teams, checkpoints int) plan.Plan {
	bases := triple(checkpoints)
	if bases == nil {
		return nil
	}
	routes := Cyclic(checkpoints).Develop(bases, min(teams, 3*checkpoints))
	if teams > len(routes) {
		routes = append(routes, Pairs(teams-len(routes), checkpoints)...)
	}
	return routes
}

// tripleOf5 was found by search, as no cuts fit.
var tripleOf5 = plan.Plan{{0, 1, 2, 4, 3}, {0, 2, 1, 4, 3}, {0, 3, 1, 2, 4}}

// cutRing is the ring walked from a cut and on to 0, times a factor.
type cutRing struct {
	cut           int
	factor, spare uint16
}

func triple(n int) plan.Plan {
	if n == 5 {
		return tripleOf5
	}
	f, circle := newField(n), ring(outsideIn(n/2))
	missing := func(step uint16, cut int) cutRing {
		first, last := circle[cut], circle[(cut+len(circle)-1)%len(circle)]
		factor := f.div(step, f.sub(first, last))
		return cutRing{cut: cut, factor: factor, spare: f.mul(factor, f.neg(last))}
	}
	route := func(r cutRing) []uint16 {
		stops := slices.Concat(circle[r.cut:], circle[:r.cut], []uint16{0})
		scale(stops, stops, int(r.factor), n)
		return stops
	}
	const missedFirst = 1
	first := missing(missedFirst, 0)
	for secondCut := range circle {
		second := missing(first.spare, secondCut)
		for thirdCut := range circle {
			if third := missing(second.spare, thirdCut); third.spare == missedFirst {
				return plan.Plan{route(first), route(second), route(third)}
			}
		}
	}
	return nil
}
