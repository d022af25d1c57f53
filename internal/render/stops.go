package render

import (
	"fmt"
	"math"
	"strconv"

	"gridwright/internal/wire"
)

// allNumbered is the most spots that each get their number. A longer tour has milestones.
const allNumbered = 500

// spot is a cell with the stops from first to last, which are positions in the walk.
type spot struct {
	at          point
	first, last int
	// label is where the number stands, if there is room: on the spot in a badge, or else beside it.
	label  box
	badged bool
}

func (s spot) number() string {
	if s.first == s.last {
		return strconv.Itoa(s.first + 1)
	}
	return fmt.Sprintf("%d–%d", s.first+1, s.last+1)
}

// cellCount returns how many different cells the stops are on. Those on one cell are adjacent.
func cellCount(stops []wire.Stop) int {
	cells := 0
	for i, stop := range stops {
		if i == 0 || stop.X != stops[i-1].X || stop.Y != stops[i-1].Y {
			cells++
		}
	}
	return cells
}

// markers draws a tour's stops.
type markers struct {
	stops []wire.Stop
	spots []spot
	// dot and badge are diameters.
	dot, badge float64
	// every is 1, or the distance between milestones.
	every int
}

func newMarkers(w walk, stops []wire.Stop) *markers {
	m := &markers{stops: stops, dot: max(2.3*w.stroke, 2*w.lane+w.stroke), every: 1}
	for i, stop := range stops {
		if i > 0 && stop.X == stops[i-1].X && stop.Y == stops[i-1].Y {
			m.spots[len(m.spots)-1].last = i
		} else {
			m.spots = append(m.spots, spot{at: w.at(wire.Point{X: stop.X, Y: stop.Y}), first: i, last: i})
		}
	}
	const smallest, largest, milestone, milestones = 17, 26, 20, 50
	room := math.Sqrt(w.frame.width() * w.frame.height() / float64(len(m.spots)+1))
	switch m.badge = clamp(room/3.2, smallest, largest); {
	case len(m.spots) > allNumbered:
		m.badge, m.every = milestone, int(roundStep(float64(len(stops))/milestones))
	case w.cell > smallest:
		m.badge = min(clamp(w.cell*0.45, m.badge, largest), w.cell-1) // neighbours then fit
	}
	return m
}

func (m *markers) fontSize() float64 { return m.badge * 0.56 }

func (m *markers) badgeAround(s spot) box {
	width := m.badge
	if len(s.number()) > 2 {
		width = textWidth(s.number(), m.fontSize())*boldFactor + m.badge*0.3
	}
	return boxAround(s.at, width, m.badge)
}

// place finds room for the numbers, so that none covers another, or a stop of a tour that has all numbered.
func (m *markers) place(taken *crowd) {
	if m.every > 1 {
		m.placeMilestones(taken)
		return
	}
	for _, s := range m.spots {
		taken.add(boxAround(s.at, m.dot, m.dot))
	}
	for i, s := range m.spots {
		if badge := m.badgeAround(s); taken.free(badge, boxAround(s.at, m.dot, m.dot)) {
			taken.add(badge)
			m.spots[i].label, m.spots[i].badged = badge, true
		}
	}
	for i, s := range m.spots {
		if !s.badged {
			m.spots[i].label = m.beside(s, taken)
		}
	}
}

func (m *markers) placeMilestones(taken *crowd) {
	for i, s := range m.spots {
		if (s.last+1)/m.every > s.first/m.every && taken.claim(m.badgeAround(s)) {
			m.spots[i].label, m.spots[i].badged = m.badgeAround(s), true
		}
	}
}

// beside tries the diagonals first, where the walk to this spot cannot be. The second round clears a start or an end.
func (m *markers) beside(s spot, taken *crowd) box {
	width, height := textWidth(s.number(), m.fontSize()), m.fontSize()
	for _, gap := range []float64{m.dot/2 + 0.5, m.badge/2 + 2} {
		for _, side := range []point{{1, -1}, {-1, -1}, {1, 1}, {-1, 1}, {0, -1}, {0, 1}, {1, 0}, {-1, 0}} {
			label := boxAround(s.at.plus(point{side.x * (gap + width/2), side.y * (gap + height/2)}), width, height)
			if taken.claim(label) {
				return label
			}
		}
	}
	return box{}
}

func (m *markers) drawDots(c canvas, spots []spot, colour string) {
	c.path(fmt.Sprintf(`%s stroke-linecap="round" stroke-width="%.1f"`, colour, m.dot), func() {
		for _, s := range spots {
			if !s.badged {
				c.pair("M", s.at)
				c.write("h0")
			}
		}
	})
}

func (m *markers) draw(c canvas) {
	if m.every == 1 {
		m.drawDots(c, m.spots, `class="ink-line"`)
	}
	for i := 0; m.every > 1 && i < len(shades); i++ { // so many dots in ink would bury the walk
		m.drawDots(c, m.spots[len(m.spots)*i/len(shades):len(m.spots)*(i+1)/len(shades)], `stroke="`+shades[i]+`"`)
	}
	for _, s := range m.spots {
		if s.label == (box{}) {
			continue
		}
		c.write("<g>")
		c.title(m.describe(s))
		if s.badged {
			drawBadge(c, s.label, m.fontSize(), s.number())
		} else {
			c.text(s.label.centre(), m.fontSize(), `class="ink paper-line" stroke-width="3" stroke-linejoin="round" paint-order="stroke"`+centred, s.number())
		}
		c.write("</g>\n")
	}
}

func drawBadge(c canvas, b box, fontSize float64, number string) {
	c.rect(b.grown(-0.75), b.height()/2-0.75, `class="paper accent-line" stroke-width="1.5"`)
	c.text(b.centre(), fontSize, `class="ink" font-weight="600"`+centred, number)
}

func (m *markers) describe(s spot) string {
	stop, id := m.stops[s.first], ""
	if stop.ID != nil {
		id = ": " + *stop.ID
	}
	return fmt.Sprintf("Stop %s at (%d, %d), after %s%s", s.number(), stop.X, stop.Y, count(stop.Steps, "step"), id)
}

// drawStart and drawEnd differ in shape and letter as well as in colour.
func drawStart(c canvas, b box) {
	c.rect(b, b.width()/5, `fill="#16794a" class="paper-line"`)
	c.text(b.centre(), b.width()*0.6, `fill="#fff" font-weight="700"`+centred, "S")
}

func drawEnd(c canvas, b box) {
	at, reach := b.centre(), b.width()*0.66
	c.path(`fill="#c2361f" class="paper-line" stroke-linejoin="round"`, func() {
		c.pair("M", at.plus(point{0, -reach}))
		for _, corner := range []point{{reach, 0}, {0, reach}, {-reach, 0}} {
			c.pair("L", at.plus(corner))
		}
		c.write("z")
	})
	c.text(at, b.width()*0.56, `fill="#fff" font-weight="700"`+centred, "E")
}
