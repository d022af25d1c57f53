package formats

// A table is CSV as RFC 4180 has it, and as people save it: with any of five separators, a line "sep=;" that
// names one, any line ends, padding around cells and quotes, and quotes inside bare cells (12" pipe).
//
// encoding/csv does not do this job. It knows neither CR line ends nor runs of spaces, takes 40 bytes for each
// separator before a row can be refused, and accepts 12" only in a mode where an unclosed quote swallows the
// rest of the file. The tests hold this reader to it on the files that both accept.

import (
	"bytes"
	"slices"
	"strings"

	"gridwright/internal/wire"
)

const (
	// spaces is the separator that stands for any run of spaces and tabs.
	spaces = ' '
	// separators are in the order that settles a tie: the rarer a character is in text, the likelier it separates.
	// Bars come late all the same: ids have them more often than tables do.
	separators = "\t;,| "
	// sheetColumns is the width of a spreadsheet.
	sheetColumns = 16_384
)

// cell is a field of a table, without its quotes and the padding outside them.
type cell struct {
	raw    string
	quoted bool
}

func (c cell) text() string { return trim(c.raw) }

// row is a record that is not empty.
type row struct {
	line int
	// cells ends with the last one that is filled; width counts the empty ones after it too.
	cells []cell
	width int
}

// at returns the text in a column, which is empty past the row's end.
func (r row) at(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column].text()
}

func (r row) place() wire.Place { return wire.OnLine(r.line) }

// isRule reports that a row only draws a line, as under the header of a Markdown or SQL table.
func (r row) isRule() bool {
	return !slices.ContainsFunc(r.cells, func(c cell) bool {
		return c.raw != "" && (c.quoted || !strings.Contains(c.raw, "--") || strings.Trim(c.raw, "-+:") != "")
	})
}

// quote returns the start of a row, fit for a message.
func (r row) quote() string {
	const enough = 8
	var texts []string
	for _, c := range r.cells[:min(len(r.cells), enough)] {
		texts = append(texts, c.text())
	}
	return wire.Quote(strings.Join(texts, " | "))
}

// words splits the start of a row at every separator, to recognise data that was typed with another one.
func (r row) words() []string {
	const enough = 32
	var words []string
	for _, c := range r.cells {
		for word := range strings.FieldsFuncSeq(c.text(), func(r rune) bool { return strings.ContainsRune(separators, r) }) {
			if words = append(words, word); len(words) == enough {
				return words
			}
		}
	}
	return words
}

// table reads rows one at a time. A copy reads on from the same place by itself.
type table struct {
	separator byte
	// wideGaps keeps a single space inside a cell, where spaces separate.
	wideGaps bool
	rest     string
	line     int
	err      error
}

// openTable takes the separator that the file declares, or else the one whose first rows have the best score.
func openTable(text []byte, score func(separator byte, sample []row) int) (table, error) {
	if err := needLines(text); err != nil {
		return table{}, err
	}
	// Empty rows are left behind first, so that no number of them hides the table from a sample.
	blank := text[:len(text)-len(bytes.TrimLeftFunc(text, isBlank))]
	blank = blank[:len(blank)-len(lineStart(blank))]
	t := table{rest: string(text[len(blank):]), line: wire.LineAfter(blank)}
	first, rest := cutLine(t.rest)
	if first = strings.Trim(first, `"`); len(first) > len("sep=") && strings.EqualFold(first[:len("sep=")], "sep=") {
		return table{separator: first[len("sep=")], rest: rest, line: t.line}, nil
	}
	var best table
	bestScore := -1
	for _, t.separator = range []byte(separators) {
		if s := score(t.separator, t.sample()); s > bestScore {
			best, bestScore = t, s
		}
	}
	return best, nil
}

// sample returns the next rows, far more than any titles take, without consuming them.
func (t table) sample() []row {
	const sampleRows, sampleCells, sampleBytes = 200, 20_000, 256 << 10
	t.rest = t.rest[:min(len(t.rest), sampleBytes)]
	var rows []row
	for cells := 0; len(rows) < sampleRows && cells < sampleCells; {
		r, _ := t.next(nil) // even a row that ends in an error shows how the separator does
		if r.cells == nil {
			break
		}
		rows, cells = append(rows, r), cells+len(r.cells)
	}
	return rows
}

// next returns the next row, with its cells in buffer's memory. At the end, or once err is set, it returns false.
func (t *table) next(buffer []cell) (row, bool) {
	for t.rest != "" && t.err == nil {
		r := row{cells: buffer[:0]}
		r.width = t.skipEmptyRows()
		r.line = t.line
		for more := true; more && t.err == nil; more = t.skipSeparator() {
			r.width += t.skipEmptyCells() + 1
			if c := t.cell(); c.raw != "" && (!c.quoted || c.text() != "") {
				t.err = r.add(c)
			}
		}
		if len(r.cells) > 0 && (t.separator != '|' || !r.isRule()) {
			return r, t.err == nil
		}
	}
	return row{}, false
}

// add puts a filled cell in the row's last column.
func (r *row) add(c cell) error {
	if r.width > sheetColumns {
		return tooMany(r.line, "columns", sheetColumns)
	}
	if gap := r.width - 1 - len(r.cells); gap > 0 {
		r.cells = append(r.cells, make([]cell, gap)...)
	}
	r.cells = append(r.cells, c)
	return nil
}

// skipEmptyCells consumes bare separators and returns their number. A sheet that was once larger is mostly those.
func (t *table) skipEmptyCells() int {
	cells, i := 0, 0
	for ; i < len(t.rest); i++ {
		if c := t.rest[i]; c == t.separator && c != spaces {
			cells++
		} else if c != ' ' && c != '\t' {
			break
		}
	}
	t.rest = t.rest[i:]
	return cells
}

// skipEmptyRows consumes rows of bare separators, and then the next row's first empty cells, whose number it returns.
func (t *table) skipEmptyRows() int {
	for {
		cells := t.skipEmptyCells()
		if t.rest == "" || !isLineEnd(t.rest[0]) {
			return cells
		}
		t.rest, t.line = skipLineEnds(t.rest, t.line)
	}
}

// skipSeparator consumes what ends a cell, and reports whether the row goes on.
func (t *table) skipSeparator() bool {
	if t.separator == spaces {
		t.skipEmptyCells()
	}
	if t.rest == "" || isLineEnd(t.rest[0]) {
		t.rest, t.line = skipLineEnds(t.rest, t.line)
		return false
	}
	if t.separator != spaces {
		t.rest = t.rest[1:]
	}
	return true
}

// cellEnd returns the position of the first separator or line end from a position on.
func (t *table) cellEnd(from int) int {
	for i := from; i < len(t.rest); i++ {
		switch c := t.rest[i]; {
		case c == ' ' && t.wideGaps && !strings.HasPrefix(t.rest[i+1:], " "):
		case c == t.separator || isLineEnd(c) || c == '\t' && t.separator == spaces:
			return i
		}
	}
	return len(t.rest)
}

func (t *table) cell() cell {
	bare := 0
	if strings.HasPrefix(t.rest, `"`) {
		closing := closingQuote(t.rest)
		inside, end := t.rest[1:closing], t.cellEnd(closing)
		wrapped := strings.ContainsAny(inside, "\r\n")
		switch {
		case closing < end && trim(t.rest[closing+1:end]) == "":
			if t.rest = t.rest[end:]; wrapped {
				t.line += wire.LineAfter([]byte(inside)) - 1
			}
			return cell{raw: strings.ReplaceAll(inside, `""`, `"`), quoted: true}
		case closing == end || wrapped:
			opened, _ := cutLine(inside)
			t.err = wire.RefuseAt(wire.Malformed, wire.OnLine(t.line), "the quote before %s is not closed; close it or remove it", wire.Quote(opened))
			return cell{}
		}
		bare = closing // the quotes are part of the text, as in "Big" bin
	}
	end := t.cellEnd(bare)
	c := cell{raw: trim(t.rest[:end])}
	t.rest = t.rest[end:]
	return c
}

// closingQuote returns the position of the quote that closes the one that opens a text, or the text's length.
func closingQuote(text string) int {
	for i := 1; i < len(text); i++ {
		if text[i] == '"' {
			if !strings.HasPrefix(text[i+1:], `"`) {
				return i
			}
			i++
		}
	}
	return len(text)
}
