package symmetry

import "slices"

// The count of a rank has the group's symmetry too. Conjugate elements have equal terms. And within
// the term of h, a symmetry that commutes with h and maps the painted cells to themselves only
// renumbers the images, so the states that it exchanges have the same future and are folded into one.

// foldOrder is the largest group whose multiplication table is worth building.
const foldOrder = 512

// folder replaces a state by the least that is like it. Without products, it leaves states alone.
type folder struct {
	*Space
	products [][]uint16
	// commuting lists the elements, but for the identity, that commute with the term's.
	commuting []int
	// painted marks cells, and recent lists those of the batch being painted; earlier batches are whole.
	painted []bool
	recent  []uint16
	// renumberings are the rows of products that apply to the current layer.
	renumberings [][]uint16
	least        []uint16
}

func (s *Space) newFolder() *folder {
	f := &folder{Space: s, painted: make([]bool, s.cells), least: make([]uint16, s.Group.Order())}
	if order := s.Group.Order(); order <= foldOrder {
		f.products = s.Group.Products()
		s.tick(16 * order * order)
	}
	return f
}

// conjugates returns, for the first element of each conjugacy class, the size of its class, and 0 for the others.
func (f *folder) conjugates() []int {
	first := make([]int, f.Group.Order())
	for h := range first {
		first[h] = h
	}
	for _, row := range f.products {
		inverse := slices.Index(row, 0)
		for h, product := range row {
			first[h] = min(first[h], int(f.products[product][inverse]))
		}
	}
	sizes := make([]int, len(first))
	for _, element := range first {
		sizes[element]++
	}
	return sizes
}

// begin starts the term of h.
func (f *folder) begin(h int) {
	clear(f.painted)
	f.commuting, f.recent = f.commuting[:0], f.recent[:0]
	for a := 1; a < len(f.products); a++ {
		if f.products[a][h] == f.products[h][a] {
			f.commuting = append(f.commuting, a)
		}
	}
}

// paint notes that the next layer has cycle painted too.
func (f *folder) paint(cycle []uint16, newBatch bool) {
	if newBatch {
		f.recent = f.recent[:0]
	}
	f.recent, f.renumberings = append(f.recent, cycle...), f.renumberings[:0]
	for _, cell := range cycle {
		f.painted[cell] = true
	}
	for _, a := range f.commuting {
		if f.keepsPainted(f.Group.Table(a)) {
			f.renumberings = append(f.renumberings, f.products[a])
		}
	}
	f.tick(4*len(f.commuting) + len(f.renumberings)*len(f.recent))
}

// keepsPainted tries the latest cells first, as they are the likeliest to fail.
func (f *folder) keepsPainted(table []uint16) bool {
	for _, cell := range slices.Backward(f.recent) {
		if !f.painted[table[cell]] {
			return false
		}
	}
	return true
}

// fold returns the least renumbering of state, valid until the next call.
func (f *folder) fold(state []uint16) []uint16 {
	if len(f.renumberings) == 0 {
		return state
	}
	best, steps := f.products[0], 0
	for _, row := range f.renumberings {
		g := 0
		for g < len(row) && state[row[g]] == state[best[g]] {
			g++
		}
		if steps += 4 + g; g < len(row) && state[row[g]] < state[best[g]] {
			best = row
		}
	}
	f.tick(steps)
	gather(f.least, state, best)
	return f.least
}
