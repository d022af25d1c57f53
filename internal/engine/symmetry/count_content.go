package symmetry

import (
	"cmp"
	"math/big"
	"slices"
)

// With content, a fixed configuration gives each value a set of cycles whose lengths add up to its
// count. The values choose one after another, and a state says how many cycles of each length are
// taken. A grid's symmetries have few cycle lengths, so there are few states whatever the content:
// 101 for a diagonal flip of 100 × 100 cells.

// presentValues returns the values of the content, the most frequent last: it takes what is left.
func (s *Space) presentValues() []uint16 {
	var values []uint16
	for value, count := range s.content {
		if count > 0 {
			values = append(values, uint16(value))
		}
	}
	slices.SortStableFunc(values, func(a, b uint16) int { return cmp.Compare(s.content[a], s.content[b]) })
	return values
}

func (s *Space) tallyContent(t cycleType, traced bool) (*tally, error) {
	counted := newTally(len(t.lengths), big.NewInt(1), traced, &s.pace)
	c := cycleChooser{cycleType: t, pace: &s.pace, binomials: map[[2]int]*big.Int{}, ways: make([]big.Int, len(t.lengths))}
	for _, value := range s.presentValues() {
		err := counted.choose(func(taken []uint16, ways *big.Int, reach func([]uint16, *big.Int) bool) {
			c.taken, c.reach = append(c.taken[:0], taken...), reach
			left := 0
			for i, length := range t.lengths {
				left += length * (t.counts[i] - int(taken[i]))
			}
			c.cover(len(t.lengths)-1, s.content[value], left, ways)
		})
		if err != nil {
			return nil, err
		}
		if counted.total().Sign() == 0 {
			break
		}
	}
	return counted, nil
}

// cycleChooser lists the ways to take more cycles that cover a number of cells.
type cycleChooser struct {
	cycleType
	taken     []uint16
	reach     func(taken []uint16, ways *big.Int) bool
	ways      []big.Int // scratch, one for each length
	binomials map[[2]int]*big.Int
	pace      *pace
}

// cover takes cycles of the lengths up to index i, which have left cells to offer, until they cover
// cells. It reports whether to go on.
func (c *cycleChooser) cover(i, cells, left int, ways *big.Int) bool {
	if i < 0 {
		return c.reach(c.taken, ways)
	}
	length, before := c.lengths[i], c.taken[i]
	free := c.counts[i] - int(before)
	shorter := left - free*length
	for more := max(0, (cells-shorter+length-1)/length); more <= min(free, cells/length); more++ {
		binomial := c.binomial(free, more)
		c.taken[i] = before + uint16(more)
		if c.pace.tickProduct(ways, binomial) || !c.cover(i-1, cells-more*length, shorter, c.ways[i].Mul(ways, binomial)) {
			return false
		}
	}
	c.taken[i] = before
	return true
}

// binomial returns n choose k. Requests run along k, so most follow from a neighbour in one step.
func (c *cycleChooser) binomial(n, k int) *big.Int {
	const remembered = 1 << 14 // at most 20 MB
	if known := c.binomials[[2]int{n, k}]; known != nil {
		return known
	}
	b := new(big.Int)
	if below := c.binomials[[2]int{n, k - 1}]; below != nil {
		b.Mul(below, big.NewInt(int64(n-k+1))).Quo(b, big.NewInt(int64(k)))
	} else if above := c.binomials[[2]int{n, k + 1}]; above != nil {
		b.Mul(above, big.NewInt(int64(k+1))).Quo(b, big.NewInt(int64(n-k)))
	} else {
		b.Binomial(int64(n), int64(k))
		c.pace.tick(min(k, n-k) * (32 + 4*len(b.Bits())))
	}
	if len(c.binomials) == remembered {
		clear(c.binomials)
	}
	c.binomials[[2]int{n, k}] = b
	return b
}

// contentPainter draws a uniformly random configuration with the content that an element leaves unchanged.
func (s *Space) contentPainter(t cycleType, counted *tally) painter {
	values, owners := s.presentValues(), make([][]uint16, len(t.lengths))
	return func(x []uint16, cycles *cycles, dice *dice) {
		counted.draw(dice, func(choice int, before, after []uint16) {
			for i := range owners {
				for range after[i] - before[i] {
					owners[i] = append(owners[i], values[choice])
				}
			}
		})
		for c := range cycles.len() {
			cycle := cycles.cycle(c)
			i, _ := slices.BinarySearch(t.lengths, len(cycle))
			last, pick := len(owners[i])-1, dice.IntN(len(owners[i]))
			fill(x, cycle, owners[i][pick])
			owners[i][pick], owners[i] = owners[i][last], owners[i][:last]
		}
	}
}
