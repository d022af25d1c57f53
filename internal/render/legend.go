package render

// legendEntry explains a mark, which it draws into a small square. Without one it is a line of text.
type legendEntry struct {
	meaning string
	draw    func(canvas, box)
}

const legendMark, legendGap = 16, 7

func (e legendEntry) width() float64 {
	return legendMark + legendGap + textWidth(e.meaning, captionSize) + 14
}

func legendWidth(entries []legendEntry) float64 {
	width := 0.0
	for _, entry := range entries {
		width += entry.width()
	}
	return width
}

// drawAt draws an entry from the middle of its left edge.
func (e legendEntry) drawAt(c canvas, at point) {
	if e.draw != nil {
		e.draw(c, boxAround(at.plus(point{legendMark / 2, 0}), legendMark, legendMark))
	}
	c.text(at.plus(point{legendMark + legendGap, 0}), captionSize, `class="muted"`, e.meaning)
}

// drawLegend draws the entries in one line.
func drawLegend(c canvas, at point, entries []legendEntry) {
	for _, entry := range entries {
		entry.drawAt(c, at)
		at.x += entry.width()
	}
}
