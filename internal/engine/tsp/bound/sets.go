package bound

// sets is a union-find structure over nodes.
type sets []int32

// newSets puts each node in a set of its own.
func newSets(nodes int) sets {
	s := make(sets, nodes)
	for node := range s {
		s[node] = int32(node)
	}
	return s
}

// find returns the member that stands for a node's set.
func (s sets) find(node int32) int32 {
	for s[node] != node {
		s[node] = s[s[node]]
		node = s[node]
	}
	return node
}

// join merges the sets of two nodes, and reports whether they were different.
func (s sets) join(a, b int32) bool {
	a, b = s.find(a), s.find(b)
	s[max(a, b)] = min(a, b)
	return a != b
}
