package karel

// Side is a side of a cell, and the direction of a step through it.
type Side uint8

// The sides, each next to its opposite.
const (
	North Side = iota
	South
	East
	West
	sideCount
)

func (s Side) opposite() Side { return s ^ 1 }

// Wall lies between a cell and its neighbour on one side, and blocks both ways.
type Wall struct {
	Cell Cell
	Side Side
}

// World is a rectangle of cells from (1, 1) to (Width, Height), with obstacles.
type World struct {
	Width, Height int32
	Blocked       []Cell
	Walls         []Wall
}

func (w *World) cells() int { return int(w.Width) * int(w.Height) }

// OnBorder reports whether a wall lies on the world's edge, where it hinders nothing.
func (w *World) OnBorder(wall Wall) bool {
	switch wall.Side {
	case North:
		return wall.Cell.Y == w.Height
	case South:
		return wall.Cell.Y == 1
	case East:
		return wall.Cell.X == w.Width
	default:
		return wall.Cell.X == 1
	}
}

// floor is a world laid out for searching: a byte per cell, row by row from the south-west.
// A spare row at each end lets a search look at any neighbour without a test.
type floor struct {
	width int32
	// closed has bit s set if a cell cannot be left through side s, and blockedBit if it cannot be entered.
	closed []uint8
	step   [sideCount]int32
}

const blockedBit = 1 << sideCount

func newFloor(w *World) floor {
	const wordBytes = 8 // trails are packed a word at a time
	size := (w.cells() + 2*int(w.Width) + wordBytes - 1) / wordBytes * wordBytes
	f := floor{width: w.Width, closed: make([]uint8, size), step: [sideCount]int32{w.Width, -w.Width, 1, -1}}
	for x := int32(1); x <= w.Width; x++ {
		f.closed[f.index(Cell{X: x, Y: 1})] |= 1 << South
		f.closed[f.index(Cell{X: x, Y: w.Height})] |= 1 << North
	}
	for y := int32(1); y <= w.Height; y++ {
		f.closed[f.index(Cell{X: 1, Y: y})] |= 1 << West
		f.closed[f.index(Cell{X: w.Width, Y: y})] |= 1 << East
	}
	for _, wall := range w.Walls {
		f.close(f.index(wall.Cell), wall.Side)
	}
	for _, cell := range w.Blocked {
		at := f.index(cell)
		f.closed[at] |= blockedBit
		for side := range sideCount {
			f.close(at, side)
		}
	}
	return f
}

func (f *floor) close(at int32, side Side) {
	if f.open(at, side) {
		f.closed[at] |= 1 << side
		f.closed[at+f.step[side]] |= 1 << side.opposite()
	}
}

func (f *floor) open(at int32, side Side) bool { return f.closed[at]&(1<<side) == 0 }
func (f *floor) blocked(c Cell) bool           { return f.closed[f.index(c)]&blockedBit != 0 }
func (f *floor) index(c Cell) int32            { return c.Y*f.width + c.X - 1 }
func (f *floor) cell(at int32) Cell            { return Cell{X: at%f.width + 1, Y: at / f.width} }
