package lp

import "slices"

// Entry is a nonzero of a sparse vector.
type Entry struct {
	Index int32
	Value float64
}

// matrix is a list of sparse lines, rows or columns, stored back to back.
type matrix struct {
	starts  []int32 // line i is entries[starts[i]:starts[i+1]]
	entries []Entry
}

func (m *matrix) reset() { m.starts, m.entries = append(m.starts[:0], 0), m.entries[:0] }

func (m *matrix) lines() int { return len(m.starts) - 1 }

func (m *matrix) line(i int) []Entry { return m.entries[m.starts[i]:m.starts[i+1]] }

// add appends to the open line, and endLine closes it.
func (m *matrix) add(index int32, value float64) { m.entries = append(m.entries, Entry{index, value}) }

func (m *matrix) endLine() { m.starts = append(m.starts, int32(len(m.entries))) }

func (m *matrix) truncate(lines int) {
	m.starts, m.entries = m.starts[:lines+1], m.entries[:m.starts[lines]]
}

// transpose makes m the transpose of source, whose indices are all below width.
func (m *matrix) transpose(source *matrix, width int) {
	starts := zeroed(m.starts, width+2)
	for _, e := range source.entries {
		starts[e.Index+2]++
	}
	for i := 2; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	entries := resized(m.entries, len(source.entries))
	for i := range source.lines() {
		for _, e := range source.line(i) {
			entries[starts[e.Index+1]] = Entry{int32(i), e.Value}
			starts[e.Index+1]++
		}
	}
	m.starts, m.entries = starts[:width+1], entries
}

// renumber maps every index through to, and drops the entries that map to a negative number.
func (m *matrix) renumber(to []int32) {
	var from, kept int32
	for i, end := range m.starts[1:] {
		for _, e := range m.entries[from:end] {
			if index := to[e.Index]; index >= 0 {
				m.entries[kept] = Entry{index, e.Value}
				kept++
			}
		}
		from, m.starts[i+1] = end, kept
	}
	m.entries = m.entries[:kept]
}

func addScaled(dense []float64, scale float64, sparse []Entry) {
	for _, e := range sparse {
		dense[e.Index] += scale * e.Value
	}
}

func dot(dense []float64, sparse []Entry) float64 {
	var sum float64
	for _, e := range sparse {
		sum += dense[e.Index] * e.Value
	}
	return sum
}

// resized returns a slice of length n with unspecified contents, in s's memory if it fits.
func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

func zeroed[T any](s []T, n int) []T {
	s = resized(s, n)
	clear(s)
	return s
}

func filled[T any](s []T, n int, value T) []T {
	s = resized(s, n)
	for i := range s {
		s[i] = value
	}
	return s
}
