// Package quest plans events in which teams visit checkpoints in stages, and checks plans made elsewhere.
//
// [Solve] takes the best of the constructions that fit (package construct), then searches (package
// anneal) until the plan meets the bounds (package plan) or the budget ends. Every score is counted
// from the plan itself.
package quest

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gridwright/internal/engine"
	"gridwright/internal/engine/quest/anneal"
	"gridwright/internal/engine/quest/construct"
	"gridwright/internal/engine/quest/plan"
)

// Problem asks for a plan.
type Problem struct {
	plan.Event
	Objective plan.Objective
	// Travel is nil or has a row and a column for each checkpoint. MaxRouteTravel needs it.
	Travel         plan.Travel
	MaxRouteTravel *float64
	// Shuffle reorders the teams and, without Travel, renames the checkpoints.
	Shuffle bool
	// Backtrack finds the plan cell by cell. The event must be an even square with a MinTeams of 1.
	Backtrack bool
}

// Solution is a valid plan with its evidence.
type Solution struct {
	Plan              plan.Plan
	Score, LowerBound plan.Score
	// Optimal says that every part of the score that the objective ranks is at its bound.
	Optimal bool
	// RouteTravel has the minutes of each team, if the problem has Travel.
	RouteTravel []float64
	// Note explains the trains, if there are any.
	Note string
}

// The random streams of a solve.
const (
	searchStream = iota
	shuffleStream
)

// Minutes are equal if they differ by less than these shares.
const (
	lastDigit     = 1e-14 // of a route
	boundRounding = 1e-12 // of a bound on routes
)

// Quick reports that a solve surely takes no more than a millisecond or so: the plan is small, and the first one meets the bounds.
func (p Problem) Quick() bool {
	const checkpoints, cells, backtracked = 128, 4096, 12
	switch {
	case p.Travel != nil || p.Checkpoints > checkpoints || p.Cells() > cells:
		return false
	case p.Feasible() != nil:
		return true
	case p.Backtrack:
		return p.Teams <= backtracked
	default:
		return p.MinTeams == 1 && p.Teams <= p.Checkpoints && construct.TrainFree(p.Event) ||
			p.IsSquare() && p.Teams <= construct.LargestTabledPrime
	}
}

// Solve returns the best plan that it finds within the budget. It fails with an [engine.InfeasibleError],
// or with [engine.ErrExhausted] if backtracking or a limit on travel leaves it without a plan.
func Solve(p Problem, budget *engine.Budget) (Solution, error) {
	if err := p.Feasible(); err != nil {
		return Solution{}, err
	}
	s := newSolver(p, budget)
	if s.longestBound > s.limit*(1+boundRounding) {
		return Solution{}, engine.Infeasible("no plan keeps to a max_route_travel of %s: the shortest legs alone give some team %s minutes; "+
			"raise the limit or lower stages", minutes(*p.MaxRouteTravel), minutes(s.longestBound))
	}
	if p.Backtrack {
		square, err := backtrack(p.Teams, budget)
		if err != nil {
			return Solution{}, err
		}
		s.offer(square)
	} else {
		s.construct()
	}
	// Search has not been seen to match the squares of prime order, let alone beat them.
	if !s.finished() && (p.Travel != nil || !p.IsSquare()) {
		s.search()
	}
	if s.best.tooLong {
		return Solution{}, fmt.Errorf("%w: no plan found keeps to a max_route_travel of %s; the best has a route of %s minutes, "+
			"so raise the limit or search longer", engine.ErrExhausted, minutes(*p.MaxRouteTravel), minutes(s.best.longest))
	}
	return s.solution(), nil
}

// candidate is a valid plan, measured.
type candidate struct {
	plan    plan.Plan
	score   plan.Score
	longest float64 // route, in minutes
	tooLong bool
}

// solver keeps the best plans of a solve.
type solver struct {
	Problem
	budget *engine.Budget
	bound  plan.Score
	// Some route of every plan takes longestBound minutes, and none may take more than limit, which can be +Inf.
	longestBound, limit float64

	best candidate
	// ideal would be the best without the limit on travel.
	ideal        candidate
	fewestTrains int // of any plan seen
}

func newSolver(p Problem, budget *engine.Budget) *solver {
	s := &solver{Problem: p, budget: budget, bound: p.LowerBound(), limit: math.Inf(1), fewestTrains: math.MaxInt}
	if p.Travel != nil {
		s.longestBound = p.Travel.LongestRouteBound(p.Event)
	}
	if p.MaxRouteTravel != nil {
		s.limit = *p.MaxRouteTravel * (1 + lastDigit)
	}
	return s
}

// construct offers the constructions that fit, until one meets the bounds. The first plan is set-up, and
// so is the first that may keep to a limit on travel.
func (s *solver) construct() {
	s.build(construct.First(s.Event))
	if s.best.tooLong {
		s.build(anneal.NewProcession(s.Event, s.Travel, 0).Plan())
	}
	wanted := func() bool { return !s.meetsBound(s.ideal.score) && !s.budget.Interrupted() }
	if order := construct.FieldFor(s.Event); order > 0 && wanted() {
		s.build(construct.Lines(s.Teams, order, s.Stages))
	}
	// The rest are for teams that visit all of an odd number of checkpoints.
	n := construct.LayerSize(s.Event)
	if n != s.Stages || n%2 == 0 {
		return
	}
	layers := plan.CeilDiv(s.Teams, n)
	if layers > 1 && wanted() {
		s.build(construct.Pairs(s.Teams, n))
	}
	if !construct.IsOddPrime(n) {
		return
	}
	if layers > 1 && layers%2 == 1 && wanted() {
		if routes := construct.TripleAndPairs(s.Teams, n); routes != nil {
			s.build(routes)
		}
	}
	if n > construct.LargestTabledPrime && s.Teams%(2*n) != 0 && wanted() {
		s.budget.Begin(engine.Annealing)
		if square := construct.PrimeSquare(n, s.budget); square != nil {
			s.build(construct.Stack(s.Teams, square))
		}
	}
}

// build offers a constructed plan. Its cells count as iterations as far as the limit allows; the rest is set-up.
func (s *solver) build(p plan.Plan) {
	s.budget.Begin(engine.Construction)
	s.budget.Spend(s.budget.Batch(int64(s.Cells())))
	s.offer(p)
}

// offer measures a valid plan and keeps it if it is the best so far.
func (s *solver) offer(p plan.Plan) candidate {
	c := candidate{plan: p, score: p.Score(s.Checkpoints)}
	if s.Travel != nil {
		c.longest = slices.Max(s.Travel.Routes(p))
		c.tooLong = c.longest > s.limit
	}
	s.fewestTrains = min(s.fewestTrains, c.score.Trains)
	if s.ideal.plan == nil || s.compareIdeally(c, s.ideal) < 0 {
		s.ideal = c
	}
	if s.best.plan == nil || s.compare(c, s.best) < 0 {
		if s.best = c; !c.tooLong {
			s.budget.Report(int64(s.Objective.Rank(c.score)[0]), int64(s.Objective.Rank(s.bound)[0]))
		}
	}
	return c
}

// compare ranks plans by the limit on travel, then the score, then the longest route.
func (s *solver) compare(a, b candidate) int {
	if a.tooLong || b.tooLong {
		return cmp.Compare(a.longest, b.longest)
	}
	return s.compareIdeally(a, b)
}

func (s *solver) compareIdeally(a, b candidate) int {
	return cmp.Or(s.Objective.Compare(a.score, b.score), cmp.Compare(a.longest, b.longest))
}

func (s *solver) meetsBound(score plan.Score) bool { return s.Objective.Compare(score, s.bound) == 0 }

// finished reports that no plan can be better. With travel that is rare, as its bound is weak.
func (s *solver) finished() bool {
	return s.meetsBound(s.best.score) && s.best.longest <= s.longestBound*(1+lastDigit)
}

func (s *solver) solution() Solution {
	routes, rng := s.best.plan, s.budget.Rand(shuffleStream)
	switch {
	case s.Travel == nil && s.Shuffle:
		routes = plan.Shuffle(routes.Renamed(plan.Shuffle(plan.Identity(s.Checkpoints), rng)), rng)
	case s.Travel == nil:
		routes = routes.Reduced(s.Checkpoints)
	case s.Shuffle:
		plan.Shuffle(routes, rng)
	default:
		slices.SortFunc(routes, slices.Compare)
	}
	// The names of checkpoints and the order of teams do not enter the score.
	solution := Solution{Plan: routes, Score: s.best.score, LowerBound: s.bound, Optimal: s.meetsBound(s.best.score), Note: s.note()}
	if s.Travel != nil {
		solution.RouteTravel = s.Travel.Routes(routes)
	}
	if s.MaxRouteTravel != nil {
		for team, total := range solution.RouteTravel {
			solution.RouteTravel[team] = min(total, *s.MaxRouteTravel) // its last digit may have been rounded up
		}
	}
	return solution
}
