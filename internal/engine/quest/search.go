package quest

// No one way of searching suits every event, so several tactics take turns (tactics.go). Each round
// doubles the effort and gives most of it to the tactics whose plans have been best. The schedule
// depends on the request and on the plans found, never on the clock.

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"gridwright/internal/engine"
	"gridwright/internal/engine/quest/anneal"
	"gridwright/internal/engine/quest/plan"
)

// tactic is a way to look for a plan.
type tactic struct {
	// A run of fewer moves than shortest is not worth its set-up, and one of more than longest
	// is worth less than two runs.
	shortest, longest int64
	// run returns a valid plan or nil.
	run func(moves int64) plan.Plan
	// patience is for a tactic whose plans have no rematches or many, so that its failures say little.
	// It keeps its full share for so many moves, as long as a plan without rematches is wanted.
	patience int64

	spent int64 // moves
	best  candidate
}

type searcher struct {
	*solver
	rng     *rand.Rand
	terrain *anneal.Terrain // nil without travel
	sieve   *anneal.Sieve   // nil unless the plan is a small train-free square
	// longestRun leaves time for a few runs to cool fully.
	longestRun int64
}

const firstEffort = 4000 // moves

func (s *solver) search() {
	if s.budget.Exhausted() {
		return
	}
	s.budget.Begin(engine.Annealing)
	search := searcher{solver: s, rng: s.budget.Rand(searchStream), longestRun: max(1, s.expectedMoves()/4)}
	if s.Travel != nil {
		if search.terrain = anneal.NewTerrain(s.Travel, s.limit, s.Event, s.budget); search.terrain == nil {
			return
		}
		if s.ideal.score.Trains == 0 {
			search.sieve = anneal.NewSieve(s.Event, search.terrain)
		}
	}
	tactics := search.tactics()
	for round, effort := 0, float64(firstEffort); ; round, effort = round+1, 2*effort {
		favour := s.favour(round)
		for place, t := range slices.SortedStableFunc(slices.Values(tactics), search.compareTactics) {
			share := effort
			if t.spent > 0 && (t.spent > t.patience || !s.wantsNoRematches()) {
				share /= math.Pow(float64(place+1), favour)
			}
			if !search.pursue(t, int64(share)) {
				return
			}
		}
	}
}

// favour returns the power of its place by which a tactic's effort falls. Short runs say little about
// long ones, so the leaders pull ahead gradually; further once they compete on travel, which seldom ties.
func (s *solver) favour(round int) float64 {
	if s.meetsBound(s.best.score) {
		return min(float64(round)/2, 2.5)
	}
	return min(float64(round)/4, 1.5)
}

// wantsNoRematches reports whether the next thing to hope for is a plan without rematches.
func (s *solver) wantsNoRematches() bool {
	return s.Objective == plan.Opponents && s.bound.Rematches == 0 && s.ideal.score.Rematches > 0
}

// expectedMoves estimates how many moves the budget allows.
func (s *solver) expectedMoves() int64 {
	limits, moves := s.budget.Limits(), int64(math.MaxInt64)
	if limits.Time > 0 {
		crowd := time.Duration(plan.CeilDiv(s.Teams, s.MostGroups()))
		moves = int64(limits.Time / (300*time.Nanosecond + crowd*60*time.Nanosecond))
	}
	return s.budget.Batch(moves)
}

// pursue spends an effort on runs of one tactic, and reports whether the search goes on.
func (s *searcher) pursue(t *tactic, effort int64) bool {
	moves := min(effort, t.longest, s.longestRun)
	if moves < t.shortest {
		return true
	}
	for effort >= moves {
		if s.budget.Exhausted() {
			return false
		}
		left := s.budget.Left()
		if found := t.run(moves); found != nil {
			c := s.offer(found)
			if t.best.plan == nil || s.compare(c, t.best) < 0 {
				t.best = c
			}
		}
		if s.finished() {
			return false
		}
		// A run that ends early still costs its set-up.
		cost := left - s.budget.Left() + t.shortest/2
		effort, t.spent = effort-cost, t.spent+cost
	}
	return true
}

// compareTactics puts those first whose plans have been best, and last those without one.
func (s *searcher) compareTactics(a, b *tactic) int {
	if a.best.plan == nil || b.best.plan == nil {
		return len(b.best.plan) - len(a.best.plan)
	}
	return s.compare(a.best, b.best)
}

// between returns a number that is as likely to lie in any octave of the range.
func (s *searcher) between(low, high float64) float64 {
	return low * math.Pow(high/low, s.rng.Float64())
}
