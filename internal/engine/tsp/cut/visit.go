package cut

// The work on one subproblem: solve, cut and price in turn, until the bound passes the target or
// stops rising.

import (
	"cmp"
	"math"
	"slices"

	"gridwright/internal/engine/tsp/cut/separate"
	"gridwright/internal/engine/tsp/lp"
)

const (
	// The cutting ends when the last few rounds close less than a share of the gap.
	rootStall   = 0.02
	rootRounds  = 6
	stall       = 0.1
	stallRounds = 3
	// rowsPerRound is how many rows a round adds, beside one for every ten nodes.
	rowsPerRound = 50
	// maxIdle is how many rounds a row may stay without binding.
	maxIdle = 2
	// enoughCheap is how many inequalities the quick searches must find to spare the thorough one.
	enoughCheap = 10
)

const (
	// wholeTolerance is how far a value may be from 0 or 1 and still count as it.
	wholeTolerance = 1e-6
	// pivotsPerStep keeps a step under a few milliseconds.
	pivotsPerStep = 40
	// maxSetbacks is how often the simplex may claim a bound that pricing does not confirm.
	maxSetbacks = 4
)

// visit is the state of the active subproblem.
type visit struct {
	bound int64 // proved for its tours that beat the best one
	depth int

	objectives  []float64 // after each round that found no subtour
	pivotsLeft  int       // before the current solve counts as failed
	roundsLeft  int       // before the cutting ends, whatever it finds
	setbacks    int
	priceAfter  int64 // the work at which pricing is due
	finished    bool  // the cutting has ended
	priced      bool  // the current objective has been priced
	trials      []trial
	trialsTried int
}

func (s *Search) begin(bound int64, depth int) {
	s.active = visit{bound: bound, depth: depth, roundsLeft: 200 + 2*s.problem.Nodes}
	s.resolve()
}

// resolve schedules a solve of the changed relaxation.
func (s *Search) resolve() {
	s.active.pivotsLeft = 1000 + 20*len(s.relaxation.rows)
	s.next = (*Search).solve
}

// cutoff is an objective high enough that pricing should prove the subproblem empty.
func (s *Search) cutoff() float64 {
	margin := 2*perturbation*float64(s.problem.Step) + 4*s.relaxation.simplex.Tolerance*float64(s.problem.Nodes)
	return float64(s.target()) + math.Ldexp(margin, 3*s.active.setbacks)
}

func (s *Search) solve() {
	a := &s.active
	pivots := int(s.budget.Batch(pivotsPerStep))
	switch s.relaxation.solve(s.cutoff(), pivots) {
	case lp.Optimal:
		s.relaxation.readSolution()
		s.next = (*Search).tighten
	case lp.CutOff:
		s.next = (*Search).confirm
	case lp.Unfinished:
		if a.pivotsLeft -= pivots; a.pivotsLeft <= 0 {
			s.next = (*Search).branchBlindly
		}
	}
}

// price raises the bound. It closes the subproblem, or schedules a solve.
func (s *Search) price() (closed bool, added int) {
	a, began := &s.active, s.work()
	bound, added := s.relaxation.price(s.target())
	a.bound = max(a.bound, bound)
	a.priceAfter = s.work() + 4*(s.work()-began)
	if a.bound > s.target() {
		s.close()
		return true, 0
	}
	s.resolve()
	return false, added
}

// confirm checks the simplex's claim that the subproblem has no shorter tour.
func (s *Search) confirm() {
	a := &s.active
	closed, added := s.price()
	if closed {
		return
	}
	if added == 0 {
		a.setbacks++
	}
	if a.roundsLeft--; a.setbacks > maxSetbacks || a.roundsLeft < 0 {
		s.next = (*Search).branchBlindly
	}
}

// tighten acts on an optimal solution: it prices, adds rows, or turns to branching.
func (s *Search) tighten() {
	a := &s.active
	a.roundsLeft--
	switch {
	case a.roundsLeft < 0, a.finished && a.priced:
		s.next = (*Search).branch
	case a.finished, !a.priced && s.work() >= a.priceAfter:
		if closed, added := s.price(); !closed {
			a.priced = added == 0
			a.finished = a.finished && a.priced
		}
	default:
		a.priced = false
		if a.finished = !s.addCuts(); a.finished {
			s.improveTour()
		} else {
			s.resolve()
		}
	}
}

// addCuts adds the rows that the solution breaks most, and reports whether it added any.
func (s *Search) addCuts() bool {
	a, r := &s.active, s.relaxation
	graph := separate.NewGraph(s.problem.Nodes, r.solution)
	found := graph.Subtours()
	s.spent += int64(len(r.solution) * (150 + 5*len(found)))
	subtours := len(found)
	if subtours == 0 || a.depth > 0 || len(a.objectives) > 0 {
		if subtours == 0 {
			if a.objectives = append(a.objectives, r.simplex.Objective()); s.stalled() {
				return false
			}
		}
		shrunk := graph.Shrunk()
		found = slices.Concat(found, s.pool.violated(r.solution), graph.Blossoms(), shrunk.Blossoms())
		s.spent += int64(len(r.solution) * (200 + len(s.pool.entries)))
		if subtours == 0 && len(found) < enoughCheap {
			parities, work := shrunk.DominoParity(s.random, s.budget.Interrupted)
			found = append(found, parities...)
			s.spent += work
		}
	}
	chosen := mostViolated(found, r.solution, max(subtours, rowsPerRound+s.problem.Nodes/10))
	if len(chosen) == 0 {
		return false
	}
	r.dropRows(maxIdle)
	for _, q := range chosen {
		r.addRow(q)
		s.pool.remember(q)
	}
	return true
}

func (s *Search) stalled() bool {
	share, rounds := stall, stallRounds
	if s.active.depth == 0 {
		share, rounds = rootStall, rootRounds
	}
	objectives := s.active.objectives
	if len(objectives) <= rounds {
		return false
	}
	now, before := objectives[len(objectives)-1], objectives[len(objectives)-1-rounds]
	return now-before < share*(s.cutoff()-before)
}

// mostViolated returns up to count distinct inequalities that the solution breaks.
func mostViolated(found []*separate.Inequality, solution []separate.Edge, count int) []*separate.Inequality {
	type scored struct {
		*separate.Inequality
		score float64
	}
	var violated []scored
	seen := make(map[uint64]bool, len(found))
	for _, q := range found {
		if seen[q.Fingerprint()] {
			continue
		}
		seen[q.Fingerprint()] = true
		if violation := q.Violation(solution); violation > separate.LeastViolation/2 {
			violated = append(violated, scored{q, violation / math.Sqrt(float64(q.Least()))})
		}
	}
	slices.SortStableFunc(violated, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
	chosen := make([]*separate.Inequality, min(count, len(violated)))
	for k := range chosen {
		chosen[k] = violated[k].Inequality
	}
	return chosen
}
