package anneal

// Fair routes for small train-free squares.
//
// Such a square walks every leg once, so its mean route is fixed and only the spread can change.
// Exchanging two checkpoints alters almost half of every route, which leaves annealing nothing to
// follow, and a fair plan must be found by trying very many. But a renaming is just the new first
// route, and in a fair plan that is near the mean. So the sieve collects paths of nearly the mean
// length once, and tries only those on each square that it is given. Most fail on the second route.

import (
	"math"
	"math/rand/v2"
	"slices"

	"gridwright/internal/engine"
	"gridwright/internal/engine/quest/plan"
)

const (
	// Below these orders annealing meets every renaming, and above them it has a slope to follow.
	leastSieved, mostSieved = 9, 14
	// mostPaths is about as many as are worth trying on one square of order 10.
	mostPaths = 120_000
	// drawsPerFit paths are drawn for each square, until there are enough.
	drawsPerFit = 20_000
)

// path is a route or a renaming. Its size lets the compiler drop the checks on an index.
type path [16]uint8

// Sieve fits train-free squares to a map, and remembers how well the best one fitted.
type Sieve struct {
	order   int
	lengths [16][16]float64
	mean    float64
	reach   float64 // how far from the mean a route of the best plan is, at most
	paths   []path
}

// NewSieve returns nil unless the event is a square of a size that a sieve suits.
func NewSieve(e plan.Event, terrain *Terrain) *Sieve {
	if !e.IsSquare() || e.Teams < leastSieved || e.Teams > mostSieved {
		return nil
	}
	s := &Sieve{order: e.Teams, reach: math.Inf(1)}
	for from := range uint16(s.order) {
		for to := range uint16(s.order) {
			s.lengths[from][to] = terrain.leg(from, to)
			s.mean += terrain.leg(from, to) / float64(s.order)
		}
	}
	return s
}

// Fit returns a renaming of a train-free square that is fairer than any before, or nil.
// Each path that it draws or tries is an iteration.
func (s *Sieve) Fit(budget *engine.Budget, rng *rand.Rand, square plan.Plan) plan.Plan {
	square = square.Reduced(s.order)
	routes := make([]path, s.order)
	for team, route := range square {
		for stage, stop := range route {
			routes[team][stage] = uint8(stop)
		}
	}
	if len(s.paths) < mostPaths {
		s.draw(budget, rng, routes[0])
	}
	var best *path
	tried := budget.Batch(int64(len(s.paths)))
	for i := range tried {
		if reach := s.measure(routes, &s.paths[i]); reach < s.reach {
			best, s.reach = &s.paths[i], reach
		}
	}
	budget.Spend(tried)
	if best == nil {
		return nil
	}
	names := make([]uint16, s.order)
	for stop := range names {
		names[stop] = uint16(best[stop])
	}
	s.paths = slices.DeleteFunc(s.paths, func(p path) bool { return !s.nearMean(&routes[0], &p) })
	return square.Renamed(names)
}

func (s *Sieve) draw(budget *engine.Budget, rng *rand.Rand, identity path) {
	draws, names := (budget.Batch(2*drawsPerFit)+1)/2, identity // leaving iterations to try them
	plan.Shuffle(names[:s.order], rng)
	for range draws {
		i, j := rng.IntN(s.order), rng.IntN(s.order)
		names[i], names[j] = names[j], names[i]
		if s.nearMean(&identity, &names) {
			s.paths = append(s.paths, names)
		}
	}
	budget.Spend(draws)
}

// nearMean reports whether a path is well within reach of the mean. A fair plan nearly always has such a route.
func (s *Sieve) nearMean(identity, p *path) bool {
	return math.Abs(s.length(identity, p)-s.mean) <= s.reach/3
}

// measure returns the reach of a renaming, or stops at one that is no better than the best.
func (s *Sieve) measure(routes []path, names *path) (reach float64) {
	for team := len(routes) - 1; team >= 0 && reach < s.reach; team-- {
		reach = max(reach, math.Abs(s.length(&routes[team], names)-s.mean))
	}
	return reach
}

func (s *Sieve) length(route, names *path) (length float64) {
	from := names[route[0]%16]
	for _, stop := range route[1:s.order] {
		to := names[stop%16]
		length, from = length+s.lengths[from%16][to%16], to
	}
	return length
}
