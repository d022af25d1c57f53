package eax

import (
	"slices"

	"gridwright/internal/engine/tsp/metric"
)

// child is a mother with one cycle applied, which may leave several subtours, and with the 2-opt moves that join them.
// It is built in the mother's links, and costs as much as the subtours that are joined, not as much as the tour.
type child struct {
	metric *metric.Metric
	near   *metric.Candidates
	mother *member

	changes cycles
	gain    int64
	visited int // counts the nodes looked at

	// The cycle cuts the mother's order into pieces. Piece p runs from after cut p to cut p+1.
	// Slot 2p is the node before cut p, and slot 2p+1 the node after it.
	cuts    []int32
	rank    []int32 // by index in the order: the number of the cut there
	join    []int32 // by slot: the slot at the other end of its new edge
	subtour []int32 // by piece
	sizes   []int32 // by subtour; 0 once it is joined to another

	inside []int32
	mark   []bool // by node: whether it is in inside
}

func newChild(m *metric.Metric, near *metric.Candidates) child {
	return child{metric: m, near: near, rank: make([]int32, m.Nodes()), mark: make([]bool, m.Nodes())}
}

// build fills changes and gain, and reports whether the child is shorter than its mother, whom it leaves as she was.
func (c *child) build(mother *member, swap cycle) bool {
	c.mother, c.gain = mother, 0
	for i := 0; i < len(swap); i += 2 {
		_, a, b, after := swap.around(i)
		c.gain += c.metric.Distance(a, b) - c.metric.Distance(b, after)
	}
	// A join sometimes gains, so a half-built child may be a mean edge longer than its mother.
	hopeless := -mother.length / int64(len(mother.order))
	if c.gain < hopeless {
		return false
	}
	c.changes.clear()
	c.changes.add(swap...)
	c.findSubtours(swap)
	mother.apply(swap)
	left := len(c.sizes)
	for left > 1 && c.joinSmallest(c.gain-hopeless+1) {
		left--
	}
	for i := c.changes.count() - 1; i >= 0; i-- {
		mother.undo(c.changes.at(i))
	}
	return left == 1 && c.gain > 0
}

// cutOf returns the index after which the mother's order has an edge, and 1 if a comes after it.
func (c *child) cutOf(a, b int32) (cut, side int32) {
	p, q := c.mother.place[a], c.mother.place[b]
	if q == p+1 || p > q+1 {
		return p, 0
	}
	return q, 1
}

func (c *child) findSubtours(swap cycle) {
	c.cuts = c.cuts[:0]
	for i := 0; i < len(swap); i += 2 {
		cut, _ := c.cutOf(swap[i], swap[i+1])
		c.cuts = append(c.cuts, cut)
	}
	slices.Sort(c.cuts)
	c.subtour, c.sizes = c.subtour[:0], c.sizes[:0]
	for p, cut := range c.cuts {
		c.rank[cut], c.subtour = int32(p), append(c.subtour, metric.None)
	}
	slots := int32(len(swap))
	c.join = slices.Grow(c.join[:0], len(swap))[:slots]
	cut, side := c.cutOf(swap[slots-1], swap[slots-2])
	previous := 2*c.rank[cut] + side
	for i := 0; i < len(swap); i += 2 {
		cut, side = c.cutOf(swap[i], swap[i+1])
		slot := 2*c.rank[cut] + side
		c.join[slot], c.join[previous], previous = previous, slot, slot^1
	}
	for first := range c.subtour {
		if c.subtour[first] != metric.None {
			continue
		}
		size := int32(0)
		// Counted from slot 1, the ends of piece p are 2p and 2p+1.
		for end := int32(2 * first); c.subtour[end/2] == metric.None; end = (c.join[(end^1+1)%slots] + slots - 1) % slots {
			from, to := c.piece(int(end / 2))
			c.subtour[end/2], size = int32(len(c.sizes)), size+to-from
		}
		c.sizes = append(c.sizes, size)
	}
	c.visited += 8 * len(swap)
}

// piece returns a piece's range of indices. The last one's goes past the end of the order.
func (c *child) piece(p int) (from, to int32) {
	if p+1 < len(c.cuts) {
		return c.cuts[p] + 1, c.cuts[p+1] + 1
	}
	return c.cuts[p] + 1, c.cuts[0] + 1 + int32(len(c.mother.order))
}

func (c *child) subtourOf(node int32) int32 {
	after, _ := slices.BinarySearch(c.cuts, c.mother.place[node])
	return c.subtour[(after+len(c.cuts)-1)%len(c.cuts)]
}

// joinSmallest joins the smallest subtour to another, if that costs less than limit.
func (c *child) joinSmallest(limit int64) bool {
	smallest := int32(metric.None)
	for s, size := range c.sizes {
		if size > 0 && (smallest == metric.None || size < c.sizes[smallest]) {
			smallest = int32(s)
		}
	}
	c.inside = c.inside[:0]
	for p, s := range c.subtour {
		if s == smallest {
			from, to := c.piece(p)
			n := int32(len(c.mother.order))
			c.inside = append(append(c.inside, c.mother.order[from:min(to, n)]...), c.mother.order[:max(to-n, 0)]...)
		}
	}
	move, cost := c.cheapestJoin(limit)
	if cost == limit {
		return false
	}
	c.changes.add(move[:]...)
	c.mother.apply(move[:])
	c.gain -= cost
	into := c.subtourOf(move[3])
	for p, s := range c.subtour {
		if s == smallest {
			c.subtour[p] = into
		}
	}
	c.sizes[into], c.sizes[smallest] = c.sizes[into]+c.sizes[smallest], 0
	return true
}

// cheapestJoin returns the best cycle that removes one edge inside the subtour and one outside.
// Its cost is the limit if none costs less.
func (c *child) cheapestJoin(limit int64) (move [4]int32, least int64) {
	for _, node := range c.inside {
		c.mark[node] = true
	}
	least = limit
	m, links := c.metric, c.mother.links
	for _, a := range c.inside {
		var ours [2]int64
		for _, near := range c.near.Of(a) {
			p := near.Node
			if c.mark[p] {
				continue
			}
			c.visited += 2
			if ours[0] == 0 {
				ours = [2]int64{m.Distance(a, links[a][0]), m.Distance(a, links[a][1])}
			}
			across, theirs := m.Distance(a, p), [2]int64{m.Distance(p, links[p][0]), m.Distance(p, links[p][1])}
			// One of a join's new edges exceeds the longer old one by at most half the join's cost. It is found from that one.
			if 2*(across-max(ours[0], ours[1], theirs[0], theirs[1])) >= least {
				continue
			}
			c.visited += 2
			for i, b := range links[a] {
				for j, q := range links[p] {
					if cost := across + m.Distance(b, q) - ours[i] - theirs[j]; cost < least && !m.Forced(a, b) && !m.Forced(p, q) {
						move, least = [4]int32{a, b, q, p}, cost
					}
				}
			}
		}
	}
	for _, node := range c.inside {
		c.mark[node] = false
	}
	c.visited += len(c.inside)
	return move, least
}
