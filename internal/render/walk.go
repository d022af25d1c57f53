package render

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gridwright/internal/wire"
)

// walk draws a tour's path.
type walk struct {
	view
	corners []wire.Point
	// stroke is the line's width, and stride its length from one arrowhead to the next.
	stroke, stride float64
	// lane is how far the line keeps right on the runs that are twoWay, so that a way there and back shows as two.
	lane   float64
	twoWay map[int]bool
	// shaded changes the colour on the way, which shows the course of a walk that is too long to follow by eye.
	shaded bool
}

// newWalk sizes the line by the room that each of the spots has, and by the gaps between obstacles.
func newWalk(v view, answer *wire.TourAnswer, spots int, hindered bool) walk {
	const plainSpots, mostArrows = 100, 1000
	pixels := float64(answer.Length) * v.cell
	w := walk{view: v, corners: answer.Path, stroke: 2.5, stride: max(110, pixels/mostArrows), shaded: spots > plainSpots}
	if spots > allNumbered {
		w.stroke = clamp(pixels/float64(spots)/8, 0.7, 2.2)
	}
	if hindered {
		w.stroke = min(w.stroke, max(1.8, v.cell/8))
	}
	if spots <= allNumbered && (!hindered || v.cell >= ruledCell) {
		w.lane, w.twoWay = clamp(v.cell/7, 1.1*w.stroke, 1.8*w.stroke), twoWayRuns(answer.Path)
	}
	return w
}

// shades has colours that stand out on both papers, from the start of a walk to its finish.
var shades = []string{
	"#0f9d8a", "#0c98a6", "#1790c2", "#2f85da", "#5578e8", "#7a6be6", "#9b5fd8", "#b854c0", "#cf4ca0", "#de4a7c", "#e25456", "#dc6a2c",
}

// heading returns the unit vector of the run that ends at a corner, or nothing before the first run and after the last.
func (w walk) heading(corner int) point {
	if corner < 1 || corner >= len(w.corners) {
		return point{}
	}
	from, to := w.corners[corner-1], w.corners[corner]
	return point{float64(cmp.Compare(to.X, from.X)), float64(cmp.Compare(from.Y, to.Y))}
}

func rightOf(heading point) point { return point{-heading.y, heading.x} }

// twoWayRuns returns the last corners of the runs that overlap another.
func twoWayRuns(corners []wire.Point) map[int]bool {
	type line struct {
		vertical bool
		at       int64
	}
	type run struct {
		low, high int64
		corner    int
	}
	lines := map[line][]run{}
	for corner := 1; corner < len(corners); corner++ {
		from, to := corners[corner-1], corners[corner]
		on, r := line{false, to.Y}, run{min(from.X, to.X), max(from.X, to.X), corner}
		if from.X == to.X {
			on, r = line{true, to.X}, run{min(from.Y, to.Y), max(from.Y, to.Y), corner}
		}
		lines[on] = append(lines[on], r)
	}
	found := map[int]bool{}
	for _, runs := range lines {
		slices.SortStableFunc(runs, func(a, b run) int { return cmp.Compare(a.low, b.low) })
		furthest := runs[0]
		for _, r := range runs[1:] {
			if r.low < furthest.high {
				found[r.corner], found[furthest.corner] = true, true
			}
			if r.high > furthest.high {
				furthest = r
			}
		}
	}
	return found
}

// aside returns how far off its cells the run that ends at a corner is drawn.
func (w walk) aside(corner int) point {
	if !w.twoWay[corner] {
		return point{}
	}
	return rightOf(w.heading(corner)).times(w.lane)
}

// turn returns where the line arrives at a corner and where it leaves. They differ only where it turns back.
func (w walk) turn(corner int) (arrival, departure point) {
	at := w.at(w.corners[corner])
	if w.heading(corner).plus(w.heading(corner+1)) == (point{}) {
		return at.plus(w.aside(corner)), at.plus(w.aside(corner + 1))
	}
	at = at.plus(w.aside(corner)).plus(w.aside(corner + 1))
	return at, at
}

// draw draws the line, and arrowheads on it where nothing else is.
func (w walk) draw(c canvas, taken *crowd) {
	runs, parts := len(w.corners)-1, 1
	if w.shaded {
		parts = len(shades)
	}
	for part := range parts {
		first, last := runs*part/parts, runs*(part+1)/parts
		line, fill := `class="accent-line"`, `class="accent"`
		if w.shaded {
			line, fill = `stroke="`+shades[part]+`"`, `fill="`+shades[part]+`"`
		}
		c.path(fmt.Sprintf(`%s stroke-width="%.1f" stroke-linejoin="round" stroke-linecap="round"`, line, w.stroke), func() { w.trace(c, first, last) })
		c.path(fill, func() { w.traceArrows(c, first, last, taken) })
	}
}

func (w walk) trace(c canvas, first, last int) {
	_, start := w.turn(first)
	c.pair("M", start)
	for corner := first + 1; corner <= last; corner++ {
		arrival, departure := w.turn(corner)
		if w.heading(corner).x != 0 {
			c.number("H", arrival.x)
		} else {
			c.number("V", arrival.y)
		}
		if departure != arrival {
			c.pair("L", departure)
		}
	}
}

func (w walk) traceArrows(c canvas, first, last int, taken *crowd) {
	size := 1.5 + 1.8*w.stroke
	due := 0.0
	for corner := first + 1; corner <= last; corner++ {
		_, from := w.turn(corner - 1)
		to, _ := w.turn(corner)
		heading := w.heading(corner)
		length := math.Abs(to.x-from.x) + math.Abs(to.y-from.y)
		for along := max(due, 2*size); along <= length-1.5*size; along = due {
			at := from.plus(heading.times(along))
			due = along + w.stride/16 // if this place is taken
			if taken.claim(boxAround(at, 2.8*size, 2.8*size)) {
				back, side := at.minus(heading.times(size)), rightOf(heading).times(0.85*size)
				c.pair("M", at.plus(heading.times(size)))
				c.pair("L", back.plus(side))
				c.pair("L", back.minus(side))
				c.write("z")
				due = along + w.stride
			}
		}
		due -= length
	}
}
