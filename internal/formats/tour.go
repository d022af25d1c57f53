package formats

import (
	"strings"

	"gridwright/internal/limits"
	"gridwright/internal/wire"
)

// tourFile is a tour request while a file is read into it.
type tourFile struct {
	request *wire.TourRequest
	origins origins
	faults  wire.Faults
}

func newTourFile() *tourFile {
	return &tourFile{request: &wire.TourRequest{Beepers: wire.Beepers{}}, origins: origins{}}
}

func (f *tourFile) addBeeper(beeper wire.Beeper, line int) error {
	if len(f.request.Beepers) == limits.Beepers {
		return tooMany(line, "beepers", limits.Beepers)
	}
	f.request.Beepers = append(f.request.Beepers, beeper)
	f.origins.add("/beepers", line)
	return nil
}

func tooMany(line int, plural string, limit int) error {
	return wire.RefuseAt(wire.LimitExceeded, wire.OnLine(line), "with this line there are more %s than the limit of %d", plural, limit)
}

// finish returns the request, with the start and the end that the query gives in place of the file's.
func (f *tourFile) finish(query *wire.Query) (*wire.TourRequest, Lines, error) {
	if err := f.faults.Err(); err != nil {
		return nil, nil, err
	}
	for _, field := range []struct {
		name  string
		point **wire.Point
	}{{"start", &f.request.Start}, {"end", &f.request.End}} {
		if query.Knows(field.name) {
			continue // the reader has taken it
		}
		if value, given := query.Take(field.name); given {
			var err error
			if *field.point, err = pointParameter(field.name, value); err != nil {
				return nil, nil, err
			}
			delete(f.origins, "/"+field.name)
		}
	}
	if f.request.Start == nil {
		return nil, nil, wire.RefuseAt(wire.Invalid, wire.OnLine(1), "the file has no start; give it one (a first row, or K on a map), or add ?start=X,Y")
	}
	return f.request, f.origins.line, nil
}

// pointParameter reads X,Y.
func pointParameter(name, value string) (*wire.Point, error) {
	numbers := notation{decimal: "."}
	xText, yText, _ := strings.Cut(strings.Trim(value, "() "), ",")
	x, xErr := numbers.whole(trim(xText))
	y, yErr := numbers.whole(trim(yText))
	if xErr != nil || yErr != nil || strings.Contains(yText, ",") {
		return nil, wire.RefuseAt(wire.Invalid, wire.InQuery(name), "%s is not a cell; write two whole numbers, as in ?%s=3,1", wire.Quote(value), name)
	}
	return &wire.Point{X: x, Y: y}, nil
}
