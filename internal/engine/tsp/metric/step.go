package metric

// commonStep finds a number that divides the length of every tour.
func (m *Metric) commonStep() int64 {
	step := m.roundTripStep()
	if m.Dummy != None {
		// The walk is a round trip less the leg home from its last node.
		for node := range m.Dummy {
			step = gcd(step, m.Distance(m.Start, node))
		}
	}
	return max(step, 1)
}

// roundTripStep divides the length of every closed walk over the points.
func (m *Metric) roundTripStep() int64 {
	var step int64
	if m.table == nil {
		// A closed walk goes as far west as east, and as far south as north.
		first := m.Points[0]
		for _, p := range m.Points {
			step = gcd(gcd(step, int64(p.X)-int64(first.X)), int64(p.Y)-int64(first.Y))
		}
		return 2 * step
	}
	// A closed walk is a sum of triangles through node 0, less trips there and back, which are flat triangles.
	// All of them are even, so 2 is the least step.
	for a := range int32(len(m.Points)) {
		for b := int32(0); b <= a && step != 2; b++ {
			step = gcd(step, m.Distance(0, a)+m.Distance(a, b)+m.Distance(b, 0))
		}
	}
	return step
}

// penaltyScale is the finest scale that keeps distances within Reach.
func (m *Metric) penaltyScale() int64 {
	radius := int64(1)
	for node := range int32(len(m.Points)) {
		radius = max(radius, m.Distance(0, node))
	}
	return min(finestScale, Reach/(2*radius))
}

func gcd(a, b int64) int64 {
	for a != 0 {
		a, b = b%a, a
	}
	return max(b, -b)
}
