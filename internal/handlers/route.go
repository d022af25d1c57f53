package handlers

import (
	"io"
	"mime"
	"net/http"
	"slices"
	"strings"

	"gridwright/internal/formats"
	"gridwright/internal/metrics"
	"gridwright/internal/wire"
)

const plainText = "text/plain; charset=utf-8"

// route declares a solving route: a request R, an answer A, and the formats of each. The first format is the default.
type route[R any, A wire.Answer] struct {
	engine  metrics.Engine
	prepare func(*R) (wire.Task[A], error)
	inputs  []input[R]
	outputs []output[R, A]
}

// input is a value of ?input=.
type input[R any] struct {
	name string
	// read gets UTF-8, and must not keep it. It takes its own parameters; those left set the request's scalar fields.
	// It is nil for JSON.
	read func(text []byte, query *wire.Query) (*R, formats.Lines, error)
}

// output is a value of ?output=.
type output[R any, A wire.Answer] struct {
	name, contentType string
	// write runs on the worker. An output with parameters of its own has configure instead, which takes them.
	write     writer[R, A]
	configure func(*wire.Query) (writer[R, A], error)
	// admit, if set, refuses a valid request whose answer would be too large in this format.
	admit func(*R) error
	// header, if set, adds headers that depend on the answer.
	header func(http.Header, A)
}

type writer[R any, A wire.Answer] func(w io.Writer, request *R, answer A) error

const (
	jsonName     = "json"
	progressName = "progress"
)

// newRoute returns a route from JSON to JSON.
func newRoute[R any, A wire.Answer](engine metrics.Engine, prepare func(*R) (wire.Task[A], error)) *route[R, A] {
	return &route[R, A]{
		engine: engine, prepare: prepare,
		inputs:  []input[R]{{name: jsonName}},
		outputs: []output[R, A]{{name: jsonName, contentType: "application/json", write: writeAnswer[R, A]}},
	}
}

// writeAnswer lets an answer write itself where it has a faster way than reflection.
func writeAnswer[R any, A wire.Answer](w io.Writer, _ *R, answer A) error {
	if fast, ok := wire.Answer(answer).(interface{ WriteJSON(io.Writer) error }); ok {
		return fast.WriteJSON(w)
	}
	return writeJSONLine(w, new(answer))
}

// reading adds an input.
func (rt *route[R, A]) reading(name string, read func([]byte, *wire.Query) (*R, formats.Lines, error)) *route[R, A] {
	rt.inputs = append(rt.inputs, input[R]{name: name, read: read})
	return rt
}

// writing adds an output.
func (rt *route[R, A]) writing(out output[R, A]) *route[R, A] {
	rt.outputs = append(rt.outputs, out)
	return rt
}

// streaming adds output=progress.
func (rt *route[R, A]) streaming() *route[R, A] {
	return rt.writing(output[R, A]{
		name: progressName, contentType: ndjson,
		write: func(w io.Writer, _ *R, answer A) error {
			return writeJSONLine(w, &wire.LastEvent[A]{Event: "result", Result: answer})
		},
	})
}

// mount serves the route at a path.
func (rt *route[R, A]) mount(s *Service, path string) {
	s.router.Post(path, func(w http.ResponseWriter, r *http.Request) { serve(s, rt, w, r) })
}

// choice is the formats that one request asks for.
type choice[R any, A wire.Answer] struct {
	input   input[R]
	output  output[R, A]
	charset string
	// query has the parameters that are left for the input.
	query *wire.Query
}

func (rt *route[R, A]) choose(r *http.Request) (c choice[R, A], err error) {
	if c.query, err = wire.ParseQuery(r.URL.RawQuery); err != nil {
		return c, err
	}
	mediaType, charset := contentType(r)
	if named, given := c.query.Take("charset"); given {
		charset = named
	}
	c.charset, c.input, c.output = charset, rt.inputs[0], rt.outputs[0]
	if csv := slices.IndexFunc(rt.inputs, func(in input[R]) bool { return in.name == "csv" }); csv >= 0 && mediaType == "text/csv" {
		c.input = rt.inputs[csv]
	}
	if err := pick(c.query, "input", rt.inputs, func(in input[R]) string { return in.name }, &c.input); err != nil {
		return c, err
	}
	if err := pick(c.query, "output", rt.outputs, func(out output[R, A]) string { return out.name }, &c.output); err != nil {
		return c, err
	}
	if c.output.configure != nil {
		c.output.write, err = c.output.configure(c.query)
	}
	return c, err
}

// pick sets chosen to the format that a parameter names, if it is given.
func pick[Format any](query *wire.Query, parameter string, known []Format, nameOf func(Format) string, chosen *Format) error {
	if query.Empty() {
		return nil
	}
	names := make([]string, len(known))
	for i, format := range known {
		names[i] = nameOf(format)
	}
	name, err := query.TakeChoice(parameter, names...)
	if name != "" {
		*chosen = known[slices.Index(names, name)]
	}
	return err
}

func contentType(r *http.Request) (mediaType, charset string) {
	header := r.Header.Get("Content-Type")
	if !strings.Contains(header, ";") {
		return strings.ToLower(header), ""
	}
	mediaType, parameters, _ := mime.ParseMediaType(header) // a broken header says nothing, like a missing one
	return mediaType, parameters["charset"]
}

// decode reads a body in the chosen input. It also returns the way from a pointer to its place, nil for JSON.
func (c choice[R, A]) decode(body []byte) (*R, func(pointer string) wire.Place, error) {
	text, err := formats.Text(body, c.charset)
	if err != nil {
		return nil, nil, err
	}
	if c.input.read == nil {
		if err := wire.RefuseRest[R](c.query); err != nil {
			return nil, nil, err
		}
		request := new(R)
		return request, nil, wire.Decode(text, request)
	}
	request, lines, err := c.input.read(text, c.query)
	if err != nil {
		return nil, nil, err
	}
	place := func(pointer string) wire.Place {
		if lines != nil && lines(pointer) > 0 {
			return wire.OnLine(lines(pointer))
		}
		if field, _, _ := strings.Cut(pointer[1:], "/"); c.query.Knows(field) {
			return wire.InQuery(field)
		}
		return wire.At(pointer)
	}
	return request, place, wire.TakeFields(c.query, request)
}
