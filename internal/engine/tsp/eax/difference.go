package eax

import (
	"math/rand/v2"

	"gridwright/internal/engine/tsp/metric"
)

// difference splits the edges that only one of two parents has into cycles that alternate between them.
// Every node has as many such edges from one parent as from the other, so a walk is never stuck.
type difference struct {
	cycles
	unused  [][2]pair // by node and parent: edges not yet walked, filled from the front
	differs []int32   // the nodes that have any
	path    []int32
	seenAt  [][2]int32 // by node and parity: 1 + its index in path, or 0
}

func newDifference(nodes int) difference {
	return difference{unused: make([][2]pair, nodes), seenAt: make([][2]int32, nodes)}
}

// split finds the wanted number of cycles, or all if there are fewer, starting from random places.
func (d *difference) split(mother, father *member, wanted int, rng *rand.Rand) {
	d.clear()
	d.differs = d.differs[:0]
	for node, m := range mother.links {
		// Two pairs are the same if their least members and their sums are, which needs no branch on direction.
		if f := father.links[node]; min(m[0], m[1])^min(f[0], f[1])|(m[0]+m[1]^(f[0]+f[1])) != 0 {
			d.unused[node] = [2]pair{without(m, f), without(f, m)}
			d.differs = append(d.differs, int32(node))
		}
	}
	for len(d.differs) > 0 && d.count() < wanted {
		i := rng.IntN(len(d.differs))
		if start := d.differs[i]; d.unused[start][0][0] != metric.None {
			d.walk(start, rng.Uint64())
			continue
		}
		d.differs[i] = d.differs[len(d.differs)-1]
		d.differs = d.differs[:len(d.differs)-1]
	}
}

// without returns those of p's nodes that q lacks. There is at least one.
func without(p, q pair) pair {
	switch {
	case q.has(p[0]):
		return pair{p[1], metric.None}
	case q.has(p[1]):
		return pair{p[0], metric.None}
	}
	return p
}

// walk follows the parents' edges in turn, and cuts off a cycle whenever it meets its own path in step.
// It ends when nothing of the path is left. The bits of coins choose between two edges.
func (d *difference) walk(node int32, coins uint64) {
	d.path = append(d.path[:0], node)
	d.seenAt[node][0] = 1
	for {
		parent := (len(d.path) - 1) & 1
		edges := &d.unused[node][parent]
		next := edges[0]
		if edges[1] != metric.None {
			next, coins = edges[coins&1], coins>>1|coins<<63
		}
		edges.drop(next)
		d.unused[next][parent].drop(node)
		node = next
		if at := int(d.seenAt[node][1-parent]) - 1; at < 0 {
			d.path = append(d.path, node)
			d.seenAt[node][1-parent] = int32(len(d.path))
		} else if d.cutOff(at); at == 0 {
			d.seenAt[node][0] = 0
			return
		}
	}
}

func (p *pair) drop(node int32) { *p = pair{p[0] ^ p[1] ^ node, metric.None} }

// cutOff makes a cycle of the path from an index on.
func (d *difference) cutOff(at int) {
	for i := at + 1; i < len(d.path); i++ {
		d.seenAt[d.path[i]][i&1] = 0
	}
	if at&1 == 0 {
		d.add(d.path[at:]...)
	} else {
		d.add(append(d.path, d.path[at])[at+1:]...) // a cycle starts with an edge of the mother
	}
	d.path = d.path[:at+1]
}
