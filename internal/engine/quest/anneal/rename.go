package anneal

import (
	"slices"

	"gridwright/internal/engine/quest/plan"
)

// visit is a team's stop at some checkpoint, with the stops on either side.
type visit struct{ team, previous, next uint16 }

// Rename searches for the assignment of a plan's checkpoints to real places that makes the longest
// route shortest. The score cannot change, so this suits plans too tight for any other move.
// A move exchanges two places and costs O(visits to them).
func Rename(run Run, terrain *Terrain, start plan.Plan) plan.Plan {
	n := run.Event.Checkpoints
	visits, k := visitsOf(start, terrain.end()), newWalk(terrain, start, run.Weights)
	places := plan.Identity(n + 1)
	best := slices.Clone(places)
	// relocate moves one checkpoint alone.
	relocate := func(stop int, to uint16) {
		from := places[stop]
		for _, v := range visits[stop] {
			previous, next := places[v.previous], places[v.next]
			k.lengthen(int(v.team), k.leg(previous, to)+k.leg(to, next)-k.leg(previous, from)-k.leg(from, next))
		}
		places[stop] = to
	}
	run.cool(8*len(start), func(allowance float64) bool {
		a := run.pick(n)
		b := run.pickOther(n, a)
		placeA, placeB := places[a], places[b]
		k.begin()
		relocate(a, placeB)
		relocate(b, placeA)
		if k.reprice() > allowance {
			k.undo()
			places[a], places[b] = placeA, placeB
		} else if k.improves(0) {
			copy(best, places)
		}
		return false
	})
	return start.Renamed(best)
}

func visitsOf(p plan.Plan, end uint16) [][]visit {
	visits := make([][]visit, end)
	for stop := range visits {
		visits[stop] = make([]visit, 0, plan.CeilDiv(len(p)*p.Stages(), len(visits)))
	}
	for team, route := range p {
		previous := end
		for stage, stop := range route {
			next := end
			if stage+1 < len(route) {
				next = route[stage+1]
			}
			visits[stop], previous = append(visits[stop], visit{uint16(team), previous, next}), stop
		}
	}
	return visits
}
