package formats

// A map has a line for each row of the world, north first, and a character for each cell, in either case:
//
//	#  blocked     K  the start     E  the end
//	.  free        B  a beeper

import (
	"unicode/utf8"

	"gridwright/internal/limits"
	"gridwright/internal/wire"
)

// ReadMap reads a world that is drawn in characters.
func ReadMap(text []byte, query *wire.Query) (*wire.TourRequest, Lines, error) {
	if err := needLines(text); err != nil {
		return nil, nil, err
	}
	drawing, height := string(text), int64(0)
	for line := range filledLines(drawing) {
		if height++; height > limits.ObstacleCells {
			return nil, nil, tooMany(line, "rows", limits.ObstacleCells)
		}
	}
	file, y := newTourFile(), height
	file.request.World = &wire.World{Map: make(wire.MapRows, 0, height)}
	for line, cells := range filledLines(drawing) {
		if err := file.readMapRow(line, cells, y); err != nil {
			return nil, nil, err
		}
		if y--; file.faults.Full() {
			break
		}
	}
	file.origins["/world"] = file.origins["/world/map"][:1]
	return file.finish(query)
}

// readMapRow takes the marks off a row and adds what is left to the world's map, whose validation compares the widths.
func (f *tourFile) readMapRow(line int, cells string, y int64) error {
	floor := []byte(cells)
	f.origins.add("/world/map", line)
	for x, character := range floor {
		here := wire.Point{X: int64(x) + 1, Y: y}
		switch character {
		case wire.MapFree, wire.MapBlocked:
			continue
		case 'B', 'b':
			if err := f.addBeeper(wire.Beeper{Point: here}, line); err != nil {
				return err
			}
		case 'K', 'k':
			f.setOnce(&f.request.Start, "start", here, line)
		case 'E', 'e':
			f.setOnce(&f.request.End, "end", here, line)
		default:
			found, _ := utf8.DecodeRuneInString(cells[x:])
			f.faults.Add(wire.Invalid, wire.OnLine(line),
				"column %d has %q; a map has only # (blocked), . (free), K (the start), B (a beeper) and E (the end)", x+1, found)
			return nil
		}
		if floor[x] = wire.MapFree; f.faults.Full() {
			break
		}
	}
	f.request.World.Map = append(f.request.World.Map, string(floor))
	return nil
}

// setOnce sets the start or the end, of which a file may have only one.
func (f *tourFile) setOnce(field **wire.Point, name string, point wire.Point, line int) {
	if first := *field; first == nil {
		*field = &point
		f.origins.add("/"+name, line)
	} else if *first != point {
		f.faults.Add(wire.Invalid, wire.OnLine(line), "(%d, %d) is a second %s, after (%d, %d) on line %d; keep one",
			point.X, point.Y, name, first.X, first.Y, f.origins.line("/"+name))
	}
}
