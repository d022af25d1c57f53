package construct

// A train-free (row-complete) Latin square of every odd composite order, without search.
//
// The frame is the generating array of Archdeacon, Dinitz, Stinson and Tillson, and of Higham. Split
// the order as q × m. A checkpoint is a pair (x, y): x in the field of q elements, y modulo m. A base
// list holds every pair (y, c) once, each y has a non-zero weight w(y), and team (i, h) is at
//
//	x = w(y) · (i + c),  y + h.
//
// A step of the list that changes y by d maps x along a line. The list is laid out so that all steps
// with the same d give parallel, different lines, which therefore share no leg. It runs round a ring
// that takes every d once, q times; the ring's pivot is the sum of its neighbours, which lets y = 0
// stand in for it and supply the two lines that the laps leave out. Time and memory are O(order²).

import (
	"slices"

	"gridwright/internal/engine/quest/plan"
)

// Orders 9 and 25 have no split that suits the construction. These were found by search.
var (
	basesOf9 = plan.Plan{ // developed by Cyclic(3)
		{0, 1, 3, 5, 7, 4, 8, 6, 2},
		{3, 6, 8, 0, 2, 7, 1, 4, 5},
		{6, 4, 0, 7, 3, 1, 5, 2, 8},
	}
	arrayOf25 = generatingArray{
		weights: []uint16{1, 4, 1, 4, 1},
		y:       []uint16{0, 1, 2, 2, 3, 0, 1, 4, 1, 2, 1, 4, 4, 3, 0, 3, 2, 2, 1, 4, 4, 3, 0, 3, 0},
		c:       []uint16{0, 0, 1, 0, 1, 1, 3, 4, 2, 4, 4, 2, 0, 4, 2, 3, 2, 3, 1, 1, 3, 0, 4, 2, 3},
	}
)

// generatingArray is the base list, a pair (y, c) for each stage, and the weight of each y.
type generatingArray struct{ y, c, weights []uint16 }

func compositeSquare(order int) plan.Plan {
	switch order {
	case 9:
		return Cyclic(3).Develop(basesOf9, order)
	case 25:
		return arrayOf25.square(newField(5))
	}
	f := newField(fieldOrder(order))
	return newGeneratingArray(f, order/len(f.sum)).square(f)
}

// fieldOrder picks q: at least 5, and such that m has a ring with a pivot, which 5 has not.
func fieldOrder(order int) int {
	for q := 5; q < order; q += 2 {
		if order%q == 0 && order/q != 5 && IsOddPrime(q) {
			return q
		}
	}
	return 9 // the order is a power of 3
}

func (a generatingArray) square(f *field) plan.Plan {
	q, m := len(f.sum), len(a.weights)
	bases := plan.New(q, q*m)
	for i, base := range bases {
		for stage, y := range a.y {
			base[stage] = f.mul(a.weights[y], f.sum[i][a.c[stage]])*uint16(m) + y
		}
	}
	return Cyclic(m).Develop(bases, q*m)
}

func newGeneratingArray(f *field, m int) generatingArray {
	pivot, rest := pivotedRing(m)
	s := f.power(1)
	b, l := weightAndOffset(f)
	c0 := f.div(f.mul(b, f.sub(1, l)), s)

	a := generatingArray{weights: slices.Repeat([]uint16{b}, m)}
	a.weights[0], a.weights[pivot] = 1, f.mul(b, b)
	visit := func(y, c uint16) { a.y, a.c = append(a.y, y), append(a.c, c) }
	lap := func(c uint16) {
		for _, y := range rest {
			visit(y, c)
			c = f.neg(c)
		}
	}
	visit(0, c0)
	lap(0)
	visit(pivot, 0)
	for _, power := range f.powers {
		visit(pivot, f.mul(f.div(l, s), power))
		lap(power)
	}
	for _, power := range f.powers {
		visit(0, f.sum[c0][f.mul(f.sub(f.div(1, s), c0), power)])
	}
	return a
}

// weightAndOffset returns the weight b of an ordinary y, and the offset l of the pivot's visits for
// which its one step with d = 0 gives the line that the closing run at y = 0 misses.
func weightAndOffset(f *field) (b, l uint16) {
	s := f.power(1)
	k := f.sub(1, f.div(1, s))
	for b = 2; ; b++ {
		if b == k {
			continue
		}
		l = f.div(f.mul(k, f.sub(1, b)), f.mul(b, f.sub(b, k)))
		if l != 0 && l != 1 && l != s {
			return b, l
		}
	}
}

// pivotedRing returns an entry of a ring modulo m that is the sum of its neighbours, and the other
// entries in their order after it.
func pivotedRing(m int) (pivot uint16, rest []uint16) {
	circle := []uint16{1, 3, 2, 9, 7, 10, 4, 8, 5, 6} // no graceful list gives a pivot for 11
	if m != 11 {
		circle = ring(gracefulWithPivot(m / 2))
	}
	for i := 0; ; i++ {
		before, after := circle[(i+len(circle)-1)%len(circle)], circle[(i+1)%len(circle)]
		if (before+after)%uint16(m) == circle[i] {
			return circle[i], slices.Concat(circle[i+1:], circle[:i])
		}
	}
}

// gracefulWithPivot returns a graceful list of 1..n whose ring has a pivot, for n other than 2 and 5.
func gracefulWithPivot(n int) []uint16 {
	switch {
	case n%3 == 0:
		return outsideIn(n)
	case n%3 == 1:
		list := outsideIn(n)
		for i := range list {
			list[i] = uint16(n+1) - list[i]
		}
		return list
	case n == 8:
		return []uint16{2, 8, 1, 6, 5, 3, 7, 4}
	default:
		return gracefulBlocks(n)
	}
}

// gracefulBlocks takes 1..n in blocks from the two ends of the numbers not yet used.
func gracefulBlocks(n int) []uint16 {
	unused, list := plan.Identity(n + 1)[1:], make([]uint16, 0, n)
	four := func() {
		last := len(unused) - 1
		list, unused = append(list, unused[1], unused[last-1], unused[0], unused[last]), unused[2:last-1]
	}
	three := func() {
		last := len(unused) - 1
		list, unused = append(list, unused[1], unused[last], unused[0]), unused[2:last]
		slices.Reverse(unused)
	}
	lead := (n - 5) / 3
	if lead%2 == 1 {
		three()
		three()
		lead -= 3
	}
	for range lead/2 + 1 {
		four()
	}
	if len(unused)%3 == 1 {
		four()
	}
	for len(unused) >= 3 {
		three()
	}
	slices.Reverse(unused)
	return append(list, unused...)
}
