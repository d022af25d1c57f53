package sweep

// The order in which the streets are decided, and what that will cost.

import (
	"cmp"
	"math"
	"slices"
	"time"

	"gridwright/internal/engine/tsp/metric"
)

const (
	// MaxWidth is the most junctions on a frontier. Each one more makes between five and six times as many states.
	MaxWidth = 8
	// MostJunctions bounds a network, at 64 bytes each.
	MostJunctions = 1 << 19
	// JunctionCost is what a junction adds to building a network and planning its sweep.
	JunctionCost = 600 * time.Nanosecond
	// mostSuccessors bounds the tables of successors, at 12 bytes an entry.
	mostSuccessors = 6 << 20

	// What it costs to extend a state by a street, and to work its successors out the first time.
	stateCost     = 14 * time.Nanosecond
	successorCost = 200 * time.Nanosecond
	streetCost    = 100 * time.Nanosecond
)

// statesOf is about how many states a frontier of each width has on a full grid.
var statesOf = [MaxWidth + 1]int64{1, 2, 6, 24, 112, 568, 3032, 16768, 95200}

// Plan is a sweep that is ready to run.
type Plan struct {
	// States and Cost are estimates.
	States int64
	Cost   time.Duration

	network *Network
	walk    metric.Walk
	streets []street
	shapes  []shape
}

type street struct {
	ends   [2]int32
	length int64
	shape  int32
}

// NewPlan plans the sweep of a walk's network, which it changes. It returns nil if the network is too wide.
func NewPlan(n *Network, w metric.Walk) *Plan {
	n.simplify()
	eastward := newPlan(n, w, func(p metric.Point) (along, across int32) { return p.X, p.Y })
	northward := newPlan(n, w, func(p metric.Point) (along, across int32) { return p.Y, p.X })
	if eastward == nil || northward != nil && northward.Cost < eastward.Cost {
		return northward
	}
	return eastward
}

type axes func(metric.Point) (along, across int32)

// planner follows the frontier as the streets are listed.
type planner struct {
	*Plan
	axes     axes
	frontier []int32 // ordered across the sweep, so that a regular network repeats its shapes
	decided  []int32 // by junction: how many of its streets
	known    map[shape]int32
	widest   int
}

func newPlan(n *Network, w metric.Walk, axes axes) *Plan {
	p := planner{Plan: &Plan{network: n, walk: w}, axes: axes, decided: make([]int32, n.Size()), known: map[shape]int32{}}
	passed := make([]bool, n.Size())
	for _, at := range n.along(axes) {
		passed[at] = true
		j := &n.junctions[at]
		var back []street
		for i, other := range j.to[:j.degree] {
			if passed[other] {
				back = append(back, street{ends: [2]int32{other, at}, length: j.length[i]})
			}
		}
		// A street that lets its other end leave comes first, which keeps the frontier narrow.
		slices.SortStableFunc(back, func(a, b street) int { return cmp.Compare(p.undecided(a.ends[0]), p.undecided(b.ends[0])) })
		for _, s := range back {
			if !p.add(s) {
				return nil
			}
		}
	}
	if int64(len(p.shapes))*p.states(p.widest) > mostSuccessors {
		return nil
	}
	if p.States > trailStates {
		p.States *= 2
	}
	p.Cost += time.Duration(p.States)*stateCost + time.Duration(len(p.streets))*streetCost
	return p.Plan
}

// along lists the junctions that have streets, in the order of a sweep.
func (n *Network) along(axes axes) []int32 {
	var keys []uint64
	var order []int32
	for at := range n.Size() {
		if j := &n.junctions[at]; j.degree > 0 {
			along, across := axes(j.place)
			keys, order = append(keys, uint64(int64(along)-math.MinInt32)<<32|uint64(int64(across)-math.MinInt32)), append(order, at)
		}
	}
	_, order = metric.SortByKey(keys, order)
	return order
}

func (p *planner) undecided(at int32) int32 { return p.network.junctions[at].degree - p.decided[at] }

func (p *planner) states(width int) int64 {
	if p.walk.FreeEnd {
		return 2 * statesOf[width]
	}
	return statesOf[width]
}

// add lists the next street, and reports whether the frontier stays narrow enough.
func (p *planner) add(s street) bool {
	for _, at := range s.ends {
		if p.decided[at] == 0 {
			p.enter(at)
		}
	}
	var change shape
	for i, at := range s.ends {
		change[i].slot, change[i].enters = uint8(slices.Index(p.frontier, at)), p.decided[at] == 0
		if p.decided[at]++; p.undecided(at) == 0 {
			change[i].duty = p.dutyOf(at)
		}
	}
	if change[0].slot > change[1].slot {
		change[0], change[1] = change[1], change[0]
	}
	p.frontier = slices.DeleteFunc(p.frontier, func(at int32) bool { return p.undecided(at) == 0 })
	if p.widest = max(p.widest, len(p.frontier)); p.widest > MaxWidth {
		return false
	}
	states := p.states(len(p.frontier))
	if _, seen := p.known[change]; !seen {
		p.known[change], p.shapes = int32(len(p.shapes)), append(p.shapes, change)
		p.Cost += time.Duration(states) * successorCost
	}
	s.shape = p.known[change]
	p.streets, p.States = append(p.streets, s), p.States+states
	return true
}

func (p *planner) enter(at int32) {
	across := func(at int32) int32 {
		_, across := p.axes(p.network.Place(at))
		return across
	}
	slot := len(p.frontier)
	for slot > 0 && across(p.frontier[slot-1]) > across(at) {
		slot--
	}
	p.frontier = slices.Insert(p.frontier, slot, at)
}

func (p *planner) dutyOf(at int32) duty {
	w, stops := p.walk, p.network.stops
	switch {
	case at >= stops:
		return optional
	case at == 0 && (w.FixedEnd || w.FreeEnd), at == stops-1 && w.FixedEnd:
		return odd
	case w.FreeEnd:
		return mayEnd
	}
	return visited
}
