package symmetry

import (
	"errors"
	"math/big"

	"gridwright/internal/engine"
	"gridwright/internal/engine/symmetry/rows"
	"gridwright/internal/limits"
)

// Canonical numbers crowd at the low end, so equal ranges of numbers are far from equal shares of the
// classes. Boundaries come from exact ranks where there are any, and otherwise from the quantiles of
// a uniform sample. Which of the two is used depends on counted work, never on the clock.

// Shards are ranges of numbers that tile 0..radix^cells.
type Shards struct {
	// Bounds has one more entry than there are shards: shard i is Bounds[i] up to Bounds[i+1].
	Bounds []*big.Int
	// Sizes holds the exact number of classes in each shard, or is nil if the bounds were sampled.
	Sizes []*big.Int
}

const (
	// A boundary may miss its rank by 1/finePrecision of a shard, so shards differ by under 1%. Past
	// manyShards they may differ by 5%, which halves the work.
	finePrecision, coarsePrecision = 512, 104
	manyShards                     = 256
	// Up to alwaysExactOrder elements, only the limit on states ends exact ranking. Larger groups get
	// exactBytes and exactSteps, about half a second, before sampling takes over.
	alwaysExactOrder = 8
	exactBytes       = 32 << 20
	exactSteps       = 200_000_000
	// Up to equalCells cells, the central closed form is fast enough to make shards exactly equal.
	equalCells = 256

	// A sampled shard's size errs by about 1 / sqrt(samples in it), so many shards get more steps.
	samplesPerShard              = 20_000
	sampleSteps, manySampleSteps = 200_000_000, 500_000_000
)

// Shards splits the space into count ranges with nearly equal numbers of classes.
func (s *Space) Shards(count int) (Shards, error) {
	if s.unrestricted() {
		shards, err := s.rankedShards(count)
		if _, overLimit := errors.AsType[*engine.LimitError](err); !overLimit {
			return shards, err
		}
	}
	return s.sampledShards(count)
}

func (s *Space) rankedShards(count int) (Shards, error) {
	r, err := s.newRanker()
	if err != nil {
		return Shards{}, err
	}
	firstStep := s.steps
	locator, shardCount, precision := s.newLocator(r), big.NewInt(int64(count)), finePrecision
	if count > manyShards {
		precision = coarsePrecision
	}
	tolerance := new(big.Int).Quo(r.classes(), big.NewInt(int64(count*precision)))
	shards, previous := Shards{Bounds: []*big.Int{locator.low.number}}, locator.low
	for i := 1; i <= count; i++ {
		target, bound := big.NewInt(int64(i)), locator.end
		target.Mul(target, r.classes()).Quo(target, shardCount)
		if general, ok := r.(*burnsideRanker); ok && s.Group.Order() > alwaysExactOrder {
			// The steps are handed out as boundaries are found, so that a hopeless attempt ends early.
			general.counted.mostBytes = exactBytes
			general.counted.lastStep = firstStep + exactSteps/4 + exactSteps*3/4*int64(i)/int64(count)
		}
		if i < count {
			if bound, err = s.boundary(locator, target, tolerance); err != nil {
				return Shards{}, err
			}
		}
		shards.Bounds = append(shards.Bounds, bound.number)
		shards.Sizes = append(shards.Sizes, new(big.Int).Sub(bound.rank, previous.rank))
		previous = bound
	}
	return shards, nil
}

func (s *Space) boundary(l *locator, target, tolerance *big.Int) (point, error) {
	central, ok := l.ranker.(*centralRanker)
	if !ok || s.cells > equalCells {
		return l.locate(target, tolerance)
	}
	x, err := central.unrank(target)
	if err != nil {
		return point{}, err
	}
	return point{s.Numbers.Number(x), target}, nil
}

func (s *Space) sampledShards(count int) (Shards, error) {
	terms, _, err := s.burnside()
	if err != nil {
		return Shards{}, err
	}
	steps, stepsEach := sampleSteps, 500+16*s.cells+16*s.Group.Order()
	if count > manyShards {
		steps = manySampleSteps
	}
	size := max(count, min(count*samplesPerShard, steps/stepsEach, limits.ConfigurationCells/s.cells))
	samples := rows.NewList(s.cells, size)
	if err := s.sample(terms, size, func(x []uint16) { copy(samples.Extend(), x) }); err != nil {
		return Shards{}, err
	}
	rising, bounds := s.sorted(samples), []*big.Int{new(big.Int)}
	for i := 1; i < count && !s.tick(64*s.cells); i++ {
		bounds = append(bounds, s.Numbers.Number(samples.Row(int(rising[i*size/count]))))
	}
	return Shards{Bounds: append(bounds, s.Numbers.Total())}, s.err()
}
