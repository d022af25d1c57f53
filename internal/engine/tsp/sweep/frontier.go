package sweep

import "slices"

// frontier is all that the streets decided so far mean for those to come. It has a mark for each
// junction that has streets of both kinds.
type frontier struct {
	// A mark is 0 at a junction not walked to. Otherwise it is twice the number of the junction's
	// connected part, plus 1 if its degree is odd.
	marks [MaxWidth + 2]uint8
	// endUsed is set once a free end has been placed, and complete once a part has left the frontier.
	endUsed, complete bool
}

// duty is what a junction must be like when its last street has been decided.
type duty uint8

const (
	stays    duty = iota // it has more streets
	optional             // even
	visited              // even, and walked to
	odd                  // the start or the fixed end of an open walk
	mayEnd               // visited, or else the one free end
)

// shape is how deciding a street changes the frontier. A long network has few different shapes.
type shape [2]struct {
	slot   uint8 // the first is the lower
	enters bool
	duty   duty
}

// after returns the frontier once the street is walked the given number of times, if that can be part of a walk.
func (f frontier) after(s shape, times uint8) (frontier, bool) {
	for _, end := range s {
		if end.enters {
			copy(f.marks[end.slot+1:], f.marks[end.slot:])
			f.marks[end.slot] = 0
		}
	}
	if times > 0 {
		if f.complete {
			return f, false
		}
		f.walk(s[0].slot, s[1].slot, times)
	}
	for _, end := range slices.Backward(s[:]) {
		if end.duty != stays && !f.retire(end.slot, end.duty) {
			return f, false
		}
	}
	f.renumber()
	return f, true
}

func (f *frontier) walk(a, b, times uint8) {
	const newPart = len(f.marks) + 1
	first, second := f.marks[a]/2, f.marks[b]/2
	for slot, mark := range f.marks {
		if part := mark / 2; slot == int(a) || slot == int(b) || part != 0 && (part == first || part == second) {
			f.marks[slot] = uint8(2*newPart) | mark&1
		}
	}
	f.marks[a] ^= times & 1
	f.marks[b] ^= times & 1
}

// retire takes a junction off the frontier, and reports whether it has done its duty and cuts no part off.
func (f *frontier) retire(slot uint8, d duty) bool {
	mark := f.marks[slot]
	copy(f.marks[slot:], f.marks[slot+1:])
	f.marks[len(f.marks)-1] = 0
	isOdd := mark&1 == 1
	switch {
	case mark == 0:
		return d == optional
	case d == mayEnd && isOdd && !f.endUsed:
		f.endUsed = true
	case isOdd != (d == odd):
		return false
	}
	if slices.ContainsFunc(f.marks[:], func(other uint8) bool { return other/2 == mark/2 }) {
		return true
	}
	f.complete = true
	return slices.Max(f.marks[:]) == 0
}

// renumber numbers the parts by first appearance, so that equal frontiers look the same.
func (f *frontier) renumber() {
	var numbers [len(f.marks) + 2]uint8
	parts := uint8(0)
	for slot, mark := range f.marks {
		if mark == 0 {
			continue
		}
		if numbers[mark/2] == 0 {
			parts++
			numbers[mark/2] = parts
		}
		f.marks[slot] = 2*numbers[mark/2] | mark&1
	}
}
