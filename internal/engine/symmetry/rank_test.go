package symmetry

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"gridwright/internal/engine/symmetry/group"
)

func TestRanksAgreeWithTheListOfClasses(t *testing.T) {
	rng := rand.New(rand.NewPCG(10, 10))
	for range trials(200) {
		p := smallProblem(rng)
		s := spaceOf(t, p)
		if s.Group.Order() > 50 {
			continue
		}
		classes := plainClasses(s, p)
		for _, x := range [][]uint16{randomCells(rng, s.cells, p.Radix), pick(rng, classes...), classes[len(classes)-1]} {
			rank, err := s.Rank(x)
			require.NoError(t, err)
			require.EqualValues(t, countBelow(classes, x), rank.Int64(), "%+v %v", p, x)
			cursor, err := s.Locate(rank)
			require.NoError(t, err)
			require.Equal(t, countBelow(classes, x), countBelow(classes, cursor), "%+v %v", p, x)
		}
		cursor, err := s.Locate(big.NewInt(int64(len(classes))))
		require.NoError(t, err)
		require.Nil(t, cursor)
	}
}

func TestCentralClosedFormAgreesWithBurnside(t *testing.T) {
	rng := rand.New(rand.NewPCG(11, 11))
	for range trials(200) {
		p := problemOf(group.Central, pick(rng, 2, 3, 14, 1000, 65536), 2+rng.IntN(40))
		s := spaceOf(t, p)
		general, err := newBurnsideRanker(s)
		require.NoError(t, err)
		form, err := s.Canonical(randomCells(rng, s.cells, p.Radix))
		require.NoError(t, err)
		wanted, err := general.rank(form.Cells)
		require.NoError(t, err)
		central := newCentralRanker(s)
		rank, err := central.rank(form.Cells)
		require.NoError(t, err)
		require.Equal(t, wanted.String(), rank.String())
		require.Equal(t, general.classes().String(), central.classes().String())
		back, err := central.unrank(rank)
		require.NoError(t, err)
		require.Equal(t, form.Cells, back)
	}
}

func TestRanksOfLargeSpacesFollowTheEnumeration(t *testing.T) {
	rng := rand.New(rand.NewPCG(12, 12))
	for _, p := range []Problem{
		problemOf(group.Mirrors, 14, 3, 6), problemOf(group.Full, 2, 8, 8), problemOf(group.Rotations, 3, 9, 9), problemOf(group.UpDown, 65536, 5, 4),
		problemOf(group.Mirrors, 3, 19, 19),
	} {
		s := spaceOf(t, p)
		counts, err := s.Count()
		require.NoError(t, err)
		offset := new(big.Int).Set((&dice{Rand: rng}).below(counts.Classes))
		cursor, err := s.Locate(offset)
		require.NoError(t, err)
		items, _ := enumerate(t, s, Page{From: cursor, Limit: 101})
		rank, err := s.Rank(items[100])
		require.NoError(t, err)
		assert.Equal(t, "100", rank.Sub(rank, offset).String(), "%+v", p)
	}
}

func TestEitherPaintingOrderGivesTheSameTerms(t *testing.T) {
	rng := rand.New(rand.NewPCG(15, 15))
	for range trials(60) {
		p := pick(rng, problemOf(group.Full, 3, 9, 9), problemOf(group.Full, 2, 8, 8), problemOf(group.Full, 5, 4, 4),
			problemOf(group.Mirrors, 3, 3, 4, 2), problemOf(group.Central, 2, 12).wrapped())
		r, err := newBurnsideRanker(spaceOf(t, p))
		require.NoError(t, err)
		r.w = append(randomCells(rng, rng.IntN(p.Cells()/3), p.Radix), 1)
		r.w[0] = 0 // or few images would stay above w
		require.NoError(t, r.findReaders())
		for element := range r.Group.Order() {
			byOrbit, err := r.term(element, r.byOrbit)
			require.NoError(t, err)
			byImage, err := r.term(element, r.imageByImage())
			require.NoError(t, err)
			require.Equal(t, byOrbit.String(), byImage.String(), "%+v %v", p, r.w)
		}
	}
}

// A step takes 1 to 2 ns, so these fit in the default time limit.
func TestManyShardsOfABoardTakeBoundedWork(t *testing.T) {
	const shards, stepsEach = 200, 500_000
	for _, p := range []Problem{problemOf(group.Full, 3, 9, 9), problemOf(group.Full, 3, 19, 19)} {
		s := spaceOf(t, p)
		_, err := s.Shards(shards)
		require.NoError(t, err)
		assert.Less(t, s.steps, int64(shards*stepsEach), "%+v", p)
	}
}

func TestShardsTileTheSpace(t *testing.T) {
	rng := rand.New(rand.NewPCG(13, 13))
	for range trials(40) {
		p, count := restricted(rng, smallProblem(rng)), pick(rng, 1, 2, 3)
		s := spaceOf(t, p)
		if s.unrestricted() && s.Group.Order() <= alwaysExactOrder {
			count = pick(rng, 1, 7, 100)
		}
		shards, err := s.Shards(count)
		require.NoError(t, err)
		require.Len(t, shards.Bounds, count+1)
		require.True(t, slices.IsSortedFunc(shards.Bounds, (*big.Int).Cmp))
		require.Zero(t, shards.Bounds[0].Sign())
		require.Equal(t, s.Numbers.Total(), shards.Bounds[count])
		classes, sizes := plainClasses(s, p), make([]int, count)
		for _, x := range classes {
			after, _ := slices.BinarySearchFunc(shards.Bounds, big.NewInt(int64(plainNumber(x, p.Radix)+1)), (*big.Int).Cmp)
			sizes[after-1]++
		}
		require.LessOrEqual(t, slices.Max(sizes), 2+len(classes)*104/100/count, "%+v", p)
		for i, size := range shards.Sizes {
			require.EqualValues(t, sizes[i], size.Int64(), "%+v", p)
		}
	}
}

func TestExactShardsAreNearlyEqual(t *testing.T) {
	for _, p := range []Problem{
		problemOf(group.Central, 14, 3, 6), problemOf(group.Mirrors, 14, 3, 6), problemOf(group.Full, 2, 8, 8),
		problemOf(group.Full, 3, 19, 19), problemOf(group.Central, 2, 100, 100),
	} {
		s := spaceOf(t, p)
		shards, err := s.Shards(16)
		require.NoError(t, err)
		require.Len(t, shards.Sizes, 16)
		ratio, _ := new(big.Rat).SetFrac(slices.MaxFunc(shards.Sizes, (*big.Int).Cmp), slices.MinFunc(shards.Sizes, (*big.Int).Cmp)).Float64()
		assert.Less(t, ratio, 1.01, "%+v", p)
	}
}
