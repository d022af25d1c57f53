package planar

// The left-right planarity test of de Fraysseix and Rosenstiehl, in Brandes's formulation.
//
// A depth-first search orients the graph. It is planar exactly if every back edge can be put to the
// left or the right of the tree without conflict. A second search collects the constraints on a
// stack, and a third turns the sides into the order of the edges around each node. Apart from
// sorting each node's edges, the cost is linear.

import (
	"cmp"
	"slices"
)

// arc is an edge as the search orients it.
type arc struct {
	dart          int32 // leaves the arc's source
	source, sink  int32
	low, nextLow  int32 // the two lowest heights that back edges reach from here
	nesting       int32
	side          int32 // +1 or -1, relative to reference if there is one
	reference     *arc
	lowest        *arc // a back edge that reaches low
	oriented      bool
	stackAtOutset int
}

// interval is a run of back edges that lie on one side, linked from high to low by reference.
type interval struct{ low, high *arc }

func (i interval) empty() bool { return i.low == nil && i.high == nil }

func (i interval) conflictsWith(a *arc) bool { return i.high != nil && i.high.low > a.low }

// conflict is two intervals that must lie on opposite sides.
type conflict struct{ left, right interval }

func (c *conflict) swap() { c.left, c.right = c.right, c.left }

func (c *conflict) lowest() int32 {
	switch {
	case c.left.empty():
		return c.right.low.low
	case c.right.empty():
		return c.left.low.low
	}
	return min(c.left.low.low, c.right.low.low)
}

type vertex struct {
	darts       []int32
	out         []*arc
	parent      *arc
	height      int32 // 0 until visited
	left, right int32 // darts beside which back edges arrive
}

type tester struct {
	edges    []Edge
	arcs     []arc
	vertices []vertex
	stack    []conflict
}

// planar reports whether the edges can be drawn without a crossing.
func (t *tester) planar(edges []Edge) bool {
	t.edges, t.stack = edges, t.stack[:0]
	t.arcs = append(t.arcs[:0], make([]arc, len(edges))...)
	for v, old := range t.vertices {
		t.vertices[v] = vertex{darts: old.darts[:0], out: old.out[:0]}
	}
	for e, edge := range edges {
		t.vertices[edge.U].darts = append(t.vertices[edge.U].darts, int32(2*e))
		t.vertices[edge.V].darts = append(t.vertices[edge.V].darts, int32(2*e+1))
	}
	for v := range t.vertices {
		if root := &t.vertices[v]; root.height == 0 {
			root.height = 1
			t.orient(int32(v))
			if !t.test(root) {
				return false
			}
		}
	}
	return true
}

func (t *tester) orient(v int32) {
	here := &t.vertices[v]
	for _, dart := range here.darts {
		a := &t.arcs[dart/2]
		if a.oriented {
			continue
		}
		w := t.edges[dart/2].U + t.edges[dart/2].V - v
		*a = arc{dart: dart, source: v, sink: w, low: here.height, nextLow: here.height, side: 1, oriented: true}
		here.out = append(here.out, a)
		if there := &t.vertices[w]; there.height == 0 {
			there.parent, there.height = a, here.height+1
			t.orient(w)
		} else {
			a.low = there.height
		}
		a.nesting = 2 * a.low
		if a.nextLow < here.height {
			a.nesting++
		}
		if here.parent != nil {
			here.parent.inheritLows(a)
		}
	}
	here.sortByNesting()
}

func (a *arc) inheritLows(child *arc) {
	switch {
	case child.low < a.low:
		a.low, a.nextLow = child.low, min(a.low, child.nextLow)
	case child.low > a.low:
		a.nextLow = min(a.nextLow, child.low)
	default:
		a.nextLow = min(a.nextLow, child.nextLow)
	}
}

func (v *vertex) sortByNesting() {
	slices.SortStableFunc(v.out, func(a, b *arc) int { return cmp.Compare(a.nesting, b.nesting) })
}

func (t *tester) test(here *vertex) bool {
	for i, a := range here.out {
		a.stackAtOutset = len(t.stack)
		if there := &t.vertices[a.sink]; there.parent != a {
			a.lowest = a
			t.stack = append(t.stack, conflict{right: interval{a, a}})
		} else if !t.test(there) {
			return false
		}
		switch {
		case a.low >= here.height:
		case i == 0:
			here.parent.lowest = a.lowest
		case !t.constrain(a, here.parent):
			return false
		}
	}
	if here.parent != nil {
		t.retreat(here.parent)
	}
	return true
}

func (t *tester) top() *conflict { return &t.stack[len(t.stack)-1] }

func (t *tester) pop() conflict {
	top := *t.top()
	t.stack = t.stack[:len(t.stack)-1]
	return top
}

// extend hangs a lower interval below i.
func (i *interval) extend(lower interval) {
	switch {
	case lower.empty():
		return
	case i.empty():
		i.high = lower.high
	default:
		i.low.reference = lower.high
	}
	i.low = lower.low
}

// constrain puts a's back edges on one side, and those of earlier siblings that they meet on the other.
func (t *tester) constrain(a, parent *arc) bool {
	var merged conflict
	for len(t.stack) > a.stackAtOutset {
		c := t.pop()
		if !c.left.empty() {
			c.swap()
		}
		switch {
		case !c.left.empty():
			return false
		case c.right.low.low > parent.low:
			merged.right.extend(c.right)
		default:
			c.right.low.reference = parent.lowest
		}
	}
	for len(t.stack) > 0 && (t.top().left.conflictsWith(a) || t.top().right.conflictsWith(a)) {
		c := t.pop()
		if c.right.conflictsWith(a) {
			c.swap()
		}
		if c.right.conflictsWith(a) {
			return false
		}
		merged.right.extend(c.right)
		merged.left.extend(c.left)
	}
	if !merged.left.empty() || !merged.right.empty() {
		t.stack = append(t.stack, merged)
	}
	return true
}

// retreat drops the back edges that end at a tree arc's source, and ties the arc's side to the
// highest one that remains.
func (t *tester) retreat(a *arc) {
	height := t.vertices[a.source].height
	for len(t.stack) > 0 && t.top().lowest() == height {
		if c := t.pop(); c.left.low != nil {
			c.left.low.side = -1
		}
	}
	if len(t.stack) == 0 {
		return
	}
	c := t.top()
	c.left.trim(a.source, c.right.low)
	c.right.trim(a.source, c.left.low)
	if a.low < height {
		a.reference = c.right.high
		if left := c.left.high; left != nil && (a.reference == nil || left.low > a.reference.low) {
			a.reference = left
		}
	}
}

func (i *interval) trim(sink int32, opposite *arc) {
	for i.high != nil && i.high.sink == sink {
		i.high = i.high.reference
	}
	if i.high == nil && i.low != nil {
		i.low.reference, i.low.side = opposite, -1
		i.low = nil
	}
}

func (a *arc) absoluteSide() int32 {
	if a.reference != nil {
		a.side *= a.reference.absoluteSide()
		a.reference = nil
	}
	return a.side
}

// embed draws the edges that planar last accepted.
func (t *tester) embed(d *Drawing) {
	for e := range t.arcs {
		t.arcs[e].nesting *= t.arcs[e].absoluteSide()
	}
	for v := range t.vertices {
		t.vertices[v].sortByNesting()
	}
	for v := range t.vertices {
		if t.vertices[v].parent == nil {
			t.embedBelow(d, &t.vertices[v])
		}
	}
}

func (t *tester) embedBelow(d *Drawing, here *vertex) {
	if len(here.out) == 0 {
		return
	}
	first := here.out[0].dart
	if here.parent != nil {
		first = here.parent.dart ^ 1
	}
	for _, a := range here.out {
		if a.dart != first {
			d.insertBefore(a.dart, first)
		}
	}
	for _, a := range here.out {
		switch there := &t.vertices[a.sink]; {
		case there.parent == a:
			here.left, here.right = a.dart, a.dart
			t.embedBelow(d, there)
		case a.side == 1:
			d.insertBefore(a.dart^1, d.next[there.right])
		default:
			d.insertBefore(a.dart^1, there.left)
			there.left = a.dart ^ 1
		}
	}
}
