package symmetry

import "slices"

// The prover for content works on least values. Every open cell starts at the least value left. Raising
// a cell never harms an image, so a prefix is alive if the cells can be raised until no image is smaller
// than it, while the values left still suffice: for each value, at least as many are left from it up as
// cells demand (Hall's condition). An image that is smaller has a few cures, each the raising of one
// cell. The search branches on the image with the fewest, and gives up when more images have
// disjoint cures than there are values to spare.

// arrangements are the configurations with the content. Its prover calls a value by its level: its index in values.
type arrangements struct {
	*effort
	values  []uint16 // those present, rising
	levelOf []uint16

	prefix           []uint16 // the levels that images must reach
	floors, ceilings []uint16 // the least and the greatest level of each cell
	base             uint16   // the least level left
	// spare holds, for each level, the values left from it up, less the open cells that demand one.
	spare []int32
	trail []bounds  // to undo
	cures []raising // of the images being branched on, and on top of the one being checked
	// claimed holds the last scan in which a cell was a cure of an image that the bound counted.
	claimed []int64
	scan    int64
}

// raising is a cell and a level for it.
type raising struct{ cell, level uint16 }

// bounds are what a cell's were before a change.
type bounds struct{ cell, floor, ceiling uint16 }

func newArrangements(e *effort) *arrangements {
	a := &arrangements{
		effort: e, levelOf: make([]uint16, len(e.content)),
		floors: make([]uint16, e.cells), ceilings: make([]uint16, e.cells), claimed: make([]int64, e.cells),
	}
	for value, count := range e.content {
		if count > 0 {
			a.levelOf[value] = uint16(len(a.values))
			a.values = append(a.values, uint16(value))
		}
	}
	a.spare = make([]int32, len(a.values)+1)
	return a
}

func (a *arrangements) first(x []uint16) bool {
	left := slices.Clone(a.content)
	for cell, value := range x {
		if int(value) < len(left) && left[value] > 0 {
			left[value]--
			continue
		}
		rest := x[:cell]
		for _, v := range a.values {
			for range left[v] {
				rest = append(rest, v)
			}
		}
		return arrangeFrom(x, cell, int(value)) >= 0
	}
	return true
}

func (a *arrangements) advance(x []uint16, cell int, floor uint16) int {
	kept := arrangeFrom(x, cell, max(int(x[cell])+1, int(floor)))
	a.tick(4 * (len(x) - kept))
	return kept
}

// arrangeFrom rearranges x into the least order that is not below x[:cell] followed by floor.
func arrangeFrom(x []uint16, cell, floor int) (kept int) {
	for largest := slices.Max(x[cell:]); int(largest) < floor; {
		if cell--; cell < 0 {
			return -1
		}
		floor, largest = int(x[cell])+1, max(largest, x[cell])
	}
	rest := x[cell:]
	slices.Sort(rest)
	at, _ := slices.BinarySearch(rest, uint16(floor))
	chosen := rest[at]
	copy(rest[1:], rest[:at])
	rest[0] = chosen
	return cell
}

func (a *arrangements) ladder() []uint16 { return a.values }

func (a *arrangements) dead(x []uint16, length int) bool {
	if a.halted {
		return false
	}
	a.load(x, length)
	return !a.alive()
}

// deadUpTo gives cell the digit as a gift: it takes only the least value left, and only the cells before it set the bar.
func (a *arrangements) deadUpTo(x []uint16, cell int, digit uint16) bool {
	if a.halted {
		return false
	}
	a.load(x, cell)
	a.floors[cell], a.ceilings[cell] = a.levelOf[digit], a.levelOf[digit]
	return !a.alive()
}

// load pins the first cells of x and opens the others.
func (a *arrangements) load(x []uint16, length int) {
	a.beginProof()
	a.tick(4 * len(x))
	clear(a.spare)
	a.base = a.levelOf[slices.Min(x[length:])]
	for cell, value := range x {
		level := a.levelOf[value]
		a.floors[cell], a.ceilings[cell] = level, level
		if cell >= length {
			a.floors[cell], a.ceilings[cell] = a.base, uint16(len(a.values)-1)
			a.spare[level]++
		}
	}
	for level := range slices.Backward(a.values) {
		a.spare[level] += a.spare[level+1]
	}
	a.prefix, a.trail, a.cures = a.floors[:length], a.trail[:0], a.cures[:0]
}

// alive reports whether the cells can be raised far enough, or the effort is spent. If not, the caller undoes its raisings.
func (a *arrangements) alive() bool {
	first := len(a.cures)
	if !a.propagate() {
		a.cures = a.cures[:first]
		return false
	}
	last := len(a.cures)
	if first == last {
		return true
	}
	for i := last - 1; i >= first; i-- {
		if a.spent() {
			return true
		}
		cure, mark := a.cures[i], len(a.trail)
		if a.raise(cure); a.alive() {
			return true
		}
		a.undo(mark)
		a.remember(cure.cell)
		a.ceilings[cure.cell] = cure.level - 1
	}
	a.cures = a.cures[:first]
	return false
}

// propagate applies the cures that have no alternative, and pushes those of the image with the fewest.
// It reports false if some image, or the bound, shows that there is no way.
func (a *arrangements) propagate() bool {
	first := len(a.cures)
	for raised := -1; raised != len(a.trail); {
		raised, a.cures = len(a.trail), a.cures[:first]
		a.scan++
		disjoint := int32(0)
		for element := 1; element < a.Group.Order() && !a.halted; element++ {
			fewest := len(a.cures)
			if !a.check(a.Group.Table(element)) {
				return false
			}
			if cures := a.cures[fewest:]; len(cures) > 0 {
				disjoint += a.claim(cures)
				if fewest == first || len(cures) < fewest-first {
					fewest = first + copy(a.cures[first:], cures)
				}
				a.cures = a.cures[:fewest]
			}
		}
		if raised == len(a.trail) && disjoint > a.spare[a.base+1] {
			return false
		}
	}
	return true
}

// check pushes the cures of an image if it is smaller than the prefix, after applying any that is the only one.
// It reports false if the image is smaller and has none.
func (a *arrangements) check(table []uint16) bool {
	first := len(a.cures)
	for j, wanted := range a.prefix {
		cure := raising{table[j], wanted}
		level := a.floors[cure.cell]
		if level < wanted && len(a.cures) == first {
			if !a.affords(cure) {
				return false
			}
			a.raise(cure)
			level = wanted
		}
		if level == wanted {
			if cure.level++; a.affords(cure) {
				a.cures = append(a.cures, cure)
			}
			continue
		}
		a.tick(8 + 4*j)
		if level > wanted {
			a.cures = a.cures[:first]
			return true
		}
		if a.affords(cure) {
			a.cures = append(a.cures, cure)
		} else if len(a.cures) == first+1 {
			a.raise(a.cures[first])
			a.cures = a.cures[:first]
		}
		return true
	}
	a.tick(8 + 4*len(a.prefix))
	a.cures = a.cures[:first]
	return true
}

// claim returns 1 if each cure takes a cell off the base level, and no image counted before shares one.
func (a *arrangements) claim(cures []raising) int32 {
	for _, cure := range cures {
		if a.floors[cure.cell] != a.base || a.claimed[cure.cell] == a.scan {
			return 0
		}
	}
	for _, cure := range cures {
		a.claimed[cure.cell] = a.scan
	}
	return 1
}

func (a *arrangements) affords(r raising) bool {
	if r.level > a.ceilings[r.cell] {
		return false
	}
	levels := a.spare[a.floors[r.cell]+1 : r.level+1]
	a.steps += int64(len(levels))
	return !slices.Contains(levels, 0)
}

func (a *arrangements) remember(cell uint16) {
	a.trail = append(a.trail, bounds{cell, a.floors[cell], a.ceilings[cell]})
}

func (a *arrangements) raise(r raising) {
	a.remember(r.cell)
	for ; a.floors[r.cell] < r.level; a.floors[r.cell]++ {
		a.spare[a.floors[r.cell]+1]--
	}
}

func (a *arrangements) undo(mark int) {
	for _, old := range slices.Backward(a.trail[mark:]) {
		for a.ceilings[old.cell] = old.ceiling; a.floors[old.cell] > old.floor; a.floors[old.cell]-- {
			a.spare[a.floors[old.cell]]++
		}
	}
	a.trail = a.trail[:mark]
}
