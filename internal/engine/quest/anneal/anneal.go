// Package anneal improves quest plans by simulated annealing (Kirkpatrick, Gelatt and Vecchi).
//
// Each search takes a start and a [Run], and returns the best valid plan that it met. A weighted cost
// steers it, but "best" is always by the objective's own ranking.
package anneal

import (
	"math"
	"math/rand/v2"

	"gridwright/internal/engine"
	"gridwright/internal/engine/quest/plan"
)

// Run is one cooling, and what it aims at.
type Run struct {
	Event     plan.Event
	Objective plan.Objective
	Weights   Weights
	// Hot and Cold are the first and the last temperature, in units of cost.
	Hot, Cold float64
	Moves     int64

	Budget *engine.Budget
	Rand   *rand.Rand
}

// Weights price the parts of a score.
type Weights struct {
	Train, Convoy, Rematch float64
	// Sharing is the price of each pair of teams on one leg. It evens out the legs.
	Sharing float64
	// Peak is the price of each team on a leg beyond the first PeakAbove.
	Peak      float64
	PeakAbove int
	// Misfit is the price of each team too many or too few at a checkpoint.
	Misfit float64

	// Distance and Spread price, for each team, the mean and the standard deviation of the routes' lengths.
	// Overrun prices their length beyond the limit.
	Distance, Spread, Overrun float64
}

// batch is how many moves share a temperature and a look at the budget. The slowest take 20 µs each.
const batch = 128

// cool calls move with a falling temperature until the run or the budget ends, or move says that it is done.
// The move is to be kept if it raises the cost by no more than its allowance.
func (r Run) cool(move func(allowance float64) (done bool)) {
	temperature, decay := r.Hot, math.Pow(r.Cold/r.Hot, batch/float64(r.Moves))
	for left := r.Moves; left > 0 && !r.Budget.Exhausted(); left -= batch {
		moves := r.Budget.Batch(min(left, batch))
		for tried := range moves {
			if move(temperature * r.Rand.ExpFloat64()) {
				r.Budget.Spend(tried + 1)
				return
			}
		}
		r.Budget.Spend(moves)
		temperature *= decay
	}
}

// pick returns a number in 0..n-1. For n below 2^20 its bias is too small to matter here.
func (r Run) pick(n int) int { return int(uint64(r.Rand.Uint32()) * uint64(n) >> 32) }

// pickOther returns a number in 0..n-1 other than the given one.
func (r Run) pickOther(n, not int) int {
	other := r.pick(n - 1)
	if other >= not {
		other++
	}
	return other
}

// misfit returns how many teams must come or go before a checkpoint's load is allowed.
func misfit(e plan.Event, load int) int {
	return max(0, load-e.Capacity, min(load, e.MinTeams-load))
}
