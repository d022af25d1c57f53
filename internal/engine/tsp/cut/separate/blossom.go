package separate

// Blossoms from odd components, after Padberg and Hong. Take away the edges that are nearly whole
// or nearly absent. A component that an odd number of the nearly whole edges leave is a handle, and
// those edges are its teeth. On a shrunk graph the teeth are sets, and the blossom is a comb.
// It costs a few passes over the edges, and finds most of what there is in the first rounds.

// Blossoms returns violated blossoms and combs. It may miss some.
func (g *Graph) Blossoms() []*Inequality {
	var found []*Inequality
	for _, margin := range []float64{tolerance, 0.15, 0.3} {
		part, parts := g.components(func(l link) bool { return l.weight > margin && l.weight < 1-margin })
		teeth, loss := make([][]Edge, parts), make([]float64, parts)
		for _, e := range g.edges {
			if part[e.U] == part[e.V] {
				continue
			}
			for _, p := range [2]int32{part[e.U], part[e.V]} {
				loss[p] += min(e.Weight, 1-e.Weight)
				if e.Weight > 0.5 {
					teeth[p] = append(teeth[p], e)
				}
			}
		}
		for p := range parts {
			if count := len(teeth[p]); count%2 == 1 && count > 1 && count <= maxDominoes && loss[p] < 1-LeastViolation {
				found = appendValid(found, g.blossom(part, int32(p), teeth[p]))
			}
		}
	}
	return found
}

func (g *Graph) blossom(part []int32, handle int32, teeth []Edge) *Inequality {
	roles := make([]role, g.nodes)
	for v, p := range part {
		if p == handle {
			roles[v].half = handleBit
		}
	}
	for i, tooth := range teeth {
		roles[tooth.U].inside |= 1 << i
		roles[tooth.V].inside |= 1 << i
		roles[tooth.V].half |= 1 << i
	}
	return newInequality(roles, g.group, len(teeth))
}

// Shrunk merges the ends of each whole edge if a third node sends them a whole edge's weight.
// That turns a path of whole edges into one edge, and loses no violated inequality.
func (g *Graph) Shrunk() *Graph {
	weightTo := make([]float64, g.nodes)
	hasThird := func(e Edge) bool {
		if e.Weight < 1-tolerance {
			return false
		}
		both, found := [2][]link{g.around(e.U), g.around(e.V)}, false
		for _, links := range both {
			for _, l := range links {
				weightTo[l.to] += l.weight
				found = found || weightTo[l.to] >= 1-tolerance && l.to != e.U && l.to != e.V
			}
		}
		for _, links := range both {
			for _, l := range links {
				weightTo[l.to] = 0
			}
		}
		return found
	}
	for {
		shrunk := g.mergePairs(hasThird)
		if shrunk == nil {
			return g
		}
		g = shrunk
	}
}
