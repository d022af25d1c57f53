package separate

import (
	"slices"

	"gridwright/internal/engine/tsp/cut/planar"
)

const (
	// tolerance is how far a weight may be from a whole number and still count as it.
	tolerance = 1e-6
	// LeastViolation is the smallest violation that is worth a row.
	LeastViolation = 1e-3
)

// Edge is an edge with its value in a fractional solution.
type Edge = planar.Edge

// Graph holds the edges that a solution uses. Its nodes may stand for groups of the problem's nodes.
type Graph struct {
	nodes int
	edges []Edge
	group []int32 // by node of the problem
	adjacency
}

// adjacency lists the darts that leave each node. Edge e has dart 2e from its U and 2e+1 from its V.
type adjacency struct {
	starts []int32
	links  []link
}

type link struct {
	to, dart int32
	weight   float64
}

func newAdjacency(nodes int, edges []Edge) adjacency {
	starts := make([]int32, nodes+2)
	for _, e := range edges {
		starts[e.U+2]++
		starts[e.V+2]++
	}
	for v := 2; v < len(starts); v++ {
		starts[v] += starts[v-1]
	}
	links := make([]link, 2*len(edges))
	for i, e := range edges {
		links[starts[e.U+1]] = link{e.V, int32(2 * i), e.Weight}
		starts[e.U+1]++
		links[starts[e.V+1]] = link{e.U, int32(2*i + 1), e.Weight}
		starts[e.V+1]++
	}
	return adjacency{starts[:nodes+1], links}
}

func (a *adjacency) around(v int32) []link { return a.links[a.starts[v]:a.starts[v+1]] }

func (a *adjacency) degree(v int32) float64 {
	var sum float64
	for _, l := range a.around(v) {
		sum += l.weight
	}
	return sum
}

// components numbers the parts that the accepted links connect.
func (a *adjacency) components(accept func(link) bool) (part []int32, parts int) {
	part = slices.Repeat([]int32{-1}, len(a.starts)-1)
	stack := make([]int32, 0, len(part))
	for root := range part {
		if part[root] >= 0 {
			continue
		}
		part[root] = int32(parts)
		for stack = append(stack, int32(root)); len(stack) > 0; {
			v := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			for _, l := range a.around(v) {
				if part[l.to] < 0 && accept(l) {
					part[l.to] = int32(parts)
					stack = append(stack, l.to)
				}
			}
		}
		parts++
	}
	return part, parts
}

// NewGraph returns the graph of a solution, whose edges are distinct and have positive weights.
func NewGraph(nodes int, solution []Edge) *Graph {
	group := make([]int32, nodes)
	for v := range group {
		group[v] = int32(v)
	}
	return &Graph{nodes, solution, group, newAdjacency(nodes, solution)}
}

// mergePairs merges disjoint pairs of neighbours that the rule accepts. It returns nil if there is none.
func (g *Graph) mergePairs(accept func(Edge) bool) *Graph {
	merged := slices.Repeat([]int32{-1}, g.nodes)
	members := make([][2]int32, 0, g.nodes)
	for _, e := range g.edges {
		if merged[e.U] < 0 && merged[e.V] < 0 && accept(e) {
			merged[e.U], merged[e.V] = int32(len(members)), int32(len(members))
			members = append(members, [2]int32{e.U, e.V})
		}
	}
	if len(members) == 0 {
		return nil
	}
	for v := range merged {
		if merged[v] < 0 {
			merged[v] = int32(len(members))
			members = append(members, [2]int32{int32(v), -1})
		}
	}
	group := make([]int32, len(g.group))
	for v, old := range g.group {
		group[v] = merged[old]
	}
	edges := g.mergedEdges(merged, members)
	return &Graph{len(members), edges, group, newAdjacency(len(members), edges)}
}

func (g *Graph) mergedEdges(merged []int32, members [][2]int32) []Edge {
	edges := make([]Edge, 0, len(g.edges))
	latest := slices.Repeat([]int32{-1}, len(members)) // the last edge made to each node
	for u, pair := range members {
		first := int32(len(edges))
		for _, old := range pair {
			if old < 0 {
				continue
			}
			for _, l := range g.around(old) {
				switch v := merged[l.to]; {
				case v <= int32(u):
				case latest[v] >= first:
					edges[latest[v]].Weight += l.weight
				default:
					latest[v] = int32(len(edges))
					edges = append(edges, Edge{U: int32(u), V: v, Weight: l.weight})
				}
			}
		}
	}
	return edges
}

// subtour returns the subtour inequality of the nodes that inside accepts.
func (g *Graph) subtour(inside func(v int32) bool) *Inequality {
	roles := make([]role, g.nodes)
	for v := range roles {
		if inside(int32(v)) {
			roles[v].half = handleBit
		}
	}
	return newInequality(roles, g.group, 0)
}

// appendValid appends q unless it is nil.
func appendValid(found []*Inequality, q *Inequality) []*Inequality {
	if q == nil {
		return found
	}
	return append(found, q)
}
