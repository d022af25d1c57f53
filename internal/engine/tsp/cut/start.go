package cut

import (
	"math"
	"slices"
)

// firstNeighbors is how many of each node's nearest neighbours the first relaxation has edges to.
const firstNeighbors = 4

// start makes the whole problem the active subproblem, with the tour and the short edges as columns.
func (s *Search) start() {
	p := &s.problem
	n := int32(p.Nodes)
	root := &snapshot{candidates: make([]pair, 0, p.Nodes*(p.Nodes-1)/2)}
	var edges []pair
	for u := range n {
		if s.budget.Interrupted() {
			return
		}
		for v := u + 1; v < n; v++ {
			root.candidates = append(root.candidates, newPair(u, v))
		}
		for _, v := range p.nearest(u, firstNeighbors) {
			edges = append(edges, newPair(u, v))
		}
		edges = append(edges, newPair(s.tour[u], s.tour[(u+1)%n]))
	}
	slices.Sort(edges)
	r := s.relaxation
	r.prepare(s.length)
	r.restore(root)
	r.addColumns(slices.Compact(edges))
	if p.Forced != nil {
		r.variables[slices.Index(r.edges, newPair(p.Forced.U, p.Forced.V))].Lower = 1
	}
	s.spent += int64(2 * p.Nodes * p.Nodes)
	s.begin(0, 0)
}

// nearest returns up to count other nodes, the cheapest to reach from u first.
func (p *Problem) nearest(u int32, count int) []int32 {
	costs := p.Costs[int(u)*p.Nodes:][:p.Nodes]
	found, worst := make([]int32, 0, count+1), int64(math.MaxInt64)
	for v, cost := range costs {
		if cost >= worst || int32(v) == u {
			continue
		}
		at := len(found)
		for at > 0 && costs[found[at-1]] > cost {
			at--
		}
		if found = slices.Insert(found, at, int32(v)); len(found) >= count {
			found, worst = found[:count], costs[found[count-1]]
		}
	}
	return found
}
