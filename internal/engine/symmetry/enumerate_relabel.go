package symmetry

import (
	"slices"
	"sort"
)

// The prover for relabelling checks each image on its own, as if the open cells took whatever suits
// that image best. This is exact for a single image. While two or more are waiting for open cells, it
// branches on the cell that one of them waits for, preferring the image that has failed most often.
// A cell need only try the exchangeable values in use, one unused, and the greatest fixed value.

// namings are the configurations whose exchangeable values first appear in rising order.
type namings struct {
	*effort
	// used holds, for each cell of the candidate, how many names appear before it.
	used     []int
	topFixed int32 // or -1

	prefix   []uint16 // what images must reach
	values   []int32  // of each cell, or open
	waiting  []int32  // the elements, those not yet known to be greater first
	failures []int32  // of each element
	// promised lists the names, rising, that the image being checked gave to open cells.
	promised []int32
}

const open = -1

func newNamings(e *effort) *namings {
	n := &namings{
		effort: e, used: make([]int, e.cells+1), topFixed: -1,
		values: make([]int32, e.cells), failures: make([]int32, e.Group.Order()),
	}
	if fixed := e.namer.fixed; len(fixed) > 0 {
		n.topFixed = int32(fixed[len(fixed)-1])
	}
	for element := 1; element < e.Group.Order(); element++ {
		n.waiting = append(n.waiting, int32(element))
	}
	return n
}

func (n *namings) first(x []uint16) bool {
	for cell, value := range x {
		if int(n.namer.place[value]) > n.used[cell] {
			return n.advance(x, cell, 0) >= 0
		}
		n.count(x, cell)
	}
	return true
}

func (n *namings) count(x []uint16, cell int) {
	n.used[cell+1] = max(n.used[cell], int(n.namer.place[x[cell]])+1)
}

func (n *namings) advance(x []uint16, cell int, floor uint16) int {
	for ; cell >= 0; cell, floor = cell-1, 0 {
		names := n.namer.names[:min(n.used[cell]+1, len(n.namer.names))]
		digit := min(leastFrom(names, int(x[cell])+1), leastFrom(n.namer.fixed, max(int(x[cell])+1, int(floor))))
		if digit == noDigit {
			continue
		}
		x[cell] = uint16(digit)
		clear(x[cell+1:]) // 0 is fixed or the first name, so it may stand anywhere
		for changed := cell; changed < len(x); changed++ {
			n.count(x, changed)
		}
		n.tick(16 + 2*(len(x)-cell))
		return cell
	}
	return -1
}

const noDigit = 1 << 16

// leastFrom returns the first of some rising digits that is at least floor.
func leastFrom(digits []uint16, floor int) int {
	if i := sort.Search(len(digits), func(i int) bool { return int(digits[i]) >= floor }); i < len(digits) {
		return int(digits[i])
	}
	return noDigit
}

func (n *namings) ladder() []uint16 { return n.namer.fixed }

func (n *namings) dead(x []uint16, length int) bool {
	if n.halted {
		return false
	}
	n.load(x[:length])
	return !n.alive(n.waiting, n.used[length])
}

// deadUpTo lets only the cells before cell set the bar, so that a greater fixed digit can only help.
func (n *namings) deadUpTo(x []uint16, cell int, digit uint16) bool {
	if n.halted {
		return false
	}
	n.load(x[:cell])
	n.values[cell] = int32(digit)
	return !n.alive(n.waiting, n.used[cell])
}

func (n *namings) load(prefix []uint16) {
	n.beginProof()
	n.tick(len(n.values))
	n.prefix = prefix
	for cell := range n.values {
		n.values[cell] = open
	}
	for cell, value := range prefix {
		n.values[cell] = int32(value)
	}
}

// alive reports whether the open cells may be filled to suit all images, or the effort is spent.
// The first used names are on the grid.
func (n *namings) alive(elements []int32, used int) bool {
	waiting, chosen, chosenCell := 0, int32(0), 0
	for i, element := range elements {
		cell, possible := n.check(n.Group.Table(int(element)))
		if n.halted {
			return true
		}
		if !possible {
			n.failures[element]++
			return false
		}
		if cell == open {
			continue
		}
		if waiting == 0 || n.failures[element] > n.failures[chosen] {
			chosen, chosenCell = element, cell
		}
		elements[i], elements[waiting] = elements[waiting], element
		waiting++
	}
	return waiting < 2 || n.branch(chosenCell, elements[:waiting], used)
}

func (n *namings) branch(cell int, elements []int32, used int) bool {
	try := func(value int32, used int) bool {
		n.values[cell] = value
		return n.spent() || n.alive(elements, used)
	}
	names := n.namer.names
	if n.topFixed >= 0 && try(n.topFixed, used) || used < len(names) && try(int32(names[used]), used+1) {
		return true
	}
	for _, name := range slices.Backward(names[:used]) {
		if try(int32(name), used) {
			return true
		}
	}
	n.values[cell] = open
	return false
}

// check reports whether an image can still reach the prefix, and the first open cell that it reads, if any.
func (n *namings) check(table []uint16) (waitsFor int, possible bool) {
	namer, handedOut := n.namer, 0
	namer.reset()
	waitsFor, n.promised = open, n.promised[:0]
	for j, digit := range n.prefix {
		wanted, value := int32(digit), n.values[table[j]]
		fresh := handedOut < len(namer.names)
		best := int32(namer.names[min(handedOut, len(namer.names)-1)])
		switch {
		case value == open:
			if waitsFor == open {
				waitsFor = int(table[j])
			}
			if fresh && best == wanted {
				n.promised = append(n.promised, best)
				handedOut++
			}
			best = max(best, n.topFixed)
		case namer.named[value] != unnamed:
			best = namer.named[value]
		case fresh:
			namer.bind(uint16(value), best)
			handedOut++
		default: // all names are out, so one of the open cells held this value
			best, n.promised = n.promised[len(n.promised)-1], n.promised[:len(n.promised)-1]
			namer.bind(uint16(value), best)
		}
		if best != wanted {
			n.tick(8 + 4*j)
			return waitsFor, best > wanted
		}
	}
	n.tick(8 + 4*len(n.prefix))
	return waitsFor, true
}
