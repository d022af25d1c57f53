// Package planar draws a graph in the plane, with a new node wherever two edges have to cross.
package planar

import (
	"slices"
	"sort"
)

// Edge joins two different nodes.
type Edge struct {
	U, V   int32
	Weight float64
}

// Drawing is a connected plane graph. Edge e has two darts: 2e leaves its U and 2e+1 its V.
type Drawing struct {
	// Nodes counts the given nodes, which keep their numbers, and then the crossings.
	Nodes int
	// Edges has an edge for each stretch between crossings, with the weight of the whole.
	Edges []Edge
	// Faces counts the faces, and Face gives the one along each dart.
	Faces int
	Face  []int32

	next, previous []int32 // the darts around a node, in a ring
}

// Draw draws a connected simple graph. It keeps the earlier edges free of crossings for as long as
// it can, and routes each of the others across the fewest edges. It returns nil if more than
// maxRouted edges need that. Each of them costs a binary search of planarity tests.
func Draw(nodes int, edges []Edge, maxRouted int) *Drawing {
	t := tester{vertices: make([]vertex, nodes)}
	kept := slices.Clone(edges)
	var routed []Edge
	for safe := 0; !t.planar(kept); {
		if len(routed) == maxRouted {
			return nil
		}
		safe += sort.Search(len(kept)-safe-1, func(i int) bool { return !t.planar(kept[:safe+i+1]) })
		routed = append(routed, kept[safe])
		kept = slices.Delete(kept, safe, safe+1)
	}
	d := &Drawing{Nodes: nodes}
	for _, edge := range kept {
		d.addEdge(edge)
	}
	t.embed(d)
	d.findFaces()
	for _, edge := range routed {
		d.route(edge)
		d.findFaces()
	}
	return d
}

// Origin returns the node that a dart leaves.
func (d *Drawing) Origin(dart int32) int32 { return *d.origin(dart) }

func (d *Drawing) origin(dart int32) *int32 {
	if dart&1 == 0 {
		return &d.Edges[dart/2].U
	}
	return &d.Edges[dart/2].V
}

// addEdge returns the first dart of a new edge. Each of its darts is alone in its ring.
func (d *Drawing) addEdge(edge Edge) int32 {
	dart := int32(len(d.next))
	d.Edges = append(d.Edges, edge)
	d.next, d.previous = append(d.next, dart, dart+1), append(d.previous, dart, dart+1)
	return dart
}

// insertBefore puts a dart into the ring of another, and so into that one's face.
func (d *Drawing) insertBefore(dart, other int32) {
	before := d.previous[other]
	d.next[before], d.previous[dart] = dart, before
	d.next[dart], d.previous[other] = other, dart
}

func (d *Drawing) alongFace(dart int32) int32 { return d.next[dart^1] }

func (d *Drawing) findFaces() {
	d.Face, d.Faces = slices.Repeat([]int32{-1}, len(d.next)), 0
	for first := range d.Face {
		if d.Face[first] >= 0 {
			continue
		}
		for dart := int32(first); d.Face[dart] < 0; dart = d.alongFace(dart) {
			d.Face[dart] = int32(d.Faces)
		}
		d.Faces++
	}
}

// route adds an edge by a breadth-first search over the faces, from those at V to one at U.
func (d *Drawing) route(edge Edge) {
	entry := slices.Repeat([]int32{-1}, d.Faces) // the dart by which the search entered each face
	var queue []int32
	enter := func(dart int32) {
		if entry[d.Face[dart]] < 0 {
			entry[d.Face[dart]] = dart
			queue = append(queue, dart)
		}
	}
	for dart := range int32(len(d.Face)) {
		if d.Origin(dart) == edge.V {
			enter(dart)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for dart, more := queue[0], true; more; more = dart != queue[0] {
			if d.Origin(dart) == edge.U {
				d.drawAlong(entry, dart, edge)
				return
			}
			enter(dart ^ 1)
			dart = d.alongFace(dart)
		}
	}
}

// drawAlong draws edge from the corner before a dart, back along the search's entries.
func (d *Drawing) drawAlong(entry []int32, corner int32, edge Edge) {
	for face := d.Face[corner]; ; {
		crossed := entry[face]
		if d.Origin(crossed) == edge.V {
			d.connect(corner, crossed, edge.Weight)
			return
		}
		d.connect(corner, d.split(crossed), edge.Weight)
		corner, face = crossed^1, d.Face[crossed^1]
	}
}

// split ends a dart at a new node, and returns the dart that continues it.
func (d *Drawing) split(dart int32) int32 {
	back, crossing := dart^1, int32(d.Nodes)
	d.Nodes++
	onward := d.addEdge(Edge{crossing, d.Origin(back), d.Edges[dart/2].Weight})
	d.insertBefore(onward^1, back)
	after := d.next[back]
	d.next[onward^1], d.previous[after] = after, onward^1
	*d.origin(back) = crossing
	d.insertBefore(back, onward)
	return onward
}

// connect joins the corners before two darts of one face.
func (d *Drawing) connect(from, to int32, weight float64) {
	dart := d.addEdge(Edge{d.Origin(from), d.Origin(to), weight})
	d.insertBefore(dart, from)
	d.insertBefore(dart^1, to)
}
