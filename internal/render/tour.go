package render

import (
	"fmt"
	"io"
	"math"
	"strconv"

	"github.com/dustin/go-humanize"

	"gridwright/internal/wire"
)

// tourPicture has, from the top: a header, the grid, a legend, and the ids of a short tour's stops.
type tourPicture struct {
	world     *wire.World
	view      view
	obstacles *obstacles
	walk      walk
	markers   *markers
	// start and end are the boxes of their marks. A round trip has no end.
	start, end box
}

// Tour draws a walk on its grid.
func Tour(w io.Writer, request *wire.TourRequest, answer *wire.TourAnswer) error {
	p := newTourPicture(request, answer)
	heading, caption := describeTour(p, answer)
	legend, ids := p.legend(), listedIDs(answer.Stops)
	width := max(
		p.view.frame.max.x+max(margin, labelWidth(p.view.low.X, p.view.high.X)/2+axisGap),
		headerWidth(heading, caption), 2*margin+legendWidth(legend))
	legendAt := point{margin, p.view.frame.max.y + 44}
	idsAt := legendAt.plus(point{0, lineHeight})
	key := newColumns(len(ids), idIndent+min(widest(ids, captionSize), widestID)+16, width-2*margin)

	c := newCanvas(w, point{width, idsAt.y + key.height() + min(key.height(), 12) + 6}, heading, caption)
	p.draw(c)
	drawLegend(c, legendAt, legend)
	for i, id := range ids {
		at := key.at(idsAt, i)
		c.text(at.plus(point{idIndent - 8, 0}), smallSize, `class="accent" font-weight="600"`+flushRight, strconv.Itoa(i+1))
		c.text(at.plus(point{idIndent, 0}), captionSize, `class="ink"`, fit(id, captionSize, key.width-idIndent-16))
	}
	return c.finish()
}

const idIndent, widestID = 28, 200

func newTourPicture(request *wire.TourRequest, answer *wire.TourAnswer) *tourPicture {
	const smallestSquare, largestSquare, roomForStop, roomForCell = 680, 1200, 64, 22
	cells, spots := visible(request.World, answer.Path), cellCount(answer.Stops)
	p := &tourPicture{world: request.World, obstacles: obstaclesIn(request.World, cells)}
	hindered := p.obstacles.hasBlocked() || p.obstacles.hasWalls()
	square := roomForStop * math.Sqrt(float64(spots))
	if hindered {
		square = max(square, roomForCell*float64(cells.side()))
	}
	p.view = newView(cells, clamp(square, smallestSquare, largestSquare), headerHeight+12)
	p.walk = newWalk(p.view, answer, spots, hindered)
	p.markers = newMarkers(p.walk, answer.Stops)

	first, last, size := answer.Path[0], answer.Path[len(answer.Path)-1], p.markers.badge
	if p.markers.every > 1 {
		size *= 1.5 // to be found among thousands
	}
	p.start = boxAround(p.view.at(first), size, size)
	if last != first {
		p.end = boxAround(p.view.at(last), size, size)
	}
	return p
}

func clamp(value, low, high float64) float64 { return min(max(value, low), high) }

func (p *tourPicture) draw(c canvas) {
	p.view.drawGrid(c)
	p.obstacles.draw(c, p.view)
	if p.world != nil {
		drawBorder(c, p.view, wholeOf(p.world))
	}
	taken := newCrowd()
	taken.add(p.start)
	taken.add(p.end)
	p.markers.place(taken)
	p.walk.draw(c, taken)
	p.markers.draw(c)
	if p.end != (box{}) {
		drawEnd(c, p.end)
	}
	drawStart(c, p.start)
}

func describeTour(p *tourPicture, answer *wire.TourAnswer) (heading, caption string) {
	heading = count(answer.Length, "step") + ", " + count(len(answer.Stops), "stop")
	caption = "Optimal: no shorter walk exists"
	if !answer.Optimal {
		caption = "Lower bound " + humanize.Comma(answer.LowerBound)
		if answer.LowerBound > 0 {
			gap := float64(answer.Length-answer.LowerBound) / float64(answer.LowerBound)
			caption += fmt.Sprintf(": at most %.2f%% above the shortest walk", math.Ceil(gap*1e4)/100)
		}
	}
	if p.world != nil && p.view.span != wholeOf(p.world) {
		width, height := p.world.Size()
		caption += fmt.Sprintf(" · Part of a world of %s × %s", humanize.Comma(width), humanize.Comma(height))
	}
	return heading, caption
}

// listedIDs returns the stops' ids, unless there are none or too many to list.
func listedIDs(stops []wire.Stop) []string {
	const mostIDs = 120
	if len(stops) > mostIDs {
		return nil
	}
	ids, named := make([]string, len(stops)), false
	for i, stop := range stops {
		ids[i] = fmt.Sprintf("(%d, %d)", stop.X, stop.Y)
		if stop.ID != nil {
			ids[i], named = *stop.ID, true
		}
	}
	if !named {
		return nil
	}
	return ids
}

func (p *tourPicture) legend() []legendEntry {
	entries := []legendEntry{{"start and finish", drawStart}}
	if p.end != (box{}) {
		entries = []legendEntry{{"start", drawStart}, {"end", drawEnd}}
	}
	stops := "stops in order"
	if p.markers.every > 1 {
		stops = "every " + count(p.markers.every, "stop")
	}
	if len(p.markers.spots) > 0 {
		entries = append(entries, legendEntry{stops, func(c canvas, b box) { drawBadge(c, b, 9, "1") }})
	}
	if p.walk.shaded {
		entries = append(entries, legendEntry{"early to late", drawShades})
	}
	if p.obstacles.hasBlocked() {
		entries = append(entries, legendEntry{"blocked", func(c canvas, b box) { c.rect(b.grown(-1), 0, `class="blocked"`) }})
	}
	if p.obstacles.hasWalls() {
		entries = append(entries, legendEntry{"wall", func(c canvas, b box) { c.rect(boxAround(b.centre(), b.width(), 3), 0, `class="ink"`) }})
	}
	return entries
}

func drawShades(c canvas, b box) {
	const bars = 4
	for i := range bars {
		left := b.min.plus(point{float64(i) * b.width() / bars, 3})
		c.rect(box{left, left.plus(point{b.width() / bars, b.height() - 6})}, 0, `fill="`+shades[i*(len(shades)-1)/(bars-1)]+`"`)
	}
}
