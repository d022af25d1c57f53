package symmetry

// Without content or relabelling, enumeration has no dead ends. Raising the cells after a prefix can
// only raise the images, so a prefix begins a canonical configuration exactly if it does so when padded
// with the top value. It follows that the digits that can extend a prefix are all those from some
// least one up. The next configuration raises the last cell that is not at the top, and gives each cell
// after it its least digit.
//
// To find those digits, each image is compared with the prefix just once, from left to right, waiting
// wherever it needs a cell that is still open. That costs at most order × cells. Most steps change only the
// last few cells, and start from a bookmark of the comparisons with the cells before them.

// walker finds the least canonical configuration from a cursor on.
type walker struct {
	*Space
	top     uint16
	working ties
	// bookmark holds the ties with the first bookmarked cells, unless it is stale.
	bookmark   ties
	bookmarked int
	stale      bool
}

// ties are the images that may still equal a prefix.
type ties struct {
	images []tie
	// atTop marks the open cells that some image needs at the top value.
	atTop []bool
}

// tie is an image that equals the prefix before position. Its table starts at offset in the group's tables.
type tie struct{ offset, position int32 }

func (s *Space) newWalker() *walker {
	const lastFew = 12
	return &walker{
		Space: s, top: uint16(s.radix - 1), bookmarked: max(0, s.cells-lastFew), stale: true,
		working: ties{atTop: make([]bool, s.cells)}, bookmark: ties{atTop: make([]bool, s.cells)},
	}
}

// reset ties every image with the empty prefix.
func (w *walker) reset(t *ties) {
	clear(t.atTop)
	t.images = t.images[:0]
	for element := 1; element < w.Group.Order(); element++ {
		t.images = append(t.images, tie{offset: int32(element * w.cells)})
	}
}

func (s *Space) walk(c *cursor, limit int, counted *meter, emit Emit) {
	const longestRun = 32 // between two looks at the budget
	w, x, last := s.newWalker(), c.x, s.cells-1
	w.reset(&w.working)
	w.raise(x, 0)
	for kept, left := 0, limit; c.moved(kept) && left > 0 && !s.halted; kept = w.next(x) {
		room := counted.room()
		if room == 0 && left < limit {
			return
		}
		// Every greater last digit gives a canonical configuration too.
		end := s.radix
		if c.shared == last && c.to != nil {
			end = int(c.to[last])
		}
		run := max(1, min(end-int(x[last]), left, room, longestRun))
		counted.add(run)
		left -= run
		final := x[last] + uint16(run-1)
		emit(x, kept, run)
		x[last] = final
	}
}

// next replaces the canonical x by the next one, and returns how many cells it kept, or -1 after the last.
func (w *walker) next(x []uint16) (kept int) {
	kept = len(x) - 1
	for kept >= 0 && x[kept] == w.top {
		x[kept] = 0
		kept--
	}
	if kept < 0 {
		return kept
	}
	x[kept]++
	known := kept + 1
	w.stale = w.stale || kept < w.bookmarked
	switch {
	case known == len(x):
	case known < w.bookmarked:
		w.reset(&w.working)
		w.raise(x, known)
	default:
		if w.stale {
			w.reset(&w.bookmark)
			w.leastDigit(x[:w.bookmarked], &w.bookmark)
			w.stale = false
		}
		w.finish(x, known)
	}
	return kept
}

// finish is raise from the bookmark.
func (w *walker) finish(x []uint16, known int) {
	if known == len(x)-1 {
		x[known] = w.lastDigit(x[:known])
		return
	}
	w.working.images = append(w.working.images[:0], w.bookmark.images...)
	copy(w.working.atTop[known:], w.bookmark.atTop[known:])
	w.raise(x, known)
}

// lastDigit is leastDigit for the last cell, which most steps need and which has no ties to keep.
func (w *walker) lastDigit(prefix []uint16) (digit uint16) {
	if w.bookmark.atTop[len(prefix)] {
		return w.top
	}
	tables, steps := w.Group.Tables(), 0
	for _, t := range w.bookmark.images {
		table := tables[t.offset:][:len(prefix)]
		for j := int(t.position); j < len(table); j++ {
			cell := int(table[j])
			if steps += 2; cell >= len(prefix) {
				digit = max(digit, w.demand(prefix, table, j))
				break
			}
			if prefix[cell] != prefix[j] {
				break
			}
		}
	}
	w.tick(steps)
	return digit
}

// raise moves x up to the least canonical configuration, given that one begins with x[:known] and that
// the working ties are those of a prefix of it. If it is halted, x has not passed that configuration.
func (w *walker) raise(x []uint16, known int) {
	for cell, cleared := known, known > 0; cell < len(x) && !w.halted; cell++ {
		if digit := w.leastDigit(x[:cell], &w.working); digit > x[cell] {
			if x[cell] = digit; !cleared {
				clear(x[cell+1:])
				cleared = true
			}
		}
	}
}

// leastDigit brings tied up to prefix, and returns the least digit that can follow it.
func (w *walker) leastDigit(prefix []uint16, tied *ties) (digit uint16) {
	tables, still, steps := w.Group.Tables(), tied.images[:0], 0
	for _, t := range tied.images {
		table, j := tables[t.offset:][:len(prefix)], int(t.position)
		for ; j < len(table); j++ {
			if cell := int(table[j]); cell < len(prefix) {
				if prefix[cell] != prefix[j] {
					break
				}
			} else if prefix[j] == w.top {
				tied.atTop[cell] = true
			} else {
				break
			}
		}
		steps += 4 + 2*(j-int(t.position))
		if j < len(table) && int(table[j]) < len(prefix) {
			continue // it differs in known cells, and so is greater for good
		}
		if j < len(table) && int(table[j]) == len(prefix) {
			digit = max(digit, w.demand(prefix, table, j))
		}
		still = append(still, tie{t.offset, int32(j)})
	}
	tied.images = still
	if w.tick(steps); tied.atTop[len(prefix)] {
		return w.top
	}
	return digit
}

// demand returns the least digit after prefix that suits an image which ties before position at and
// reads that digit there: the one that ties again, unless the padded image then turns out smaller.
func (w *walker) demand(prefix, table []uint16, at int) uint16 {
	for j := at + 1; j < len(table); j++ {
		value := w.top
		if cell := int(table[j]); cell < len(prefix) {
			value = prefix[cell]
		}
		if value < prefix[j] {
			return prefix[at] + 1
		} else if value > prefix[j] {
			break
		}
	}
	return prefix[at]
}
