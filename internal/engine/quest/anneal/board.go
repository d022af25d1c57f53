package anneal

import (
	"slices"

	"gridwright/internal/engine/quest/construct"
	"gridwright/internal/engine/quest/plan"
)

// none ends a list of bases, and is the stage of a checkpoint that is not on a route.
const none = -1

// board keeps the score of base routes up to date, at O(capacity) for a changed cell.
//
// The teams of one base cover a whole orbit of checkpoints in each stage, so they never meet, and
// the load of a checkpoint is the number of bases in its orbit. Two bases in one orbit give each of
// their teams a partner; which one depends on the quotient of their stops, the class of the meeting.
type board struct {
	weights                      Weights
	order, bases, stages, orbits int
	orbitOf, memberOf            []uint16 // by checkpoint
	quotients                    []uint16 // by x × order + y: x·y⁻¹

	cells []cell  // by stage × bases + base
	heads []int16 // by stage × orbits + orbit: the first base there
	legs  legTally
	met   []uint16 // by class of meeting

	convoys, rematches int // in classes, like legs.trains
}

// cell is where a base is in a stage.
type cell struct {
	stop, member uint16
	next         int16 // another base in the same orbit
	staying      uint8 // 1, or 0 while the cell is part of a move being tried
	in, out      int32 // classes of legs; none at the ends of the route
}

func newBoard(group construct.Group, checkpoints, bases, stages int, w Weights) board {
	n := len(group)
	b := board{
		weights: w, order: n, bases: bases, stages: stages, orbits: checkpoints / n,
		orbitOf: make([]uint16, checkpoints), memberOf: make([]uint16, checkpoints), quotients: make([]uint16, n*n),
		cells: make([]cell, stages*bases), heads: slices.Repeat([]int16{none}, stages*checkpoints/n),
		legs: newLegTally(group, checkpoints, bases, stages, w), met: make([]uint16, bases*bases*n),
	}
	for stop := range checkpoints {
		b.orbitOf[stop], b.memberOf[stop] = uint16(stop/n), uint16(stop%n)
	}
	inverses := group.Inverses()
	for x, times := range group {
		for y, inverse := range inverses {
			b.quotients[x*n+y] = times[inverse]
		}
	}
	return b
}

// enter puts the stop of a route on the board. Each route's stops must come in order.
func (b *board) enter(base, stage int, route []uint16) {
	c := b.cell(base, stage)
	c.stop, c.member, c.in, c.out = route[stage], b.memberOf[route[stage]], none, none
	if stage > 0 {
		c.in = b.legs.class(route[stage-1], c.stop)
		b.cell(base, stage-1).out = c.in
		b.legs.add(c.in)
	}
	b.join(base, stage)
}

func (b *board) score() plan.Score {
	return plan.Score{
		Trains: b.legs.trains * b.order, Convoys: b.convoys * b.order,
		Rematches: b.rematches * b.order, BusiestLeg: b.legs.busiest,
	}
}

func (b *board) cell(base, stage int) *cell { return &b.cells[stage*b.bases+base] }

func (b *board) stage(stage int) []cell { return b.cells[stage*b.bases:][:b.bases] }

// slot numbers the orbit of a checkpoint in a stage.
func (b *board) slot(stage int, stop uint16) int { return stage*b.orbits + int(b.orbitOf[stop]) }

// meeting returns the count of the class in which two bases meet at these members of an orbit.
// It is kept under both orders of the two, which spares the far more frequent readers a branch.
func (b *board) meeting(base, other int, x, y uint16) *uint16 {
	return &b.met[(base*b.bases+other)*b.order+int(b.quotients[int(x)*b.order+int(y)])]
}

// set moves a base to another stop and returns the change in cost.
func (b *board) set(base, stage int, stop uint16) float64 {
	convoys, rematches := b.convoys, b.rematches
	b.leave(base, stage)
	c, change := b.cell(base, stage), 0.0
	c.stop, c.member = stop, b.memberOf[stop]
	if c.in != none {
		before := b.cell(base, stage-1)
		change += b.legs.remove(c.in)
		c.in = b.legs.class(before.stop, stop)
		change += b.legs.add(c.in)
		before.out = c.in
	}
	if c.out != none {
		after := b.cell(base, stage+1)
		change += b.legs.remove(c.out)
		c.out = b.legs.class(stop, after.stop)
		change += b.legs.add(c.out)
		after.in = c.out
	}
	b.join(base, stage)
	return change + b.weights.Convoy*float64(b.convoys-convoys) + b.weights.Rematch*float64(b.rematches-rematches)
}

func (b *board) leave(base, stage int) {
	cells := b.stage(stage)
	link := &b.heads[b.slot(stage, cells[base].stop)]
	for int(*link) != base {
		link = &cells[*link].next
	}
	*link = cells[base].next
	b.meet(base, stage, -1)
}

func (b *board) join(base, stage int) {
	b.meet(base, stage, 1)
	c := b.cell(base, stage)
	c.staying = 1
	head := &b.heads[b.slot(stage, c.stop)]
	c.next, *head = *head, int16(base)
}

// meet counts a base in (1) or out (-1) of the meetings and convoys in its orbit, whose list it is not on.
func (b *board) meet(base, stage, sign int) {
	cells := b.stage(stage)
	c := cells[base]
	var arrives, leaves bool // in a convoy
	for other := b.heads[b.slot(stage, c.stop)]; other != none; other = cells[other].next {
		o := &cells[other]
		met := b.meeting(base, int(other), c.member, o.member)
		after := *met + uint16(sign)
		b.rematches += sign * int(min(*met, after, 1))
		*met, *b.meeting(int(other), base, o.member, c.member) = after, after
		arrives, leaves = arrives || o.in == c.in, leaves || o.out == c.out
	}
	if arrives && c.in != none {
		b.convoys += sign
	}
	if leaves && c.out != none {
		b.convoys += sign
	}
}
