package cut

// Exact bounds from inexact duals. This file is all that a proof rests on, with the validity of the
// inequalities and of the branches.
//
// Give each node any number π, and each constraint any number y, not negative unless the constraint
// is an equation. An edge's reduced cost is its cost, less the π of both ends, less each y times
// the edge's coefficient. Then a tour's length is at least
//
//	2 Σπ + Σ y·least + the sum of its edges' reduced costs,
//
// and the last term is at least the sum of all negative reduced costs. So the simplex's duals are
// rounded to fixed point and the sum is taken in integers, over every edge that is still allowed.
// Bad duals give a weak bound, never a false one.

import (
	"math"
	"math/bits"
)

// headroom bounds every fixed-point number, so that a sum of four cannot overflow.
const headroom = 1 << 60

// certificate holds duals in fixed point: 1 is 1<<scale.
type certificate struct {
	problem *Problem
	scale   uint
	bound   int64 // in fixed point

	// An edge's reduced cost is its cost less the charges of its ends, plus a refund from each
	// constraint in which both ends have a height. Refunds are negative only where y is.
	charge  []int64 // by node
	ceiling []int64 // by node, the charge without the constraints whose y is negative
	cuts    []*constraint
	y       []int64
	touches []uint64 // by node, a bit set of the cuts in which it has a height
	words   int
}

// newCertificate rounds the duals of a relaxation's rows. It returns nil if they are too large.
// The bound it starts with lacks the reduced costs.
func newCertificate(r *relaxation, duals []float64, longest int64) *certificate {
	n := r.problem.Nodes
	pi, y := duals[:n], duals[n:]
	c := &certificate{problem: r.problem, charge: make([]int64, n), ceiling: make([]int64, n)}
	magnitude := float64(longest + maxCost)
	var kept []float64
	for i := range r.cuts {
		cut := &r.cuts[i]
		if math.Abs(y[i]) < r.simplex.Tolerance/64 || y[i] < 0 && !cut.exact {
			continue
		}
		for v, shift := range cut.shift {
			pi[v] -= y[i] * float64(shift)
		}
		c.cuts, kept = append(c.cuts, cut), append(kept, y[i])
		magnitude += (math.Abs(y[i]) + 1) * float64(2*cut.least) // no coefficient is above least
	}
	for _, value := range pi {
		magnitude += 2 * (math.Abs(value) + 1)
	}
	if !(magnitude < headroom/2) { // true for NaN too
		return nil
	}
	c.scale = uint(bits.Len64(uint64(headroom/2/magnitude)) - 1)
	fixed := func(x float64) int64 { return int64(math.Round(math.Ldexp(x, int(c.scale)))) }
	for v, value := range pi {
		c.charge[v], c.ceiling[v] = fixed(value), fixed(value)
		c.bound += 2 * c.charge[v]
	}
	c.words = (len(c.cuts) + 63) / 64
	c.touches = make([]uint64, n*c.words)
	for _, value := range kept {
		c.addCut(fixed(value))
	}
	return c
}

const maxCost = 1 << 33

// addCut accounts for the next of the cuts.
func (c *certificate) addCut(y int64) {
	i := len(c.y)
	cut := c.cuts[i]
	c.y = append(c.y, y)
	c.bound += y * int64(cut.least)
	for v := range c.charge {
		if height := int64(cut.Height(int32(v))); height > 0 {
			c.charge[v] += y * height
			c.ceiling[v] += max(y, 0) * height
			c.touches[v*c.words+i/64] |= 1 << (i % 64)
		}
	}
}

// leastReduced is a quick lower bound on the reduced cost.
func (c *certificate) leastReduced(u, v int32) int64 {
	return c.problem.cost(u, v)<<(c.scale&63) - c.ceiling[u] - c.ceiling[v]
}

func (c *certificate) reduced(u, v int32) int64 {
	reduced := c.problem.cost(u, v)<<c.scale - c.charge[u] - c.charge[v]
	atU, atV := c.touches[int(u)*c.words:][:c.words], c.touches[int(v)*c.words:][:c.words]
	for word := range atU {
		for both := atU[word] & atV[word]; both != 0; both &= both - 1 {
			i := 64*word + bits.TrailingZeros64(both)
			reduced += c.y[i] * int64(c.cuts[i].Refund(u, v))
		}
	}
	return reduced
}

// include adds an edge's reduced cost to the bound. A bound that sinks out of range stays there.
func (c *certificate) include(reduced int64) {
	if c.bound > -headroom {
		c.bound = min(c.bound+reduced, 2*headroom)
	}
}

// lowerBound rounds the bound up to a whole length.
func (c *certificate) lowerBound() int64 { return -(-max(c.bound, 0) >> c.scale) }

// room returns how much reduced cost a tour can carry without being longer than target.
func (c *certificate) room(target int64) int64 {
	if c.bound <= -headroom {
		return math.MaxInt64
	}
	return target<<c.scale - c.bound
}
