// Package anneal improves quest plans by simulated annealing (Kirkpatrick, Gelatt and Vecchi).
//
// Each search takes a start and a [Run], and returns the best valid plan that it met. A weighted cost
// steers it, but "best" is always by the objective's own ranking.
package anneal

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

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

	entropy uint64 // of the current move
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
	// Gap does not steer a run, but counts an unfairly short route against a plan when it picks its best.
	Gap float64
}

// cool calls move with a falling temperature until the run or the budget ends, or move says that it is done.
// The move is to be kept if it raises the cost by no more than its allowance. Work is about the most
// table entries that a move touches.
func (r *Run) cool(work int, move func(allowance float64) (done bool)) {
	// A batch shares a temperature and a look at the budget, and takes a millisecond or so at worst.
	const largestBatch, batchWork = 128, 200_000
	batch := int64(min(1+batchWork/work, largestBatch))
	temperature, decay := r.Hot, math.Pow(r.Cold/r.Hot, float64(batch)/float64(r.Moves))
	for left := r.Moves; left > 0 && !r.Budget.Exhausted(); left -= batch {
		moves := r.Budget.Batch(min(left, batch))
		for tried := range moves {
			r.entropy = r.Rand.Uint64()
			if move(temperature * r.Rand.ExpFloat64()) {
				r.Budget.Spend(tried + 1)
				return
			}
		}
		r.Budget.Spend(moves)
		temperature *= decay
	}
}

// pick returns a number in 0..n-1 for the current move. It reads one random fraction digit by digit,
// each in the base asked for; 64 bits are enough for a move.
func (r *Run) pick(n int) int {
	digit, rest := bits.Mul64(r.entropy, uint64(n))
	r.entropy = rest
	return int(digit)
}

// pickOther returns a number in 0..n-1 other than the given one.
func (r *Run) pickOther(n, not int) int {
	other := r.pick(n - 1)
	if other >= not {
		other++
	}
	return other
}

// rearrange picks a piece of an order that starts among the places in use. It exchanges the ends of
// the piece, rotates it or, if it is short enough, reverses it.
func (r *Run) rearrange(order []uint16, inUse, longestReversal int) {
	i := r.pick(inUse)
	j := r.pickOther(len(order), i)
	piece := order[min(i, j) : max(i, j)+1]
	switch kind, last := r.pick(3), len(piece)-1; {
	case kind == 0:
		piece[0], piece[last] = piece[last], piece[0]
	case kind == 1 && len(piece) <= longestReversal:
		slices.Reverse(piece)
	default:
		cut := 1 + r.pick(last)
		slices.Reverse(piece[:cut])
		slices.Reverse(piece[cut:])
		slices.Reverse(piece)
	}
}

// misfit returns how many teams must come or go before a checkpoint's load is allowed.
func misfit(e plan.Event, load int) int {
	return max(0, load-e.Capacity, min(load, e.MinTeams-load))
}
