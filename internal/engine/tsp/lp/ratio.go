package lp

// The ratio test with bound flipping. As the duals move, the objective rises at a slope that falls
// whenever a reduced cost changes sign, because that variable must flip to its other bound. The
// test passes such breakpoints while the slope stays positive. It takes them in groups that tie
// within the tolerance, as Harris does, so that it can choose a large pivot.

import "math"

const (
	leastEntry  = 1e-7 // smaller entries of the pivot row are taken for noise
	stablePivot = 1e-3 // the test gives up a longer step to avoid a smaller pivot
)

// breakpoint is where a reduced cost reaches zero: after a step of room / rate.
type breakpoint struct {
	room, rate float64
	variable   int32
}

// ratioTest returns the entering variable and those to flip. If every breakpoint can be passed,
// the entering variable is -1 and the slope that is left is positive.
func (s *Simplex) ratioTest(sign, slope float64) (entering int32, flips []breakpoint, slopeLeft float64) {
	points := s.findBreakpoints(sign)
	passed := 0
	fallback, passedAtFallback := int32(-1), 0
	for passed < len(points) {
		group := points[passed : passed+s.nextGroup(points[passed:])]
		largest := group[0]
		for _, point := range group {
			v := &s.variables[point.variable]
			slope -= point.rate * (v.Upper - v.Lower)
			if point.rate > largest.rate {
				largest = point
			}
		}
		if largest.rate >= stablePivot || fallback < 0 && slope <= feasibilityTolerance {
			fallback, passedAtFallback = largest.variable, passed
		}
		if slope <= feasibilityTolerance {
			return fallback, points[:passedAtFallback], 0
		}
		passed += len(group)
	}
	return -1, points, slope
}

func (s *Simplex) findBreakpoints(sign float64) []breakpoint {
	points := resized(s.breakpoints, len(s.pivotRow))
	direction, count := s.direction[:len(s.pivotRow)], 0
	for j, entry := range s.pivotRow {
		// Writing every variable and counting only some spares an unpredictable branch.
		points[count].variable = int32(j)
		if sign*entry*direction[j] > leastEntry {
			count++
		}
	}
	s.breakpoints = points[:count]
	for k := range s.breakpoints {
		j := points[k].variable
		points[k].room, points[k].rate = s.reduced[j]*direction[j], math.Abs(s.pivotRow[j])
	}
	return s.breakpoints
}

// nextGroup moves the nearest breakpoints to the front, and returns their number, at least 1.
func (s *Simplex) nextGroup(points []breakpoint) int {
	reach := math.Inf(1)
	for _, point := range points {
		if point.room+s.Tolerance < reach*point.rate {
			reach = (point.room + s.Tolerance) / point.rate
		}
	}
	reach += math.Abs(reach) * 1e-15
	count := 0
	for k, point := range points {
		if point.room <= reach*point.rate {
			points[count], points[k] = point, points[count]
			count++
		}
	}
	return max(count, 1)
}

// rayLength returns a dual step that raises the objective by more than gain, given the slope
// beyond the last breakpoint.
func rayLength(slope, gain float64) float64 {
	if math.IsInf(gain, 1) {
		return 0
	}
	// The objective is concave, so it rises at least at its last slope all the way.
	return 2 * (gain + 1) / slope
}
