package render

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"gridwright/internal/wire"
)

const (
	cellHeight = 26.0
	cellSize   = 12.0 // of a cell's text
	cellPad    = 8.0
	// mostListed bounds the problems that a picture spells out.
	mostListed = 12
	// onTint is the colour of text on a checkpoint's tint, whichever the theme.
	onTint = `fill="#141a22"`
)

// planPicture has, from the top: a header, a board with a row for each team, a key to the checkpoints, and remarks.
type planPicture struct {
	schedule
	heading, caption, note string
	travel                 []float64
	problems               []string
	// flawed has the team and stage of each cell that breaks a rule.
	flawed map[[2]int]bool

	// Set by layOut.
	trains trains
	// captions holds what the cells of each checkpoint say. If keyed, that is a number, which the key explains.
	captions []string
	keyed    bool
	// corner is the top left of the first cell, and pitch the way from one cell to the next.
	corner, pitch point
	cellWidth     float64
}

// tints are light enough for dark text, and ordered so that the first few differ most. Colour only helps the eye: each cell has its text.
var tints = []string{
	"#a9cdf7", "#f9cf94", "#aee0b0", "#f5b3bf", "#cfbff5", "#f3e88f", "#9be0dc", "#dcc2a8",
	"#f0bde8", "#d0e39a", "#c9d2de", "#f9b599", "#b4baf6", "#d2f2e4", "#fde3ea", "#8fcbb4",
	"#d9ebfd", "#e3c875", "#cfa8cf", "#f4eedb",
}

func tint(checkpoint int) string { return tints[checkpoint%len(tints)] }

func (p *planPicture) layOut() {
	const boardWidth, widestTeam, widestCell = 1300, 180, 170
	p.trains = findTrains(p.routes)
	gap := point{4, 4}
	if len(p.trains.shared) > 0 {
		gap = point{18, 11}
		if !p.trains.lettered {
			gap.x = textWidth("×"+strconv.Itoa(p.trains.busiest()), tagSize) + 8
		}
	}
	p.chooseCaptions(min(widestCell, boardWidth/float64(p.stages())-gap.x) - 2*cellPad)
	p.cellWidth = math.Ceil(max(widest(p.captions, cellSize)+2*cellPad, widest(p.clock, smallSize)+4, min(64, 400/float64(p.stages()))))
	p.pitch = point{p.cellWidth, cellHeight}.plus(gap)
	p.corner = point{margin + math.Ceil(clamp(widest(p.teams, captionSize), 36, widestTeam)) + 14, headerHeight + 30}
	if p.clock != nil {
		p.corner.y += 15
	}
}

// chooseCaptions puts names in the cells if they fit in room, or can lose a little and still differ.
func (p *planPicture) chooseCaptions(room float64) {
	const narrowestCut = 84
	p.captions = slices.Clone(p.checkpoints)
	needed := widest(p.checkpoints, cellSize)
	if !p.named || needed <= max(room, textWidth("000", cellSize)) {
		return
	}
	for i, name := range p.checkpoints {
		p.captions[i] = fit(name, cellSize, room)
	}
	distinct := len(slices.Compact(slices.Sorted(slices.Values(p.captions))))
	if p.keyed = room < narrowestCut || needed > 1.5*room || distinct < len(p.captions); p.keyed {
		p.captions = wire.QuestNames(nil).OrNumbers(len(p.checkpoints))
	}
}

func (p *planPicture) cell(team, stage int) box {
	corner := p.corner.plus(point{float64(stage) * p.pitch.x, float64(team) * p.pitch.y})
	return box{corner, corner.plus(point{p.cellWidth, cellHeight})}
}

func (p *planPicture) draw(w io.Writer) error {
	const travelWidth, proseWidth, keyIndent, widestName = 76, 560, 36, 320
	p.layOut()
	end := p.cell(len(p.teams)-1, p.stages()-1).max
	if p.travel != nil {
		end.x += travelWidth
	}
	width := max(end.x+margin, headerWidth(p.heading, p.caption))
	if p.note != "" || len(p.problems)+len(p.trains.shared) > 0 {
		width = max(width, proseWidth)
	}
	keyAt, key := point{margin, end.y + 18}, columns{}
	if p.keyed {
		key = newColumns(len(p.checkpoints), keyIndent+min(widest(p.checkpoints, captionSize), widestName)+16, width-2*margin)
	}
	remarks := p.remarks(width - 2*margin)
	at := keyAt.plus(point{0, key.height() + min(key.height(), 12)})

	c := newCanvas(w, point{width, at.y + float64(len(remarks))*lineHeight + min(float64(len(remarks)), 1)*10 + 6}, p.heading, p.caption)
	p.drawHeadings(c, end.x)
	p.drawCells(c)
	p.drawTrains(c)
	for i := 0; p.keyed && i < len(p.checkpoints); i++ {
		swatch := boxAround(key.at(keyAt, i).plus(point{14, 0}), 28, lineHeight-3)
		c.rect(swatch, 4, `fill="`+tint(i)+`"`)
		c.text(swatch.centre(), smallSize, onTint+centred, p.captions[i])
		c.text(key.at(keyAt, i).plus(point{keyIndent, 0}), captionSize, `class="ink"`, fit(p.checkpoints[i], captionSize, key.width-keyIndent-16))
	}
	for i, remark := range remarks {
		remark.drawAt(c, at.plus(point{0, (float64(i) + 0.5) * lineHeight}))
	}
	return c.finish()
}

func (p *planPicture) drawHeadings(c canvas, right float64) {
	top := headerHeight + 16.0
	c.text(point{p.corner.x - 14, top}, smallSize, `class="muted"`+flushRight, "Stage")
	for stage := range p.stages() {
		x := p.cell(0, stage).centre().x
		c.text(point{x, top}, smallSize, `class="muted" font-weight="600"`+centred, strconv.Itoa(stage+1))
		if p.clock != nil {
			c.text(point{x, top + 15}, smallSize, `class="muted"`+centred, p.clock[stage])
		}
	}
	if p.travel != nil {
		c.text(point{right, top}, smallSize, `class="muted"`+flushRight, "Travel, min")
	}
	for team, name := range p.teams {
		y := p.cell(team, 0).centre().y
		c.text(point{p.corner.x - 14, y}, captionSize, `class="ink"`+flushRight, fit(name, captionSize, p.corner.x-14-margin))
		if p.travel != nil {
			c.text(point{right, y}, cellSize, `class="muted"`+flushRight, humanize.Ftoa(math.Round(p.travel[team]*10)/10))
		}
	}
}

// drawCells draws each checkpoint's cells as a group, which has its colour and its name in full.
func (p *planPicture) drawCells(c canvas) {
	visits := make([][]box, len(p.checkpoints))
	for team, route := range p.routes {
		for stage, checkpoint := range route {
			visits[checkpoint] = append(visits[checkpoint], p.cell(team, stage))
		}
	}
	for checkpoint, cells := range visits {
		c.write(`<g ` + onTint + centred + ">")
		c.title(p.checkpoints[checkpoint])
		fill := `fill="` + tint(checkpoint) + `"`
		for _, cell := range cells {
			c.rect(cell, 5, fill)
			c.text(cell.centre(), cellSize, "", p.captions[checkpoint])
		}
		c.write("</g>\n")
	}
	for team := 0; len(p.flawed) > 0 && team < len(p.teams); team++ {
		for stage := range p.stages() {
			if cell := p.cell(team, stage); p.flawed[[2]int{team, stage}] {
				c.rect(cell.grown(-1), 4, `stroke="`+light.alarm+`" stroke-width="2" stroke-dasharray="4 2"`)
				drawAlarm(c, boxAround(point{cell.max.x - 3, cell.min.y + 3}, 13, 13))
			}
		}
	}
}

func drawAlarm(c canvas, b box) {
	c.rect(b, b.width()/2, `class="alarm"`)
	c.text(b.centre(), b.width()*0.8, `class="paper" font-weight="700"`+centred, "!")
}

const tagSize = 10.0

// drawTrains outlines each stretch of a route that is shared, and tags its legs.
func (p *planPicture) drawTrains(c canvas) {
	outline := `class="ink-line" stroke-width="1.8"`
	if !p.trains.lettered {
		outline = `class="muted-line"` // there are so many that heavy lines would bury the plan
	}
	for team, route := range p.routes {
		first := 0
		for stage := range route {
			if stage+1 < len(route) && p.trains.tags[legAfter(route, stage)] != "" {
				between := box{p.cell(team, stage).min, p.cell(team, stage+1).max}.centre()
				c.text(between, tagSize, `class="ink" font-weight="700"`+centred, p.trains.tags[legAfter(route, stage)])
				continue
			}
			if first < stage {
				c.rect(box{p.cell(team, first).min, p.cell(team, stage).max}.grown(3), 8, outline)
			}
			first = stage + 1
		}
	}
}

// remarks returns the lines below the board: problems, trains and the answer's note.
func (p *planPicture) remarks(room float64) []legendEntry {
	var lines []legendEntry
	add := func(mark func(canvas, box), text string) {
		for _, line := range wrap(text, captionSize, room-legendMark-legendGap) {
			lines, mark = append(lines, legendEntry{line, mark}), nil
		}
	}
	tag := func(text string) func(canvas, box) {
		return func(c canvas, b box) {
			c.rect(b, 4, `class="ink-line" stroke-width="1.2"`)
			c.text(b.centre(), tagSize, `class="ink" font-weight="700"`+centred, text)
		}
	}
	for _, problem := range p.problems {
		add(func(c canvas, b box) { drawAlarm(c, b.grown(-1)) }, problem)
	}
	if p.trains.lettered {
		for _, l := range p.trains.shared {
			add(tag(p.trains.tags[l]), p.describeLeg(l))
		}
	} else {
		add(tag("×"), "Outlined legs are shared; ×2 says that two teams walk that leg.")
	}
	add(nil, p.note)
	return lines
}

func (p *planPicture) describeLeg(l leg) string {
	const mostTeams, longest = 6, 200
	// Isolates keep a right-to-left name from turning the arrow or the list around.
	short := func(name string) string { return "\u2068" + fit(name, captionSize, longest) + "\u2069" }
	teams := p.trains.teams[l]
	var names []string
	for _, team := range teams[:min(len(teams), mostTeams)] {
		names = append(names, short(p.teams[team]))
	}
	if len(teams) > mostTeams {
		names = append(names, fmt.Sprintf("%d more", len(teams)-mostTeams))
	}
	return short(p.checkpoints[l.from]) + " → " + short(p.checkpoints[l.to]) + " is walked by " + strings.Join(names[:len(names)-1], ", ") + " and " + names[len(names)-1]
}
