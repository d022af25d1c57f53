package numeral

import "slices"

// Counter prints the numbers of a rising sequence of configurations. Neighbours in an enumeration
// differ in their last few cells, so it adds their difference to the decimal text that it has.
type Counter struct {
	system   *System
	previous []uint16
	decimal  []byte
}

// NewCounter returns a counter that has printed nothing yet.
func (s *System) NewCounter() *Counter {
	return &Counter{system: s, previous: make([]uint16, s.cells)}
}

// Next returns the number of cells in decimal, valid until the next call. The first kept cells are
// those of the previous configuration. With kept 0, cells may be any configuration.
func (c *Counter) Next(cells []uint16, kept int) []byte {
	// Two chunks are at most 64 bits; a digit less leaves room for the carries of the addition.
	if kept == 0 || len(cells)-kept >= 2*c.system.chunkDigits-1 {
		copy(c.previous, cells)
		c.decimal = c.system.Append(c.decimal[:0], cells)
		return c.decimal
	}
	var rise uint64 // single terms may be negative, which wraps around and back
	previous := c.previous[kept:]
	for i, digit := range cells[kept:] {
		rise = rise*c.system.radix + uint64(digit) - uint64(previous[i])
		previous[i] = digit
	}
	return c.add(rise)
}

// Following is Next for the previous configuration with its last cell raised by 1.
func (c *Counter) Following() []byte {
	c.previous[len(c.previous)-1]++
	return c.add(1)
}

func (c *Counter) add(rise uint64) []byte {
	for at := len(c.decimal) - 1; rise > 0; at-- {
		if at < 0 {
			c.decimal, at = slices.Insert(c.decimal, 0, '0'), 0
		}
		rise += uint64(c.decimal[at] - '0')
		c.decimal[at], rise = '0'+byte(rise%10), rise/10
	}
	return c.decimal
}
