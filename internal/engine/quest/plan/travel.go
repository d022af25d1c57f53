package plan

import (
	"math"
	"slices"
	"strconv"
)

// Travel holds the minutes from each checkpoint to each: Travel[from][to] ≥ 0. No route uses the diagonal.
type Travel [][]float64

// Route returns the minutes that a route takes. The sum is compensated (Kahan) and cut to the
// 15 digits that a float64 is sure of, so that 0.1 + 0.2 is 0.3 and keeps to a limit of 0.3.
func (t Travel) Route(route []uint16) float64 {
	var sum, lost float64
	for stage, stop := range route[1:] {
		leg := t[route[stage]][stop] - lost
		next := sum + leg
		sum, lost = next, (next-sum)-leg
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(sum, 'e', 14, 64), 64) // a formatted float parses
	return rounded
}

// Routes returns the minutes of each team.
func (t Travel) Routes(p Plan) []float64 {
	minutes := make([]float64, len(p))
	for team, route := range p {
		minutes[team] = t.Route(route)
	}
	return minutes
}

// LongestRouteBound returns minutes that the longest route of every valid plan reaches, up to rounding.
func (t Travel) LongestRouteBound(e Event) float64 {
	if e.Stages == 1 {
		return 0
	}
	leaving := slices.Repeat([]float64{math.Inf(1)}, len(t))
	arriving := slices.Clone(leaving)
	for from, row := range t {
		shortest := math.Inf(1)
		for to, minutes := range row {
			if from == to {
				continue
			}
			if minutes < shortest {
				shortest = minutes
			}
			if minutes < arriving[to] {
				arriving[to] = minutes
			}
		}
		leaving[from] = shortest
	}
	return max(meanRouteBound(leaving, e), meanRouteBound(arriving, e))
}

// meanRouteBound charges each leg the shortest one at its checkpoint, and fills the cheapest
// checkpoints first. One serves each team once at most, and no more than its capacity in a stage.
func meanRouteBound(shortest []float64, e Event) float64 {
	slices.Sort(shortest)
	left, total := e.Teams*(e.Stages-1), 0.0
	for _, minutes := range shortest {
		legs := min(left, e.Teams, e.Capacity*(e.Stages-1))
		total += float64(legs) * minutes
		left -= legs
	}
	return total / float64(e.Teams)
}
