package separate

// Exact separation of subtour inequalities: finding sets whose boundary weighs less than 2.
//
// Padberg and Rinaldi's rule shrinks the graph first, mostly to a small part of its size. Then
// each node in turn sends flow to all those before it. One of these cuts is a minimum cut, and
// the flows stay local because the sink keeps growing.

import "slices"

// manyParts is the number of components beyond which they alone make a good round.
const manyParts = 20

// Subtours returns violated subtour inequalities: at least one, if any is violated by [LeastViolation].
func (g *Graph) Subtours() []*Inequality {
	var found []*Inequality
	if part, parts := g.components(func(link) bool { return true }); parts > 1 {
		for p := range int32(parts) {
			found = appendValid(found, g.subtour(func(v int32) bool { return part[v] == p }))
		}
		if parts > manyParts {
			return found
		}
	}
	for g.nodes > 2 {
		light := make([]bool, g.nodes)
		for v := range int32(g.nodes) {
			if light[v] = g.degree(v) < 2-LeastViolation; light[v] && len(g.around(v)) > 0 {
				found = appendValid(found, g.subtour(func(u int32) bool { return u == v }))
			}
		}
		// Moving a node to its partner's side makes no cut heavier. A light node has been
		// reported, and is merged into any neighbour so that it is not reported again.
		shrunk := g.mergePairs(func(e Edge) bool {
			return e.Weight >= 1-tolerance || light[e.U] || light[e.V]
		})
		if shrunk == nil {
			return append(found, g.lightCuts()...)
		}
		g = shrunk
	}
	if g.nodes == 2 && g.degree(0) < 2-LeastViolation {
		found = appendValid(found, g.subtour(func(v int32) bool { return v == 0 }))
	}
	return found
}

func (g *Graph) lightCuts() []*Inequality {
	var found []*Inequality
	f := flow{
		Graph: g, sink: make([]bool, g.nodes), sent: make([]float64, len(g.links)),
		seen: make([]int32, g.nodes), arrival: make([]link, g.nodes),
	}
	for i, v := range g.breadthFirst() {
		if i > 0 && !f.send(v, 2-LeastViolation) {
			found = appendValid(found, g.subtour(func(u int32) bool { return f.seen[u] == f.search }))
		}
		f.sink[v] = true
	}
	return found
}

// breadthFirst orders the nodes so that each, but the first of a component, follows a neighbour.
func (a *adjacency) breadthFirst() []int32 {
	seen := make([]bool, len(a.starts)-1)
	order := make([]int32, 0, len(seen))
	for i, root := 0, 0; i < len(seen); i++ {
		if i == len(order) {
			root += slices.Index(seen[root:], false)
			seen[root], order = true, append(order, int32(root))
		}
		for _, l := range a.around(order[i]) {
			if !seen[l.to] {
				seen[l.to], order = true, append(order, l.to)
			}
		}
	}
	return order
}

// flow sends flow along shortest augmenting paths. Flow between sinks crosses no later cut on
// balance, so it is never cleared.
type flow struct {
	*Graph
	sink    []bool
	sent    []float64 // by dart
	seen    []int32   // by node, the last search that reached it
	search  int32
	arrival []link // by node, where that search came from and by which dart
	queue   []int32
}

// send reports whether the wanted amount can flow from source to the sinks. If not, the last
// search has seen the source's side of a minimum cut.
func (f *flow) send(source int32, wanted float64) bool {
	for wanted > 0 {
		end := f.findPath(source)
		if end < 0 {
			return false
		}
		amount := wanted
		for v := end; v != source; v = f.arrival[v].to {
			amount = min(amount, f.arrival[v].weight-f.sent[f.arrival[v].dart])
		}
		for v := end; v != source; v = f.arrival[v].to {
			f.sent[f.arrival[v].dart] += amount
			f.sent[f.arrival[v].dart^1] -= amount
		}
		wanted -= amount
	}
	return true
}

func (f *flow) findPath(source int32) (end int32) {
	f.search++
	f.seen[source] = f.search
	f.queue = append(f.queue[:0], source)
	for i := 0; i < len(f.queue); i++ {
		v := f.queue[i]
		for _, l := range f.around(v) {
			if f.seen[l.to] == f.search || l.weight-f.sent[l.dart] <= tolerance {
				continue
			}
			f.seen[l.to], f.arrival[l.to] = f.search, link{v, l.dart, l.weight}
			if f.sink[l.to] {
				return l.to
			}
			f.queue = append(f.queue, l.to)
		}
	}
	return -1
}
