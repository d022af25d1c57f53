package symmetry

import (
	"math"
	"slices"
	"sort"
)

// With content or relabelling, a prefix can be a dead end. Candidates are tried in rising order, and
// one that is not canonical is skipped with all others that share the cells that refuted it. That alone
// can stall for ever: the cells that doom a prefix are often the last ones.
//
// So after a few misses a prover looks for the shortest dead prefix. A prefix begins a canonical
// configuration exactly if it has a completion whose images all begin with the prefix or something
// greater: the least of those images is one. This compares images with a constant, so the prover can
// fill just the cells that they are waiting for. The question is hard in general, so each proof gets a
// bounded effort, which doubles while nothing is found. An unfinished proof only skips less.

// candidates are the configurations that satisfy the content, or are least under relabelling alone.
type candidates interface {
	// first moves x up to the least candidate from it on, and reports whether there is one.
	first(x []uint16) bool
	// advance moves the candidate x up to the next one that differs within x[:cell+1], leaving out those
	// that follow x[:cell] with a digit of the ladder below floor. It returns how many cells it kept, or
	// -1 after the last.
	advance(x []uint16, cell int, floor uint16) (kept int)
	// dead reports whether it can prove that no canonical configuration begins with x[:length].
	dead(x []uint16, length int) bool
	// ladder returns rising digits for deadUpTo.
	ladder() []uint16
	// deadUpTo reports whether it can prove x[:cell] dead when followed by any digit of the ladder up to digit.
	deadUpTo(x []uint16, cell int, digit uint16) bool
}

// effort bounds each proof.
type effort struct {
	*Space
	perProof, until int64
}

func (e *effort) beginProof() { e.until = e.steps + e.perProof }

func (e *effort) spent() bool { return e.halted || e.steps > e.until }

const (
	// missesBeforeProof is above the usual run of misses, which is cheaper to try than to prove.
	missesBeforeProof = 4
	proofsPerRound    = 64
	// lookAheadSteps bounds the search for the first entry after a full page, which makes an exact cursor.
	lookAheadSteps = 1 << 20
)

type searcher struct {
	*Space
	candidates candidates
	effort     *effort
	suspect    int // the element that refuted the last miss

	// Since the last canonical configuration:
	misses   int
	alive    int // cells kept from it, which are a prefix that is not dead
	open     int // length of the longest prefix that this round's proofs have failed to kill
	roundEnd int64
}

func (s *Space) newCandidates(e *effort) candidates {
	if s.content != nil {
		return newArrangements(e)
	}
	return newNamings(e)
}

func (s *Space) search(c *cursor, limit int, counted *meter, emit Emit) {
	search := searcher{Space: s, effort: &effort{Space: s}}
	search.candidates = s.newCandidates(search.effort)
	c.ended = !search.candidates.first(c.x)
	emitted, stopAt := 0, int64(math.MaxInt64)
	for kept, tried := 0, 0; !c.ended && c.moved(kept) && s.steps < stopAt; tried++ {
		if emitted < limit {
			if counted.room() == 0 && tried > 0 {
				return
			}
			counted.add(1)
		}
		refuting := search.refute(c.x)
		switch {
		case s.halted, refuting == 0 && emitted == limit:
			return
		case refuting > 0:
			kept = search.skip(c.x, refuting)
			continue
		}
		emit(c.x, search.alive, 1)
		if emitted++; emitted == limit {
			stopAt = s.steps + lookAheadSteps
		}
		kept = search.candidates.advance(c.x, s.cells-1, 0)
		search.misses, search.alive = 0, kept
	}
}

// refute returns 0 if the candidate x is canonical, and otherwise the length of a prefix that shows it is not.
func (s *searcher) refute(x []uint16) int {
	others := s.Group.Order() - 1
	for i, element := 0, s.suspect; i < others; i, element = i+1, element+1 {
		if element == others {
			element = 0
		}
		table := s.Group.Table(1 + element)
		j, smaller := s.firstDifference(x, table)
		if smaller {
			s.suspect = element
			return 1 + max(j, int(slices.Max(table[:j+1])))
		}
		if s.tick(8 + 2*j) {
			break
		}
	}
	return 0
}

// firstDifference compares x with the least relabelling of its image.
func (s *searcher) firstDifference(x, table []uint16) (position int, smaller bool) {
	table = table[:len(x)]
	if s.namer == nil {
		for j, value := range x {
			if image := x[table[j]]; image != value {
				return j, image < value
			}
		}
		return len(x), false
	}
	s.namer.reset()
	for j, value := range x {
		if image := s.namer.name(x[table[j]]); image != value {
			return j, image < value
		}
	}
	return len(x), false
}

// skip moves x past a dead prefix of at most the given length, and returns how many cells it kept.
func (s *searcher) skip(x []uint16, length int) (kept int) {
	s.tick(len(x))
	var floor uint16
	if s.misses++; s.misses >= missesBeforeProof {
		s.planRound()
		length = gallop(min(s.open+1, length), length, func(n int) bool { return s.candidates.dead(x, n) })
		floor = s.floor(x, length-1)
	}
	kept = s.candidates.advance(x, length-1, floor)
	s.alive, s.open = min(s.alive, kept), kept
	return kept
}

// planRound starts with a small effort, and doubles it and asks again whenever a round finds nothing.
func (s *searcher) planRound() {
	switch {
	case s.misses == missesBeforeProof:
		s.effort.perProof = int64(256 * (s.cells + 4*s.Group.Order()))
	case s.steps > s.roundEnd:
		s.effort.perProof *= 2
	default:
		return
	}
	s.open, s.roundEnd = s.alive, s.steps+proofsPerRound*s.effort.perProof
}

// floor returns a digit below which those of the ladder are dead at cell, so that a large radix is not climbed step by step.
func (s *searcher) floor(x []uint16, cell int) uint16 {
	const fewSteps = 4
	ladder := s.candidates.ladder()
	next := sort.Search(len(ladder), func(i int) bool { return ladder[i] > x[cell] })
	if len(ladder)-next <= fewSteps {
		return 0
	}
	return ladder[gallop(next, len(ladder)-1, func(i int) bool { return !s.candidates.deadUpTo(x, cell, ladder[i]) })]
}

// gallop returns an n in low..high such that holds(n), or n is high, and not holds(n-1), or n is low.
// It is quick when n is near low.
func gallop(low, high int, holds func(int) bool) int {
	for stride := 1; low+stride <= high; stride *= 2 {
		if holds(low + stride - 1) {
			high = low + stride - 1
			break
		}
		low += stride
	}
	return low + sort.Search(high-low, func(i int) bool { return holds(low + i) })
}
