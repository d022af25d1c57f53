package anneal

// The main search: annealing base routes that a group develops into a plan.
//
// A large group leaves few cells to choose, so that a perfect plan, if there is one of that shape, is
// found in milliseconds. The trivial group searches all plans. Moves (moves.go) keep routes free of
// repeats and checkpoints within capacity; the minimum is only priced, which lets groups break up and
// form again. Most moves are poor, so each is first quoted from the counts as they stand, and only a
// promising one is made and counted exactly.

import (
	"math"
	"slices"

	"gridwright/internal/engine/quest/construct"
	"gridwright/internal/engine/quest/plan"
)

// change is a cell of a move.
type change struct {
	base, stage int
	from, to    uint16
}

type routeSearch struct {
	Run
	board
	walk *walk // nil without travel

	// routes and loads include the move being tried; the board and stageOf do not.
	routes  plan.Plan
	loads   []int16 // by slot
	misfit  []int   // by load
	misfits int
	stageOf []int16 // by base × checkpoints + checkpoint

	cursor int // in cells
	move   []change
	// traded says that the move gives two routes each other's stops, and so the legs between those.
	traded bool

	best      plan.Plan
	bestScore plan.Score
	unsaved   []change // since best, until they outnumber the cells
	bound     plan.Score
}

// Trivial is the group under which the bases are the whole plan.
var Trivial = construct.Cyclic(1)

const (
	// doubt is by how much a quote may be too high.
	doubt = 0.3
	// adjustEvery is how many moves pass between two changes of the prices that follow a run.
	adjustEvery = 128
)

// Routes anneals valid base routes for the run's event, whose teams and checkpoints are multiples of
// the group's order. It returns nil if the budget ends during set-up.
func Routes(run Run, group construct.Group, bases plan.Plan) plan.Plan {
	s := newRouteSearch(run, group, bases)
	if s == nil {
		return nil
	}
	moves := 0
	s.cool(s.moveWork(), func(allowance float64) bool {
		if moves++; moves%adjustEvery == 0 {
			s.priceMisfits(run.Weights.Misfit)
		}
		return s.try(allowance) && s.record() && s.Objective.Compare(s.bestScore, s.bound) <= 0
	})
	return s.best
}

// priceMisfits raises the price of a group below the minimum for as long as there is one. Small groups
// save rematches, and at a fixed price a run could settle for them and never meet a valid plan.
func (s *routeSearch) priceMisfits(least float64) {
	const rise, fall = 10, -200 // the powers of e by which the price can change in a run
	rate := float64(fall)
	if s.misfits > 0 {
		rate = rise
	}
	s.Weights.Misfit = max(least, s.Weights.Misfit*math.Exp(rate*adjustEvery/float64(s.Moves)))
}

func newRouteSearch(run Run, group construct.Group, bases plan.Plan) *routeSearch {
	e := run.Event
	s := &routeSearch{
		Run: run, board: newBoard(group, e.Checkpoints, len(bases), e.Stages, run.Weights),
		routes: bases.Clone(), best: bases.Clone(), bound: e.LowerBound(),
		misfit: make([]int, len(bases)+1), stageOf: slices.Repeat([]int16{none}, len(bases)*e.Checkpoints),
	}
	s.loads = make([]int16, len(s.heads))
	for load := range s.misfit {
		s.misfit[load] = misfit(e, load)
	}
	for base, route := range bases {
		if run.Budget.Interrupted() {
			return nil
		}
		for stage, stop := range route {
			s.enter(base, stage, route)
			s.loads[s.slot(stage, stop)]++
			s.stagesOf(base)[stop] = int16(stage)
		}
	}
	s.bestScore = s.score()
	return s
}

func (s *routeSearch) moveWork() int { return 8 * longestChain * min(s.Event.Capacity, s.bases) }

func (s *routeSearch) stagesOf(base int) []int16 {
	return s.stageOf[base*s.Event.Checkpoints:][:s.Event.Checkpoints]
}

// try proposes a move and reports whether it was kept.
func (s *routeSearch) try(allowance float64) bool {
	s.move, s.traded = s.move[:0], false
	if !s.propose() {
		return false
	}
	misfits := s.misfits
	for _, c := range s.move {
		s.routes[c.base][c.stage], s.cell(c.base, c.stage).staying = c.to, 0
		s.shiftLoad(c.stage, c.from, c.to)
	}
	allowance -= s.Weights.Misfit * float64(s.misfits-misfits)
	if s.walk != nil {
		allowance -= s.walkCost()
	}
	if s.promising(allowance+doubt) && s.make(allowance) {
		return true
	}
	for _, c := range s.move {
		s.routes[c.base][c.stage], s.cell(c.base, c.stage).staying = c.from, 1
		s.shiftLoad(c.stage, c.to, c.from)
	}
	if s.walk != nil {
		s.walk.undo()
	}
	return false
}

func (s *routeSearch) shiftLoad(stage int, from, to uint16) {
	left, joined := &s.loads[s.slot(stage, from)], &s.loads[s.slot(stage, to)]
	s.misfits += s.misfit[*left-1] - s.misfit[*left]
	*left--
	s.misfits += s.misfit[*joined+1] - s.misfit[*joined]
	*joined++
}

// promising estimates what the move costs in legs and meetings, as if its cells did not affect one
// another. It counts the gains first, so that it can stop as soon as the allowance is spent.
func (s *routeSearch) promising(allowance float64) bool {
	for _, c := range s.move {
		route, here := s.routes[c.base], s.cell(c.base, c.stage)
		if here.in != none && (!s.traded || !s.changed(c.base, c.stage-1)) {
			allowance -= s.legs.quote(here.in, s.legs.class(route[c.stage-1], c.to))
		}
		if here.out != none && !s.changed(c.base, c.stage+1) {
			allowance -= s.legs.quote(here.out, s.legs.class(c.to, route[c.stage+1]))
		}
		if s.rematches > 0 {
			allowance += s.Weights.Rematch * float64(s.known(c.base, c.stage, c.from, 1))
		}
	}
	for i := 0; i < len(s.move) && allowance >= 0 && s.Weights.Rematch > 0; i++ {
		c := s.move[i]
		allowance -= s.Weights.Rematch * float64(s.known(c.base, c.stage, c.to, 0))
	}
	return allowance >= 0
}

func (s *routeSearch) changed(base, stage int) bool {
	return s.cell(base, stage).staying == 0
}

// known counts the bases staying at a stop that this one meets more than the given times.
func (s *routeSearch) known(base, stage int, stop, times uint16) int {
	cells, count := s.stage(stage), 0
	met, quotients := s.met[base*s.bases*s.order:], s.quotients[int(s.memberOf[stop])*s.order:]
	for other := s.heads[s.slot(stage, stop)]; other != none; other = cells[other].next {
		o := &cells[other]
		// The sign of the difference spares a branch that cannot be predicted.
		count += (int(times) - int(met[int(other)*s.order+int(quotients[o.member])])) >> 63 & int(o.staying)
	}
	return count
}

// make puts the move on the board, and takes it back if it costs more than the allowance.
func (s *routeSearch) make(allowance float64) bool {
	for _, c := range s.move {
		allowance -= s.set(c.base, c.stage, c.to)
	}
	if allowance < 0 {
		for _, c := range slices.Backward(s.move) {
			s.set(c.base, c.stage, c.from)
		}
		return false
	}
	for _, c := range s.move {
		s.stagesOf(c.base)[c.from] = none
	}
	for _, c := range s.move {
		s.stagesOf(c.base)[c.to] = int16(c.stage)
	}
	if len(s.unsaved) < len(s.cells) {
		s.unsaved = append(s.unsaved, s.move...)
	}
	return true
}

// record saves the routes if they are valid and the best so far, and reports whether it did.
func (s *routeSearch) record() bool {
	if s.misfits > 0 {
		return false
	}
	score := s.score()
	order := s.Objective.Compare(score, s.bestScore)
	if s.walk == nil && order >= 0 || s.walk != nil && !s.walk.improves(order) {
		return false
	}
	s.bestScore = score
	if len(s.unsaved) < len(s.cells) {
		for _, c := range s.unsaved {
			s.best[c.base][c.stage] = c.to
		}
	} else {
		for base, route := range s.routes {
			copy(s.best[base], route)
		}
	}
	s.unsaved = s.unsaved[:0]
	return true
}

// RandomBases returns valid base routes for a group of the given order, of which there must be some.
func RandomBases(run Run, order int) plan.Plan {
	e := run.Event
	onOrbits := e
	onOrbits.Teams, onOrbits.Checkpoints = e.Teams/order, e.Checkpoints/order
	// Layers of bases go round the orbits in step. A layer that fills them all may go its own way.
	bases, orbits, width := plan.New(onOrbits.Teams, e.Stages), onOrbits.Checkpoints, onOrbits.MostGroups()
	var times, names []int
	for base, route := range bases {
		if base == 0 || base%width == 0 && (width == orbits || e.MinTeams == 1) {
			times, names = run.Rand.Perm(e.Checkpoints), run.Rand.Perm(orbits)
		}
		members := run.Rand.Perm(order)
		for stage := range route {
			time := times[stage]
			route[stage] = uint16(names[(base%width+time)%orbits]*order + members[time/orbits])
		}
	}
	return bases
}
