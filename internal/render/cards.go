package render

import (
	"bufio"
	_ "embed"
	"fmt"
	"html"
	"io"
	"strconv"

	"gridwright/internal/wire"
)

//go:embed cards.css
var cardStyle string

// markup is HTML. A user's text becomes markup only through [isolate].
// html/template would do the same for each of 100,000 rows again, and take longer than the solve.
type markup string

// isolate escapes a name and keeps its direction of writing to itself.
func isolate(name string) markup { return markup("<bdi>" + html.EscapeString(name) + "</bdi>") }

// cards writes the page of [Cards].
type cards struct {
	schedule
	out                          *bufio.Writer
	teamMarkup, checkpointMarkup []markup
	// stageCells holds the start of each stage's row.
	stageCells []markup
}

// Cards writes a page to print: a card for each team with its route, and one for each checkpoint with its visitors.
func Cards(w io.Writer, request *wire.QuestRequest, answer *wire.QuestAnswer) error {
	c := newCards(w, newSchedule(request, answer))
	c.write(`<!DOCTYPE html>`, "\n", `<html lang="en"><head><meta charset="utf-8">`,
		`<meta name="viewport" content="width=device-width,initial-scale=1"><title>Route cards</title>`, "\n<style>\n", markup(cardStyle), "</style></head><body>\n")
	c.writeTeams()
	c.writeCheckpoints()
	c.write("</body></html>\n")
	return c.out.Flush()
}

func newCards(w io.Writer, s schedule) *cards {
	c := &cards{schedule: s, out: bufio.NewWriter(w)}
	for _, name := range s.teams {
		c.teamMarkup = append(c.teamMarkup, isolate(name))
	}
	for _, name := range s.checkpoints {
		if !s.named {
			name = "Checkpoint " + name
		}
		c.checkpointMarkup = append(c.checkpointMarkup, isolate(name))
	}
	for stage := range s.stages() {
		cells := `<tr><th class="narrow">` + strconv.Itoa(stage+1) + "</th>"
		if s.clock != nil {
			cells += fmt.Sprintf(`<td class="narrow">%s–%s</td>`, s.clock[stage], s.clock[stage+1])
		}
		c.stageCells = append(c.stageCells, markup(cells))
	}
	return c
}

// write leaves its errors to the final Flush.
func (c *cards) write(parts ...markup) {
	for _, part := range parts {
		_, _ = c.out.WriteString(string(part))
	}
}

func (c *cards) writeTeams() {
	c.openSection("Cards for the teams", "teams", c.stages(), widest(c.checkpoints, 1))
	for team, route := range c.routes {
		c.openCard(c.teamMarkup[team], c.teams[team], `<th>Checkpoint</th><th class="tick"></th>`, 2)
		for stage, checkpoint := range route {
			c.write(c.stageCells[stage], "<td>", c.checkpointMarkup[checkpoint], `</td><td class="tick"></td></tr>`, "\n")
		}
		c.write("</tbody></table></article>\n")
	}
	c.write("</div></section>\n")
}

// visit is a team at a checkpoint.
type visit struct{ stage, team int }

func (c *cards) writeCheckpoints() {
	visits, rows := make([][]visit, len(c.checkpoints)), 0
	for stage := range c.stages() {
		for team, route := range c.routes {
			visits[route[stage]] = append(visits[route[stage]], visit{stage, team})
			rows = max(rows, c.stages(), len(visits[route[stage]]))
		}
	}
	const thenWidth = 3
	c.openSection("Cards for the checkpoints", "checkpoints", rows, widest(c.teams, 1)+0.8*widest(c.checkpoints, 1)+thenWidth)
	for checkpoint, expected := range visits {
		c.openCard(c.checkpointMarkup[checkpoint], c.checkpoints[checkpoint], `<th class="visit">Team <small>goes on to</small></th>`, 1)
		c.writeVisits(expected)
		c.write("</tbody></table></article>\n")
	}
	c.write("</div></section>\n")
}

// writeVisits writes a row for each stage with visitors, so that the cards together have no more rows than the plan has cells.
func (c *cards) writeVisits(visits []visit) {
	if len(visits) == 0 {
		c.write(`<tr><td class="idle" colspan="3">No team comes here.</td></tr>`, "\n")
	}
	for i, v := range visits {
		if i == 0 || visits[i-1].stage != v.stage {
			c.write(c.stageCells[v.stage], "<td>")
		}
		next := markup("the finish")
		if v.stage+1 < c.stages() {
			next = c.checkpointMarkup[c.routes[v.team][v.stage+1]]
		}
		c.write(`<div class="visit">`, c.teamMarkup[v.team], " <small>", next, "</small></div>")
		if i+1 == len(visits) || visits[i+1].stage != v.stage {
			c.write("</td></tr>\n")
		}
	}
}

// openSection picks the cards' size from their rows and the width in ems of their widest one.
func (c *cards) openSection(heading, id markup, rows int, ems float64) {
	const halfPage, wholePage, timeWidth, roomyRows, pageRows = 18.0, 43.0, 6.5, 12, 42
	room := halfPage
	if c.clock != nil {
		ems += timeWidth
	}
	class := markup("cards")
	if ems > 1.25*halfPage {
		class, room = class+" wide", wholePage
	}
	lines := float64(rows) * max(1, ems/room)
	if lines > roomyRows {
		class += " dense"
	}
	if lines > pageRows {
		class += " paged"
	}
	c.write(`<section id="`, id, `"><h1>`, heading, `</h1><div class="`, class, "\">\n")
}

// openCard starts a table whose head, which a browser repeats on each page, has the card's title.
func (c *cards) openCard(title markup, name string, headings markup, columns int) {
	const longTitle = 26 // ems
	opening, leading := markup("<h2>"), markup(`<th class="narrow">Stage</th>`)
	if textWidth(name, 1) > longTitle {
		opening = `<h2 class="long">`
	}
	if columns++; c.clock != nil {
		leading, columns = leading+`<th class="narrow">Time</th>`, columns+1
	}
	c.write(`<article><table><thead><tr><th colspan="`, markup(strconv.Itoa(columns)), `">`, opening, title, "</h2></th></tr><tr>",
		leading, headings, "</tr></thead><tbody>\n")
}
