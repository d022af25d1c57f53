package eax

import "math"

// census counts the members that have each edge, and so knows the population's entropy.
type census struct {
	edges   [][]tally // by an edge's lower node
	entropy []float64 // by count: what an edge adds to the entropy
}

type tally struct{ node, count int32 }

func newCensus(nodes int, members []*member) census {
	// Half-way through a change, one member may count an edge twice.
	c := census{edges: make([][]tally, nodes), entropy: make([]float64, len(members)+2)}
	for count := 1; count < len(c.entropy); count++ {
		share := float64(count) / float64(len(members))
		c.entropy[count] = -share * math.Log(share)
	}
	for _, m := range members {
		for node, links := range m.links {
			c.add(int32(node), links[1], 1)
		}
	}
	return c
}

// add changes an edge's count and returns the entropy gained.
func (c *census) add(a, b, change int32) float64 {
	list := &c.edges[min(a, b)]
	for i := range *list {
		if t := &(*list)[i]; t.node == max(a, b) {
			t.count += change
			return c.entropy[t.count] - c.entropy[t.count-change]
		}
	}
	*list = append(*list, tally{max(a, b), change})
	return c.entropy[change]
}

// record counts the changes to one member and returns the entropy gained.
func (c *census) record(changes *cycles) (gained float64) {
	for i := range changes.count() {
		swap := changes.at(i)
		for j := 0; j < len(swap); j += 2 {
			_, a, b, after := swap.around(j)
			gained += c.add(a, b, -1) + c.add(b, after, 1)
		}
	}
	return gained
}

// forget is the reverse of record.
func (c *census) forget(changes *cycles) {
	for i := changes.count() - 1; i >= 0; i-- {
		swap := changes.at(i)
		for j := len(swap) - 2; j >= 0; j -= 2 {
			_, a, b, after := swap.around(j)
			c.add(b, after, -1)
			c.add(a, b, 1)
		}
	}
}
