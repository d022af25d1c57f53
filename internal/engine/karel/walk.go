package karel

import (
	"cmp"

	"gridwright/internal/engine/tsp"
)

// walk follows an order of stops cell by cell. The survey is nil on an open grid.
func walk(found tsp.Tour, stops stops, around *survey) Tour {
	tour := Tour{LowerBound: found.LowerBound, Order: make([]int32, 0, len(stops.next)), Steps: make([]int64, 0, len(stops.next))}
	robot := walker{path: append(make([]Cell, 0, 2*len(found.Order)+1), stops.cells[0])}
	var at int32
	goTo := func(stop int32) {
		if around != nil {
			for _, corner := range around.corners(at, stop) {
				robot.run(corner)
			}
		}
		robot.reach(stops.cells[stop])
		at = stop
	}
	for _, stop := range found.Order {
		goTo(stop)
		for beeper := stops.first[stop]; beeper != none; beeper = stops.next[beeper] {
			tour.Order = append(tour.Order, beeper)
			tour.Steps = append(tour.Steps, robot.steps)
		}
	}
	if stops.ending == tsp.RoundTrip {
		goTo(0)
	}
	tour.Path, tour.Length = robot.path, robot.steps
	return tour
}

// walker records a walk as straight runs.
type walker struct {
	path    []Cell
	heading direction
	steps   int64
}

type direction struct{ east, north int }

func (w *walker) position() Cell { return w.path[len(w.path)-1] }

// reach walks to a cell with at most one turn on the way, keeping its heading first if that helps.
func (w *walker) reach(to Cell) {
	from := w.position()
	if w.heading.east != 0 && w.heading.east == cmp.Compare(to.X, from.X) {
		w.run(Cell{X: to.X, Y: from.Y})
	} else {
		w.run(Cell{X: from.X, Y: to.Y})
	}
	w.run(to)
}

// run walks straight to a cell in the same row or column.
func (w *walker) run(to Cell) {
	from := w.position()
	if to == from {
		return
	}
	heading := direction{cmp.Compare(to.X, from.X), cmp.Compare(to.Y, from.Y)}
	w.steps += int64(heading.east)*int64(to.X-from.X) + int64(heading.north)*int64(to.Y-from.Y)
	if heading == w.heading {
		w.path[len(w.path)-1] = to
		return
	}
	w.path, w.heading = append(w.path, to), heading
}
