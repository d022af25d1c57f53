package anneal

import (
	"cmp"
	"slices"

	"gridwright/internal/engine"
	"gridwright/internal/engine/quest/plan"
)

// Terrain is a travel table made ready for search. Its unit is about what a leg can gain or lose
// among the legs worth walking, so that the same weights and temperatures suit every map.
type Terrain struct {
	size    int       // the checkpoints, and one more that stands for the ends of a route
	lengths []float64 // by from × size + to
	limit   float64
	// after and before list the nearest checkpoints to go to from each, and to come from.
	after, before [][]uint16
}

// NewTerrain prepares travel for an event of at least two stages, under a limit on a route that may
// be +Inf. It returns nil if the budget ends first.
func NewTerrain(travel plan.Travel, limit float64, e plan.Event, budget *engine.Budget) *Terrain {
	n := len(travel)
	// A plan without trains needs this many legs from an average checkpoint, and a search some choice.
	nearby := min(n-1, 2*plan.CeilDiv(e.Teams*(e.Stages-1), n)+4)
	t := &Terrain{size: n + 1, lengths: make([]float64, (n+1)*(n+1))}
	gaps, column := make([]float64, n), make([]float64, n)
	for stop, row := range travel {
		if budget.Interrupted() {
			return nil
		}
		for from := range column {
			column[from] = travel[from][stop]
		}
		after := nearest(row, stop, nearby)
		t.after, t.before = append(t.after, after), append(t.before, nearest(column, stop, nearby))
		gaps[stop] = row[after[nearby/2]] - row[after[0]]
	}
	unit := typicalGap(gaps, travel, t.after)
	for from, row := range travel {
		for to, minutes := range row {
			t.lengths[from*t.size+to] = minutes / unit
		}
		t.lengths[from*t.size+from] = 0 // a move passes through it, and a huge entry would cost precision
	}
	t.limit = limit / unit
	return t
}

func nearest(minutes []float64, self, count int) []uint16 {
	others := slices.Delete(plan.Identity(len(minutes)), self, self+1)
	slices.SortFunc(others, func(a, b uint16) int { return cmp.Compare(minutes[a], minutes[b]) })
	return slices.Clone(others[:count])
}

// typicalGap returns the median of the gaps that matter. On a map of ties it falls back to the longest near leg.
func typicalGap(gaps []float64, travel plan.Travel, after [][]uint16) float64 {
	const negligible = 1e-9 // minutes; it also keeps the squares of lengths finite
	if gaps = slices.DeleteFunc(gaps, func(gap float64) bool { return gap < negligible }); len(gaps) > 0 {
		slices.Sort(gaps)
		return gaps[len(gaps)/2]
	}
	longest := negligible
	for from, near := range after {
		longest = max(longest, travel[from][near[len(near)-1]])
	}
	return longest
}

// end is the checkpoint before and after every route, at no distance from any other.
func (t *Terrain) end() uint16 { return uint16(t.size - 1) }

func (t *Terrain) leg(from, to uint16) float64 { return t.lengths[int(from)*t.size+int(to)] }

func (t *Terrain) near(stop uint16, after bool) []uint16 {
	if after {
		return t.after[stop]
	}
	return t.before[stop]
}
