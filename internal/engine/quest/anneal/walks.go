package anneal

import (
	"math"

	"gridwright/internal/engine/quest/plan"
)

// Walks anneals a whole valid plan for its score and its travel together.
// It returns nil if the budget ends during set-up.
//
// No fixed prices suit every map: too little pull leaves the routes long, and too much buys distance
// with trains. So the prices follow the run, and push it back towards plans that can be its best.
func Walks(run Run, terrain *Terrain, start plan.Plan) plan.Plan {
	s := newRouteSearch(run, Trivial, start)
	if s == nil {
		return nil
	}
	s.walk = newWalk(terrain, start, run.Weights)
	prices := walkPrices{leeway: 1, overrun: run.Weights.Overrun}
	var moves int64
	s.cool(s.moveWork(), func(allowance float64) bool {
		if moves%adjustEvery == 0 {
			prices.adjust(s, float64(moves)/float64(run.Moves))
		}
		if moves++; s.try(prices.leeway * allowance) {
			s.record()
		}
		return false
	})
	return s.best
}

type walkPrices struct {
	// leeway scales the temperature and all prices of travel, which is to raise those of the score.
	leeway  float64
	overrun float64
}

func (p *walkPrices) adjust(s *routeSearch, progress float64) {
	const agility = 15 // a price can change by this power of e in a run
	step := math.Exp(agility * adjustEvery / float64(s.Moves))
	nudge := func(value *float64, up bool, least, most float64) {
		if up {
			*value = min(*value*step, most)
		} else {
			*value = max(*value/step, least)
		}
	}
	nudge(&p.overrun, s.walk.overrun > drift, 0.1, 100)
	nudge(&p.leeway, s.walk.overrun > drift || s.Objective.Compare(s.score(), s.bestScore) <= 0, 0.01, 3)
	// Short routes first, equal ones later: evening them out early would freeze them long.
	late, w := progress*progress, &s.walk.weights
	w.Distance = p.leeway * s.Weights.Distance * (1 - 0.7*late)
	w.Spread = p.leeway * s.Weights.Spread * (1 + 2*late)
	w.Overrun = p.leeway * p.overrun
	s.walk.reprice()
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
