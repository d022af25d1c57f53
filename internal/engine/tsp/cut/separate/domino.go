package separate

// Light dominoes of a plane graph, after Letchford. The borders between a domino's three parts are
// three disjoint paths between two faces in the dual graph. A tour crosses them at least three
// times, and the domino's weight is the solution's excess over 3.
//
// For each pair of nearby faces, three shortest augmenting paths find the lightest such borders.
// One search from the first face gives the first path to every other, and steers the later searches.

import (
	"slices"

	"gridwright/internal/engine/tsp/cut/planar"
)

// heaviestDomino is the weight beyond which a domino rarely helps and is slow to find.
const heaviestDomino = 0.55

type domino struct {
	faces  [2]int32
	weight float64
	border []int32 // edges of the drawing
	part   []int32 // by node of the drawing, once asked for: 0 or 1 in a half, 2 outside
}

type dominoFinder struct {
	dual       adjacency
	edges      []Edge // of the dual
	tree, path *paths
	remaining  []float64 // by face, a consistent lower bound on its distance to the first face
	raised     []label   // what remaining was before the current pair
	flow       []int8    // by dart
	used       []int32   // darts that have carried flow
	found      []domino
}

func newDominoFinder(d *planar.Drawing) *dominoFinder {
	edges := make([]Edge, len(d.Edges))
	for e, edge := range d.Edges {
		edges[e] = Edge{U: d.Face[2*e], V: d.Face[2*e+1], Weight: edge.Weight}
	}
	return &dominoFinder{
		dual: newAdjacency(d.Faces, edges), edges: edges, tree: newPaths(d.Faces), path: newPaths(d.Faces),
		remaining: make([]float64, d.Faces), flow: make([]int8, 2*len(edges)),
	}
}

// findFrom finds the light dominoes between one face and all later ones.
func (f *dominoFinder) findFrom(first int32) {
	radius := (3 + heaviestDomino) / 3
	f.tree.start(first)
	for v := f.tree.settle(); v >= 0; v = f.tree.settle() {
		for _, l := range f.dual.around(v) {
			if distance := f.tree.distance[v] + l.weight; distance < radius && distance < f.tree.distance[l.to] {
				f.tree.reach(l.to, distance, step{v, l.dart})
			}
		}
	}
	for v, distance := range f.tree.distance {
		f.remaining[v] = min(distance, radius)
	}
	for _, second := range f.tree.reached {
		if second <= first {
			continue
		}
		f.findBetween(first, second)
		for _, dart := range f.used {
			f.flow[dart], f.flow[dart^1] = 0, 0
		}
		for _, old := range slices.Backward(f.raised) {
			f.remaining[old.node] = old.distance
		}
		f.used, f.raised = f.used[:0], f.raised[:0]
	}
}

// findBetween sends three units of flow from the second face to the first. No path is shorter
// than the one before, which bounds each search.
func (f *dominoFinder) findBetween(first, second int32) {
	for v := second; v != first; v = f.tree.arrival[v].from {
		f.push(f.tree.arrival[v].dart ^ 1)
	}
	shortest := f.tree.distance[second]
	detour, ok := f.augment(second, first, (3+heaviestDomino-3*shortest)/2)
	middle := shortest + detour
	if !ok || shortest+middle < 2-0.1 { // so light a cycle surrounds only crossings
		return
	}
	for _, v := range f.path.reached {
		if gain := detour - f.path.distance[v]; gain > 0 {
			f.raised = append(f.raised, label{f.remaining[v], v})
			f.remaining[v] += gain
		}
	}
	if detour, ok = f.augment(second, first, 3+heaviestDomino-shortest-2*middle); !ok {
		return
	}
	found := domino{faces: [2]int32{first, second}, weight: max(0, shortest+2*middle+detour-3)}
	found.border = make([]int32, 0, len(f.used))
	for _, dart := range f.used {
		if f.flow[dart] > 0 {
			found.border = append(found.border, dart/2)
		}
	}
	f.found = append(f.found, found)
}

func (f *dominoFinder) push(dart int32) {
	f.flow[dart]++
	f.flow[dart^1]--
	f.used = append(f.used, dart)
}

// augment sends one more unit, if some path's reduced length is below limit, and returns that length.
func (f *dominoFinder) augment(source, sink int32, limit float64) (length float64, ok bool) {
	p := f.path
	p.start(source)
	for v := p.settle(); v >= 0 && p.distance[v] < limit; v = p.settle() {
		here := p.distance[v]
		for _, l := range f.dual.around(v) {
			if f.flow[l.dart] > 0 {
				continue
			}
			reduced := l.weight*float64(1+2*f.flow[l.dart]) + f.remaining[l.to] - f.remaining[v]
			if reduced < 0 {
				reduced = 0 // a rounding error
			}
			if distance := here + reduced; distance < limit && distance < p.distance[l.to] {
				p.reach(l.to, distance, step{v, l.dart})
				if l.to == sink {
					limit, ok = distance, true
				}
			}
		}
	}
	if ok {
		for v := sink; v != source; v = p.arrival[v].from {
			f.push(p.arrival[v].dart)
		}
	}
	return limit, ok
}
