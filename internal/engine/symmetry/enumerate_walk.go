package symmetry

// Without content or relabelling, enumeration has no dead ends. Raising the cells after a prefix can
// only raise the images, so a prefix begins a canonical configuration exactly if it does so when padded
// with the top value. It follows that the digits that can extend a prefix are all those from some
// least one up. The next configuration raises the last cell that is not at the top, and gives each cell
// after it its least digit.
//
// To find those digits, each image is compared with the prefix just once, from left to right, waiting
// wherever it needs a cell that is still open. A step costs at most order × cells, and usually about order.

// walker finds the least canonical configuration from a cursor on.
type walker struct {
	*Space
	top  uint16
	tied []tie
	// atTop marks the open cells that some image needs at the top value.
	atTop []bool
}

// tie is an image that equals the prefix before position. Its table starts at offset in the group's tables.
type tie struct{ offset, position int32 }

func (s *Space) newWalker() *walker {
	return &walker{Space: s, top: uint16(s.radix - 1), tied: make([]tie, 0, s.Group.Order()), atTop: make([]bool, s.cells)}
}

func (s *Space) walk(c *cursor, limit int, counted *meter, emit Emit) {
	w := s.newWalker()
	w.raise(c.x, 0)
	for kept, emitted := 0, 0; c.moved(kept) && emitted < limit && !s.halted; emitted++ {
		if !counted.allows() && emitted > 0 {
			return
		}
		counted.add()
		emit(c.x, kept)
		kept = w.next(c.x)
	}
}

// next replaces the canonical x by the next one, and returns how many cells it kept, or -1 after the last.
func (w *walker) next(x []uint16) (kept int) {
	kept = len(x) - 1
	for kept >= 0 && x[kept] == w.top {
		x[kept] = 0
		kept--
	}
	if kept >= 0 {
		if x[kept]++; kept+1 < len(x) {
			w.raise(x, kept+1)
		}
	}
	return kept
}

// raise moves x up to the least canonical configuration, given that one begins with x[:known].
// If it is halted, x has not passed that configuration.
func (w *walker) raise(x []uint16, known int) {
	tied := w.tied[:w.Group.Order()-1]
	for i := range tied {
		tied[i] = tie{offset: int32((i + 1) * len(x))}
	}
	for cell := known; cell < len(x); cell++ {
		w.atTop[cell] = false
	}
	for cell, cleared := known, known > 0; cell < len(x) && !w.halted; cell++ {
		var digit uint16
		if tied, digit = w.leastDigit(x[:cell], tied); digit > x[cell] {
			if x[cell] = digit; !cleared {
				clear(x[cell+1:])
				cleared = true
			}
		}
	}
}

// leastDigit returns the images that may still tie with prefix, and the least digit that can follow it.
func (w *walker) leastDigit(prefix []uint16, tied []tie) (_ []tie, digit uint16) {
	tables, still, steps := w.Group.Tables(), 0, 0
	for _, t := range tied {
		table, j := tables[t.offset:][:len(prefix)], int(t.position)
		for ; j < len(table); j++ {
			if cell := int(table[j]); cell < len(prefix) {
				if prefix[cell] != prefix[j] {
					break
				}
			} else if prefix[j] == w.top {
				w.atTop[cell] = true
			} else {
				break
			}
		}
		steps += 4 + 2*(j-int(t.position))
		if j < len(table) && int(table[j]) < len(prefix) {
			continue // it differs in known cells, and so is greater for good
		}
		if j < len(table) && int(table[j]) == len(prefix) && prefix[j] >= digit {
			if digit = prefix[j]; w.fallsBehind(prefix, table, j+1) {
				digit++
			}
		}
		tied[still] = tie{t.offset, int32(j)}
		still++
	}
	w.tick(steps)
	if w.atTop[len(prefix)] {
		digit = w.top
	}
	return tied[:still], digit
}

// fallsBehind reports whether an image that ties before position j is smaller than the padded prefix.
func (w *walker) fallsBehind(prefix, table []uint16, j int) bool {
	for ; j < len(table); j++ {
		value := w.top
		if cell := int(table[j]); cell < len(prefix) {
			value = prefix[cell]
		}
		if value != prefix[j] {
			return value < prefix[j]
		}
	}
	return false
}
