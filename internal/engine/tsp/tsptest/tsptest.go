// Package tsptest makes awkward walks for tests, and solves small ones in the plainest way.
package tsptest

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"gridwright/internal/engine"
	"gridwright/internal/engine/tsp/metric"
)

// Kind is a family of walks.
type Kind struct {
	Name string
	// place draws a point for a walk whose points would fill a square of the given side.
	place  func(rng *rand.Rand, side int32) (x, y int32)
	walled bool
}

const farthest = 1_000_000_000

// Kinds are the families on which tour code tends to go wrong.
var Kinds = []Kind{
	{Name: "uniform", place: func(r *rand.Rand, _ int32) (x, y int32) { return r.Int32N(10_000), r.Int32N(10_000) }},
	{Name: "ties", place: func(r *rand.Rand, side int32) (x, y int32) { return r.Int32N(side + 1), r.Int32N(side + 1) }},
	{Name: "line", place: func(r *rand.Rand, side int32) (x, y int32) { return 3 * r.Int32N(4*side*side), -7 }},
	{Name: "rows", place: func(r *rand.Rand, side int32) (x, y int32) { return r.Int32N(side * side), 4 * r.Int32N(12) }},
	{Name: "clusters", place: func(r *rand.Rand, side int32) (x, y int32) {
		return 9000*r.Int32N(3) + r.Int32N(4*side), 7000*r.Int32N(2) + r.Int32N(4*side)
	}},
	{Name: "huge", place: func(r *rand.Rand, _ int32) (x, y int32) {
		return r.Int32N(2*farthest) - farthest, r.Int32N(2*farthest) - farthest
	}},
	{Name: "far corners", place: func(r *rand.Rand, side int32) (x, y int32) {
		return (2*r.Int32N(2) - 1) * (farthest - r.Int32N(side)), (2*r.Int32N(2) - 1) * (farthest - r.Int32N(side))
	}},
	{Name: "walls", walled: true, place: func(r *rand.Rand, side int32) (x, y int32) { return r.Int32N(2 * side), r.Int32N(2 * side) }},
}

// ForEach runs a check on one walk of every kind and size, with the three endings in turn.
func ForEach(t *testing.T, sizes []int, check func(t *testing.T, w metric.Walk, rng *rand.Rand)) {
	t.Helper()
	for k, kind := range Kinds {
		t.Run(kind.Name, func(t *testing.T) {
			for i, size := range sizes {
				rng := rand.New(rand.NewPCG(uint64(k), uint64(i)))
				w := kind.Walk(size, rng)
				w.FixedEnd, w.FreeEnd = (k+i)%3 == 1, (k+i)%3 == 2
				check(t, w, rng)
			}
		})
	}
}

// Walk returns a round trip over the given number of points.
func (k Kind) Walk(points int, rng *rand.Rand) metric.Walk {
	side := int32(math.Sqrt(float64(points))) + 1
	var w metric.Walk
	for taken := map[metric.Point]bool{}; len(w.Points) < points; {
		x, y := k.place(rng, side)
		if p := (metric.Point{X: x, Y: y}); !taken[p] {
			taken[p], w.Points = true, append(w.Points, p)
		}
	}
	if k.walled {
		w.Table = aroundWalls(w.Points, 2*side, rng)
	}
	return w
}

// aroundWalls measures the distances in a square where half of the steps east and west are barred,
// but for those of the southern row.
func aroundWalls(points []metric.Point, side int32, rng *rand.Rand) []int32 {
	steps := make([][]int32, side*side)
	for cell := range side * side {
		if north := cell + side; north < side*side {
			steps[cell], steps[north] = append(steps[cell], north), append(steps[north], cell)
		}
		if east := cell + 1; east%side != 0 && (cell < side || rng.IntN(2) == 0) {
			steps[cell], steps[east] = append(steps[cell], east), append(steps[east], cell)
		}
	}
	var table []int32
	for _, from := range points {
		distance := slices.Repeat([]int32{-1}, len(steps))
		queue := []int32{from.Y*side + from.X}
		for distance[queue[0]] = 0; len(queue) > 0; queue = queue[1:] {
			for _, next := range steps[queue[0]] {
				if distance[next] < 0 {
					distance[next], queue = distance[queue[0]]+1, append(queue, next)
				}
			}
		}
		for _, to := range points {
			table = append(table, distance[to.Y*side+to.X])
		}
	}
	return table
}

func distance(w metric.Walk, a, b int32) int64 {
	if w.Table != nil {
		return int64(w.Table[int(a)*len(w.Points)+int(b)])
	}
	dx, dy := int64(w.Points[a].X)-int64(w.Points[b].X), int64(w.Points[a].Y)-int64(w.Points[b].Y)
	return max(dx, -dx) + max(dy, -dy)
}

// Measure requires that an order visits every point once, from the start to any fixed end, and returns its length.
func Measure(t *testing.T, w metric.Walk, order []int32) (length int64) {
	t.Helper()
	require.Len(t, order, len(w.Points))
	require.Zero(t, order[0], "the start")
	visited := make([]bool, len(order))
	for i, node := range order {
		if visited[node] {
			require.Failf(t, "visited twice", "point %d", node)
		}
		visited[node] = true
		length += distance(w, order[max(i-1, 0)], node)
	}
	last := order[len(order)-1]
	if w.FixedEnd {
		require.Len(t, order, int(last)+1, "the end")
	} else if !w.FreeEnd {
		length += distance(w, last, 0)
	}
	return length
}

// MeasureTour is [Measure] for a closed tour of the walk's metric. Its length includes the forced edge.
func MeasureTour(t *testing.T, w metric.Walk, m *metric.Metric, tour []int32) int64 {
	t.Helper()
	return Measure(t, w, m.Order(tour)) + m.ForcedLength()
}

// Shortest finds the length of the best walk by dynamic programming.
func Shortest(w metric.Walk) int64 {
	const never = math.MaxInt64 / 2
	n := len(w.Points)
	walks := slices.Repeat([]int64{never}, n<<n) // by visited set and last point
	walks[n] = 0
	for i, length := range walks {
		for visited, next := i/n, 0; next < n && length < never; next++ {
			if to := (visited|1<<next)*n + next; visited>>next&1 == 0 {
				walks[to] = min(walks[to], length+distance(w, int32(i%n), int32(next)))
			}
		}
	}
	finished := walks[len(walks)-n:]
	if w.FixedEnd {
		return finished[n-1]
	}
	for last := 0; last < n && !w.FreeEnd; last++ {
		finished[last] += distance(w, int32(last), 0)
	}
	return slices.Min(finished)
}

// BadTour visits the nodes in random order, but keeps the forced edge.
func BadTour(m *metric.Metric, rng *rand.Rand) []int32 {
	var tour []int32
	for _, i := range rng.Perm(m.Nodes()) {
		if node := int32(i); node == m.Start && m.End != metric.None {
			tour = append(tour, m.End, node)
		} else if node != m.End {
			tour = append(tour, node)
		}
	}
	return tour
}

// Candidates returns each node's ten cheapest neighbours.
func Candidates(x *metric.Index) *metric.Candidates {
	budget := engine.Unlimited()
	return x.Select(metric.NewGraph(x.Nodes(), x.Neighbors(budget)), 10, func(e metric.Edge) int64 { return e.Cost }, budget)
}

// RandomPenalties are about as large as the distances, and of either sign.
func RandomPenalties(m *metric.Metric, rng *rand.Rand) []int64 {
	penalties := make([]int64, m.Nodes())
	for node := range int32(len(m.Points)) {
		width := m.Distance(node, (node+1)%int32(len(m.Points))) * m.Scale
		penalties[node] = rng.Int64N(2*width+1) - width
	}
	return penalties
}
