package anneal

import (
	"math"
	"slices"

	"gridwright/internal/engine/quest/plan"
)

// drift is more than the rounding that a run adds up in a route's length.
const drift = 1e-7

// walk keeps the lengths of a plan's routes and prices them. The longest route alone would make a
// poor guide, as few moves change it; the price is on the mean and the standard deviation instead.
type walk struct {
	*Terrain
	weights Weights
	lengths []float64
	totals

	before  totals // the move being tried
	stretch []stretch

	bestLongest float64
	suspect     int // the team that last proved too long
}

type totals struct{ sum, squares, overrun, cost float64 }

// stretch remembers a length for undo.
type stretch struct {
	team   int
	length float64
}

func newWalk(t *Terrain, p plan.Plan, w Weights) *walk {
	k := &walk{Terrain: t, weights: w, lengths: make([]float64, len(p))}
	for team, route := range p {
		length := 0.0
		for stage, stop := range route[1:] {
			length += t.leg(route[stage], stop)
		}
		k.lengthen(team, length)
	}
	k.reprice()
	k.bestLongest = slices.Max(k.lengths)
	return k
}

// begin starts a move, which lengthen makes and reprice ends.
func (k *walk) begin() { k.before, k.stretch = k.totals, k.stretch[:0] }

func (k *walk) lengthen(team int, by float64) {
	old := k.lengths[team]
	length := old + by
	k.lengths[team], k.stretch = length, append(k.stretch, stretch{team, old})
	k.sum += by
	k.squares += by * (old + length)
	if old > k.limit {
		k.overrun -= old - k.limit
	}
	if length > k.limit {
		k.overrun += length - k.limit
	}
}

// reprice returns the change in cost since begin.
func (k *walk) reprice() float64 {
	deviation := math.Sqrt(math.Abs(k.squares*float64(len(k.lengths)) - k.sum*k.sum)) // times the teams
	k.cost = k.weights.Distance*k.sum + k.weights.Spread*deviation + k.weights.Overrun*k.overrun
	return k.cost - k.before.cost
}

func (k *walk) undo() {
	k.totals = k.before
	for _, s := range slices.Backward(k.stretch) {
		k.lengths[s.team] = s.length
	}
}

// improves reports whether the plan beats the best so far, given how its score compares, and if so
// takes it as the best. Keeping to the limit comes first, then the score, then the longest route.
func (k *walk) improves(scoreOrder int) bool {
	ceiling := k.bestLongest - drift
	if k.bestLongest <= k.limit+drift {
		if scoreOrder > 0 {
			return false
		}
		if scoreOrder < 0 {
			ceiling = k.limit + drift
		}
	}
	if k.lengths[k.suspect] > ceiling {
		return false
	}
	for team, length := range k.lengths {
		if length > ceiling {
			k.suspect = team
			return false
		}
	}
	k.bestLongest = slices.Max(k.lengths)
	return true
}

// Walks anneals a whole valid plan for its score and its travel together.
// It returns nil if the budget ends during set-up.
func Walks(run Run, terrain *Terrain, start plan.Plan) plan.Plan {
	s := newRouteSearch(run, Trivial, start)
	if s == nil {
		return nil
	}
	s.walk = newWalk(terrain, start, run.Weights)
	s.cool(func(allowance float64) bool {
		if s.try(allowance) {
			s.record()
		}
		return false
	})
	return s.best
}

// walkCost counts the move being tried in the routes' lengths and returns the change in cost.
func (s *routeSearch) walkCost() float64 {
	k := s.walk
	k.begin()
	for _, c := range s.move {
		route, by := s.routes[c.base], 0.0
		if c.stage > 0 {
			by += k.leg(route[c.stage-1], c.to) - k.leg(s.cell(c.base, c.stage-1).stop, c.from)
		}
		if c.stage+1 < s.stages && !s.changed(c.base, c.stage+1) {
			by += k.leg(c.to, route[c.stage+1]) - k.leg(c.from, route[c.stage+1])
		}
		k.lengthen(c.base, by)
	}
	return k.reprice()
}
