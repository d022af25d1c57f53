package symmetry

import (
	"cmp"
	"errors"
	"math"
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
// it. Cells that the group interchanges are painted together, which keeps states few: about 90 for
// four elements and 1,300 for the 8 × 8 board. Only w's digits up to its last non-zero one matter, so a
// round number is much cheaper than a full one.

// errTooLong says that a ranker has used up its allowance.
var errTooLong = errors.New("exact ranking takes too long")

// burnsideRanker ranks under any group, within the limit on states.
type burnsideRanker struct {
	*Space
	total *big.Int
	// allowance is the count of steps at which ranking gives up.
	allowance int64

	cycles     *cycles
	orbitOf    []uint16 // the least cell that the group interchanges with each cell
	cycleCount []int    // of each element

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
	terms, total, err := s.burnside()
	if err != nil {
		return nil, err
	}
	r := &burnsideRanker{
		Space: s, total: total, allowance: math.MaxInt64, cycles: newCycles(s.cells),
		orbitOf: slices.Clone(s.Group.Table(0)), cycleCount: make([]int, s.Group.Order()), readers: make([][]reader, s.cells),
		counted: newTally(s.Group.Order(), big.NewInt(1), false, &s.pace),
	}
	for _, t := range terms {
		for _, element := range t.elements {
			r.cycleCount[element] = t.cycles()
		}
	}
	for element := 1; element < s.Group.Order() && !s.tick(s.cells); element++ {
		for cell, other := range s.Group.Table(element) {
			r.orbitOf[cell] = min(r.orbitOf[cell], other)
		}
	}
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
	sum := new(big.Int)
	err := r.repeat(engine.Rank, r.Group.Order(), func(element int) error {
		term, err := r.term(element)
		if err == nil {
			sum.Add(sum, term)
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
	if r.Group.Order()*len(r.w)*readerBytes > tableBytes {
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
func (r *burnsideRanker) term(element int) (*big.Int, error) {
	read := r.readCycles(element)
	r.counted.restart(r.stroke.begin(r.w, r.Group.Order(), r.radix), big.NewInt(1))
	r.tick(2*r.Group.Order()*len(r.w) + 8*r.cells)
	for _, cycle := range read {
		r.tick(8 * r.stroke.prepare(cycle, r.readers))
		if err := r.counted.choose(r.stroke.apply); err != nil {
			return nil, err
		}
		if r.steps > r.allowance {
			return nil, errTooLong
		}
	}
	unread := power(r.radix, r.cycleCount[element]-len(read))
	r.tickProduct(unread, unread)
	return unread.Mul(unread, r.counted.total()), nil
}

// readCycles returns the cycles of element that any image reads, those in one orbit together.
func (r *burnsideRanker) readCycles(element int) [][]uint16 {
	r.cycles.read(r.Group.Table(element))
	var read [][]uint16
	for i := range r.cycles.len() {
		if cycle := r.cycles.cycle(i); len(r.readers[cycle[0]]) > 0 {
			read = append(read, cycle)
		}
	}
	slices.SortStableFunc(read, func(a, b []uint16) int { return cmp.Compare(r.orbitOf[a[0]], r.orbitOf[b[0]]) })
	return read
}
