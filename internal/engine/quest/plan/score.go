package plan

import (
	"math/bits"
	"slices"
)

// Score measures a plan. Less is better in every part.
type Score struct {
	// Trains sums, over the legs in use, the teams on the leg beyond the first.
	Trains int
	// Convoys is the same sum with a leg counted separately in each stage.
	Convoys int
	// Rematches sums, over the pairs of teams that meet, their meetings beyond the first.
	Rematches int
	// BusiestLeg is the most teams on one leg.
	BusiestLeg int
}

// Objective says which parts of a score rank plans, and in what order.
type Objective string

// The objectives.
const (
	Trains    Objective = "trains"
	Opponents Objective = "opponents"
	Carryover Objective = "carryover"
)

// Rank returns the parts of s that count, the weightiest first.
func (o Objective) Rank(s Score) [4]int {
	switch o {
	case Opponents:
		return [4]int{s.Rematches, s.Trains, s.Convoys, s.BusiestLeg}
	case Carryover:
		return [4]int{s.BusiestLeg, s.Trains}
	default:
		return [4]int{s.Trains, s.Convoys, s.Rematches, s.BusiestLeg}
	}
}

// Compare is negative if a is the better score, positive if b is, and otherwise 0.
func (o Objective) Compare(a, b Score) int {
	rankA, rankB := o.Rank(a), o.Rank(b)
	return slices.Compare(rankA[:], rankB[:])
}

// Score counts the score of p, valid or not, whose stops are all below checkpoints.
// It takes one pass over the cells, and at most teams/64 word operations for a cell.
func (p Plan) Score(checkpoints int) Score {
	legs, meetings := newLegCount(checkpoints), newMeetings(len(p), checkpoints)
	var previous []uint16
	for _, stops := range p.Transposed() {
		before := meetings.total
		if meetings.addStage(stops); previous != nil {
			legs.addStage(previous, stops, meetings.total > before)
		}
		previous = stops
	}
	score := legs.score
	score.Rematches = meetings.rematches()
	return score
}

// legCount marks legs in sets of bits, which stay in the processor's cache where a table of counts
// would not. Only a leg that is walked again gets a count.
type legCount struct {
	checkpoints     int
	walked, inStage []uint64
	repeats         []uint32 // nil until there is one
	score           Score
}

func newLegCount(checkpoints int) *legCount {
	words := CeilDiv(checkpoints*checkpoints, 64)
	return &legCount{checkpoints: checkpoints, walked: make([]uint64, words), inStage: make([]uint64, words)}
}

// addStage counts the legs between two stages. There can be convoys only if teams meet at their end.
func (c *legCount) addStage(from, to []uint16, teamsMeet bool) {
	leg := func(team int) uint { return uint(from[team])*uint(c.checkpoints) + uint(to[team]) }
	c.score.BusiestLeg = max(c.score.BusiestLeg, 1)
	for team := range from {
		if mark(c.walked, leg(team)) {
			if c.repeats == nil {
				c.repeats = make([]uint32, c.checkpoints*c.checkpoints)
			}
			c.repeats[leg(team)]++
			c.score.Trains++
			c.score.BusiestLeg = max(c.score.BusiestLeg, int(c.repeats[leg(team)])+1)
		}
	}
	if !teamsMeet {
		return
	}
	for team := range from {
		if mark(c.inStage, leg(team)) {
			c.score.Convoys++
		}
	}
	for team := range from {
		c.inStage[leg(team)/64] = 0
	}
}

// mark adds a member to a set of bits and reports whether it was there.
func mark(set []uint64, member uint) bool {
	word := set[member/64]
	set[member/64] |= 1 << (member % 64)
	return set[member/64] == word
}

// meetings counts rematches as all meetings less the pairs that ever meet. It holds sets of teams
// as bits, so that a crowded checkpoint does not cost the square of its crowd.
type meetings struct {
	total int
	words int      // in a set of teams
	met   []uint64 // by team: the earlier teams that it has met

	// By checkpoint, in the current stage. A set is filled only once a second team arrives.
	crowd, first []uint16
	present      []uint64
}

func newMeetings(teams, checkpoints int) *meetings {
	words := CeilDiv(teams, 64)
	return &meetings{
		words: words, met: make([]uint64, teams*words), present: make([]uint64, checkpoints*words),
		crowd: make([]uint16, checkpoints), first: make([]uint16, checkpoints),
	}
}

func (m *meetings) addStage(stops []uint16) {
	clear(m.crowd)
	for team, stop := range stops {
		crowd := m.crowd[stop]
		m.crowd[stop]++
		if crowd == 0 {
			m.first[stop] = uint16(team)
			continue
		}
		m.total += int(crowd)
		met, present := m.met[team*m.words:][:team/64+1], m.present[int(stop)*m.words:][:m.words]
		if first := m.first[stop]; crowd == 1 {
			clear(present)
			present[first/64] = 1 << (first % 64)
			met[first/64] |= present[first/64]
		} else {
			for i, word := range present[:len(met)] {
				met[i] |= word
			}
		}
		present[team/64] |= 1 << (team % 64)
	}
}

func (m *meetings) rematches() int {
	pairs := 0
	for _, word := range m.met {
		pairs += bits.OnesCount64(word)
	}
	return m.total - pairs
}
