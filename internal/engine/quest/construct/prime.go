package construct

// Squares of odd prime order n, for which none without trains is known.
//
// A single developed route repeats a step and so has n trains. Here only the head of the route is
// developed; each team ends with the four remaining stops in an order of its own, and (n+7)/2 trains
// remain. The head must take every step that the tails do not. It is found by a local search that
// exchanges two neighbouring pieces of it (the or-opt move), at O(n) a move.

import (
	"math/rand/v2"
	"slices"

	"gridwright/internal/engine"
	"gridwright/internal/engine/quest/plan"
)

// leastSquares have the fewest trains that their orders allow.
var leastSquares = map[int]plan.Plan{
	3: {{0, 1, 2}, {1, 2, 0}, {2, 0, 1}},
	5: {{0, 1, 2, 3, 4}, {1, 2, 3, 4, 0}, {2, 4, 0, 1, 3}, {3, 0, 4, 2, 1}, {4, 3, 1, 0, 2}},
	7: {
		{0, 1, 2, 3, 4, 5, 6}, {1, 0, 4, 6, 3, 2, 5}, {2, 6, 3, 1, 5, 0, 4}, {3, 5, 1, 4, 0, 6, 2},
		{4, 2, 0, 5, 6, 1, 3}, {5, 3, 6, 0, 2, 4, 1}, {6, 4, 5, 2, 1, 3, 0},
	},
}

// headAndTails describes a square: team i walks head + i, then its tail + i, modulo the order.
type headAndTails struct {
	head   []uint16
	tails  [][4]uint16
	tailOf []int // by team
}

// smallPrimes have no head that fits the usual tails.
var smallPrimes = map[int]headAndTails{
	11: {
		head:   []uint16{3, 8, 6, 7, 9, 5, 0},
		tails:  [][4]uint16{{10, 2, 1, 4}, {4, 10, 2, 1}, {4, 1, 2, 10}, {4, 1, 10, 2}, {2, 10, 4, 1}},
		tailOf: []int{0, 0, 1, 2, 3, 0, 0, 4, 2, 3, 3},
	},
	13: {
		head:   []uint16{3, 10, 6, 11, 9, 8, 12, 7, 0},
		tails:  [][4]uint16{{1, 4, 5, 2}, {2, 4, 1, 5}, {2, 5, 4, 1}, {5, 2, 4, 1}, {2, 5, 1, 4}},
		tailOf: []int{0, 0, 0, 1, 2, 2, 3, 0, 0, 0, 4, 2, 3},
	},
}

// LargestTabledPrime is the last order whose best known square needs no search.
const LargestTabledPrime = 13

// PrimeTrains is how many trains the best known square has, for a prime order from 11 on.
func PrimeTrains(n int) int { return (n + 7) / 2 }

func (h headAndTails) square() plan.Plan {
	n := len(h.tailOf)
	square := plan.New(n, n)
	for team, plus := range Cyclic(n) {
		for stage, stop := range slices.Concat(h.head, h.tails[h.tailOf[team]][:]) {
			square[team][stage] = plus[stop]
		}
	}
	return square
}

// plainPrimeSquare returns the best square that needs no search.
func plainPrimeSquare(n int) plan.Plan {
	if square, ok := leastSquares[n]; ok {
		return square.Clone()
	}
	if small, ok := smallPrimes[n]; ok {
		return small.square()
	}
	return Cyclic(n).Develop(plan.Plan{append(ring(outsideIn(n/2)), 0)}, n)
}

// PrimeSquare returns a square with [PrimeTrains] trains for a prime n above [LargestTabledPrime],
// or nil if the budget ends first.
func PrimeSquare(n int, budget *engine.Budget) plan.Plan {
	search := newHeadSearch(n)
	for len(search.unused) > 0 {
		if budget.Exhausted() {
			return nil
		}
		search.move()
		budget.Spend(1)
	}
	tailOf := make([]int, n)
	for team := range tailOf {
		tailOf[team] = team % 2
	}
	tailOf[0], tailOf[n-1] = 2, 3
	tails := [][4]uint16{{4, 3, 1, 2}, {2, 1, 3, 4}, {4, 3, 2, 1}, {3, 2, 1, 4}}
	return headAndTails{head: search.head, tails: tails, tailOf: tailOf}.square()
}

// headSearch orders 5..n-1 and 0, from 6 to 0, so that no step is left unused.
type headSearch struct {
	n      int
	head   []uint16
	uses   []int // by step
	unused []int
	rng    *rand.Rand
}

func newHeadSearch(n int) *headSearch {
	// The seed is fixed, so that the test of every prime covers every request.
	s := &headSearch{n: n, uses: make([]int, n), rng: rand.New(rand.NewPCG(1, uint64(n)))}
	inner := plan.Shuffle(append(plan.Identity(n)[7:], 5), s.rng)
	s.head = slices.Concat([]uint16{6}, inner, []uint16{0})
	s.recount()
	return s
}

// step returns the step from position i of the head to position j.
func (s *headSearch) step(i, j int) int {
	step := int(s.head[j]) - int(s.head[i])
	return step + s.n&(step>>63)
}

func (s *headSearch) recount() {
	clear(s.uses)
	for _, taken := range []int{0, 1, 2, 4, s.n - 1} { // the tails' steps
		s.uses[taken] = 1
	}
	for i := range len(s.head) - 1 {
		s.uses[s.step(i, i+1)]++
	}
	s.unused = s.unused[:0]
	for step, uses := range s.uses {
		if uses == 0 {
			s.unused = append(s.unused, step)
		}
	}
}

// move cuts the head after three positions and exchanges the two pieces between the cuts. The first
// two cuts bring in an unused step, and the third is the best that there is.
func (s *headSearch) move() {
	first, last := s.firstCut(), len(s.head)-1
	wanted := (int(s.head[first]) + s.unused[s.rng.IntN(len(s.unused))]) % s.n
	second := slices.Index(s.head, uint16(wanted)) - 1
	if second < 0 {
		return
	}
	third, gain := s.thirdCut(first, second)
	if third == last || gain < -1 || gain == -1 && s.rng.IntN(s.n) > 0 {
		return
	}
	cuts := []int{first + 1, second + 1, third + 1}
	slices.Sort(cuts)
	copy(s.head[cuts[0]:], slices.Concat(s.head[cuts[1]:cuts[2]], s.head[cuts[0]:cuts[1]]))
	s.recount()
}

// firstCut returns a random position, half the time one whose step is repeated.
func (s *headSearch) firstCut() int {
	cuts := len(s.head) - 1
	cut := s.rng.IntN(cuts)
	if s.rng.IntN(2) == 0 {
		for s.uses[s.step(cut, cut+1)] == 1 {
			cut = (cut + 1) % cuts
		}
	}
	return cut
}

// thirdCut returns the cut that makes the stop after second follow first and leaves the most steps
// in use, and how many more that is. It returns the last position if there is none.
func (s *headSearch) thirdCut(first, second int) (cut, gain int) {
	cut, ties := len(s.head)-1, 0
	shared := s.use(s.step(first, first+1), -1) + s.use(s.step(second, second+1), -1) + s.use(s.step(first, second+1), 1)
	for third := range len(s.head) - 1 {
		between := min(first, second) < third && third < max(first, second)
		if third == first || third == second || between != (second < first) {
			continue
		}
		old, in, out := s.step(third, third+1), s.step(second, third+1), s.step(third, first+1)
		total := shared + s.use(old, -1) + s.use(in, 1) + s.use(out, 1)
		s.uses[old]++
		s.uses[in]--
		s.uses[out]--
		if ties == 0 || total > gain {
			cut, gain, ties = third, total, 1
		} else if total == gain {
			if ties++; s.rng.IntN(ties) == 0 {
				cut = third
			}
		}
	}
	s.uses[s.step(first, first+1)]++
	s.uses[s.step(second, second+1)]++
	s.uses[s.step(first, second+1)]--
	return cut, gain
}

// use changes the uses of a step by ±1 and returns the change in the number of steps in use.
func (s *headSearch) use(step, change int) int {
	before := s.uses[step]
	s.uses[step] += change
	return min(s.uses[step], 1) - min(before, 1)
}
