package anneal

import (
	"gridwright/internal/engine/quest/construct"
)

// legTally counts the legs of base routes. The legs that a group maps to one another form a class,
// and a base route that takes one leg of a class puts a team on every leg of it.
type legTally struct {
	checkpoints int
	classes     []int32   // by from × checkpoints + to
	uses        []int32   // by class
	withUses    []int32   // how many classes have each number of uses
	prices      []float64 // of one more use, by the uses so far

	trains, busiest int // trains counts classes, not legs
}

func newLegTally(group construct.Group, checkpoints, bases, stages int, w Weights) legTally {
	n := len(group)
	// A class is the two orbits, and the member that leads from the one stop to the other.
	t := legTally{
		checkpoints: checkpoints,
		classes:     make([]int32, checkpoints*checkpoints),
		uses:        make([]int32, checkpoints*checkpoints/n),
		// A base takes a class once from each checkpoint of an orbit at most, or twice in the middle of a move.
		prices: make([]float64, 2*bases*min(n, stages)+2),
	}
	inverses := group.Inverses()
	for from := range checkpoints {
		row, back := t.classes[from*checkpoints:][:checkpoints], group[inverses[from%n]]
		for orbit := 0; orbit < checkpoints; orbit += n {
			for x, step := range back {
				row[orbit+x] = int32(from/n*checkpoints+orbit) + int32(step)
			}
		}
	}
	t.withUses = make([]int32, len(t.prices)+1)
	for uses := 1; uses < len(t.prices); uses++ {
		t.prices[uses] = w.Train + w.Sharing*float64(uses)
		if uses >= w.PeakAbove {
			t.prices[uses] += w.Peak
		}
	}
	return t
}

func (t *legTally) class(from, to uint16) int32 { return t.classes[int(from)*t.checkpoints+int(to)] }

func (t *legTally) shared(class int32) bool { return class != none && t.uses[class] > 1 }

// add counts a use of a class and returns the change in cost.
func (t *legTally) add(class int32) float64 {
	uses := t.uses[class]
	t.uses[class]++
	t.withUses[uses]--
	t.withUses[uses+1]++
	t.trains += int(min(uses, 1))
	t.busiest = max(t.busiest, int(uses)+1)
	return t.prices[uses]
}

// remove undoes an add.
func (t *legTally) remove(class int32) float64 {
	t.uses[class]--
	uses := t.uses[class]
	t.withUses[uses+1]--
	t.withUses[uses]++
	t.trains -= int(min(uses, 1))
	if t.withUses[t.busiest] == 0 {
		t.busiest--
	}
	return -t.prices[uses]
}

// quote returns the change in cost if one use moved to another class.
func (t *legTally) quote(from, to int32) float64 {
	if from == to {
		return 0
	}
	return t.prices[t.uses[to]] - t.prices[t.uses[from]-1]
}
