package quest

import (
	"gridwright/internal/engine/quest/anneal"
	"gridwright/internal/engine/quest/construct"
	"gridwright/internal/engine/quest/plan"
)

// tactics returns those that fit the problem, the most promising first.
func (s *searcher) tactics() []*tactic {
	var all []*tactic
	if s.terrain != nil {
		all = s.travelTactics()
	}
	if order := construct.FieldFor(s.Event); order > 0 {
		all = append(all, s.lines(order))
	}
	if s.Objective != plan.Carryover && s.Capacity > 1 && max(s.Stages, s.FewestGroups()) <= min(s.Checkpoints, s.Teams) {
		all = append(all, s.rotation(func(side int) int { return side }))
		if s.Capacity == 2 { // larger groups have not been seen to gain
			all = append(all, s.rotation(s.shortPeriod))
		}
	}
	for order := s.Checkpoints; order >= 1; order-- {
		if s.suits(order) {
			for _, group := range construct.Groups(order) {
				all = append(all, s.developed(order, group))
			}
		}
	}
	if !s.meetsBound(s.ideal.score) {
		all = append(all, s.onWholePlan(func(moves int64) plan.Plan { return s.polish(s.ideal.plan, moves) }))
	}
	return all
}

// onWholePlan returns a tactic that starts from a good plan, and so is of some use however short its runs.
func (s *searcher) onWholePlan(run func(moves int64) plan.Plan) *tactic {
	cells := int64(s.Cells())
	return &tactic{shortest: min(10*cells, s.longestRun), longest: 50_000 * cells, run: run}
}

// suits reports whether a group of this order can develop a plan. It may develop too many teams if some can be dropped.
func (s *searcher) suits(order int) bool {
	if s.IsSquare() && 3*order < s.Checkpoints {
		return false // a smaller group all but never gives a square as good as the constructed one
	}
	if s.MinTeams == 1 {
		return s.Checkpoints%order == 0
	}
	onOrbits := s.Event
	onOrbits.Teams, onOrbits.Checkpoints = s.Teams/order, s.Checkpoints/order
	return s.Checkpoints%order == 0 && s.Teams%order == 0 && onOrbits.FewestGroups() <= onOrbits.MostGroups()
}

// developed anneals random base routes for a group.
func (s *searcher) developed(order int, newGroup func() construct.Group) *tactic {
	bases := plan.CeilDiv(s.Teams, order)
	cells := int64(bases * s.Stages)
	setUp := int64(s.Cells()+s.Checkpoints*s.Checkpoints) / 10
	return &tactic{shortest: 20*cells + setUp, longest: 50*cells*cells + setUp, run: func(moves int64) plan.Plan {
		hot := s.between(0.33, 0.55)
		run, group := s.newRun(moves, hot, hot*s.between(0.35, 0.8)), newGroup()
		run.Event.Teams = bases * order
		found := anneal.Routes(run, group, anneal.RandomBases(run, order))
		if found == nil {
			return nil
		}
		return s.finish(group.Develop(found, s.Teams), s.Teams%order != 0, moves)
	}}
}

// lines orders the stages of a plan from a field, which has no rematches.
func (s *searcher) lines(order int) *tactic {
	layers, setUp := plan.CeilDiv(s.Teams, order), int64(s.Cells()+order*order)/10
	return &tactic{shortest: 100 + setUp, longest: int64(100*order*s.Stages) + setUp, run: func(moves int64) plan.Plan {
		run, group := s.newRun(moves, 0.4, 0.1), construct.Elementary(order)
		run.Event.Teams, run.Event.Checkpoints = layers*order, order
		bases := anneal.Reorder(run, group, construct.RandomLines(layers, order, s.rng))
		return s.finish(group.Develop(bases, s.Teams), s.Teams%order != 0 || order < s.Checkpoints, moves)
	}}
}

// rotation looks for a rotation without rematches, of a random side, and orders its stages.
func (s *searcher) rotation(period func(side int) int) *tactic {
	least, most := max(s.Stages, s.FewestGroups()), min(s.Checkpoints, s.Teams)
	for most > least && s.forcesRematches(most) {
		most--
	}
	teams := int64(s.Teams)
	longest := 500 * teams * teams
	return &tactic{shortest: 50*teams + int64(s.Cells()), longest: longest, patience: 8 * longest, run: func(moves int64) plan.Plan {
		side := most - s.rng.IntN(1+s.rng.IntN(most-least+1))
		run := s.newRun(moves, 0.25, 0.11)
		run.Weights.Rematch, run.Weights.Misfit = 1, s.between(0.3, 0.8)
		found := anneal.Rotation(run, side, period(side))
		if found == nil {
			return nil
		}
		run = s.newRun(min(moves/teams+1, int64(100*side*s.Stages)), 1, 0.2)
		run.Weights.Train = 1
		return s.finish(anneal.Reorder(run, anneal.Trivial, found), true, moves/4)
	}}
}

// shortPeriod picks a smaller divisor of side, or side if there is none but 1 and 2, which give too little symmetry.
func (s *searcher) shortPeriod(side int) int {
	for _, period := range s.rng.Perm(side) {
		if period > 2 && side%period == 0 {
			return period
		}
	}
	return side
}

// forcesRematches reports whether a rotation of this side has more meetings than there are pairs of teams.
func (s *searcher) forcesRematches(side int) bool {
	full := s.Event
	full.Checkpoints, full.Stages = side, side
	return full.LowerBound().Rematches > 0
}

// finish polishes a plan if it has lost its symmetry, and fits it to the map if its score is good enough.
func (s *searcher) finish(p plan.Plan, rough bool, moves int64) plan.Plan {
	if rough && moves > int64(s.Cells()) && !s.budget.Interrupted() && !s.meetsBound(p.Score(s.Checkpoints)) {
		p = s.polish(p, min(moves, 1000*int64(s.Cells())))
	}
	if p != nil && s.terrain != nil && !s.budget.Interrupted() && s.Objective.Compare(p.Score(s.Checkpoints), s.ideal.score) <= 0 {
		p = s.fit(p, moves)
	}
	return p
}

// polish anneals a whole plan without melting it.
func (s *searcher) polish(p plan.Plan, moves int64) plan.Plan {
	hot := s.between(0.1, 0.35)
	return anneal.Routes(s.newRun(moves, hot, hot/2), anneal.Trivial, p)
}

func (s *searcher) newRun(moves int64, hot, cold float64) anneal.Run {
	return anneal.Run{
		Event: s.Event, Objective: s.Objective, Weights: s.weights(s.ideal.score), Hot: hot, Cold: cold, Moves: moves,
		Budget: s.budget, Rand: s.rng,
	}
}

// weights aims at the first part of the score that is above its bound. The parts before it must hold
// and those after it matter less, each by a factor that is drawn anew, since the best one depends on the event.
func (s *searcher) weights(best plan.Score) anneal.Weights {
	w := anneal.Weights{Misfit: s.between(0.4, 1.2), PeakAbove: max(best.BusiestLeg-1, s.bound.BusiestLeg)}
	parts := []*float64{&w.Train, &w.Convoy, &w.Rematch, &w.Peak}
	switch s.Objective {
	case plan.Opponents:
		parts = []*float64{&w.Rematch, &w.Train, &w.Convoy, &w.Peak}
	case plan.Carryover:
		parts = []*float64{&w.Peak, &w.Train}
	}
	reached, bound := s.Objective.Rank(best), s.Objective.Rank(s.bound)
	aim := 0
	for aim < len(parts) && reached[aim] == bound[aim] {
		aim++
	}
	lesser := s.between(0.1, 1)
	for i, part := range parts {
		switch {
		case i < aim:
			*part = s.between(1, 1.4)
		case i == aim:
			*part = 1
		default:
			*part = lesser
		}
	}
	// Where the busiest leg ranks last, its price must not buy a worse plan.
	switch {
	case s.Objective == plan.Carryover:
	case best.Trains == 0:
		w.Peak = 0
	case aim < len(parts)-1:
		w.Peak *= 0.1
	default:
		w.Peak *= s.between(0.2, 0.6)
	}
	w.Sharing = w.Peak * s.between(0.1, 0.6)
	if s.Capacity == 1 {
		w.Rematch = 0
	}
	return w
}
