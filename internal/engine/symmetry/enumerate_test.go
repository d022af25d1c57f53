package symmetry

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"gridwright/internal/engine"
	"gridwright/internal/engine/symmetry/group"
)

func enumerate(tb testing.TB, s *Space, page Page) (items [][]uint16, next []uint16) {
	tb.Helper()
	next, err := s.Enumerate(page, func(x []uint16, kept, run int) {
		if kept > 0 && !slices.Equal(items[len(items)-1][:kept], x[:kept]) {
			tb.Fatalf("%v does not keep %d cells of %v", x, kept, items[len(items)-1])
		}
		for step := range run {
			item := slices.Clone(x)
			item[len(x)-1] += uint16(step)
			items = append(items, item)
		}
	})
	require.NoError(tb, err)
	return items, next
}

func TestEnumerationListsEveryClassOnce(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	for range trials(400) {
		p := restricted(rng, smallProblem(rng))
		s := spaceOf(t, p)
		classes := plainClasses(s, p)
		all, next := enumerate(t, s, Page{From: make([]uint16, s.cells), Limit: len(classes)})
		require.True(t, slices.EqualFunc(classes, all, slices.Equal), "%+v", p)
		require.Nil(t, next, "%+v", p)

		for range 10 {
			page := Page{From: randomCells(rng, s.cells, p.Radix), To: randomCells(rng, s.cells, p.Radix), Limit: 1 + rng.IntN(20)}
			first := countBelow(classes, page.From)
			wanted := classes[first:max(first, countBelow(classes, page.To))]
			items, next := enumerate(t, s, page)
			require.True(t, slices.EqualFunc(wanted[:min(len(wanted), page.Limit)], items, slices.Equal), "%+v %+v", p, page)
			if len(wanted) > page.Limit {
				require.Equal(t, wanted[page.Limit], next, "%+v %+v", p, page)
			} else {
				require.Nil(t, next, "%+v %+v", p, page)
			}
		}
	}
}

// Grids of more than a dozen cells use the walker's bookmark.
func TestEnumerationOfLargerGridsAgreesWithCheckingEveryNumber(t *testing.T) {
	rng := rand.New(rand.NewPCG(14, 14))
	for range trials(60) {
		p := pick(rng, problemOf("", 2, 4, 4), problemOf("", 2, 15), problemOf("", 3, 2, 7), problemOf("", 2, 5, 5), problemOf("", 2, 3, 3, 3))
		p.Kind, p.Wrap = pick(rng, kinds...), p.Cells() < 20 && rng.IntN(3) == 0
		s, from := spaceOf(t, p), awkwardCursor(t, rng, p)
		var wanted [][]uint16
		to, least, more := slices.Clone(from), make([]uint16, s.cells), true
		for i := 0; i < 20_000 && more; i++ {
			if s.canonicalize(least, to); slices.Equal(least, to) {
				wanted = append(wanted, slices.Clone(to))
			}
			more = increment(to, p.Radix)
		}
		if !more {
			to = nil
		}
		items, _ := enumerate(t, s, Page{From: from, To: to, Limit: 20_000})
		require.True(t, slices.EqualFunc(wanted, items, slices.Equal), "%+v from %v", p, from)
	}
}

func TestPagesCutShortLoseNothing(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	for range trials(40) {
		p := restricted(rng, smallProblem(rng))
		var all [][]uint16
		for from := make([]uint16, p.Cells()); from != nil; {
			budget := engine.NewBudget(engine.Limits{Iterations: 1 + rng.Int64N(40)}, time.Now())
			if rng.IntN(4) == 0 {
				budget.Interrupt(engine.TimeLimit)
			}
			items, next := enumerate(t, spaceWithin(t, p, budget), Page{From: from, Limit: 1000})
			require.LessOrEqual(t, budget.Progress().Iterations(), budget.Limits().Iterations)
			require.Equal(t, next == nil, budget.Stopped() == engine.Done)
			require.True(t, next == nil || slices.Compare(next, from) > 0)
			all, from = append(all, items...), next
		}
		require.True(t, slices.EqualFunc(plainClasses(spaceOf(t, p), p), all, slices.Equal), "%+v", p)
	}
}

// With enough effort the provers are exact for content, and never kill a live prefix for relabelling.
func TestProversAgreeWithTheListOfClasses(t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 6))
	for range trials(300) {
		p := restricted(rng, smallProblem(rng))
		s := spaceOf(t, p)
		if s.unrestricted() {
			continue
		}
		classes, prover := plainClasses(s, p), s.newCandidates(&effort{Space: s, perProof: 1 << 40})
		alive := func(prefix []uint16) bool {
			i := countBelow(classes, prefix)
			return i < len(classes) && slices.Equal(classes[i][:len(prefix)], prefix)
		}
		for range 30 {
			x, length := randomCells(rng, s.cells, p.Radix), rng.IntN(s.cells)
			if !prover.first(x) {
				continue
			}
			if dead := prover.dead(x, length); dead || p.Content != nil {
				require.Equal(t, !dead, alive(x[:length]), "%+v %v", p, x[:length])
			}
			anyAlive := false
			for _, digit := range prover.ladder() {
				anyAlive = anyAlive || alive(append(x[:length:length], digit))
				require.False(t, anyAlive && prover.deadUpTo(x, length, digit), "%+v %v %d", p, x[:length], digit)
			}
		}
	}
}

func TestEnumerationMakesHeadwayFromAnyCursor(t *testing.T) {
	for name, p := range map[string]Problem{
		"content on the reference grid": problemOf(group.Central, 14, 3, 6).holding(2, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1),
		"content under mirrors":         problemOf(group.Mirrors, 14, 3, 6).holding(2, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1),
		"eight pieces":                  problemOf(group.Full, 2, 8, 8).holding(56, 8),
		"eight holes":                   problemOf(group.Full, 2, 8, 8).holding(8, 56),
		"a few stones":                  problemOf(group.Full, 3, 19, 19).holding(351, 5, 5),
		"all different":                 problemOf(group.Full, 36, 6, 6).holding(slices.Repeat([]int{1}, 36)...),
		"a necklace":                    problemOf(group.None, 2, 60).wrapped().holding(45, 15),
		"a bracelet":                    problemOf(group.Central, 3, 28).wrapped().holding(14, 7, 7),
		"a torus":                       problemOf(group.Full, 2, 6, 6).wrapped().holding(18, 18),
		"a cube":                        problemOf(group.Full, 2, 4, 4, 4).holding(50, 14),
		"all values exchanged":          problemOf(group.Central, 14, 3, 6).exchanging(0, 13),
		"exchanged under mirrors":       problemOf(group.Mirrors, 14, 3, 6).exchanging(0, 13),
		"go with colours exchanged":     problemOf(group.Full, 3, 19, 19).exchanging(1, 2),
		"inverted boards":               problemOf(group.Full, 2, 8, 8).exchanging(0, 1),
		"four colours":                  problemOf(group.Full, 4, 8, 8).exchanging(0, 3),
		"a relabelled necklace":         problemOf(group.Central, 4, 30).wrapped().exchanging(0, 3),
		"a relabelled torus":            problemOf(group.Full, 3, 6, 6).wrapped().exchanging(0, 2),
		"the largest radix":             problemOf(group.Mirrors, 65536, 4, 4).exchanging(0, 9),
	} {
		rng := rand.New(rand.NewPCG(7, 7))
		for range trials(20) {
			budget := engine.NewBudget(engine.Limits{Iterations: 20_000}, time.Now())
			s, from := spaceWithin(t, p, budget), awkwardCursor(t, rng, p)
			items, _ := enumerate(t, s, Page{From: from, Limit: 20})
			assert.Equal(t, engine.Done, budget.Stopped(), "%s from %v", name, from)
			assert.Less(t, s.steps, int64(50_000_000), "%s from %v", name, from)
			for _, x := range items {
				form, err := spaceOf(t, p).Canonical(x)
				require.NoError(t, err)
				require.Equal(t, form.Cells, x)
			}
		}
	}
}

// awkwardCursor follows a canonical configuration for a while, or the top value, and goes on at random.
func awkwardCursor(tb testing.TB, rng *rand.Rand, p Problem) []uint16 {
	tb.Helper()
	from := slices.Repeat([]uint16{uint16(p.Radix - 1)}, p.Cells())
	if rng.IntN(8) > 0 {
		s := spaceWithin(tb, p, engine.NewBudget(engine.Limits{Seed: rng.Uint64()}, time.Now()))
		require.NoError(tb, s.Sample(pick(rng, 1, 50), func(x []uint16) {
			if from[0] == uint16(p.Radix-1) || slices.Compare(x, from) > 0 {
				copy(from, x)
			}
		}))
	}
	rest := from[rng.IntN(1+rng.IntN(len(from))):]
	copy(rest, randomCells(rng, len(rest), p.Radix))
	if rng.IntN(2) == 0 {
		clear(rest[rng.IntN(len(rest)):])
	}
	return from
}
