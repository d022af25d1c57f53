package eax

// pair holds a node's two neighbours in a tour.
type pair [2]int32

func (p *pair) has(node int32) bool { return p[0] == node || p[1] == node }

func (p *pair) replace(old, with int32) {
	if p[0] == old {
		p[0] = with
	} else {
		p[1] = with
	}
}

// member is a tour of the population.
type member struct {
	links  []pair
	order  []int32
	place  []int32 // by node: its index in order
	length int64
}

func newMember(tour []int32, length int64) *member {
	m := &member{links: make([]pair, len(tour)), order: tour, place: make([]int32, len(tour)), length: length}
	previous := tour[len(tour)-1]
	for i, node := range tour {
		m.links[node][0], m.links[previous][1], m.place[node] = previous, node, int32(i)
		previous = node
	}
	return m
}

// adopt makes a child's changes for good, and brings the order in line with the links.
func (m *member) adopt(changes *cycles, gain int64) {
	for i := range changes.count() {
		m.apply(changes.at(i))
	}
	m.length -= gain
	previous, node := m.links[0][0], int32(0)
	for i := range m.order {
		m.order[i], m.place[node] = node, int32(i)
		previous, node = node, m.links[node][0]^m.links[node][1]^previous
	}
}

// cycle is a closed path of even length whose edges are in turn removed from a tour and added to it.
// The edge from its first node to its second is removed.
type cycle []int32

// around returns the ends of the removed edge that starts at index i, and the nodes before and after them.
func (c cycle) around(i int) (before, a, b, after int32) {
	before, after = c[len(c)-1], c[0]
	if i > 0 {
		before = c[i-1]
	}
	if i+2 < len(c) {
		after = c[i+2]
	}
	return before, c[i], c[i+1], after
}

func (m *member) apply(c cycle) {
	for i := 0; i < len(c); i += 2 {
		before, a, b, after := c.around(i)
		m.links[a].replace(b, before)
		m.links[b].replace(a, after)
	}
}

func (m *member) undo(c cycle) {
	for i := len(c) - 2; i >= 0; i -= 2 {
		before, a, b, after := c.around(i)
		m.links[a].replace(before, b)
		m.links[b].replace(after, a)
	}
}

// cycles is a list of cycles in one array.
type cycles struct {
	nodes []int32
	ends  []int
}

func (l *cycles) clear() { l.nodes, l.ends = l.nodes[:0], l.ends[:0] }

func (l *cycles) add(nodes ...int32) {
	l.nodes = append(l.nodes, nodes...)
	l.ends = append(l.ends, len(l.nodes))
}

func (l *cycles) count() int { return len(l.ends) }

func (l *cycles) at(i int) cycle {
	if i == 0 {
		return l.nodes[:l.ends[0]]
	}
	return l.nodes[l.ends[i-1]:l.ends[i]]
}
