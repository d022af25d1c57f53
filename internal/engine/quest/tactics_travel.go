package quest

import (
	"gridwright/internal/engine/quest/anneal"
	"gridwright/internal/engine/quest/plan"
)

// travelTactics returns the tactics that shorten the routes of the best plan, rather than look for another.
func (s *searcher) travelTactics() []*tactic {
	var all []*tactic
	if s.MaxRouteTravel != nil {
		// A limit pulls by itself, and only as far as it must.
		all = append(all, s.procession(), s.walks(0.05))
	}
	constructed := s.ideal.plan
	all = append(all, s.onWholePlan(func(moves int64) plan.Plan { return s.fit(constructed, moves) }))
	if s.sieve == nil || s.MaxRouteTravel != nil {
		all = append(all, s.walks(0.3))
	}
	return all
}

// walks anneals the best plan for score and travel together. The pull is the price of distance.
func (s *searcher) walks(pull float64) *tactic {
	return s.onWholePlan(func(moves int64) plan.Plan {
		hot := s.between(0.15, 0.27)
		run := s.newRun(moves, hot, hot/4)
		run.Weights = s.weights(s.best.score)
		run.Weights.Distance, run.Weights.Spread, run.Weights.Overrun, run.Weights.Gap = pull, 0.7*pull, 0.5, s.gapPrice()
		return anneal.Walks(run, s.terrain, s.best.plan)
	})
}

// fit renames the checkpoints of a plan to suit the map. It may return nil for no gain.
func (s *searcher) fit(p plan.Plan, moves int64) plan.Plan {
	if s.sieve != nil {
		return s.sieve.Fit(s.budget, s.rng, p)
	}
	// A move here costs as much as one elsewhere for every twenty visits to a checkpoint.
	n := int64(s.Checkpoints)
	hot := s.between(1, 8)
	run := s.newRun(1+min(moves/(1+int64(s.Cells())/n/20), 10*n*n*n), hot, hot/4)
	run.Weights.Distance, run.Weights.Spread, run.Weights.Gap = 1, 2, s.gapPrice()
	return anneal.Rename(run, s.terrain, p)
}

// procession shortens a loop for all teams to follow, which may keep to a limit when nothing else does.
func (s *searcher) procession() *tactic {
	n := int64(s.Checkpoints)
	return &tactic{shortest: min(100+int64(s.Cells()), s.longestRun), longest: 200 * n * n, run: func(moves int64) plan.Plan {
		start := anneal.NewProcession(s.Event, s.Travel, s.rng.IntN(s.Checkpoints))
		return start.Shortened(s.newRun(1+moves/(1+n/20), s.between(0.1, 2), 0.02), s.terrain).Plan()
	}}
}

// gapPrice keeps the search from favouring a few teams for a slightly shorter longest route.
// A small event has none: it can be searched through, and simply gets its shortest longest route.
func (s *searcher) gapPrice() float64 {
	const smallEvent = 64 // cells
	if s.Cells() <= smallEvent {
		return 0
	}
	return 3
}
