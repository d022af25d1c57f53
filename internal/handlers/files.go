package handlers

import (
	"io"

	"gridwright/internal/limits"
	"gridwright/internal/wire"
)

// svgOutput is output=svg.
func svgOutput[R any, A wire.Answer](draw writer[R, A], admit func(*R) error) output[R, A] {
	return output[R, A]{name: "svg", contentType: "image/svg+xml; charset=utf-8", write: draw, admit: admit}
}

// csvOutput is output=csv, which takes ?separator=.
func csvOutput[R any, A wire.Answer](write func(w io.Writer, request *R, answer A, separator byte) error) output[R, A] {
	return output[R, A]{name: "csv", contentType: "text/csv; charset=utf-8", configure: func(query *wire.Query) (writer[R, A], error) {
		name, err := query.TakeChoice("separator", "comma", "semicolon")
		separator := byte(',')
		if name == "semicolon" {
			separator = ';'
		}
		return func(w io.Writer, request *R, answer A) error { return write(w, request, answer, separator) }, err
	}}
}

// admitDrawn refuses a picture or a page of more stops or cells than a browser can show.
func admitDrawn(count int, plural string) error {
	if count <= limits.Drawn {
		return nil
	}
	return wire.RefuseAt(wire.LimitExceeded, wire.InQuery("output"),
		"%d %s is above the limit of %d for a picture or a page; leave out output to get JSON", count, plural, limits.Drawn)
}
