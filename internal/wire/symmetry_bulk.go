package wire

// A million configurations are written as text while they are found. That keeps the writing within the
// budget, and is several times faster than marshalling, which would check each of them again.

import (
	"bytes"
	"io"

	"github.com/dustin/go-humanize"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"gridwright/internal/engine"
	"gridwright/internal/engine/symmetry/numeral"
)

// writeSpliced marshals an answer, and lets bulk write more members, each with a comma behind it, before its stats.
func writeSpliced[A Answer](w io.Writer, answer A, bulk func() error) error {
	text, err := json.Marshal(answer)
	if err != nil {
		return err
	}
	stats := bytes.LastIndex(text, []byte(`"stats":`))
	if _, err := w.Write(text[:stats]); err != nil {
		return err
	}
	if err := bulk(); err != nil {
		return err
	}
	_, err = w.Write(append(text[stats:], '\n'))
	return err
}

// scroll is a long text, kept in pieces so that it is never copied to grow.
type scroll struct {
	pieces [][]byte
	size   int // of the pieces
	// tail is the piece being appended to.
	tail []byte
}

const scrollPiece = 64 << 10

// wind starts a new piece if the tail is long. Calling it between items keeps each in one piece.
func (s *scroll) wind() {
	if len(s.tail) >= scrollPiece {
		s.pieces, s.size = append(s.pieces, s.tail), s.size+len(s.tail)
		s.tail = make([]byte, 0, scrollPiece+scrollPiece/8)
	}
}

// proceed winds, and reports if the budget or the limit on the answer forbids writing more.
func (s *scroll) proceed(budget *engine.Budget, limit int) error {
	if s.wind(); s.size > limit {
		return Refuse(LimitExceeded, "the answer is above the limit of %s; split the work into several requests", humanize.IBytes(uint64(limit)))
	}
	if budget.Interrupted() {
		return engine.ErrExhausted
	}
	return nil
}

// writeTo writes each piece as convert returns it.
func (s *scroll) writeTo(w io.Writer, convert func(piece []byte) []byte) error {
	for _, piece := range append(s.pieces, s.tail) {
		if _, err := w.Write(convert(piece)); err != nil {
			return err
		}
	}
	return nil
}

func verbatim(piece []byte) []byte { return piece }

// listing holds configurations in one form, a line each.
type listing struct {
	scroll
	notation *notation
	form     form
	counter  *numeral.Counter
}

func (n *notation) newListing(f form) *listing {
	l := &listing{notation: n, form: f}
	if f == numberForm {
		l.counter = n.numbers.NewCounter()
	}
	return l
}

func (l *listing) add(x []uint16) { l.addRun(x, 0, 1) }

// addRun is a [symmetry.Emit].
func (l *listing) addRun(x []uint16, kept, run int) {
	if l.counter != nil {
		l.tail = append(append(l.tail, l.counter.Next(x, kept)...), '\n')
		for range run - 1 {
			l.tail = append(append(l.tail, l.counter.Following()...), '\n')
		}
	} else {
		l.tail = append(l.notation.append(l.tail, l.form, x), '\n')
		for range run - 1 {
			x[len(x)-1]++
			l.tail = append(l.notation.append(l.tail, l.form, x), '\n')
		}
	}
	l.wind()
}

// writeMember writes the listing as a member of a JSON object, and then end.
func (l *listing) writeMember(w io.Writer, end string) error {
	if _, err := io.WriteString(w, `"`+l.form.plural()+`":[`); err != nil {
		return err
	}
	var items []byte
	leadingComma := 1
	err := l.writeTo(w, func(piece []byte) []byte {
		items = items[:0]
		for line := range bytes.Lines(piece) {
			items = l.form.appendJSON(append(items, ','), line[:len(line)-1])
		}
		skipped := min(leadingComma, len(items))
		leadingComma = 0
		return items[skipped:]
	})
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, "]"+end)
	return err
}

// appendJSON turns the plain text of a configuration into JSON.
func (f form) appendJSON(text, plain []byte) []byte {
	switch f {
	case numberForm:
		return append(append(append(text, '"'), plain...), '"')
	case wordForm:
		text, _ = jsontext.AppendQuote(text, plain) // an alphabet is valid UTF-8
		return text
	default:
		return append(text, plain...)
	}
}
