package tsp

// distance is the length of the leg from node i to node j.
func (p Problem) distance(i, j int) int64 {
	if p.Table != nil {
		return int64(p.Table[i*len(p.Points)+j])
	}
	a, b := p.Points[i], p.Points[j]
	dx, dy := int64(a.X)-int64(b.X), int64(a.Y)-int64(b.Y)
	return max(dx, -dx) + max(dy, -dy)
}

// finish is the length of the leg that ends a walk whose last free node is i.
func (p Problem) finish(i int) int64 {
	switch p.Ending {
	case RoundTrip:
		return p.distance(i, 0)
	case FixedEnd:
		return p.distance(i, len(p.Points)-1)
	default:
		return 0
	}
}

// free counts the nodes whose place in the order is open. They are the nodes 1 to free.
func (p Problem) free() int {
	if p.Ending == FixedEnd {
		return len(p.Points) - 2
	}
	return len(p.Points) - 1
}

// length measures a walk that starts at node 0.
func (p Problem) length(order []int32) int64 {
	var sum int64
	for i := 1; i < len(order); i++ {
		sum += p.distance(int(order[i-1]), int(order[i]))
	}
	return sum + p.finish(int(order[len(order)-1]))
}

// givenOrder visits the nodes as they are numbered.
func (p Problem) givenOrder() []int32 {
	order := make([]int32, len(p.Points))
	for i := range order {
		order[i] = int32(i)
	}
	return order
}
