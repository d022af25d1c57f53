package cut

// Tours from fractional solutions: take the heaviest edges that fit, and join the paths.

import (
	"cmp"
	"slices"

	"gridwright/internal/engine/tsp/cut/separate"
)

// Suggestion returns a tour that follows the latest fractional solution, or nil if there has been
// none since the last call. It shares most edges with a shortest tour and has a few very bad ones,
// so it is a good start for a local search.
func (s *Search) Suggestion() []int32 {
	if !s.suggestible || s.proved() {
		return nil
	}
	s.suggestible = false
	return s.roundedTour()
}

// roundedTour follows the relaxation's solution. A solution that is a tour gives itself.
func (s *Search) roundedTour() []int32 {
	p := &s.problem
	solution := slices.Clone(s.relaxation.solution)
	slices.SortStableFunc(solution, func(a, b separate.Edge) int { return cmp.Compare(b.Weight, a.Weight) })
	var edges []pair
	if p.Forced != nil {
		edges = append(edges, newPair(p.Forced.U, p.Forced.V))
	}
	for _, e := range solution {
		edges = append(edges, newPair(e.U, e.V))
	}
	return p.greedyTour(edges)
}

// greedyTour takes each edge in turn that extends a set of paths, and then goes from the end of
// each path to the nearest end of another.
func (p *Problem) greedyTour(edges []pair) []int32 {
	neighbors := slices.Repeat([][2]int32{{-1, -1}}, p.Nodes)
	farEnd := make([]int32, p.Nodes) // of the path that ends at a node
	for v := range farEnd {
		farEnd[v] = int32(v)
	}
	for _, e := range edges {
		u, v := e.ends()
		if neighbors[u][1] >= 0 || neighbors[v][1] >= 0 || farEnd[u] == v {
			continue
		}
		neighbors[u], neighbors[v] = [2]int32{v, neighbors[u][0]}, [2]int32{u, neighbors[v][0]}
		a, b := farEnd[u], farEnd[v]
		farEnd[a], farEnd[b] = b, a
	}
	var ends []int32
	for v := range neighbors {
		if neighbors[v][1] < 0 {
			ends = append(ends, int32(v))
		}
	}
	tour := make([]int32, 0, p.Nodes)
	for first := ends[0]; ; {
		for previous, v := int32(-1), first; v >= 0; {
			tour = append(tour, v)
			previous, v = v, neighbors[v][0]+neighbors[v][1]-previous
		}
		last := farEnd[first]
		if ends = slices.DeleteFunc(ends, func(v int32) bool { return v == first || v == last }); len(ends) == 0 {
			return tour
		}
		first = slices.MinFunc(ends, func(a, b int32) int { return cmp.Compare(p.cost(last, a), p.cost(last, b)) })
	}
}
