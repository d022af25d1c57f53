package symmetry

import (
	"math/big"
	"slices"
)

// A verdict on an image is bound<<1 | 1 if it is so far greater than w or equal, and bound<<1 if it is
// smaller. Only a position below the bound can overrule it. The bound is kept as low as possible, so
// that verdicts with the same future are the same number.
const (
	settledSmaller uint16 = 0
	settledGreater uint16 = 1
)

func verdict(bound int, greater bool) uint16 {
	if greater {
		return uint16(bound)<<1 | 1
	}
	return uint16(bound) << 1
}

// stroke paints one cycle after another, and moves states of verdicts on accordingly.
type stroke struct {
	folder *folder
	w      []uint16
	radix  int
	// lower holds a union-find forest for each image, whose roots are the verdicts with lowest bounds.
	lower []uint16

	marks  []mark
	markOf []int32 // each image's index in marks, plus 1
	// Values from shades[i] up to the next shade have the same effect on every image.
	shades []int

	next     []uint16
	ways     big.Int
	multiple big.Int
}

// mark says how the cycle shows in one image: first at position first, and at position second for the
// first time where w is different. second is len(w) if there is no such position.
type mark struct {
	element       int32
	first, second uint16
}

// begin starts on an unpainted grid, and returns its state.
func (s *stroke) begin(w []uint16, order, radix int) []uint16 {
	s.w, s.radix, s.lower = w, radix, append(s.lower[:0], settledSmaller, settledGreater)
	for position, digit := range w {
		smaller, greater := verdict(position+1, false), verdict(position+1, true)
		if int(digit) == radix-1 { // nothing is greater, so this position cannot overrule smaller
			smaller = s.lower[smaller-2]
		}
		if digit == 0 {
			greater = s.lower[greater-2]
		}
		s.lower = append(s.lower, smaller, greater)
	}
	forest := s.lower
	for range order - 1 {
		s.lower = append(s.lower, forest...)
	}
	if s.markOf == nil {
		s.markOf, s.next = make([]int32, order), make([]uint16, order)
	}
	return slices.Repeat([]uint16{forest[verdict(len(w), true)]}, order)
}

func (s *stroke) forest(element int32) []uint16 {
	size := 2 * (len(s.w) + 1)
	return s.lower[int(element)*size:][:size]
}

func lowest(forest []uint16, v uint16) uint16 {
	for forest[v] != v {
		forest[v] = forest[forest[v]]
		v = forest[v]
	}
	return v
}

// prepare makes cycle the one to paint, and returns how many positions of images it fills.
func (s *stroke) prepare(cycle []uint16, readers [][]reader) (positions int) {
	s.marks = s.marks[:0]
	for _, cell := range cycle {
		positions += len(readers[cell])
		for _, r := range readers[cell] {
			s.note(r)
		}
	}
	s.shades = append(s.shades[:0], 0, s.radix)
	for _, m := range s.marks {
		s.markOf[m.element] = 0
		s.shades = append(s.shades, int(s.w[m.first]), int(s.w[m.first])+1)
	}
	slices.Sort(s.shades)
	s.shades = slices.Compact(s.shades)
	return positions
}

func (s *stroke) note(r reader) {
	forest, smaller := s.forest(r.element), verdict(int(r.position)+1, false)
	forest[smaller], forest[smaller|1] = smaller-2, smaller-1
	if s.markOf[r.element] == 0 {
		s.marks = append(s.marks, mark{r.element, r.position, uint16(len(s.w))})
		s.markOf[r.element] = int32(len(s.marks))
		return
	}
	m := &s.marks[s.markOf[r.element]-1]
	if s.w[r.position] != s.w[m.first] {
		m.second = min(m.second, max(m.first, r.position))
	}
	m.first = min(m.first, r.position)
}

// apply reaches the states that follow state when the cycle takes each shade.
func (s *stroke) apply(state []uint16, ways *big.Int, reach func([]uint16, *big.Int) bool) {
	copy(s.next, state)
	for i, shade := range s.shades[:len(s.shades)-1] {
		if !s.paint(state, uint16(shade)) {
			continue
		}
		reached := ways
		if values := s.shades[i+1] - shade; values > 1 {
			reached = s.ways.Mul(ways, s.multiple.SetInt64(int64(values)))
		}
		if !reach(s.folder.fold(s.next), reached) {
			return
		}
	}
}

// paint writes the next state, and reports false if an image is smaller for good.
func (s *stroke) paint(state []uint16, value uint16) bool {
	for _, m := range s.marks {
		v, differs := state[m.element], m.first
		if v == settledGreater {
			continue
		}
		if s.w[differs] == value {
			differs = m.second
		}
		if differs < v>>1 {
			v = verdict(int(differs), value > s.w[differs])
		}
		if v = lowest(s.forest(m.element), v); v == settledSmaller {
			return false
		}
		s.next[m.element] = v
	}
	return true
}
