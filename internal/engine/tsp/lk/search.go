package lk

// The search for an improving move. A chain removes a tour edge, adds a candidate edge from its loose
// end, removes a tour edge there, and so on, for as long as it has removed more than it has added
// (Lin and Kernighan). It grows in steps. Each tries every way to add and remove two more edges, and goes
// on with the one that has gained most and could be closed to a tour (as Helsgaun's steps do).
//
// The tour stays as it is during the search, so a chain that fails has nothing to take back. Whether a
// chain closes to one tour is worked out from the order of its cuts, and only when the answer matters.

const (
	// stepCuts is how many edges a step removes. More finds little more, and is far slower beside long edges.
	stepCuts = 2
	// maxSteps lets a chain cross a cluster.
	maxSteps = 25
)

// barred is the cost of a tour edge that may not be removed: no gain survives it.
const barred = -1 << 60

// links are a node's two tour edges, in no particular order.
type links struct {
	node [2]int32
	cost [2]int64
}

func (l *links) side(node int32) int {
	if l.node[1] == node {
		return 1
	}
	return 0
}

// chain is an alternating path: it removes the edge from ends[2i] to ends[2i+1] and adds the one from there to ends[2i+2].
type chain struct {
	ends [2 * maxCuts]int32

	// The first `settled` removed edges are ranked once for all the trials that extend them.
	settled int
	cut     [maxCuts]int32
	after   [maxCuts]uint8 // 1 if ends[2i] comes after its cut
	rank    [maxCuts]uint8

	limit    int // the number of removed edges at which the present step ends
	best     [2 * maxCuts]int32
	bestGain int64
}

// improveFrom looks for a chain that starts by removing one of a node's edges, and makes the first that gains.
func (o *Optimizer) improveFrom(node int32, side int) bool {
	c := &o.chain
	c.ends[0], c.ends[1], c.settled = node, o.links[node].node[side], 0
	gain, size, closed := o.links[node].cost[side], 1, int64(0)
	if gain == barred {
		return false
	}
	for steps := 0; ; steps++ {
		for c.settled < size {
			o.settle()
		}
		c.limit, c.bestGain = size+stepCuts, barred/2
		if closed = o.extend(size, gain); closed > 0 || c.bestGain == barred/2 || steps+1 == maxSteps {
			break
		}
		copy(c.ends[2*size:2*c.limit], c.best[2*size:])
		size, gain = c.limit, c.bestGain
	}
	if closed > 0 {
		o.apply(closed / o.metric.Scale)
		return true
	}
	for _, end := range c.ends[:2*size] {
		o.relink(end)
	}
	return false
}

// settle ranks the chain's next removed edge and bars it from being removed again.
func (o *Optimizer) settle() {
	c := &o.chain
	a, b := c.ends[2*c.settled], c.ends[2*c.settled+1]
	o.links[a].cost[o.links[a].side(b)] = barred
	o.links[b].cost[o.links[b].side(a)] = barred
	o.rankCut(c.settled, &c.rank)
	c.settled++
}

// rankCut finds the place of the chain's removed edge i among those before it.
func (o *Optimizer) rankCut(i int, rank *[maxCuts]uint8) {
	c := &o.chain
	a, b := o.place[c.ends[2*i]], o.place[c.ends[2*i+1]]
	cut, after := a, uint8(0)
	if o.wrap(b+1) == a {
		cut, after = b, 1
	}
	c.cut[i], c.after[i] = cut, after
	own := uint8(i)
	for j, other := range c.cut[:i] {
		later := uint8(uint32(cut-other) >> 31)
		rank[j] += later
		own -= later
	}
	rank[i] = own
}

// closes reports whether the chain's first removed edges, with an edge back to its start, leave one tour.
// If so, o.move holds the move.
func (o *Optimizer) closes(size int) bool {
	c, m := &o.chain, &o.move
	rank := c.rank
	for i := c.settled; i < size; i++ {
		o.rankCut(i, &rank)
	}
	m.size = size
	previous := (2*rank[size-1] + c.after[size-1]) ^ 1
	for i, r := range rank[:size] {
		slot := 2*r + c.after[i]
		m.cuts[r], m.join[slot], m.join[previous] = c.cut[i], previous, slot
		previous = slot ^ 1
	}
	o.checked += size
	return m.closes()
}

// canExtend reports whether a chain that has come to a node with some gain could add an edge there.
func (o *Optimizer) canExtend(node int32, gain int64) bool {
	candidates := o.candidates.Of(node)
	return len(candidates) > 0 && candidates[0].Cost < gain
}

// extend tries every way to lengthen a chain of size removed edges up to the step's limit.
// It returns the gain of the first one that closes to a shorter tour, or 0.
func (o *Optimizer) extend(size int, gain int64) int64 {
	c := &o.chain
	first, last := c.ends[0], c.ends[2*size-1]
	beside, home := o.links[last].node, o.penalties[first]
	o.tried++
	for _, added := range o.candidates.Of(last) {
		if added.Cost >= gain {
			break
		}
		if added.Node == beside[0] || added.Node == beside[1] {
			continue
		}
		l := &o.links[added.Node]
		for side, next := range l.node {
			cost := l.cost[side]
			if cost == barred {
				continue
			}
			open := gain - added.Cost + cost
			closed := open - o.metric.Distance(next, first)*o.metric.Scale - o.penalties[next] - home
			c.ends[2*size], c.ends[2*size+1] = added.Node, next
			if closed > 0 && o.closes(size+1) {
				return closed
			}
			if size+1 == c.limit {
				if open > c.bestGain && closed <= 0 && o.canExtend(next, open) && o.closes(size+1) {
					c.bestGain = open
					copy(c.best[2*c.settled:], c.ends[2*c.settled:2*c.limit])
				}
				continue
			}
			far := &o.links[next].cost[o.links[next].side(added.Node)]
			l.cost[side], *far = barred, barred
			if closed = o.extend(size+1, open); closed > 0 {
				return closed
			}
			l.cost[side], *far = cost, cost
		}
	}
	return 0
}
