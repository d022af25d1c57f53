package wire

import (
	"io"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
)

// WriteJSON writes what the struct's tags describe, and a line break, several times faster than reflection does.
// That is a tenth of a cheap request, and most of the time between a large solve and its answer.
func (a *TourAnswer) WriteJSON(w io.Writer) error {
	out := jsonText{to: w, text: make([]byte, 0, 512)}
	out.integer(`{"length":`, a.Length)
	out.raw(`,"optimal":`)
	out.raw(strconv.FormatBool(a.Optimal))
	out.integer(`,"lower_bound":`, a.LowerBound)
	out.raw(`,"order":[`)
	for i, index := range a.Order {
		out.item(i)
		out.integer("", int64(index))
	}
	out.raw(`],"stops":[`)
	for i, stop := range a.Stops {
		out.item(i)
		out.integer(`{"x":`, stop.X)
		out.integer(`,"y":`, stop.Y)
		if stop.ID != nil {
			out.quoted(`,"id":`, *stop.ID)
		}
		out.integer(`,"steps":`, stop.Steps)
		out.raw("}")
	}
	out.raw(`],"path":[`)
	for i, corner := range a.Path {
		out.item(i)
		out.integer(`{"x":`, corner.X)
		out.integer(`,"y":`, corner.Y)
		out.raw("}")
	}
	out.quoted(`],"stats":{"method":`, string(a.Stats.Method))
	out.integer(`,"iterations":`, a.Stats.Iterations)
	out.raw(`,"phases":[`)
	for i, phase := range a.Stats.Phases {
		out.item(i)
		out.quoted(`{"method":`, string(phase.Method))
		out.integer(`,"iterations":`, phase.Iterations)
		out.raw("}")
	}
	out.quoted(`],"stopped":`, string(a.Stats.Stopped))
	out.decimal(`,"elapsed_ms":`, a.Stats.ElapsedMS)
	out.decimal(`,"queued_ms":`, a.Stats.QueuedMS)
	out.raw("}}\n")
	out.flush()
	return out.err
}

// jsonText builds JSON piece by piece. It keeps its first error.
type jsonText struct {
	to   io.Writer
	text []byte
	err  error
}

func (j *jsonText) raw(text string) { j.text = append(j.text, text...) }

func (j *jsonText) integer(before string, n int64) {
	j.text = strconv.AppendInt(append(j.text, before...), n, 10)
}

func (j *jsonText) decimal(before string, n float64) {
	j.text = strconv.AppendFloat(append(j.text, before...), n, 'f', -1, 64)
}

func (j *jsonText) quoted(before, text string) {
	j.text, _ = jsontext.AppendQuote(append(j.text, before...), text) // a request's text is valid UTF-8
}

// item begins item i of an array.
func (j *jsonText) item(i int) {
	const flushAt = 8 << 10
	if i > 0 {
		j.raw(",")
	}
	if len(j.text) > flushAt {
		j.flush()
	}
}

func (j *jsonText) flush() {
	if j.err == nil {
		_, j.err = j.to.Write(j.text)
	}
	j.text = j.text[:0]
}
