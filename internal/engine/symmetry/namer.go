package symmetry

import "slices"

// namer gives a configuration the least relabelling there is: read from the first cell, each
// exchangeable value takes the least name not yet handed out when it first appears.
type namer struct {
	// names are the exchangeable values, rising, and fixed the others.
	names, fixed []uint16
	// place holds each value's index in names, or -1.
	place []int32
	// named holds each value's name so far, or unnamed. A fixed value is its own name.
	named []int32
	// seen lists the values named since the last reset: seen[i] has the name names[i].
	seen []uint16
}

const unnamed = -1

func newNamer(radix int, exchangeable []uint16) *namer {
	n := &namer{place: slices.Repeat([]int32{-1}, radix), named: make([]int32, radix), seen: make([]uint16, 0, len(exchangeable))}
	for _, value := range exchangeable {
		n.named[value] = unnamed
	}
	for value, name := range n.named {
		if name == unnamed {
			n.place[value] = int32(len(n.names))
			n.names = append(n.names, uint16(value))
		} else {
			n.named[value] = int32(value)
			n.fixed = append(n.fixed, uint16(value))
		}
	}
	return n
}

// reset starts another configuration.
func (n *namer) reset() {
	for _, value := range n.seen {
		n.named[value] = unnamed
	}
	n.seen = n.seen[:0]
}

// name returns the name of the next cell's value.
func (n *namer) name(value uint16) uint16 {
	if n.named[value] == unnamed {
		n.bind(value, int32(n.names[len(n.seen)]))
	}
	return uint16(n.named[value])
}

func (n *namer) bind(value uint16, name int32) {
	n.named[value] = name
	n.seen = append(n.seen, value)
}

// image writes the least relabelling of x's image under table.
func (n *namer) image(image, x, table []uint16) {
	n.reset()
	for j, cell := range table {
		image[j] = n.name(x[cell])
	}
}

// renaming returns the shortest start of seen that stands for the same permutation of the values,
// given that the values left out take the names left over in rising order.
func (n *namer) renaming() []uint16 {
	leastLeft := 0
	for leastLeft < len(n.names) && n.named[n.names[leastLeft]] != unnamed {
		leastLeft++
	}
	renaming := n.seen
	for len(renaming) > 0 && int(n.place[renaming[len(renaming)-1]]) < leastLeft {
		leastLeft = int(n.place[renaming[len(renaming)-1]])
		renaming = renaming[:len(renaming)-1]
	}
	return renaming
}
