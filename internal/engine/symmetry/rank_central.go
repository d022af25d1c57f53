package symmetry

import (
	"math/big"

	"gridwright/internal/engine"
)

// When the only symmetry reverses the cells, ranks have a closed form. Split a configuration into a
// head, a middle cell if their number is odd, and a tail. It is canonical if the head's number a is
// at most that of the tail read backwards. With H possible heads, a head and a middle have H - a
// canonical tails, and with M possible middles, M × (aH - a(a-1)/2) canonical configurations have a
// smaller head.
//
// The tail's first cell is the least significant of its backward number. With cells 0..i of the tail
// chosen, the canonical completions number floor((H-1-a) / radix^(i+1)), plus 1 if those cells read
// backwards are at least the head's last i+1. Both directions cost cells/2 operations on such numbers.

// centralRanker ranks under the group of the identity and the reversal.
type centralRanker struct {
	*Space
	half           int
	heads, middles *big.Int
}

func (s *Space) onlyReverses() bool {
	if s.Group.Order() != 2 {
		return false
	}
	for j, cell := range s.Group.Table(1) {
		if int(cell) != s.cells-1-j {
			return false
		}
	}
	return true
}

func newCentralRanker(s *Space) *centralRanker {
	return &centralRanker{Space: s, half: s.cells / 2, heads: power(s.radix, s.cells/2), middles: power(s.radix, s.cells%2)}
}

func (c *centralRanker) classes() *big.Int { return c.belowHead(c.heads) }

// belowHead counts the canonical configurations whose head is below a: M × a × (2H + 1 - a) / 2.
func (c *centralRanker) belowHead(a *big.Int) *big.Int {
	n := c.twiceHeadsPlusOne()
	n.Sub(n, a).Mul(n, a).Rsh(n, 1)
	return n.Mul(n, c.middles)
}

func (c *centralRanker) twiceHeadsPlusOne() *big.Int {
	n := new(big.Int).Lsh(c.heads, 1)
	return n.SetBit(n, 0, 1)
}

func (c *centralRanker) rank(x []uint16) (*big.Int, error) {
	if err := c.spendTerms(); err != nil {
		return nil, err
	}
	a := c.Numbers.Number(x[:c.half])
	rank, tails := c.belowHead(a), new(big.Int).Sub(c.heads, a)
	part, small := c.Numbers.Number(x[c.half:c.cells-c.half]), new(big.Int)
	rank.Add(rank, part.Mul(part, tails))
	significant := withoutTrailingZeros(x[c.cells-c.half:])
	c.walkTail(x, len(significant), tails, func(digit *uint16, completions *big.Int, scarce int) {
		rank.Add(rank, part.Mul(completions, small.SetInt64(int64(*digit))))
		rank.Add(rank, small.SetInt64(int64(max(0, int(*digit)-scarce))))
	})
	return rank, c.err()
}

// unrank returns the canonical configuration of a rank that is below the number of classes.
func (c *centralRanker) unrank(rank *big.Int) ([]uint16, error) {
	if err := c.spendTerms(); err != nil {
		return nil, err
	}
	// The head solves a quadratic equation; rounding the root may leave it one too high.
	b, a := c.twiceHeadsPlusOne(), new(big.Int).Quo(rank, c.middles)
	a.Sub(new(big.Int).Mul(b, b), a.Lsh(a, 3))
	a.Sub(b, a.Sqrt(a)).Rsh(a, 1)
	if c.belowHead(a).Cmp(rank) > 0 {
		a.Sub(a, big.NewInt(1))
	}
	x, tails := make([]uint16, c.cells), new(big.Int).Sub(c.heads, a)
	middle, rest := new(big.Int).QuoRem(new(big.Int).Sub(rank, c.belowHead(a)), tails, new(big.Int))
	c.Numbers.SplitBig(x[:c.half], a)
	c.Numbers.SplitBig(x[c.half:c.cells-c.half], middle)
	var quotient, part, small big.Int
	c.walkTail(x, c.half, tails, func(digit *uint16, completions *big.Int, scarce int) {
		small.SetInt64(int64(scarce))
		if rest.Cmp(part.Mul(completions, &small)) < 0 {
			quotient.QuoRem(part.Set(rest), completions, rest)
		} else {
			quotient.QuoRem(part.Add(rest, &small), new(big.Int).Add(completions, big.NewInt(1)), rest)
		}
		*digit = uint16(quotient.Int64())
	})
	return x, c.err()
}

// walkTail visits the first few cells of the tail. Each digit below scarce has the given number of
// canonical completions, and each other digit one more. visit may set the digit.
func (c *centralRanker) walkTail(x []uint16, cells int, tails *big.Int, visit func(digit *uint16, completions *big.Int, scarce int)) {
	completions, radix := new(big.Int).Sub(tails, big.NewInt(1)), big.NewInt(int64(c.radix))
	behind := 0 // 1 while the tail so far, read backwards, is below the head's last digits
	for i := 0; i < cells && !c.tick(64+16*len(completions.Bits())); i++ {
		digit, scarce := &x[c.cells-c.half+i], int(x[c.half-1-i])+behind
		visit(digit, completions.Quo(completions, radix), scarce)
		if behind = 0; int(*digit) < scarce {
			behind = 1
		}
	}
}

// spendTerms counts the closed form as the terms of both group elements.
func (c *centralRanker) spendTerms() error {
	return c.repeat(engine.Rank, 2, func(int) error { return nil })
}

func withoutTrailingZeros(x []uint16) []uint16 {
	for len(x) > 0 && x[len(x)-1] == 0 {
		x = x[:len(x)-1]
	}
	return x
}
