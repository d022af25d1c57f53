package render

import (
	"math"

	"github.com/dustin/go-humanize"

	"gridwright/internal/wire"
)

// span is a rectangle of cells, its corners included.
type span struct{ low, high wire.Point }

func (s span) columns() int64 { return s.high.X - s.low.X + 1 }
func (s span) rows() int64    { return s.high.Y - s.low.Y + 1 }
func (s span) side() int64    { return max(s.columns(), s.rows()) }

// visible returns the cells to show: the world, unless the walk would be lost in it.
func visible(world *wire.World, path []wire.Point) span {
	walked := span{path[0], path[0]}
	for _, p := range path {
		walked.low = wire.Point{X: min(walked.low.X, p.X), Y: min(walked.low.Y, p.Y)}
		walked.high = wire.Point{X: max(walked.high.X, p.X), Y: max(walked.high.Y, p.Y)}
	}
	room := max(1, walked.side()/30)
	shown := span{wire.Point{X: walked.low.X - room, Y: walked.low.Y - room}, wire.Point{X: walked.high.X + room, Y: walked.high.Y + room}}
	if world == nil {
		return shown
	}
	const alwaysWhole = 60
	whole := wholeOf(world)
	if whole.side() <= max(alwaysWhole, 2*shown.side()) {
		return whole
	}
	return span{
		wire.Point{X: max(1, shown.low.X), Y: max(1, shown.low.Y)},
		wire.Point{X: min(whole.high.X, shown.high.X), Y: min(whole.high.Y, shown.high.Y)},
	}
}

func wholeOf(world *wire.World) span {
	width, height := world.Size()
	return span{wire.Point{X: 1, Y: 1}, wire.Point{X: width, Y: height}}
}

// view places cells on a picture, north up and at one scale on both axes.
type view struct {
	span
	// cell is the side of one cell in pixels, and frame is around all of them.
	cell  float64
	frame box
}

// newView fits the cells into a square below a height, and leaves room for the axes.
func newView(cells span, square, top float64) view {
	const largestCell, thinnestFrame = 56, 40
	v := view{span: cells, cell: min(largestCell, square/float64(cells.side()))}
	if v.cell >= ruledCell {
		v.cell = math.Floor(v.cell) // keeps the rules sharp
	}
	corner := point{margin + math.Ceil(labelWidth(cells.low.Y, cells.high.Y)) + axisGap, top}
	size := point{float64(cells.columns()), float64(cells.rows())}.times(v.cell)
	v.frame = box{corner, corner.plus(point{max(size.x, thinnestFrame), max(size.y, thinnestFrame)})}
	return v
}

const (
	// ruledCell is the least size of a cell that is drawn with its borders.
	ruledCell = 8
	axisGap   = 12
)

// at returns the middle of a cell.
func (v view) at(p wire.Point) point {
	east, north := float64(2*p.X-v.low.X-v.high.X)/2, float64(2*p.Y-v.low.Y-v.high.Y)/2
	return v.frame.centre().plus(point{east, -north}.times(v.cell))
}

// cells is the part of the frame that the cells fill: all of it, unless they are a thin strip.
func (v view) cells() box {
	return boxAround(v.frame.centre(), float64(v.columns())*v.cell, float64(v.rows())*v.cell)
}

func labelWidth(low, high int64) float64 {
	return widest([]string{humanize.Comma(low), humanize.Comma(high)}, smallSize)
}

// roundStep returns the least of 1, 2, 5, 10, 20 and so on that is at least a number.
func roundStep(least float64) int64 {
	for power := int64(1); ; power *= 10 {
		for _, digit := range []int64{1, 2, 5} {
			if float64(digit*power) >= least {
				return digit * power
			}
		}
	}
}

// ticks returns the multiples of step in a range, or its low end if there are none.
func ticks(low, high, step int64) []int64 {
	var found []int64
	for tick := low + (step-low%step)%step; tick <= high; tick += step {
		found = append(found, tick)
	}
	if found == nil {
		return []int64{low}
	}
	return found
}

// drawGrid draws the coordinates, and rules around each cell if they are large or else through the labelled ones.
func (v view) drawGrid(c canvas) {
	const sparseRules = 56
	gap := max(labelWidth(v.low.X, v.high.X), labelWidth(v.low.Y, v.high.Y)) + 10
	if v.cell < ruledCell {
		gap = max(gap, sparseRules)
	}
	step := roundStep(gap / v.cell)
	xs, ys, shift := ticks(v.low.X, v.high.X, step), ticks(v.low.Y, v.high.Y, step), 0.0
	for _, x := range xs {
		c.text(point{v.at(wire.Point{X: x}).x, v.frame.max.y + axisGap + smallSize/2}, smallSize, `class="muted"`+centred, humanize.Comma(x))
	}
	for _, y := range ys {
		c.text(point{v.frame.min.x - axisGap, v.at(wire.Point{Y: y}).y}, smallSize, `class="muted"`+flushRight, humanize.Comma(y))
	}
	if v.cell >= ruledCell {
		xs, ys, shift = ticks(v.low.X, v.high.X, 1), ticks(v.low.Y, v.high.Y, 1), v.cell/2
	}
	cells := v.cells()
	c.path(`class="grid-line"`, func() {
		for _, x := range xs {
			c.pair("M", point{v.at(wire.Point{X: x}).x - shift, cells.min.y})
			c.number("V", cells.max.y)
		}
		for _, y := range ys {
			c.pair("M", point{cells.min.x, v.at(wire.Point{Y: y}).y + shift})
			c.number("H", cells.max.x)
		}
	})
	c.rect(cells, 0, `class="grid-line"`)
}
