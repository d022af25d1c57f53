package render

import "iter"

// crowd remembers the boxes that are taken, by the squares of a coarse grid that they touch.
type crowd struct{ squares map[[2]int][]box }

func newCrowd() *crowd { return &crowd{squares: map[[2]int][]box{}} }

func squaresUnder(b box) iter.Seq[[2]int] {
	const side = 32
	return func(yield func([2]int) bool) {
		for x := int(b.min.x / side); x <= int(b.max.x/side); x++ {
			for y := int(b.min.y / side); y <= int(b.max.y/side); y++ {
				if !yield([2]int{x, y}) {
					return
				}
			}
		}
	}
}

func (c *crowd) add(b box) {
	for square := range squaresUnder(b) {
		c.squares[square] = append(c.squares[square], b)
	}
}

// free reports that a box overlaps no taken one but own.
func (c *crowd) free(b, own box) bool {
	for square := range squaresUnder(b) {
		for _, other := range c.squares[square] {
			if other != own && other.overlaps(b) {
				return false
			}
		}
	}
	return true
}

// claim takes a box if it is free.
func (c *crowd) claim(b box) bool {
	free := c.free(b, box{})
	if free {
		c.add(b)
	}
	return free
}
