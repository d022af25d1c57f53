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
	"gridwright/internal/engine/symmetry/rows"
)

func applyTransform(s *Space, t Transform, x []uint16) []uint16 {
	image, values := make([]uint16, len(x)), s.Values(t)
	for j, cell := range s.Group.Table(t.Element) {
		image[j] = values[x[cell]]
	}
	return image
}

func requireCanonical(t *testing.T, s *Space, p Problem, x []uint16) {
	t.Helper()
	orbit := plainOrbit(s, p.Relabel, x)
	form, err := s.Canonical(x)
	require.NoError(t, err)
	require.Equal(t, orbit[0], form.Cells, "%+v %v", p, x)
	require.EqualValues(t, len(orbit), form.OrbitSize.Int64(), "%+v %v", p, x)
	require.Equal(t, orbit[0], applyTransform(s, form.Transform, x), "%+v %v", p, x)
	values := s.Values(form.Transform)
	require.Equal(t, s.Values(Transform{}), slices.Sorted(slices.Values(values)), "values are a permutation")
	if slices.Equal(x, orbit[0]) {
		require.Zero(t, form.Transform.Element)
		require.True(t, slices.IsSorted(values))
	}
	members, rising, err := s.Orbit(form)
	require.NoError(t, err)
	var listed [][]uint16
	for _, i := range rising {
		listed = append(listed, members.Row(int(i)))
	}
	require.Equal(t, orbit, listed, "%+v %v", p, x)
}

func TestCanonicalFormIsTheLeastImage(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range trials(600) {
		p := restricted(rng, smallProblem(rng))
		p.Content = nil
		requireCanonical(t, spaceOf(t, p), p, randomCells(rng, p.Cells(), 1+rng.IntN(p.Radix)))
	}
}

// Images that agree on their first cells get past the packed heads and the packed sort keys.
func TestSparseGridsOfTheLargestRadix(t *testing.T) {
	rng := rand.New(rand.NewPCG(16, 16))
	for range trials(40) {
		p, x := problemOf(pick(rng, kinds...), 65536, 5, 5), make([]uint16, 25)
		p.Wrap = rng.IntN(2) == 0
		for range 3 {
			x[rng.IntN(len(x))] = pick[uint16](rng, 1, 256, 65535)
		}
		requireCanonical(t, spaceOf(t, p), p, x)
	}
}

func TestBitboardAgreesWithTables(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range trials(400) {
		p := problemOf(group.Full, 2, 8, 8)
		p.ByColumn = rng.IntN(2) == 0
		s, x := spaceOf(t, p), randomCells(rng, 64, 2)
		require.NotNil(t, s.bitboard)
		for range rng.IntN(3) { // make it symmetric
			for j, cell := range s.Group.Table(rng.IntN(8)) {
				x[j] &= x[cell]
			}
		}
		requireCanonical(t, s, p, x)
		least, bare := make([]uint16, 64), make([]uint16, 64)
		require.Equal(t, s.leastElement(x, 8), s.minimize(least, x, 8))
		s.canonicalize(bare, x)
		require.Equal(t, least, bare)
	}
}

func TestOrbitSizeNeedsNoListing(t *testing.T) {
	s := spaceOf(t, problemOf(group.Central, 12, 12).exchanging(0, 11))
	form, err := s.Canonical([]uint16{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11})
	require.NoError(t, err)
	assert.Equal(t, "479001600", form.OrbitSize.String())
}

func TestCanonicalStopsAtTheIterationLimit(t *testing.T) {
	budget := engine.NewBudget(engine.Limits{Iterations: 5}, time.Now())
	_, err := spaceWithin(t, problemOf(group.Full, 2, 8, 8), budget).Canonical(make([]uint16, 64))
	require.ErrorIs(t, err, engine.ErrExhausted)
	assert.Equal(t, engine.IterationLimit, budget.Stopped())
	assert.EqualValues(t, 5, budget.Progress().Iterations())
}

func dedupe(t *testing.T, s *Space, inputs [][]uint16) *Classes {
	t.Helper()
	next, admitted := 0, rows.NewList(s.cells, 0)
	classes, err := s.Dedupe(Batch{
		Count: len(inputs), WithTransforms: true,
		Read: func(x []uint16) error {
			copy(x, inputs[next])
			next++
			return nil
		},
		Admit: func(newClass []uint16, _ int) error {
			if newClass != nil {
				copy(admitted.Extend(), newClass)
			}
			return nil
		},
	})
	require.NoError(t, err)
	require.Equal(t, classes.Canonical.Values(), admitted.Values())
	return classes
}

func TestDedupe(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for range trials(60) {
		p := restricted(rng, smallProblem(rng))
		s, inputs := spaceOf(t, p), make([][]uint16, 40)
		for i := range inputs {
			inputs[i] = randomCells(rng, p.Cells(), min(3, p.Radix))
		}
		classes := dedupe(t, s, inputs)
		counts := make([]int32, len(classes.First))
		for i, x := range inputs {
			class := classes.ClassOf[i]
			counts[class]++
			require.EqualValues(t, slices.Index(classes.ClassOf, class), classes.First[class])
			require.Equal(t, plainOrbit(s, p.Relabel, x)[0], classes.Canonical.Row(int(class)))
			require.Equal(t, classes.Canonical.Row(int(class)), applyTransform(s, classes.Transforms[classes.TransformOf[i]], x))
		}
		require.Equal(t, counts, classes.Count)
		require.True(t, slices.IsSorted(classes.First))
		for i, a := range classes.Transforms {
			for _, b := range classes.Transforms[:i] {
				require.False(t, a.Element == b.Element && slices.Equal(s.Values(a), s.Values(b)), "transforms are distinct")
			}
		}
	}
}

func TestEightQueensHaveTwelveSolutions(t *testing.T) {
	var boards [][]uint16
	for _, columns := range permutations([]uint16{0, 1, 2, 3, 4, 5, 6, 7}) {
		board, rising, falling := make([]uint16, 64), map[int]bool{}, map[int]bool{}
		for row, column := range columns {
			board[8*row+int(column)], rising[row+int(column)], falling[row-int(column)] = 1, true, true
		}
		if len(rising) == 8 && len(falling) == 8 {
			boards = append(boards, board)
		}
	}
	require.Len(t, boards, 92)
	classes := dedupe(t, spaceOf(t, problemOf(group.Full, 2, 8, 8)), boards)
	assert.ElementsMatch(t, []int32{4, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8}, classes.Count)
}
