package tsp

// Held and Karp's dynamic program. The shortest walk from node 0 over a set of nodes that stops at
// one of them extends the shortest such walk over the rest of the set. With m free nodes the table
// has m 2^m entries and takes about m² 2^m / 4 transitions.

import (
	"math"
	"math/bits"

	"gridwright/internal/engine"
)

// ExactNodes is the most nodes that [Solve] proves by dynamic programming, within about 2 ms.
const ExactNodes = 14

const (
	// legRow is a power of two above ExactNodes: a masked index into a row needs no bounds check.
	legRow = 16
	// stackEntries holds the table of five free nodes, so the smallest problems allocate only their answer.
	stackEntries = 5 << 5
	// setsPerCheck is how many sets are filled between looks at the budget.
	setsPerCheck = 64
)

// subsetTable holds, for each set of free nodes and each member, the shortest walk over the set
// that stops at the member. Bit i of a set is node i+1.
type subsetTable struct {
	free     int
	legs     [ExactNodes][legRow]int64
	shortest []int64
}

// heldKarp returns the shortest walk, or false if the budget ends first.
func heldKarp(p Problem, budget *engine.Budget) (Tour, bool) {
	budget.Begin(engine.HeldKarp)
	order := p.givenOrder()
	if free := p.free(); free > 1 {
		var small [stackEntries]int64
		t := subsetTable{free: free, shortest: small[:]}
		if free<<free > stackEntries {
			t.shortest = make([]int64, free<<free)
		}
		if !t.fill(p, budget) {
			return Tour{}, false
		}
		t.trace(p, order)
	}
	length := p.length(order)
	return Tour{Order: order, Length: length, LowerBound: length}, true
}

func (t *subsetTable) fill(p Problem, budget *engine.Budget) bool {
	for i := range t.free {
		t.shortest[t.free<<i+i] = p.distance(0, i+1)
		for j := range i {
			t.legs[i][j] = p.distance(i+1, j+1)
			t.legs[j][i] = t.legs[i][j]
		}
	}
	for set, sets := uint(3), uint(1)<<t.free; set < sets; {
		allowed, spent := budget.Left(), int64(0)
		for end := min(set+setsPerCheck, sets); set < end; set++ {
			members := int64(bits.OnesCount(set))
			transitions := members * (members - 1)
			if spent+transitions > allowed {
				spent = allowed
				break
			}
			if members > 1 {
				t.fillSet(set)
			}
			spent += transitions
		}
		budget.Spend(spent)
		if set < sets && budget.Exhausted() {
			return false
		}
	}
	return true
}

func (t *subsetTable) fillSet(set uint) {
	row := t.shortest[int(set)*t.free:][:t.free]
	for lasts := set; lasts != 0; lasts &= lasts - 1 {
		last := bits.TrailingZeros(lasts)
		rest := set &^ (1 << last)
		walks, legs := t.shortest[int(rest)*t.free:], &t.legs[last]
		best := int64(math.MaxInt64)
		for ; rest != 0; rest &= rest - 1 {
			before := bits.TrailingZeros(rest)
			best = min(best, walks[before]+legs[before%legRow])
		}
		row[last] = best
	}
}

// trace writes the best walk's free nodes into order, from the last to the first.
func (t *subsetTable) trace(p Problem, order []int32) {
	var onward [legRow]int64
	for i := range t.free {
		onward[i] = p.finish(i + 1)
	}
	set := uint(1)<<t.free - 1
	for place := t.free; place > 0; place-- {
		best, last := int64(math.MaxInt64), 0
		for rest := set; rest != 0; rest &= rest - 1 {
			i := bits.TrailingZeros(rest)
			if length := t.shortest[int(set)*t.free+i] + onward[i]; length <= best {
				best, last = length, i
			}
		}
		order[place] = int32(last + 1)
		set &^= 1 << last
		onward = t.legs[last]
	}
}
