package lp

// Sparse Gaussian elimination by Markowitz's rule: among the entries that are large within their
// column, pivot on one whose row and column are short, which keeps the fill low.
//
// Basic slacks are pivoted first, at no cost. The rest is held by columns; a row only lists the
// columns that may meet it. The time is about the number of nonzeros in the factors times the
// length of a column.

import (
	"math"
	"slices"
)

const (
	pivotThreshold = 0.1  // a pivot's least share of its column's largest entry
	leastPivot     = 1e-8 // below this, a column depends on the others
	linesToSearch  = 3
)

type eliminator struct {
	columns             [][]Entry // the active part, by variable
	rows                [][]int32 // may hold stale and repeated columns
	rowLength           []int32
	byColumn, byRow     buckets
	multiplier          []float64 // by row, for the current pivot
	rowAt, variableAt   []int32   // by position
	rowPosition, placed []int32   // by row and by variable; -1 until pivoted
}

// factorize factors the basic variables of the program with the given rows and columns into f.
// It leaves out those that depend on the others, and completes the basis with slacks.
func (e *eliminator) factorize(f *factors, rows, columns *matrix, variables []Variable) {
	m, n := rows.lines(), columns.lines()
	f.size, f.inverse, f.retired = m, f.inverse[:0], f.retired[:0]
	f.lowerColumns.reset()
	f.upperRows.reset()
	f.etas.reset()
	e.rowAt, e.variableAt = e.rowAt[:0], e.variableAt[:0]
	e.rowPosition, e.placed = filled(e.rowPosition, m, -1), filled(e.placed, n+m, -1)

	for i := range m {
		if variables[n+i].Place == Basic {
			f.upperRows.entries = append(f.upperRows.entries, rows.line(i)...)
			e.record(f, int32(i), int32(n+i), -1)
		}
	}
	e.load(columns, variables[:n], m)
	for len(e.rowAt) < m {
		row, column := e.choosePivot()
		if row < 0 {
			break
		}
		e.eliminate(f, row, column)
	}
	for i, position := range e.rowPosition {
		if position < 0 {
			e.record(f, int32(i), int32(n+i), -1)
		}
	}
	f.lowerColumns.renumber(e.rowPosition)
	f.upperRows.renumber(e.placed)
	f.lowerRows.transpose(&f.lowerColumns, m)
	f.upperColumns.transpose(&f.upperRows, m)
}

// record closes the open lines of L and U as those of the next position.
func (e *eliminator) record(f *factors, row, variable int32, pivot float64) {
	position := int32(len(e.rowAt))
	e.rowPosition[row], e.placed[variable] = position, position
	e.rowAt, e.variableAt = append(e.rowAt, row), append(e.variableAt, variable)
	f.inverse = append(f.inverse, 1/pivot)
	f.lowerColumns.endLine()
	f.upperRows.endLine()
}

// load copies the basic columns, less the rows already pivoted, into the active part.
func (e *eliminator) load(columns *matrix, variables []Variable, m int) {
	e.columns, e.rows = emptied(e.columns, len(variables)), emptied(e.rows, m)
	e.rowLength, e.multiplier = resized(e.rowLength, m), zeroed(e.multiplier, m)
	e.byColumn.reset(len(variables), m)
	e.byRow.reset(m, len(variables))
	for j := range variables {
		if variables[j].Place != Basic {
			continue
		}
		active := e.columns[j]
		for _, entry := range columns.line(j) {
			if e.rowPosition[entry.Index] < 0 {
				active = append(active, entry)
				e.rows[entry.Index] = append(e.rows[entry.Index], int32(j))
			}
		}
		e.columns[j] = active
		e.byColumn.move(int32(j), int32(len(active)))
	}
	for i, row := range e.rows {
		e.rowLength[i] = int32(len(row))
		e.byRow.move(int32(i), e.rowLength[i])
	}
}

type pivotChoice struct {
	row, column int32
	fill        int
}

// choosePivot searches the shortest lines. It returns row -1 if no pivot is left.
func (e *eliminator) choosePivot() (row, column int32) {
	best := pivotChoice{-1, -1, math.MaxInt}
	searched := 0
	enough := func(length int) bool {
		searched++
		return best.row >= 0 && (length <= 2 || searched >= linesToSearch)
	}
	for length := 1; length <= max(len(e.rows), len(e.columns)); length++ {
		for i := e.byRow.first(length); i >= 0; i = e.byRow.next[i] {
			for _, j := range e.rows[i] {
				e.consider(&best, j, i)
			}
			if enough(length) {
				return best.row, best.column
			}
		}
		for j := e.byColumn.first(length); j >= 0; j = e.byColumn.next[j] {
			e.consider(&best, j, -1)
			if enough(length) {
				return best.row, best.column
			}
		}
	}
	return best.row, best.column
}

// consider offers best the column's entry in the given row, or all its entries if row is -1.
func (e *eliminator) consider(best *pivotChoice, column, row int32) {
	entries := e.columns[column]
	least := leastPivot
	for _, entry := range entries {
		if size := pivotThreshold * math.Abs(entry.Value); size > least {
			least = size
		}
	}
	for _, entry := range entries {
		if (row < 0 || entry.Index == row) && math.Abs(entry.Value) >= least {
			if fill := int(e.rowLength[entry.Index])*len(entries) - len(entries); fill < best.fill {
				*best = pivotChoice{entry.Index, column, fill}
			}
		}
	}
}

func (e *eliminator) eliminate(f *factors, row, column int32) {
	pivot, _ := e.take(column, row)
	below := e.columns[column]
	e.columns[column] = below[:0]
	e.byColumn.move(column, 0)
	e.byRow.move(row, 0)
	for k := range below {
		below[k].Value /= pivot
		e.rowLength[below[k].Index]--
	}
	f.lowerColumns.entries = append(f.lowerColumns.entries, below...)
	for _, j := range e.rows[row] {
		if value, found := e.take(j, row); found {
			f.upperRows.add(j, value)
			e.subtract(j, value, below)
			e.byColumn.move(j, int32(len(e.columns[j])))
		}
	}
	for _, entry := range below {
		e.byRow.move(entry.Index, e.rowLength[entry.Index])
	}
	e.record(f, row, column, pivot)
}

// take removes an entry from the active part.
func (e *eliminator) take(column, row int32) (value float64, found bool) {
	entries := e.columns[column]
	for k, entry := range entries {
		if entry.Index == row {
			entries[k] = entries[len(entries)-1]
			e.columns[column] = entries[:len(entries)-1]
			return entry.Value, true
		}
	}
	return 0, false
}

// subtract takes scale times the multipliers from a column.
func (e *eliminator) subtract(column int32, scale float64, multipliers []Entry) {
	if len(multipliers) == 0 {
		return
	}
	pending := e.multiplier
	for _, entry := range multipliers {
		pending[entry.Index] = entry.Value
	}
	kept := e.columns[column][:0]
	for _, entry := range e.columns[column] {
		entry.Value -= scale * pending[entry.Index]
		pending[entry.Index] = 0
		if math.Abs(entry.Value) > negligible {
			kept = append(kept, entry)
		} else {
			e.rowLength[entry.Index]--
		}
	}
	for _, entry := range multipliers {
		if i := entry.Index; pending[i] != 0 {
			pending[i] = 0
			kept = append(kept, Entry{i, -scale * entry.Value})
			e.rows[i] = append(e.rows[i], column)
			e.rowLength[i]++
		}
	}
	e.columns[column] = kept
}

// emptied returns n empty lists, reusing the memory of the old ones.
func emptied[T any](lists [][]T, n int) [][]T {
	lists = slices.Grow(lists[:0], n)[:n]
	for i := range lists {
		lists[i] = lists[i][:0]
	}
	return lists
}

// buckets files lines by their length in doubly linked lists. Lines of length 0 are not filed.
type buckets struct{ heads, next, previous, length []int32 }

func (b *buckets) reset(lines, longest int) {
	b.heads, b.length = filled(b.heads, longest+1, -1), zeroed(b.length, lines)
	b.next, b.previous = resized(b.next, lines), resized(b.previous, lines)
}

func (b *buckets) first(length int) int32 {
	if length >= len(b.heads) {
		return -1
	}
	return b.heads[length]
}

func (b *buckets) move(line, length int32) {
	old := b.length[line]
	if old == length {
		return
	}
	if old > 0 {
		next, previous := b.next[line], b.previous[line]
		if previous < 0 {
			b.heads[old] = next
		} else {
			b.next[previous] = next
		}
		if next >= 0 {
			b.previous[next] = previous
		}
	}
	b.length[line] = length
	if length > 0 {
		head := b.heads[length]
		b.next[line], b.previous[line], b.heads[length] = head, -1, line
		if head >= 0 {
			b.previous[head] = line
		}
	}
}
