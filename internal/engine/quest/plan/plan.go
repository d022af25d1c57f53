// Package plan defines a quest: the event, a plan for it, the plan's score and the bounds on that score.
//
// Teams visit checkpoints in stages. A leg is two checkpoints in a row on a route, and teams that
// share a leg bunch up into a train. Teams, stages and checkpoints count from 0 here.
package plan

import (
	"math/rand/v2"
	"slices"

	"gridwright/internal/engine"
)

// Event is the size of a quest and its rules. Every field is at least 1.
type Event struct {
	Teams, Checkpoints, Stages int
	// A checkpoint in use holds from MinTeams to Capacity teams in a stage: a group.
	Capacity, MinTeams int
}

// DefaultCapacity is the least capacity that has room for every team and for one group.
func DefaultCapacity(teams, checkpoints, minTeams int) int {
	return max(minTeams, CeilDiv(teams, checkpoints))
}

// CeilDiv returns a / b rounded up, for a ≥ 0 and b > 0.
func CeilDiv(a, b int) int { return (a + b - 1) / b }

// Cells is the size of a plan.
func (e Event) Cells() int { return e.Teams * e.Stages }

// FewestGroups is how many checkpoints a stage needs.
func (e Event) FewestGroups() int { return CeilDiv(e.Teams, e.Capacity) }

// MostGroups is how many checkpoints a stage can use.
func (e Event) MostGroups() int { return min(e.Checkpoints, e.Teams/e.MinTeams) }

func (e Event) leastCapacity() int { return CeilDiv(e.Teams, e.MostGroups()) }

// IsSquare reports whether the plans are Latin squares.
func (e Event) IsSquare() bool {
	return e.Teams == e.Checkpoints && e.Stages == e.Checkpoints && e.Capacity == 1
}

// Feasible returns nil if the event has a plan, and otherwise an [engine.InfeasibleError].
// Its conditions suffice: fixed groups can each walk one row of a Latin square.
func (e Event) Feasible() error {
	switch {
	case e.Stages > e.Checkpoints:
		return engine.Infeasible("%d stages need as many checkpoints, because no route repeats one, but there are %d; "+
			"lower stages or add checkpoints", e.Stages, e.Checkpoints)
	case e.MinTeams > e.Teams:
		return engine.Infeasible("min_teams is %d, but teams is only %d; lower min_teams", e.MinTeams, e.Teams)
	case e.MinTeams > e.Capacity:
		return engine.Infeasible("no group has at least min_teams (%d) and at most capacity (%d) teams; raise capacity to %d",
			e.MinTeams, e.Capacity, e.leastCapacity())
	case e.FewestGroups()*e.MinTeams > e.Teams:
		return engine.Infeasible("%d teams cannot be split into groups of at least %d and at most %d; raise capacity to %d",
			e.Teams, e.MinTeams, e.Capacity, e.leastCapacity())
	case e.FewestGroups() > e.Checkpoints:
		return engine.Infeasible("%d checkpoints of capacity %d hold %d teams, not %d; raise capacity to %d or checkpoints to %d",
			e.Checkpoints, e.Capacity, e.Checkpoints*e.Capacity, e.Teams, e.leastCapacity(), e.FewestGroups())
	}
	return nil
}

// Plan holds a route per team: Plan[t][s] is the checkpoint of team t in stage s.
// It has at least one route, and all routes are equally long.
type Plan [][]uint16

// New returns a plan of zeros.
func New(teams, stages int) Plan {
	cells := make([]uint16, teams*stages)
	p := make(Plan, teams)
	for team := range p {
		p[team] = cells[team*stages : (team+1)*stages : (team+1)*stages]
	}
	return p
}

// Stages is the length of a route.
func (p Plan) Stages() int { return len(p[0]) }

// Clone returns a copy that shares nothing with p.
func (p Plan) Clone() Plan {
	clone := New(len(p), p.Stages())
	for team, route := range p {
		copy(clone[team], route)
	}
	return clone
}

// Transposed exchanges the roles of teams and stages.
func (p Plan) Transposed() Plan {
	turned := New(p.Stages(), len(p))
	// A band of routes at a time keeps both the reads and the writes in the cache.
	const band = 32
	for first := 0; first < len(p); first += band {
		routes := p[first:min(first+band, len(p))]
		for stage, stops := range turned {
			for i, route := range routes {
				stops[first+i] = route[stage]
			}
		}
	}
	return turned
}

// Renamed returns a copy in which checkpoint c is names[c]. It has the same score.
func (p Plan) Renamed(names []uint16) Plan {
	renamed := New(len(p), p.Stages())
	for team, route := range p {
		for stage, stop := range route {
			renamed[team][stage] = names[stop]
		}
	}
	return renamed
}

// Reduced returns a copy whose first route reads 0, 1, 2, … and whose routes are sorted.
func (p Plan) Reduced(checkpoints int) Plan {
	names, named := make([]uint16, checkpoints), make([]bool, checkpoints)
	next := uint16(0)
	for _, stop := range slices.Concat(p[0], Identity(checkpoints)) {
		if !named[stop] {
			names[stop], named[stop] = next, true
			next++
		}
	}
	reduced := p.Renamed(names)
	slices.SortFunc(reduced, slices.Compare)
	return reduced
}

// Identity returns 0, 1, …, n-1.
func Identity(n int) []uint16 {
	order := make([]uint16, n)
	for i := range order {
		order[i] = uint16(i)
	}
	return order
}

// Shuffle puts items in a random order and returns them.
func Shuffle[S ~[]E, E any](items S, rng *rand.Rand) S {
	rng.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items
}
