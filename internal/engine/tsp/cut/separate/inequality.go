// Package separate finds inequalities that every tour obeys and a fractional solution breaks.
//
// The searches use floating point and may miss an inequality. They cannot return a false one:
// an [Inequality] is built only by code that checks the conditions of its proof.
package separate

import (
	"math/bits"
	"slices"
)

// Inequality says that the coefficients of a tour's edges sum to at least [Inequality.Least].
// It is a subtour inequality or one of Letchford's domino-parity inequalities, which include the
// blossoms and the combs.
//
// A domino splits the nodes into three nonempty parts: two halves and the outside. A tour has at
// least three edges that join different parts, and the number that leave the halves for the
// outside is even. Take an odd number p of dominoes and any set of nodes, the handle. An edge's
// coefficient counts the dominoes in which it joins different parts. It is one more if the edge
// joins the two halves an odd number of times, with crossing the handle counted as one such time.
// A tour crosses the handle an even number of times, so its sum is even, and at least 3p: 3p + 1.
//
// With no dominoes and a proper handle, the same coefficients give the subtour inequality.
// Coefficients obey the triangle inequality, which pricing relies on.
type Inequality struct {
	class       []uint8 // by node, an index into roles
	roles       []role
	heights     []uint8 // by role
	dominoes    int
	fingerprint uint64
}

const (
	maxDominoes = 63
	maxRoles    = 256
	handleBit   = uint64(1) << maxDominoes
)

// role is where a node lies. Bit i of inside is set if it is in a half of domino i, and bit i of
// half then says which. The handleBit of half is set in the handle.
type role struct{ inside, half uint64 }

func coefficient(a, b role) int {
	differ := a.half ^ b.half
	across := bits.OnesCount64(a.inside & b.inside & differ)
	return bits.OnesCount64(a.inside^b.inside) + across + (across+int(differ>>maxDominoes))&1
}

// paysParity reports whether the coefficient has the extra one.
func paysParity(a, b role) bool {
	return bits.OnesCount64((a.inside&b.inside|handleBit)&(a.half^b.half))%2 == 1
}

// newInequality returns the inequality in which node v has the role roles[group[v]], or nil if the
// roles do not make a valid one.
func newInequality(roles []role, group []int32, dominoes int) *Inequality {
	q := &Inequality{class: make([]uint8, len(group)), dominoes: dominoes}
	classOf := make([]int16, len(roles)) // plus one
	var sizes [maxRoles]int32
	for v, g := range group {
		if classOf[g] == 0 {
			class := slices.Index(q.roles, roles[g])
			if class < 0 {
				if class = len(q.roles); class == maxRoles {
					return nil
				}
				q.roles = append(q.roles, roles[g])
			}
			classOf[g] = int16(class + 1)
		}
		class := uint8(classOf[g] - 1)
		q.class[v] = class
		sizes[class]++
		q.fingerprint = mix(q.fingerprint, uint64(class))
	}
	if !valid(q.roles, dominoes) {
		return nil
	}
	used := sizes[:len(q.roles)]
	commonest := q.roles[slices.Index(used, slices.Max(used))]
	q.heights = make([]uint8, len(q.roles))
	for class, r := range q.roles {
		q.heights[class] = uint8(coefficient(r, commonest))
		q.fingerprint = mix(q.fingerprint, uint64(coefficient(r, q.roles[0])*maxRoles+dominoes))
	}
	return q
}

// valid checks the conditions of the proof, given the roles that some node has.
func valid(roles []role, dominoes int) bool {
	var first, second, outside, inHandle, outOfHandle uint64
	for _, r := range roles {
		first |= r.inside &^ r.half
		second |= r.inside & r.half
		outside |= ^r.inside
		inHandle |= r.half & handleBit
		outOfHandle |= ^r.half & handleBit
	}
	if dominoes == 0 {
		return first|second == 0 && inHandle == outOfHandle
	}
	all := uint64(1)<<dominoes - 1
	return dominoes%2 == 1 && dominoes <= maxDominoes && first == all && second == all && outside&all == all
}

func mix(hash, value uint64) uint64 {
	return bits.RotateLeft64((hash^value+1)*0x9e3779b97f4a7c15, 29)
}

// Least returns the right-hand side.
func (q *Inequality) Least() int {
	if q.dominoes == 0 {
		return 2
	}
	return 3*q.dominoes + 1
}

// Coefficient returns the coefficient of the edge from u to v.
func (q *Inequality) Coefficient(u, v int32) int {
	a, b := q.class[u], q.class[v]
	if a == b {
		return 0
	}
	return coefficient(q.roles[a], q.roles[b])
}

// Height returns the coefficient of an edge from v to a node in the commonest role. An edge's
// coefficient is at most the sum of its ends' heights, and equal to it if either is zero.
func (q *Inequality) Height(v int32) int { return int(q.heights[q.class[v]]) }

// Refund returns by how much the heights of u and v exceed their edge's coefficient.
func (q *Inequality) Refund(u, v int32) int {
	a, b := q.class[u], q.class[v]
	return int(q.heights[a]) + int(q.heights[b]) - q.Coefficient(u, v)
}

// Fingerprint is the same for equal inequalities, and rarely for others.
func (q *Inequality) Fingerprint() uint64 { return q.fingerprint }

// Violation returns by how much the solution falls short of the right-hand side.
func (q *Inequality) Violation(solution []Edge) float64 {
	short, class := float64(q.Least()), q.class
	for _, e := range solution {
		if a, b := class[e.U], class[e.V]; a != b {
			short -= e.Weight * float64(coefficient(q.roles[a], q.roles[b]))
		}
	}
	return short
}

// Sets returns the subtour inequalities of the handle and of the dominoes' outsides.
func (q *Inequality) Sets() []*Inequality {
	roles, group := make([]role, len(q.roles)), make([]int32, len(q.class))
	for v, class := range q.class {
		group[v] = int32(class)
	}
	var sets []*Inequality
	for i := range q.dominoes + 1 {
		for class, r := range q.roles {
			roles[class].half = r.inside >> i << maxDominoes
			if i == q.dominoes {
				roles[class].half = r.half & handleBit
			}
		}
		sets = appendValid(sets, newInequality(roles, group, 0))
	}
	return sets
}

// Subtour returns the inequality that a tour enters and leaves a set, or nil if the set holds none
// or all of the nodes.
func Subtour(nodes int, set []int32) *Inequality {
	group := make([]int32, nodes)
	for _, v := range set {
		group[v] = 1
	}
	return newInequality([]role{{}, {half: handleBit}}, group, 0)
}
