package symmetry

import (
	"math/big"
	"slices"

	"gridwright/internal/engine"
)

// The rank of w is the number of classes less those whose members are all at least w. The
// configurations in those classes form a set that the group maps to itself, so Burnside's lemma counts
// them: for each element h, count the ways to paint h's cycles so that every image is at least w.
//
// Cycles are painted one at a time. For each image, a state holds the verdict of the first position
// so far where it differs from w, and the bound below which an unpainted position could still overrule
// it. A good order of painting keeps states few: about 90 for four elements and 1,300 for the 8 × 8
// board. Only w's digits up to its last non-zero one matter, so a round number is much cheaper than a
// full one.

// burnsideRanker ranks under any group, within the limit on states.
type burnsideRanker struct {
	*Space
	total *big.Int
	// conjugates says how many elements' terms each element stands for.
	conjugates []int
	cycles     *cycles
	byOrbit    paintingOrder

	w []uint16
	// readers lists, for each cell, where the images' first len(w) positions read it.
	readers [][]reader
	stroke  stroke
	counted *tally
}

type reader struct {
	element  int32
	position uint16
}

func newBurnsideRanker(s *Space) (*burnsideRanker, error) {
	_, total, err := s.burnside()
	if err != nil {
		return nil, err
	}
	r := &burnsideRanker{
		Space: s, total: total, cycles: newCycles(s.cells), readers: make([][]reader, s.cells),
		byOrbit: s.orbitByOrbit(),
		stroke:  stroke{folder: s.newFolder()}, counted: newTally(s.Group.Order(), big.NewInt(1), false, &s.pace),
	}
	r.conjugates = r.stroke.folder.conjugates()
	return r, s.err()
}

func (r *burnsideRanker) classes() *big.Int { return r.total }

func (r *burnsideRanker) rank(x []uint16) (*big.Int, error) {
	if r.w = withoutTrailingZeros(x); len(r.w) == 0 {
		return new(big.Int), nil
	}
	if err := r.findReaders(); err != nil {
		return nil, err
	}
	sum, order := new(big.Int), r.paintingOrder()
	err := r.repeat(engine.Rank, r.Group.Order(), func(element int) error {
		if r.conjugates[element] == 0 {
			return nil
		}
		term, err := r.term(element, order)
		if err == nil {
			sum.Add(sum, term.Mul(term, big.NewInt(int64(r.conjugates[element]))))
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	notBelow, err := r.mean(sum)
	if err != nil {
		return nil, err
	}
	return notBelow.Sub(r.total, notBelow), nil
}

func (r *burnsideRanker) findReaders() error {
	const readerBytes = 20 // with room to grow, and the stroke's entries
	if r.Group.Order()*len(r.w)*readerBytes > r.counted.mostBytes {
		return errTable()
	}
	for cell := range r.readers {
		r.readers[cell] = r.readers[cell][:0]
	}
	for element := 0; element < r.Group.Order() && !r.tick(8*len(r.w)); element++ {
		for position, cell := range r.Group.Table(element)[:len(r.w)] {
			r.readers[cell] = append(r.readers[cell], reader{int32(element), uint16(position)})
		}
	}
	return r.err()
}

// term counts the configurations that element leaves unchanged and whose images are all at least w.
func (r *burnsideRanker) term(element int, order paintingOrder) (*big.Int, error) {
	read := r.readCycles(element, order)
	r.counted.restart(r.stroke.begin(r.w, r.Group.Order(), r.radix), big.NewInt(1))
	r.tick(2*r.Group.Order()*len(r.w) + 8*r.cells)
	r.stroke.folder.begin(element)
	for i, cycle := range read {
		r.stroke.folder.paint(cycle, i > 0 && order.batch[cycle[0]] != order.batch[read[i-1][0]])
		r.tick(8 * r.stroke.prepare(cycle, r.readers))
		if err := r.counted.choose(r.stroke.apply); err != nil {
			return nil, err
		}
	}
	unread := power(r.radix, r.cycles.len()-len(read))
	r.tickProduct(unread, unread)
	return unread.Mul(unread, r.counted.total()), nil
}

// readCycles returns the cycles of element that any image reads, in the order of painting.
func (r *burnsideRanker) readCycles(element int, order paintingOrder) [][]uint16 {
	r.cycles.read(r.Group.Table(element))
	var read [][]uint16
	for i := range r.cycles.len() {
		if cycle := r.cycles.cycle(i); len(r.readers[cycle[0]]) > 0 {
			read = append(read, cycle)
		}
	}
	slices.SortFunc(read, func(a, b []uint16) int { return order.firstTurn(a) - order.firstTurn(b) })
	return read
}
