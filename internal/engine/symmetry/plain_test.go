package symmetry

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"gridwright/internal/engine"
	"gridwright/internal/engine/symmetry/group"
)

// The plain methods that the fast ones are tested against. The group's tables have their own tests.

var kinds = []group.Kind{group.None, group.Central, group.LeftRight, group.UpDown, group.Mirrors, group.Rotations, group.Full}

func problemOf(kind group.Kind, radix int, shape ...int) Problem {
	return Problem{Spec: group.Spec{Grid: group.Grid{Shape: shape}, Kind: kind}, Radix: radix}
}

func (p Problem) wrapped() Problem { p.Wrap = true; return p }

func (p Problem) holding(content ...int) Problem { p.Content = content; return p }

// exchanging lets the values from first up to last be exchanged.
func (p Problem) exchanging(first, last int) Problem {
	for value := first; value <= last; value++ {
		p.Relabel = append(p.Relabel, uint16(value))
	}
	return p
}

func spaceWithin(tb testing.TB, p Problem, budget *engine.Budget) *Space {
	tb.Helper()
	s, err := NewSpace(p, budget)
	require.NoError(tb, err)
	return s
}

func spaceOf(tb testing.TB, p Problem) *Space {
	tb.Helper()
	return spaceWithin(tb, p, engine.Unlimited())
}

func pick[T any](rng *rand.Rand, from ...T) T { return from[rng.IntN(len(from))] }

func randomCells(rng *rand.Rand, cells, radix int) []uint16 {
	x := make([]uint16, cells)
	for i := range x {
		x[i] = uint16(rng.IntN(radix))
	}
	return x
}

func randomPermutation(rng *rand.Rand, size int) []uint16 {
	permutation := make([]uint16, size)
	for i, value := range rng.Perm(size) {
		permutation[i] = uint16(value)
	}
	return permutation
}

// smallProblem returns an unrestricted problem with a few thousand configurations at most.
func smallProblem(rng *rand.Rand) Problem {
	p := pick(rng,
		problemOf("", 1, 2, 2), problemOf("", 9, 1), problemOf("", 2, 11), problemOf("", 3, 7), problemOf("", 5, 1, 5),
		problemOf("", 8, 2, 2), problemOf("", 13, 3), problemOf("", 4, 2, 3), problemOf("", 2, 3, 3), problemOf("", 2, 3, 4),
		problemOf("", 2, 2, 2, 2), problemOf("", 3, 2, 2, 2), problemOf("", 2, 2, 3, 2), problemOf("", 3, 6))
	p.Kind, p.ByColumn, p.Wrap = pick(rng, kinds...), rng.IntN(2) == 0, rng.IntN(4) == 0
	if rng.IntN(5) == 0 {
		if p.Cells() > 5 {
			p.Kind, p.Wrap = group.None, false
		}
		p.Generators = [][]uint16{randomPermutation(rng, p.Cells())}
	}
	return p
}

// restricted adds content or relabelling to a third of the problems each.
func restricted(rng *rand.Rand, p Problem) Problem {
	switch rng.IntN(3) {
	case 0:
		p.Content = make([]int, p.Radix)
		for _, value := range randomCells(rng, p.Cells(), p.Radix) {
			p.Content[value]++
		}
	case 1:
		p.Relabel = randomPermutation(rng, p.Radix)[:1+rng.IntN(min(p.Radix, 5))]
	}
	return p
}

// plainOrbit builds every image under every renaming.
func plainOrbit(s *Space, relabel, x []uint16) [][]uint16 {
	var orbit [][]uint16
	for _, names := range permutations(relabel) {
		for element := range s.Group.Order() {
			image := make([]uint16, len(x))
			for j, cell := range s.Group.Table(element) {
				if image[j] = x[cell]; slices.Contains(relabel, x[cell]) {
					image[j] = names[slices.Index(relabel, x[cell])]
				}
			}
			orbit = append(orbit, image)
		}
	}
	slices.SortFunc(orbit, slices.Compare)
	return slices.CompactFunc(orbit, slices.Equal)
}

func permutations(values []uint16) [][]uint16 {
	if len(values) == 0 {
		return [][]uint16{nil}
	}
	var all [][]uint16
	for _, shorter := range permutations(values[1:]) {
		for at := range values {
			all = append(all, slices.Insert(slices.Clone(shorter), at, values[0]))
		}
	}
	return all
}

func plainNumber(x []uint16, radix int) int {
	number := 0
	for _, digit := range x {
		number = number*radix + int(digit)
	}
	return number
}

// increment moves x to the next configuration, and reports false after the last.
func increment(x []uint16, radix int) bool {
	for i := range slices.Backward(x) {
		if int(x[i]) < radix-1 {
			x[i]++
			return true
		}
		x[i] = 0
	}
	return false
}

func hasContent(x []uint16, content []int) bool {
	left := slices.Clone(content)
	for _, value := range x {
		left[value]--
	}
	return slices.Max(left) == 0
}

// plainClasses goes through all configurations, and lists each that is in no earlier one's orbit.
func plainClasses(s *Space, p Problem) [][]uint16 {
	var classes [][]uint16
	seen := make([]bool, s.Numbers.Total().Int64())
	for x, more := make([]uint16, s.cells), true; more; more = increment(x, p.Radix) {
		if seen[plainNumber(x, p.Radix)] || p.Content != nil && !hasContent(x, p.Content) {
			continue
		}
		classes = append(classes, slices.Clone(x))
		for _, member := range plainOrbit(s, p.Relabel, x) {
			seen[plainNumber(member, p.Radix)] = true
		}
	}
	return classes
}

// countBelow returns how many of the rising classes are below x.
func countBelow(classes [][]uint16, x []uint16) int {
	count, _ := slices.BinarySearchFunc(classes, x, slices.Compare)
	return count
}

// trials scales the number of random cases down for the race detector's run.
func trials(full int) int {
	if testing.Short() {
		return (full + 3) / 4
	}
	return full
}
