package lp

// The factors B = L U of a basis, kept up to date by Forrest and Tomlin's method.
//
// Vectors are indexed by position: the k-th pivot's row and column both have position k. An update
// never edits U. It retires the leaving position, by zeroing its inverse pivot, and opens a new
// last position for the entering column, so U stays triangular and an update can be taken back.
// A solve costs a pass over the positions plus the nonzeros that it meets.

import (
	"math"
	"slices"
)

const (
	// maxUpdates is how many updates the factors take before they are computed afresh.
	maxUpdates = 80
	// negligible is the size below which a computed number counts as zero.
	negligible = 1e-12
)

type factors struct {
	size                    int // rows of the basis
	lowerColumns, lowerRows matrix
	upperColumns, upperRows matrix    // only upperColumns grows with updates
	inverse                 []float64 // 1 / pivot, or 0 at a retired position

	etas    matrix  // for each update, the row operation that clears the retired row
	retired []Entry // for each update, the retired position and its inverse pivot

	spike   []Entry // the entering column, solved up to U
	partial []Entry // the leaving row of U's inverse
}

func (f *factors) updates() int { return len(f.retired) }

func (f *factors) nonzeros() int {
	return len(f.lowerColumns.entries) + len(f.upperColumns.entries) + len(f.etas.entries)
}

// solve overwrites x, which is zero past size, with B⁻¹x.
func (f *factors) solve(x []float64) {
	f.solveLower(x)
	f.solveUpper(x)
}

// solveEntering is solve for the column that the next update brings in.
func (f *factors) solveEntering(x []float64) {
	f.solveLower(x)
	f.spike = gather(f.spike[:0], x, 0)
	f.solveUpper(x)
}

func (f *factors) solveLower(x []float64) {
	for k := range x[:f.size] {
		if v := x[k]; math.Abs(v) > negligible {
			addScaled(x, -v, f.lowerColumns.line(k))
		}
	}
	for t, old := range f.retired {
		x[f.size+t] = dot(x, f.etas.line(t))
		x[old.Index] = 0
	}
}

func (f *factors) solveUpper(x []float64) {
	for k, inverse := range slices.Backward(f.inverse) {
		v := x[k] * inverse
		if math.Abs(v) <= negligible {
			x[k] = 0
			continue
		}
		x[k] = v
		addScaled(x, -v, f.upperColumns.line(k))
	}
}

// solveTransposed overwrites y[:size] with yB⁻¹.
func (f *factors) solveTransposed(y []float64) {
	f.solveUpperTransposed(y, 0)
	f.solveLowerTransposed(y)
}

// inverseRow sets y[:size] to the row of B⁻¹ at the position that the next update retires.
func (f *factors) inverseRow(y []float64, position int) {
	clear(y)
	y[position] = 1
	f.solveUpperTransposed(y, position)
	f.partial = gather(f.partial[:0], y, position)
	f.solveLowerTransposed(y)
}

func (f *factors) solveUpperTransposed(y []float64, first int) {
	for k := first; k < f.size; k++ {
		v := y[k] * f.inverse[k]
		if math.Abs(v) <= negligible {
			y[k] = 0
			continue
		}
		y[k] = v
		addScaled(y, -v, f.upperRows.line(k))
	}
	for k := max(first, f.size); k < len(y); k++ {
		if f.inverse[k] == 0 {
			y[k] = 0
			continue
		}
		y[k] = (y[k] - dot(y, f.upperColumns.line(k))) * f.inverse[k]
	}
}

func (f *factors) solveLowerTransposed(y []float64) {
	for t := f.updates() - 1; t >= 0; t-- {
		if v := y[f.size+t]; math.Abs(v) > negligible {
			addScaled(y, v, f.etas.line(t))
		}
	}
	for k := f.size - 1; k >= 0; k-- {
		v := y[k]
		if math.Abs(v) <= negligible {
			y[k] = 0
			continue
		}
		addScaled(y, -v, f.lowerRows.line(k))
	}
}

// update replaces the column at the position last given to inverseRow by the one last given to
// solveEntering. pivot is the entering column's solved value at that position.
func (f *factors) update(position int, pivot float64) {
	old := f.inverse[position]
	for _, e := range f.partial {
		f.etas.add(e.Index, e.Value/old)
	}
	f.etas.endLine()
	f.upperColumns.entries = append(f.upperColumns.entries, f.spike...)
	f.upperColumns.endLine()
	f.retired = append(f.retired, Entry{int32(position), old})
	f.inverse[position] = 0
	f.inverse = append(f.inverse, old/pivot)
}

// undoUpdates returns to the basis that was factored.
func (f *factors) undoUpdates() {
	for _, old := range f.retired {
		f.inverse[old.Index] = old.Value
	}
	f.retired, f.inverse = f.retired[:0], f.inverse[:f.size]
	f.etas.reset()
	f.upperColumns.truncate(f.size)
}

// gather appends the nonzeros of dense[first:] to sparse.
func gather(sparse []Entry, dense []float64, first int) []Entry {
	for k := first; k < len(dense); k++ {
		if v := dense[k]; math.Abs(v) > negligible {
			sparse = append(sparse, Entry{int32(k), v})
		}
	}
	return sparse
}
