package symmetry

import (
	"math/big"
	"math/bits"
	"math/rand/v2"
	"sort"
)

// urn draws an index with a chance in exact proportion to its weight. It holds the running sums.
type urn []*big.Int

func (u *urn) add(weight *big.Int) {
	sum := new(big.Int).Set(weight)
	if len(*u) > 0 {
		sum.Add(sum, (*u)[len(*u)-1])
	}
	*u = append(*u, sum)
}

func (u urn) draw(dice *dice) int {
	if len(u) < 2 {
		return 0
	}
	ball := dice.below(u[len(u)-1])
	return sort.Search(len(u), func(i int) bool { return u[i].Cmp(ball) > 0 })
}

// dice are a source of random numbers of any size.
type dice struct {
	*rand.Rand
	words []big.Word
	last  big.Int
}

// below returns a uniform number in 0..bound-1, valid until the next call.
func (d *dice) below(bound *big.Int) *big.Int {
	size := len(bound.Bits())
	for {
		d.words = d.words[:0]
		for range size - 1 {
			d.words = append(d.words, big.Word(d.Uint()))
		}
		top := big.Word(d.Uint() >> bits.LeadingZeros(uint(bound.Bits()[size-1])))
		if d.words = append(d.words, top); d.last.SetBits(d.words).Cmp(bound) < 0 {
			return &d.last
		}
	}
}
