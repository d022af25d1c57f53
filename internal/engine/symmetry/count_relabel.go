package symmetry

import (
	"math/big"
	"slices"

	"gridwright/internal/engine"
)

// With relabelling (de Bruijn's extension of Burnside's lemma), an element's term is a mean over the
// r! permutations of the exchangeable values. Under such a permutation, a cycle of l cells may start
// with any fixed value, or any value on a value cycle whose length divides l.
//
// So only the value cycles whose length divides some l matter. Their numbers are chosen length by
// length, and a state holds how many values lie on them and, for each l, how many of those suit it.
// Once the last divisor of l is chosen, its cell cycles are painted and its entry is cleared, which
// merges states. This avoids the partitions of r, of which there are 190 million at r = 100.

// relabelStage is one choice of the tally.
type relabelStage struct {
	// divisor is the length of the value cycles to choose. If it is 0, the stage paints the cell cycles at lengthIndex.
	divisor, lengthIndex int
}

// usableNames is r. No configuration uses more names than it has cells, so the others change nothing.
func (s *Space) usableNames() int { return min(len(s.namer.names), s.cells) }

func (s *Space) relabelStages(t cycleType) []relabelStage {
	var stages []relabelStage
	for d := 1; d <= t.lengths[len(t.lengths)-1]; d++ {
		if d <= s.usableNames() && slices.ContainsFunc(t.lengths, func(length int) bool { return length%d == 0 }) {
			stages = append(stages, relabelStage{divisor: d})
		}
		if i := slices.Index(t.lengths, d); i >= 0 {
			stages = append(stages, relabelStage{lengthIndex: i})
		}
	}
	return stages
}

// tallyRelabelled uses states of the form: values placed on cycles, then an entry for each length.
// Ways are scaled by r!, which keeps them whole.
func (s *Space) tallyRelabelled(t cycleType, traced bool) (*tally, error) {
	names, stages := s.usableNames(), s.relabelStages(t)
	factorial := new(big.Int).MulRange(1, int64(names))
	others, err := s.otherPermutations(stages, factorial)
	if err != nil {
		return nil, err
	}
	counted := newTally(1+len(t.lengths), factorial, traced, &s.pace)
	for _, stage := range stages {
		if stage.divisor > 0 {
			err = counted.choose(chooseValueCycles(t, stage.divisor, names))
		} else {
			err = counted.choose(s.paintCellCycles(t, stage.lengthIndex))
		}
		if err != nil {
			return nil, err
		}
	}
	end, product := make([]uint16, 1+len(t.lengths)), new(big.Int)
	err = counted.choose(func(state []uint16, ways *big.Int, reach func([]uint16, *big.Int) bool) {
		rest := others[names-int(state[0])]
		s.tickProduct(ways, rest)
		reach(end, product.Mul(ways, rest))
	})
	total := counted.total()
	total.Quo(total, factorial).Quo(total, factorial)
	return counted, err
}

// chooseValueCycles adds any number c of value cycles of length d. Of r! orderings, d^c × c! give the same ones.
func chooseValueCycles(t cycleType, d, names int) options {
	var next []uint16
	var share, repeats big.Int
	return func(state []uint16, ways *big.Int, reach func([]uint16, *big.Int) bool) {
		next = append(next[:0], state...)
		share.Set(ways)
		for c := 1; reach(next, &share) && int(next[0])+d <= names; c++ {
			share.Quo(&share, repeats.SetInt64(int64(d*c)))
			next[0] += uint16(d)
			for i, length := range t.lengths {
				if length%d == 0 {
					next[1+i] += uint16(d)
				}
			}
		}
	}
}

func (s *Space) paintCellCycles(t cycleType, i int) options {
	var next []uint16
	var product big.Int
	return func(state []uint16, ways *big.Int, reach func([]uint16, *big.Int) bool) {
		starts := len(s.namer.fixed) + int(state[1+i])
		if starts == 0 {
			return
		}
		paintings := power(starts, t.counts[i])
		s.tickProduct(paintings, paintings)
		s.tickProduct(paintings, ways)
		next = append(next[:0], state...)
		next[1+i] = 0
		reach(next, product.Mul(ways, paintings))
	}
}

// otherPermutations returns, for n in 0..r, r! times the share of the permutations of n values that
// have no cycle of a length that the stages choose. The first value's cycle has each length equally often.
func (s *Space) otherPermutations(stages []relabelStage, factorial *big.Int) ([]*big.Int, error) {
	names := s.usableNames()
	if names*size(factorial) > tableBytes {
		return nil, errTable()
	}
	shares, sum := []*big.Int{factorial}, new(big.Int).Set(factorial)
	for n := 1; n <= names; n++ {
		share := new(big.Int).Set(sum)
		for _, stage := range stages {
			if stage.divisor > 0 && stage.divisor <= n {
				share.Sub(share, shares[n-stage.divisor])
			}
		}
		shares = append(shares, share.Quo(share, big.NewInt(int64(n))))
		sum.Add(sum, share)
		if s.tick((len(stages) + 8) * len(sum.Bits())) {
			return nil, engine.ErrExhausted
		}
	}
	return shares, nil
}

// relabelPainter draws a permutation of the values, then a uniformly random configuration that it
// and an element together leave unchanged.
func (s *Space) relabelPainter(t cycleType, counted *tally) painter {
	stages, namer := s.relabelStages(t), s.namer
	successor := make([]int, s.usableNames()) // the permutation, on indices of names
	suited := make([][]int, len(t.lengths))   // the indices that may start a cell cycle of each length
	return func(x []uint16, cycles *cycles, dice *dice) {
		for i := range suited {
			suited[i] = suited[i][:0]
		}
		counted.draw(dice, func(choice int, before, after []uint16) {
			if choice == len(stages) {
				return
			}
			first, d := int(before[0]), stages[choice].divisor
			for name := first; name < int(after[0]); name++ {
				successor[name] = name - (name-first)%d + (name-first+1)%d
				for i, length := range t.lengths {
					if length%d == 0 {
						suited[i] = append(suited[i], name)
					}
				}
			}
		})
		for c := range cycles.len() {
			cycle := cycles.cycle(c)
			i, _ := slices.BinarySearch(t.lengths, len(cycle))
			pick := dice.IntN(len(suited[i]) + len(namer.fixed))
			if pick >= len(suited[i]) {
				fill(x, cycle, namer.fixed[pick-len(suited[i])])
				continue
			}
			name := suited[i][pick]
			for _, cell := range cycle {
				x[cell], name = namer.names[name], successor[name]
			}
		}
	}
}
