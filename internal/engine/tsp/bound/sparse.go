package bound

import (
	"slices"

	"gridwright/internal/engine/tsp/metric"
)

// indexBits of a key hold an edge's index, below its cost, so that no two keys are equal.
const indexBits = 22

// sparseGraph is a connected graph whose cheapest tree guides the ascent. It proves nothing.
// The tree is Borůvka's, which needs no sorting, and whose loops over edges need no branches.
type sparseGraph struct {
	edges []metric.Edge // at their scaled distances

	live  []liveEdge
	exits []int64 // by component: the least key that leaves it
	label []int32 // by component: its component in the next round
	ends  []int32 // by edge: the exclusive or of its components
	tree  []metric.Edge
}

// liveEdge joins two components.
type liveEdge struct {
	a, b int32
	key  int64
}

func (g *sparseGraph) reset(m *metric.Metric, graph *metric.Graph) {
	g.edges = slices.Grow(g.edges[:0], graph.Size()/2)
	for node := range int32(len(m.Points)) {
		for _, other := range graph.Of(node) {
			if node < other {
				g.edges = append(g.edges, metric.Edge{From: node, To: other, Cost: m.Distance(node, other) * m.Scale})
			}
		}
	}
	g.live, g.ends = resize(g.live, len(g.edges)), resize(g.ends, len(g.edges))
	g.exits, g.label = resize(g.exits, len(m.Points)), resize(g.label, len(m.Points))
}

func resize[T any](s []T, size int) []T { return slices.Grow(s[:0], size)[:size] }

// cheapestTree returns the graph's minimum spanning tree. It is valid until the next call.
func (g *sparseGraph) cheapestTree(penalties []int64) []metric.Edge {
	live := g.live
	for i, e := range g.edges {
		live[i] = liveEdge{e.From, e.To, (e.Cost+penalties[e.From]+penalties[e.To])<<indexBits | int64(i)}
	}
	g.tree = g.tree[:0]
	for components := len(g.exits); components > 1; {
		exits := g.exits[:components]
		for c := range exits {
			exits[c] = metric.NoLimit
		}
		for _, e := range live {
			exits[e.a] = min(exits[e.a], e.key)
			exits[e.b] = min(exits[e.b], e.key)
			g.ends[e.key&(1<<indexBits-1)] = e.a ^ e.b
		}
		components = g.merge(exits)
		live = contract(live, g.label)
	}
	return g.tree
}

// merge adds each component's exit to the tree, labels the merged components and counts them.
func (g *sparseGraph) merge(exits []int64) int {
	// Two components that chose the same edge lead a merged one. Others point, by a negative label, toward such a pair.
	label, merged := g.label[:len(exits)], int32(0)
	for c, key := range exits {
		index := key & (1<<indexBits - 1)
		other := g.ends[index] ^ int32(c)
		if exits[other] == key && int32(c) < other {
			label[c] = merged
			merged++
			continue
		}
		label[c] = ^other
		g.tree = append(g.tree, metric.Edge{From: g.edges[index].From, To: g.edges[index].To, Cost: key >> indexBits})
	}
	for c := range label {
		found := label[c]
		for found < 0 {
			found = label[^found]
		}
		for at := int32(c); label[at] < 0; {
			next := ^label[at]
			label[at], at = found, next
		}
	}
	return int(merged)
}

// contract relabels the edges and drops those that no longer leave their component.
func contract(live []liveEdge, label []int32) []liveEdge {
	kept := 0
	for _, e := range live {
		a, b := label[e.a], label[e.b]
		live[kept] = liveEdge{a, b, e.key}
		kept += int(uint32(-(a ^ b)) >> 31)
	}
	return live[:kept]
}
