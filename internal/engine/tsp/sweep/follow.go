package sweep

import "slices"

// follow walks every street its number of times, by Hierholzer's method, and lists the stops as it first comes to them.
// A fixed end comes last, however often it is passed.
func (p *Plan) follow(times []uint8) []int32 {
	streetsAt, count := make([][4]int32, p.network.Size()), make([]uint8, p.network.Size())
	for i, s := range p.streets {
		for _, at := range s.ends {
			streetsAt[at][count[at]] = int32(i)
			count[at]++
		}
	}
	var backward []int32
	for stack := []int32{0}; len(stack) > 0; {
		at := stack[len(stack)-1]
		if count[at] == 0 {
			backward, stack = append(backward, at), stack[:len(stack)-1]
		} else if i := streetsAt[at][count[at]-1]; times[i] == 0 {
			count[at]--
		} else {
			times[i]--
			stack = append(stack, p.streets[i].ends[0]^p.streets[i].ends[1]^at)
		}
	}
	stops := p.network.stops
	order, listed := make([]int32, 0, stops), make([]bool, stops)
	listed[stops-1] = p.walk.FixedEnd
	for _, at := range slices.Backward(backward) {
		if at < stops && !listed[at] {
			order, listed[at] = append(order, at), true
		}
	}
	if p.walk.FixedEnd {
		order = append(order, stops-1)
	}
	return order
}
