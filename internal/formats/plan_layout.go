package formats

import (
	"slices"
	"strconv"
	"strings"

	"gridwright/internal/wire"
)

// The values of ?header= and ?labels=.
const yes, no = "true", "false"

// planHints are the parameters that say how a table is laid out. Each is empty if it is not given.
type planHints struct{ header, labels, rows string }

// planLayout says where in a grid its plan is.
type planLayout struct {
	*grid
	hints  planHints
	header *gridRow
	body   []gridRow
	// columns hold checkpoints. width is where the table ends.
	columns []int
	width   int
}

func findPlanLayout(g *grid, hints planHints) (*planLayout, error) {
	l := &planLayout{grid: g, hints: hints, width: usualWidth(g.rows)}
	if err := l.findHeader(); err != nil {
		return nil, err
	}
	if len(l.body) == 0 {
		return nil, wire.RefuseAt(wire.Invalid, wire.OnLine(1), "the file has no plan below its header; give a row of checkpoints for each team")
	}
	if err := l.findColumns(); err != nil {
		return nil, err
	}
	if len(l.columns) == 0 {
		return nil, wire.RefuseAt(wire.Invalid, l.body[0].place(), "this row has a name but no checkpoints; add them, or say ?labels=false")
	}
	return l, nil
}

// usualWidth returns the commonest width of the rows that have several cells, and of two such the larger.
func usualWidth(rows []gridRow) int {
	frequency, usual := map[int]int{}, 1
	for _, r := range rows {
		if width := len(r.cells); !r.alone() {
			if frequency[width]++; frequency[width] > frequency[usual] || frequency[width] == frequency[usual] && width > usual {
				usual = width
			}
		}
	}
	return usual
}

func (l *planLayout) findColumns() error {
	l.width = usualWidth(l.body)
	if l.header != nil {
		numbered := numberedColumns(*l.header)
		// R leaves the corner out of its header altogether.
		if len(numbered) == len(l.header.cells) && len(numbered) == l.width-1 {
			l.header.cells, numbered = slices.Insert(l.header.cells, 0, nil), between(1, l.width)
		}
		if len(numbered) > 1 || l.ours {
			l.width = len(l.header.cells)
			l.columns = slices.DeleteFunc(between(0, l.width), l.besideNumbered(numbered))
			l.sortByHeading()
			return nil
		}
		l.width = max(l.width, len(l.header.cells))
	}
	labelled := l.hints.labels == yes
	if l.hints.labels == "" {
		if labelled = l.header != nil && (l.header.at(0) == nil || isCornerWord(l.header.at(0))); !labelled {
			var err error
			if labelled, err = l.firstColumnLabels(l.body); err != nil {
				return err
			}
		}
	}
	l.columns = between(0, l.width)
	if labelled {
		l.columns = l.columns[1:]
	}
	if l.header != nil {
		l.columns = slices.DeleteFunc(l.columns, l.holdsRemarks(l.tally(l.body, l.columns)))
	}
	return nil
}

// besideNumbered returns the test for a column that holds no checkpoints, where the header numbers those that do.
// A column such as "Finish" counts in if its cells continue the routes.
func (l *planLayout) besideNumbered(numbered []int) func(column int) bool {
	uses := l.tally(l.body, numbered)
	return func(column int) bool {
		heading := l.header.at(column)
		switch {
		case column == 0 && l.hints.labels != "":
			return l.hints.labels == yes
		case slices.Contains(numbered, column):
			return false
		case heading == nil || isCornerWord(heading) || column == 0 && letters(heading.text) != "start":
			return true
		}
		foreign, repeats := misfits(l.body, column, numbered, uses)
		if l.hints.rows == "stages" {
			repeats = 0 // teams may meet
		}
		return 2*(foreign+repeats) > len(l.body)
	}
}

// sortByHeading puts the columns in the order of their headings, if those count 1, 2, 3 in any order.
func (l *planLayout) sortByHeading() {
	sorted := slices.Repeat([]int{-1}, len(l.columns))
	for _, column := range l.columns {
		if heading := l.header.at(column); heading != nil && !strings.HasPrefix(numbering(heading), "#…") { // not a clock time
			if number, _ := strconv.Atoi(hasDigits.FindString(heading.text)); number >= 1 && number <= len(sorted) {
				sorted[number-1] = column
			}
		}
	}
	if !slices.Contains(sorted, -1) {
		l.columns = sorted
	}
}

// holdsRemarks returns the test for a column that is empty, is headed as remarks, or has only text beside numbers.
func (l *planLayout) holdsRemarks(all tally) func(column int) bool {
	return func(column int) bool {
		if heading := l.header.at(column); heading != nil &&
			slices.Contains([]string{"note", "comment", "remark"}, strings.TrimSuffix(letters(heading.text), "s")) {
			return true
		}
		own := l.tally(l.body, []int{column})
		return own.cells == 0 || own.numbers == 0 && all.mostlyNumbers()
	}
}

// misfits counts the rows whose cell in a column cannot be one more stop: no route has it, or this route has it already.
func misfits(rows []gridRow, column int, stages []int, uses tally) (foreign, repeats int) {
	for _, r := range rows {
		if e := r.at(column); uses.of(e) == 0 {
			foreign++
		} else if slices.ContainsFunc(stages, func(stage int) bool { return r.at(stage) == e }) {
			repeats++
		}
	}
	return foreign, repeats
}

// firstColumnLabels judges by the cells alone whether the first column names the rows.
// In a reduced square it counts 1, 2, 3 as labels would; but then no route has its first cell again.
func (l *planLayout) firstColumnLabels(rows []gridRow) (bool, error) {
	if l.width < 2 {
		return false, nil
	}
	stages := between(1, l.width)
	first, rest := l.tally(rows, []int{0}), l.tally(rows, stages)
	if first.mostlyNumbers() && rest.numbers == 0 || 2*first.numbers < first.cells && rest.mostlyNumbers() {
		return true, nil
	}
	cells := make([]*entry, len(rows))
	for i, r := range rows {
		cells[i] = r.at(0)
	}
	foreign, repeats := misfits(rows, 0, stages, rest)
	misfit, counting := foreign+repeats, counts(cells)
	// A column that counts is suspect at its first misfit, unless the routes are whole with it: that is a square with a slip.
	suspect := counting && len(rows) > 2 && misfit > 0 && l.width < rest.distinct && (repeats > 0 || rest.settled())
	switch {
	case misfit < 2 && !suspect:
		return false, nil
	case !slices.ContainsFunc(rows, func(r gridRow) bool { return r.at(0) != r.at(l.width-1) }):
		return false, doubtLabels(rows[0]) // every route may return to its start
	case foreign == len(rows) && rest.settled() && first.distinct > 1 && (first.distinct == len(rows) || !first.mostlyNumbers()):
		return true, nil // the column has nothing in common with the routes
	case first.distinct < len(rows) || first.mostlyNumbers() && !counting:
		return false, nil // labels differ, and numbers among them count
	case counting && 2*misfit > len(rows) && (repeats >= 2 || rest.settled()), 2*foreign > len(rows) && rest.settled():
		return true, nil // some labels happen to be checkpoints too
	case 2*misfit >= len(rows) || repeats >= 2 || suspect:
		return false, doubtLabels(rows[0])
	}
	return false, nil
}

func doubtLabels(r gridRow) error {
	return wire.RefuseAt(wire.Invalid, r.place(),
		"the first column, from %s down, may hold the teams' names or their first checkpoints; say which with ?labels=true or ?labels=false",
		wire.Quote(r.first().text))
}
