package symmetry

import "slices"

// The order in which a rank paints the cycles changes its number of states, but not its value.
//
// Painting orbit by orbit keeps the states bounded however long w is. But a short w, as at a shard's
// boundary, reads only the rim of a board, and each cell there in two or three images. Painting image
// by image round the rim then keeps few images open at once, and takes about a quarter of the work.

// paintingOrder gives each cell a turn, counted from 1, and a batch. Batches are runs of turns, and the
// group maps each batch to itself.
type paintingOrder struct{ turn, batch []uint16 }

func newPaintingOrder(cells int) paintingOrder {
	return paintingOrder{turn: make([]uint16, cells), batch: make([]uint16, cells)}
}

// orbitByOrbit makes each orbit a batch. Its cells come as the elements reach them, which often leaves
// the painted ones symmetric.
func (s *Space) orbitByOrbit() paintingOrder {
	order, turn := newPaintingOrder(s.cells), uint16(0)
	for least := 0; least < s.cells && !s.halted; least++ {
		if order.turn[least] > 0 {
			continue
		}
		for element := range s.Group.Order() {
			if cell := s.Group.Table(element)[least]; order.turn[cell] == 0 {
				turn++
				order.turn[cell], order.batch[cell] = turn, uint16(least)
			}
		}
		s.tick(8 * s.Group.Order())
	}
	return order
}

// paintingOrder returns the cheaper order for the current w. The bounds were measured on boards and cubes.
func (r *burnsideRanker) paintingOrder() paintingOrder {
	const fewestImages, mostImages, mostLines = 8, 64, 3
	images, length := r.Group.Order(), len(r.w)
	if images < fewestImages || images > mostImages || 3*length > r.cells || length*length > mostLines*mostLines*r.cells {
		return r.byOrbit
	}
	return r.imageByImage()
}

// imageByImage finishes next the image that has the most cells painted. It makes one batch, and cells
// that no image reads get no turn.
func (r *burnsideRanker) imageByImage() paintingOrder {
	order, turn := newPaintingOrder(r.cells), uint16(0)
	painted := make([]int, r.Group.Order())
	for range painted {
		image := slices.Index(painted, slices.Max(painted))
		cells := slices.Clone(r.Group.Table(image)[:len(r.w)])
		r.byOrbit.sortCells(cells)
		for _, cell := range cells {
			if order.turn[cell] > 0 {
				continue
			}
			turn++
			order.turn[cell] = turn
			for _, reader := range r.readers[cell] {
				painted[reader.element]++
			}
		}
		painted[image] = -1 // for good, as it reads no other cell
	}
	r.tick(32 * len(painted) * len(r.w))
	return order
}

func (o paintingOrder) sortCells(cells []uint16) {
	slices.SortFunc(cells, func(a, b uint16) int { return int(o.turn[a]) - int(o.turn[b]) })
}

// firstTurn is when a cycle is painted.
func (o paintingOrder) firstTurn(cycle []uint16) int {
	first := o.turn[cycle[0]]
	for _, cell := range cycle[1:] {
		first = min(first, o.turn[cell])
	}
	return int(first)
}
