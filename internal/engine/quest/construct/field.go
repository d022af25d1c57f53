package construct

// Plans from a finite field, the source of complete sets of orthogonal Latin squares (Bose).
//
// The checkpoints are the field's elements, and so are the stages. Team (a, u) is at u + a·x in
// stage x. Two lines cross once at most, so no two teams meet twice while their slopes a differ,
// in whatever order the stages come. The order and the slopes decide only the legs.

import (
	"math/rand/v2"

	"gridwright/internal/engine/quest/plan"
)

// field has p^k elements: polynomials modulo p, written as the digits of a number in base p.
type field struct {
	sum    Group
	powers []uint16 // of a generator of the non-zero elements
	logs   []int
}

// FieldFor returns the most checkpoints on which [Lines] gives a valid plan for an event in which
// teams meet, or 0 if there is no such number.
func FieldFor(e plan.Event) int {
	for order := LayerSize(e); order < e.Teams && order >= max(e.Stages, e.FewestGroups(), 2); order-- {
		if isPrimePower(order) {
			return order
		}
	}
	return 0
}

func isPrimePower(n int) bool {
	for p := leastFactor(n); n%p == 0; {
		n /= p
	}
	return n == 1
}

// newField tries each polynomial as the value of x^k, until the powers of x are all the non-zero elements.
func newField(order int) *field {
	f := &field{sum: Elementary(order), logs: make([]int, order)}
	p := leastFactor(order)
	for overflow := uint16(1); len(f.powers) != order-1; overflow++ {
		if int(overflow)%p != 0 { // otherwise x divides the modulus and has no inverse
			f.powers = f.powersOfX(p, overflow)
		}
	}
	for exponent, power := range f.powers {
		f.logs[power] = exponent
	}
	return f
}

func (f *field) powersOfX(p int, overflow uint16) []uint16 {
	multiples := make([]uint16, p)
	for digit := 1; digit < p; digit++ {
		multiples[digit] = f.sum[multiples[digit-1]][overflow]
	}
	for powers := []uint16{1}; ; {
		shifted := int(powers[len(powers)-1]) * p
		next := f.sum[shifted%len(f.sum)][multiples[shifted/len(f.sum)]]
		if next == 1 {
			return powers
		}
		powers = append(powers, next)
	}
}

func (f *field) power(exponent int) uint16 { return f.powers[exponent%len(f.powers)] }

func (f *field) mul(a, b uint16) uint16 {
	if a == 0 || b == 0 {
		return 0
	}
	return f.power(f.logs[a] + f.logs[b])
}

func (f *field) div(a, b uint16) uint16 { return f.mul(a, f.power(len(f.powers)-f.logs[b])) }

// neg multiplies by -1, which is the constant polynomial p-1.
func (f *field) neg(a uint16) uint16 { return f.mul(a, uint16(leastFactor(len(f.sum))-1)) }

func (f *field) sub(a, b uint16) uint16 { return f.sum[a][f.neg(b)] }

// lines returns a base route for each slope, given by its logarithm. The stages are the powers
// of the generator, then 0.
func (f *field) lines(slopes []int, stages int) plan.Plan {
	bases := plan.New(len(slopes), stages)
	for layer, slope := range slopes {
		for stage := range min(stages, len(f.powers)) {
			bases[layer][stage] = f.power(slope + stage)
		}
	}
	return bases
}

// Lines returns a plan for a prime power of checkpoints. It has no rematch while there are at most
// checkpoints × (checkpoints-1) teams.
//
// The steps of one base route have consecutive logarithms. Each route's run starts where the last
// one's ended, so with fewer stages than checkpoints the whole layers load all legs evenly.
func Lines(teams, checkpoints, stages int) plan.Plan {
	f := newField(checkpoints)
	run := min(stages, checkpoints-1) - 1
	period := len(f.powers) / gcd(len(f.powers), run)
	slopes := make([]int, plan.CeilDiv(teams, checkpoints))
	for layer := range slopes {
		slopes[layer] = layer*run + layer/period
	}
	return f.sum.Develop(f.lines(slopes, stages), teams)
}

// RandomLines returns base routes like those of [Lines] with every stage, for a search to choose
// and order the stages. They are to be developed by Elementary(checkpoints).
// The slopes are whole cosets of a random subgroup, as the evenest choices tend to be.
func RandomLines(layers, checkpoints int, rng *rand.Rand) plan.Plan {
	f := newField(checkpoints)
	size := gcd(gcd(layers, len(f.powers)), rng.IntN(layers))
	cosets := rng.Perm(len(f.powers) / size)
	slopes := make([]int, layers)
	for layer := range slopes {
		slopes[layer] = cosets[layer/size%len(cosets)] + layer%size*len(cosets)
	}
	return f.lines(slopes, checkpoints)
}
