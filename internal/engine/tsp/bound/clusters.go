package bound

import "gridwright/internal/engine/tsp/metric"

// clusters is the single-linkage hierarchy of a spanning tree. The first n clusters are the nodes;
// each further one is made by the next cheapest edge, so a parent has a higher number than its children.
type clusters struct {
	parent []int32
	level  []int64 // the cost of the edge that made the cluster

	// A union-find forest by size, uncompressed: its paths are short, and climb to ever later clusters.
	up     []int32
	joined []int32 // the cluster that the step up made
}

func newClusters(tree []metric.Edge) *clusters {
	n := len(tree) + 1
	c := &clusters{parent: make([]int32, 2*n-1), level: make([]int64, 2*n-1), up: make([]int32, n), joined: make([]int32, n)}
	size, top := make([]int32, n), make([]int32, n)
	for node := range int32(n) {
		c.up[node], c.joined[node], size[node], top[node] = node, int32(2*n), 1, node
	}
	for i, e := range metric.SortEdges(tree) {
		small, large, made := c.root(e.From), c.root(e.To), int32(n+i)
		if size[small] > size[large] {
			small, large = large, small
		}
		c.parent[top[small]], c.parent[top[large]], c.parent[made], c.level[made] = made, made, made, e.Cost
		c.up[small], c.joined[small] = large, made
		size[large] += size[small]
		top[large] = made
	}
	return c
}

func (c *clusters) root(node int32) int32 {
	for c.up[node] != node {
		node = c.up[node]
	}
	return node
}

// bottleneck is the cost of the dearest edge on the tree's path between two different nodes.
func (c *clusters) bottleneck(a, b int32) int64 {
	var shared int32
	for a != b {
		if c.joined[a] > c.joined[b] {
			a, b = b, a
		}
		shared, a = c.joined[a], c.up[a]
	}
	return c.level[shared]
}
