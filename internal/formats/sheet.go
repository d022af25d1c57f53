package formats

import (
	"bufio"
	"io"
	"strconv"
	"strings"

	"gridwright/internal/wire"
)

// sheet writes CSV for spreadsheets: UTF-8 with a byte order mark, and CRLF.
// Unlike encoding/csv it lets the caller ask for quotes, which [ReadPlan] takes to mean "exactly so".
type sheet struct {
	out       *bufio.Writer
	separator byte
	inRow     bool
}

func newSheet(w io.Writer, separator byte) *sheet {
	s := &sheet{out: bufio.NewWriter(w), separator: separator}
	s.write("\uFEFF")
	return s
}

// write leaves its error to the final Flush.
func (s *sheet) write(text string) { _, _ = s.out.WriteString(text) }

// add writes cells that are ready as they are.
func (s *sheet) add(cells ...string) {
	for _, c := range cells {
		if s.inRow {
			_ = s.out.WriteByte(s.separator)
		}
		s.write(c)
		s.inRow = true
	}
}

func (s *sheet) addNumbers(numbers ...int64) {
	for _, number := range numbers {
		s.add(strconv.FormatInt(number, 10))
	}
}

func (s *sheet) endRow() {
	s.write("\r\n")
	s.inRow = false
}

// textCell spells a user's text. Every separator gets quotes, because a reader may split at any.
func textCell(text string, quote bool) string {
	if isFormula(text) {
		text = "'" + text
	}
	if quote || text != trim(text) || strings.ContainsAny(text, `",;|`) {
		return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return text
}

// isFormula reports whether a spreadsheet might run a text. It looks past apostrophes so that [unguard] restores every text.
func isFormula(text string) bool {
	return strings.IndexAny(strings.TrimLeft(text, "' "), "=+-@") == 0
}

// unguard removes the apostrophe that [textCell] puts before a formula.
func unguard(text string) string {
	if isFormula(text) {
		return strings.TrimPrefix(text, "'")
	}
	return text
}

// WriteTour writes a row for each stop, in the order of the walk.
func WriteTour(w io.Writer, _ *wire.TourRequest, answer *wire.TourAnswer, separator byte) error {
	s := newSheet(w, separator)
	s.add("stop", "index", "id", "x", "y", "steps")
	s.endRow()
	for i, stop := range answer.Stops {
		id := ""
		if stop.ID != nil {
			id = textCell(*stop.ID, false)
		}
		s.addNumbers(int64(i+1), int64(answer.Order[i]))
		s.add(id)
		s.addNumbers(stop.X, stop.Y, stop.Steps)
		s.endRow()
	}
	return s.out.Flush()
}
