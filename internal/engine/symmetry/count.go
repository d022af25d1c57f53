package symmetry

import (
	"encoding/binary"
	"errors"
	"math/big"
	"slices"

	"gridwright/internal/engine"
)

// Burnside's lemma: the number of classes is the mean, over the group, of the number of
// configurations that an element leaves unchanged. Those are the ones that give each of its cycles one
// value, so elements with the same cycle lengths share a term. Finding the lengths costs order × cells.

// Counts are the sizes of a space.
type Counts struct{ Configurations, Classes *big.Int }

// Count returns the exact number of configurations and of classes, without listing any.
func (s *Space) Count() (Counts, error) {
	terms, classes, err := s.burnside()
	if err != nil {
		return Counts{}, err
	}
	if s.content != nil {
		return Counts{Configurations: terms[0].fixed, Classes: classes}, nil // the identity fixes them all
	}
	return Counts{Configurations: s.Numbers.Total(), Classes: classes}, nil
}

// cycleType says that a permutation has counts[i] cycles of length lengths[i]. The lengths rise.
type cycleType struct{ lengths, counts []int }

func (t cycleType) cycles() int {
	cycles := 0
	for _, count := range t.counts {
		cycles += count
	}
	return cycles
}

// term is the part of Burnside's sum that comes from the elements of one cycle type.
type term struct {
	cycleType
	elements []int32
	// fixed counts the configurations, up to relabelling, that each of the elements leaves unchanged.
	fixed *big.Int
}

func (t *term) weight() *big.Int {
	return new(big.Int).Mul(t.fixed, big.NewInt(int64(len(t.elements))))
}

// burnside returns the terms, the identity's first, and the number of classes.
func (s *Space) burnside() ([]*term, *big.Int, error) {
	terms, err := s.cycleTypes()
	if err != nil {
		return nil, nil, err
	}
	sum := new(big.Int)
	for _, t := range terms {
		if s.unrestricted() {
			t.fixed = power(s.radix, t.cycles())
		} else {
			counted, err := s.tallyFixed(t.cycleType, false)
			if err != nil {
				return nil, nil, err
			}
			t.fixed = counted.total()
		}
		if s.tickProduct(t.fixed, t.fixed) {
			return nil, nil, engine.ErrExhausted
		}
		sum.Add(sum, t.weight())
	}
	classes, err := s.mean(sum)
	return terms, classes, err
}

// tallyFixed counts the fixed configurations of a space with content or relabelling.
func (s *Space) tallyFixed(t cycleType, traced bool) (*tally, error) {
	if s.content != nil {
		return s.tallyContent(t, traced)
	}
	return s.tallyRelabelled(t, traced)
}

// mean divides a sum over the group by its order.
func (s *Space) mean(sum *big.Int) (*big.Int, error) {
	mean, rest := new(big.Int).QuoRem(sum, big.NewInt(int64(s.Group.Order())), new(big.Int))
	if rest.Sign() != 0 {
		return nil, errors.New("a Burnside sum is not a multiple of the group's order")
	}
	return mean, nil
}

// cycleTypes sorts the group's elements by their cycle lengths.
func (s *Space) cycleTypes() ([]*term, error) {
	var terms []*term
	var key []byte
	known, cycles, tallies := map[string]*term{}, newCycles(s.cells), make([]int, s.cells+1)
	var found cycleType
	err := s.repeat(engine.Burnside, s.Group.Order(), func(element int) error {
		cycles.read(s.Group.Table(element))
		found.lengths, found.counts, key = found.lengths[:0], found.counts[:0], key[:0]
		for i := range cycles.len() {
			length := len(cycles.cycle(i))
			if tallies[length]++; tallies[length] == 1 {
				found.lengths = append(found.lengths, length)
			}
		}
		slices.Sort(found.lengths)
		for _, length := range found.lengths {
			key = binary.LittleEndian.AppendUint32(key, uint32(length<<16|tallies[length]))
			found.counts, tallies[length] = append(found.counts, tallies[length]), 0
		}
		t := known[string(key)]
		if t == nil {
			t = &term{cycleType: cycleType{slices.Clone(found.lengths), slices.Clone(found.counts)}}
			known[string(key)], terms = t, append(terms, t)
		}
		t.elements = append(t.elements, int32(element))
		return nil
	})
	return terms, err
}

// cycles holds the cycles of one permutation.
type cycles struct {
	cells   []uint16 // cycle after cycle, each cell followed by its entry in the table
	starts  []int    // of each cycle in cells, and of the end
	visited []bool
}

func newCycles(cells int) *cycles {
	return &cycles{cells: make([]uint16, cells), visited: make([]bool, cells)}
}

func (c *cycles) read(table []uint16) {
	cells, visited, size := c.cells, c.visited, 0
	clear(visited)
	c.starts = append(c.starts[:0], 0)
	for first := range table {
		if visited[first] {
			continue
		}
		for cell := uint16(first); !visited[cell]; cell = table[cell] {
			cells[size], visited[cell] = cell, true
			size++
		}
		c.starts = append(c.starts, size)
	}
}

func (c *cycles) len() int { return len(c.starts) - 1 }

func (c *cycles) cycle(i int) []uint16 { return c.cells[c.starts[i]:c.starts[i+1]] }

func power(base, exponent int) *big.Int {
	return new(big.Int).Exp(big.NewInt(int64(base)), big.NewInt(int64(exponent)), nil)
}
