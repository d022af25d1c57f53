package render

import (
	"cmp"
	"fmt"
	"math"

	"gridwright/internal/wire"
)

// walk draws a tour's path.
type walk struct {
	view
	corners []wire.Point
	// stroke is the line's width. The line keeps right by lane, so that a way there and back shows as two.
	stroke, lane float64
	// shaded changes the colour on the way, which shows the course of a walk that is too long to follow by eye.
	shaded bool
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

// turn returns where the line arrives at a corner and where it leaves. They differ only where it turns back.
func (w walk) turn(corner int) (arrival, departure point) {
	at, in, out := w.at(w.corners[corner]), w.heading(corner), w.heading(corner+1)
	if in.plus(out) == (point{}) {
		return at.plus(rightOf(in).times(w.lane)), at.plus(rightOf(out).times(w.lane))
	}
	at = at.plus(rightOf(in).plus(rightOf(out)).times(w.lane))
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
	const stride = 110 // pixels of line from one arrowhead to the next
	size := 2 + 1.4*w.stroke
	due := 0.0
	for corner := first + 1; corner <= last; corner++ {
		_, from := w.turn(corner - 1)
		to, _ := w.turn(corner)
		heading := w.heading(corner)
		length := math.Abs(to.x-from.x) + math.Abs(to.y-from.y)
		for along := max(due, 2*size); along <= length-1.5*size; along = max(due, along+size) {
			at := from.plus(heading.times(along))
			if taken.claim(boxAround(at, 2.4*size, 2.4*size)) {
				back, side := at.minus(heading.times(size)), rightOf(heading).times(0.85*size)
				c.pair("M", at.plus(heading.times(size)))
				c.pair("L", back.plus(side))
				c.pair("L", back.minus(side))
				c.write("z")
				due = along + stride
			}
		}
		due -= length
	}
}
