package lk

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"gridwright/internal/engine"
	"gridwright/internal/engine/tsp/metric"
	"gridwright/internal/engine/tsp/tsptest"
)

// fromBadTour returns an optimizer that holds a random tour.
func fromBadTour(w metric.Walk, rng *rand.Rand) *Optimizer {
	x := metric.NewIndex(metric.New(w))
	o := New(x, tsptest.Candidates(x), rng, engine.Unlimited())
	o.Load(tsptest.BadTour(x.Metric, rng))
	return o
}

func TestEveryStepLeavesATourThatIsNoLonger(t *testing.T) {
	tsptest.ForEach(t, []int{5, 6, 7, 15, 16, 17, 120, 121, 400}, func(t *testing.T, w metric.Walk, rng *rand.Rand) {
		o := fromBadTour(w, rng)
		reorder := func() { o.Reorder(1) }
		for _, step := range append([]func(){reorder, o.Descend, reorder}, slices.Repeat([]func(){o.Kick}, 40)...) {
			before := o.Length()
			step()
			require.Equal(t, tsptest.MeasureTour(t, w, o.metric, o.Tour()), o.Length())
			require.LessOrEqual(t, o.Length(), before)
		}
	})
}

func TestKicksReachWhatDynamicProgrammingFinds(t *testing.T) {
	tsptest.ForEach(t, []int{8, 9, 10, 11, 12, 13}, func(t *testing.T, w metric.Walk, rng *rand.Rand) {
		o := fromBadTour(w, rng)
		o.Descend()
		for range 300 {
			o.Kick()
		}
		require.Equal(t, tsptest.Shortest(w), o.Length()-o.metric.ForcedLength())
	})
}

func TestGreedyMakesATourOfAnyEdges(t *testing.T) {
	tsptest.ForEach(t, []int{2, 2, 2, 3, 4, 5, 60, 61, 62}, func(t *testing.T, w metric.Walk, rng *rand.Rand) {
		x, budget := metric.NewIndex(metric.New(w)), engine.Unlimited()
		neighbors, bad := x.Neighbors(budget), x.Length(tsptest.BadTour(x.Metric, rng))
		for _, edges := range [][]metric.Edge{nil, neighbors, Shaken(x.Metric, neighbors, rng)} {
			length := tsptest.MeasureTour(t, w, x.Metric, Greedy(x, edges, rng.Int32N(int32(x.Nodes())), budget))
			if len(w.Points) > 50 {
				require.Less(t, length, bad/2)
			}
		}
	})
}
