package bound

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"gridwright/internal/engine"
	"gridwright/internal/engine/tsp/metric"
	"gridwright/internal/engine/tsp/tsptest"
)

// Sizes within reach of dynamic programming, each with every ending several times.
var smallSizes = slices.Repeat([]int{3, 4, 5, 6, 7, 9, 10, 12}, 9)

func TestTheAscentFromABadTourNeverPassesTheOptimum(t *testing.T) {
	proved, all := 0, 0
	tsptest.ForEach(t, smallSizes, func(t *testing.T, w metric.Walk, rng *rand.Rand) {
		x, budget := metric.NewIndex(metric.New(w)), engine.Unlimited()
		shortest := tsptest.Shortest(w) + x.ForcedLength()
		require.LessOrEqual(t, Floor(x.Metric), shortest)
		a := NewAscent(x, x.Neighbors(budget), tsptest.BadTour(x.Metric, rng), budget)
		a.Raise(100, func(int64) bool { return true })
		require.LessOrEqual(t, a.Bound(), shortest)
		if all++; float64(a.Bound()) >= 0.98*float64(shortest) {
			proved++
		}
	})
	require.Greater(t, proved, all*8/10, "bounds within 2%")
}

func TestAnyPenaltiesGiveATrueBound(t *testing.T) {
	tsptest.ForEach(t, smallSizes, func(t *testing.T, w metric.Walk, rng *rand.Rand) {
		a := Ascent{index: metric.NewIndex(metric.New(w)), budget: engine.Unlimited()}
		extreme := make([]int64, a.index.Nodes())
		for range 10 {
			for node := range w.Points {
				extreme[node] = metric.Reach * (rng.Int64N(3) - 1)
			}
			for _, penalties := range [][]int64{tsptest.RandomPenalties(a.index.Metric, rng), extreme} {
				a.index.SetPenalties(penalties)
				a.prove()
			}
		}
		require.LessOrEqual(t, a.Bound(), tsptest.Shortest(w)+a.index.ForcedLength())
	})
}

// treeCost requires that the edges span the points at their true costs, and adds them up.
func treeCost(t *testing.T, x *metric.Index, tree []metric.Edge) (sum int64) {
	t.Helper()
	require.Len(t, tree, len(x.Points)-1)
	joined := newSets(len(x.Points))
	for _, e := range tree {
		if !joined.join(e.From, e.To) || e.Cost != x.Cost(e.From, e.To) {
			require.Failf(t, "a cycle or a wrong cost", "%v", e)
		}
		sum += e.Cost
	}
	return sum
}

// kruskalTree sorts all pairs.
func kruskalTree(x *metric.Index) (tree []metric.Edge) {
	var pairs []metric.Edge
	for a := range int32(len(x.Points)) {
		for b := range a {
			pairs = append(pairs, metric.Edge{From: a, To: b, Cost: x.Cost(a, b)})
		}
	}
	joined := newSets(len(x.Points))
	for _, e := range metric.SortEdges(pairs) {
		if joined.join(e.From, e.To) {
			tree = append(tree, e)
		}
	}
	return tree
}

func TestEveryTreeIsAsCheapAsKruskals(t *testing.T) {
	tsptest.ForEach(t, []int{2, 3, 12, 50, 51, 52, 250}, func(t *testing.T, w metric.Walk, rng *rand.Rand) {
		x, budget := metric.NewIndex(metric.New(w)), engine.Unlimited()
		for _, penalties := range [][]int64{make([]int64, x.Nodes()), tsptest.RandomPenalties(x.Metric, rng)} {
			x.SetPenalties(penalties)
			cheapest := kruskalTree(x)
			var sparse sparseGraph
			sparse.reset(x.Metric, metric.NewGraph(x.Nodes(), cheapest, x.Neighbors(budget)))
			want := treeCost(t, x, cheapest)
			require.Equal(t, want, treeCost(t, x, primTree(x)), "Prim")
			require.Equal(t, want, treeCost(t, x, boruvkaTree(x, budget)), "Borůvka on the index")
			require.Equal(t, want, treeCost(t, x, sparse.cheapestTree(penalties)), "Borůvka on a graph")
		}
	})
}

func TestTheBottleneckIsTheDearestEdgeOnThePath(t *testing.T) {
	tsptest.ForEach(t, []int{2, 30}, func(t *testing.T, w metric.Walk, _ *rand.Rand) {
		x := metric.NewIndex(metric.New(w))
		tree := kruskalTree(x)
		hierarchy := newClusters(tree)
		for a := range int32(len(x.Points)) {
			for b := range a {
				joined := newSets(len(x.Points))
				last := slices.IndexFunc(tree, func(e metric.Edge) bool { return joined.join(e.From, e.To) && joined.find(a) == joined.find(b) })
				require.Equal(t, tree[last].Cost, hierarchy.bottleneck(a, b))
			}
		}
	})
}
