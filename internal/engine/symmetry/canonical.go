package symmetry

import (
	"math/big"
	"slices"

	"gridwright/internal/engine"
)

// The canonical form is the least image. Images are compared in place, cell by cell, and most differ
// within a few cells, so only the winner is written out: about order + cells steps, and order × cells
// for a very symmetric configuration. Of the elements that tie, the first in the group's list wins,
// so a canonical input gets the identity.

// Transform maps a configuration to its canonical form.
type Transform struct {
	// Element is the group element that moves the cells.
	Element int
	// renaming lists the values that take the first exchangeable names.
	renaming []uint16
}

// Form is a configuration's canonical form and its evidence.
type Form struct {
	Cells     []uint16
	Transform Transform
	OrbitSize *big.Int
}

// Canonical returns the canonical form of x.
func (s *Space) Canonical(x []uint16) (Form, error) {
	s.budget.Begin(engine.Canonical)
	order, least := s.Group.Order(), make([]uint16, s.cells)
	found := s.minimize(least, x, int(s.budget.Batch(int64(order))))
	s.budget.Spend(int64(found.tried))
	if found.tried < order && s.budget.Exhausted() {
		return Form{}, engine.ErrExhausted
	}
	form := Form{Cells: least, Transform: s.transform(least, x, found.element), OrbitSize: big.NewInt(int64(order / found.ties))}
	if s.namer != nil {
		form.Transform.renaming = slices.Clone(form.Transform.renaming)
		names, used := int64(len(s.namer.names)), int64(len(s.namer.seen))
		form.OrbitSize.Mul(form.OrbitSize, new(big.Int).MulRange(names-used+1, names))
	}
	return form, nil
}

// transform returns how element turns x into least. The result is valid until the namer's next use.
func (s *Space) transform(least, x []uint16, element int) Transform {
	if s.namer == nil {
		return Transform{Element: element}
	}
	s.namer.image(least, x, s.Group.Table(element))
	return Transform{element, s.namer.renaming()}
}

// Values returns what each value becomes under t: a permutation of 0..radix-1.
func (s *Space) Values(t Transform) []uint16 {
	values := make([]uint16, s.radix)
	for value := range values {
		values[value] = uint16(value)
	}
	if s.namer != nil {
		s.namer.reset()
		for _, value := range slices.Concat(t.renaming, s.namer.names) {
			values[value] = s.namer.name(value)
		}
	}
	return values
}

// minimum is the outcome of a search for the least image.
type minimum struct {
	element int // the first that gives it
	ties    int // how many give it
	tried   int
}

// canonicalize writes the canonical form of x into least, which must not overlap it.
func (s *Space) canonicalize(least, x []uint16) {
	if s.bitboard == nil {
		s.minimize(least, x, s.Group.Order())
		return
	}
	unpackBoard(least, leastBoard(packBoard(x)))
}

// minimize writes the least image of x under the first few elements, at least the identity.
func (s *Space) minimize(least, x []uint16, elements int) minimum {
	s.tick(s.cells)
	switch {
	case s.namer != nil:
		return s.minimizeRelabelled(least, x, elements)
	case s.bitboard != nil && elements == s.Group.Order():
		return s.bitboard.minimize(least, x)
	}
	found := s.leastElement(x, elements)
	if found.element == 0 {
		copy(least, x)
	} else {
		gather(least, x, s.Group.Table(found.element))
	}
	return found
}

func (s *Space) leastElement(x []uint16, elements int) minimum {
	found, tables := minimum{ties: 1, tried: elements}, s.Group.Tables()
	leastHead := head(x, tables[:len(x)])
	s.tick(8 * elements)
	for element := 1; element < elements; element++ {
		table := tables[element*len(x):][:len(x)]
		h := head(x, table)
		if h != leastHead {
			if h < leastHead { // compiles to conditional moves
				found.element, found.ties = element, 1
			}
			leastHead = min(leastHead, h)
			continue
		}
		best, j := tables[found.element*len(x):][:len(x)], 0
		for j < len(best) && x[table[j]] == x[best[j]] {
			j++
		}
		if j == len(best) {
			found.ties++
		} else if x[table[j]] < x[best[j]] {
			found.element, found.ties = element, 1
		}
		if s.tick(j) {
			found.tried = element + 1
			break
		}
	}
	return found
}

// head packs an image's first four cells, if it has that many. It settles most comparisons without a
// branch that the processor must guess.
func head(x, table []uint16) uint64 {
	if len(table) < 4 {
		return 0
	}
	return uint64(x[table[0]])<<48 | uint64(x[table[1]])<<32 | uint64(x[table[2]])<<16 | uint64(x[table[3]])
}

func (s *Space) minimizeRelabelled(least, x []uint16, elements int) minimum {
	found, namer := minimum{ties: 1, tried: 1}, s.namer
	namer.image(least, x, s.Group.Table(0))
	for ; found.tried < elements; found.tried++ {
		table, j := s.Group.Table(found.tried), 0
		namer.reset()
		for j < len(table) && namer.name(x[table[j]]) == least[j] {
			j++
		}
		if j == len(table) {
			found.ties++
		} else if namer.name(x[table[j]]) < least[j] {
			found.element, found.ties = found.tried, 1
			for ; j < len(table); j++ {
				least[j] = namer.name(x[table[j]])
			}
		}
		if s.tick(2*j + 8) {
			break
		}
	}
	return found
}

// gather writes the image of x under table. Four cells a turn take half the time of one.
func gather(image, x, table []uint16) {
	image = image[:len(table)]
	j := 0
	for ; j+4 <= len(table); j += 4 {
		from, to := table[j:j+4:j+4], image[j:j+4:j+4]
		to[0], to[1], to[2], to[3] = x[from[0]], x[from[1]], x[from[2]], x[from[3]]
	}
	for ; j < len(table); j++ {
		image[j] = x[table[j]]
	}
}
