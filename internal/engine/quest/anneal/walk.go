package anneal

import (
	"math"
	"slices"

	"gridwright/internal/engine/quest/plan"
)

const (
	// drift is more than the rounding that a run adds up in a route's length.
	drift = 1e-7
	// fairGap is the share of the longest route by which another may be shorter at no price.
	fairGap = 0.06
)

// walk keeps the lengths of a plan's routes and prices them. The longest route alone would make a
// poor guide, as few moves change it; the price is on the mean and the standard deviation instead.
type walk struct {
	*Terrain
	weights Weights
	lengths []float64
	totals

	before  totals // the move being tried
	stretch []stretch

	bestLongest, bestMerit float64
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
	k.bestLongest, k.bestMerit = k.measure()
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
// takes it as the best. Keeping to the limit comes first, then the score, then the routes.
func (k *walk) improves(scoreOrder int) bool {
	bestFits := k.bestLongest <= k.limit+drift
	if bestFits && scoreOrder > 0 {
		return false
	}
	longest, merit := k.measure()
	better := longest < k.bestLongest-drift
	if bestFits {
		better = longest <= k.limit+drift && (scoreOrder < 0 || merit < k.bestMerit-drift)
	}
	if better {
		k.bestLongest, k.bestMerit = longest, merit
	}
	return better
}

// measure returns the longest route, and that plus the price of an unfair gap to the shortest.
func (k *walk) measure() (longest, merit float64) {
	shortest := math.Inf(1)
	for _, length := range k.lengths {
		if length > longest {
			longest = length
		}
		if length < shortest {
			shortest = length
		}
	}
	return longest, longest + k.weights.Gap*max(0, longest-shortest-fairGap*longest)
}
