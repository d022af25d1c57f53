package symmetry

import (
	"errors"
	"math"
	"math/big"
)

// ranker counts canonical configurations.
type ranker interface {
	classes() *big.Int
	// rank returns how many canonical configurations are below x, which need not be one.
	rank(x []uint16) (*big.Int, error)
}

func (s *Space) newRanker() (ranker, error) {
	if !s.unrestricted() {
		return nil, errors.New("ranks need a space without content or relabelling")
	}
	if s.onlyReverses() {
		return newCentralRanker(s), nil
	}
	return newBurnsideRanker(s)
}

// Rank returns how many canonical configurations are below x, in a space without content or relabelling.
func (s *Space) Rank(x []uint16) (*big.Int, error) {
	r, err := s.newRanker()
	if err != nil {
		return nil, err
	}
	return r.rank(x)
}

// Locate returns a cursor that has exactly rank canonical configurations below it, or nil if there are
// no more than rank of them. The space has no content or relabelling.
func (s *Space) Locate(rank *big.Int) ([]uint16, error) {
	r, err := s.newRanker()
	if err != nil || rank.Cmp(r.classes()) >= 0 {
		return nil, err
	}
	if central, ok := r.(*centralRanker); ok {
		return central.unrank(rank)
	}
	found, err := s.newLocator(r).locate(rank, new(big.Int))
	if err != nil {
		return nil, err
	}
	return s.configuration(found.number), nil
}

// Rank rises with the number, and smoothly enough on most scales for the secant method to need far
// fewer ranks than bisection, which is kept as a safeguard as in Dekker's method.

// point is a number and its rank.
type point struct{ number, rank *big.Int }

// locator finds the numbers at rising ranks.
type locator struct {
	*Space
	ranker   ranker
	low, end point
	// Lately, the number has risen by run while the rank rose by rise.
	run, rise *big.Int
}

func (s *Space) newLocator(r ranker) *locator {
	end := point{s.Numbers.Total(), r.classes()}
	return &locator{Space: s, ranker: r, low: point{new(big.Int), new(big.Int)}, end: end, run: end.number, rise: end.rank}
}

// locate returns a point whose rank is within tolerance of target, and not before the last one returned.
func (l *locator) locate(target, tolerance *big.Int) (point, error) {
	start, latest, high := l.low, l.low, l.end
	miss := new(big.Int).Sub(target, latest.rank)
	bestMiss, oneSided, idle := new(big.Int).Abs(miss), 0, 0
	for miss.CmpAbs(tolerance) > 0 {
		number := l.guess(latest.number, miss, tolerance, oneSided)
		bisect := idle >= 2 || number.Cmp(l.low.number) <= 0 || number.Cmp(high.number) >= 0
		if bisect {
			number = l.middle(l.low.number, high.number)
		}
		rank, err := l.ranker.rank(l.configuration(number))
		if err != nil {
			return point{}, err
		}
		reached, side := point{number, rank}, miss.Sign()
		l.measure(latest, reached)
		if latest = reached; miss.Sub(target, rank).Sign() > 0 {
			l.low = reached
		} else {
			high = reached
		}
		closer := miss.BitLen() < bestMiss.BitLen()
		if closer {
			bestMiss.Abs(miss)
		}
		switch {
		case closer || bisect:
			oneSided, idle = 0, 0
		case side == miss.Sign():
			oneSided++
		default:
			oneSided, idle = 0, idle+1
		}
	}
	l.low = latest
	l.measure(start, latest)
	return latest, nil
}

func (l *locator) measure(a, b point) {
	if rise := new(big.Int).Sub(b.rank, a.rank); rise.Sign() != 0 {
		l.run, l.rise = new(big.Int).Sub(b.number, a.number), rise
		l.run.Abs(l.run)
		l.rise.Abs(l.rise)
	}
}

// guess follows the secant from a number that misses by miss. After steps that fell far short, as in a
// gap between canonical numbers, it strides ever further.
func (l *locator) guess(from, miss, tolerance *big.Int, oneSided int) *big.Int {
	number := new(big.Int).Mul(miss, l.run)
	number.Quo(number, l.rise).Lsh(number, uint(oneSided*oneSided)).Add(number, from)
	leeway := new(big.Int).Mul(tolerance, l.run)
	l.tickProduct(l.run, l.rise)
	return l.round(number, leeway.Quo(leeway, l.rise))
}

func (l *locator) middle(low, high *big.Int) *big.Int {
	middle, width := new(big.Int).Add(low, high), new(big.Int).Sub(high, low)
	return l.round(middle.Rsh(middle, 1), width.Rsh(width, 2))
}

// round moves number by at most half of leeway, to end in as many zero digits as it can.
func (l *locator) round(number, leeway *big.Int) *big.Int {
	unit := power(l.radix, int(float64(max(0, leeway.BitLen()-1))/math.Log2(float64(l.radix))))
	number.Add(number, new(big.Int).Rsh(unit, 1))
	return number.Sub(number, new(big.Int).Mod(number, unit))
}
