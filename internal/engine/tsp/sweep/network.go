package sweep

import (
	"slices"

	"gridwright/internal/engine/tsp/metric"
)

// Network is a street map on which a walk's points lie exactly as far apart as they do in its metric.
// Its first junctions are those points, the stops.
type Network struct {
	stops     int32
	junctions []junction
}

type junction struct {
	place  metric.Point
	degree int32
	// The first `degree` entries are its streets.
	to     [4]int32
	length [4]int64
}

// NewNetwork returns a network of stops without streets.
func NewNetwork(stops []metric.Point) *Network {
	n := &Network{stops: int32(len(stops))}
	for _, p := range stops {
		n.Add(p)
	}
	return n
}

// Add makes a junction and returns its number.
func (n *Network) Add(p metric.Point) int32 {
	n.junctions = append(n.junctions, junction{place: p})
	return n.Size() - 1
}

// Size counts the junctions.
func (n *Network) Size() int32 { return int32(len(n.junctions)) }

// Place returns where a junction is.
func (n *Network) Place(j int32) metric.Point { return n.junctions[j].place }

// Join makes a street between two junctions that have fewer than four each.
func (n *Network) Join(a, b int32, length int64) {
	n.junctions[a].link(b, length)
	n.junctions[b].link(a, length)
}

func (j *junction) link(to int32, length int64) {
	j.to[j.degree], j.length[j.degree] = to, length
	j.degree++
}

func (j *junction) unlink(to int32) {
	i := slices.Index(j.to[:j.degree], to)
	j.degree--
	j.to[i], j.length[i] = j.to[j.degree], j.length[j.degree]
}

// simplify removes dead ends without stops, and makes one street of two that meet where nothing else is.
func (n *Network) simplify() {
	var pending []int32
	for j := n.stops; j < n.Size(); j++ {
		for pending = append(pending, j); len(pending) > 0; {
			at := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			old := n.junctions[at]
			if at < n.stops || old.degree > 2 {
				continue
			}
			n.junctions[at].degree = 0
			for _, other := range old.to[:old.degree] {
				n.junctions[other].unlink(at)
			}
			if old.degree == 2 && old.to[0] != old.to[1] {
				n.Join(old.to[0], old.to[1], old.length[0]+old.length[1])
			} else if old.degree > 0 {
				pending = append(pending, old.to[0])
			}
		}
	}
}

// OnLines returns the grid of all rows and columns through the points of an open plane, which holds a shortest
// way between any two (Hanan). It returns nil if there are too many of both for a sweep, or more
// crossings than mostJunctions.
func OnLines(points []metric.Point, mostJunctions int) *Network {
	x := func(p metric.Point) int32 { return p.X }
	y := func(p metric.Point) int32 { return p.Y }
	if !few(points, x) && !few(points, y) {
		return nil
	}
	columns, rows := distinct(points, x), distinct(points, y)
	if len(columns)*len(rows) > mostJunctions {
		return nil
	}
	n := NewNetwork(points)
	crossings := slices.Repeat([]int32{metric.None}, len(columns)*len(rows))
	for stop, p := range points {
		column, _ := slices.BinarySearch(columns, p.X)
		row, _ := slices.BinarySearch(rows, p.Y)
		crossings[column*len(rows)+row] = int32(stop)
	}
	n.junctions = slices.Grow(n.junctions, len(crossings)-len(points))
	for i := range crossings {
		column, row := i/len(rows), i%len(rows)
		if crossings[i] == metric.None {
			crossings[i] = n.Add(metric.Point{X: columns[column], Y: rows[row]})
		}
		if row > 0 {
			n.Join(crossings[i-1], crossings[i], int64(rows[row])-int64(rows[row-1]))
		}
		if column > 0 {
			n.Join(crossings[i-len(rows)], crossings[i], int64(columns[column])-int64(columns[column-1]))
		}
	}
	return n
}

// few reports whether a coordinate takes no more than [MaxWidth] values.
func few(points []metric.Point, coordinate func(metric.Point) int32) bool {
	seen := make([]int32, 0, MaxWidth)
	for _, p := range points {
		if !slices.Contains(seen, coordinate(p)) {
			if len(seen) == MaxWidth {
				return false
			}
			seen = append(seen, coordinate(p))
		}
	}
	return true
}

func distinct(points []metric.Point, coordinate func(metric.Point) int32) []int32 {
	values := make([]int32, len(points))
	for i, p := range points {
		values[i] = coordinate(p)
	}
	slices.Sort(values)
	return slices.Compact(values)
}
