package anneal

// Rotations: plans in which every stage is the first one turned, like the movements of bridge
// tournaments. With pairs they are the Howell designs and Room squares of the starter-adder method.
//
// There are n stages and n checkpoints. The teams form rings of n, and the rest are fixed. From one
// stage to the next, every team of a ring takes the seat of the one before it, and all seats move one
// checkpoint on. Seat u of a ring starts at checkpoint u + offset(u); the team then visits every
// checkpoint exactly if the ring's offsets all differ. Two seats at one checkpoint make every two teams
// at their distance meet, so there is no rematch while those distances differ. The search exchanges
// offsets and prices both the loads and the distances, at O(capacity) a move.

import (
	"slices"

	"gridwright/internal/engine/quest/plan"
)

type rotation struct {
	Run
	n, rings int
	at       []int   // by seat, rings first: its checkpoint in the first stage
	owner    []int   // by ring × n + offset: the seat that has it
	seated   [][]int // by checkpoint
	met      []int   // by class of meeting

	misfits, repeats int
}

// Rotation returns a valid plan of n stages on the first n checkpoints with few rematches, or nil
// if it finds none. The event needs more than n teams and at least n checkpoints.
func Rotation(run Run, n int) plan.Plan {
	r := newRotation(run, n)
	var best []int
	fewest := len(r.at) * len(r.at)
	r.cool(8*len(r.at)/n, func(allowance float64) bool {
		if r.try(allowance); r.misfits == 0 && r.repeats < fewest {
			best, fewest = append(best[:0], r.at...), r.repeats
		}
		return fewest == 0
	})
	if best == nil {
		return nil
	}
	routes := plan.New(len(best), n)
	for team, route := range routes {
		for stage := range route {
			seat := team
			if team < r.rings*n {
				seat = team/n*n + (team%n-stage+n)%n
			}
			route[stage] = uint16((best[seat] + stage) % n)
		}
	}
	return routes
}

func newRotation(run Run, n int) *rotation {
	teams := run.Event.Teams
	r := &rotation{Run: run, n: n, rings: teams / n, at: make([]int, teams), seated: make([][]int, n)}
	r.owner, r.met = make([]int, r.rings*n), make([]int, r.rings*teams+1)
	// Two fixed teams meet in every stage, and so do opposite seats of a ring in every half turn.
	r.met[len(r.met)-1] = 1
	var offsets []int
	for seat := range r.at {
		if seat%n == 0 {
			offsets = run.Rand.Perm(n)
		}
		r.sit(seat, (seat+offsets[seat%n])%n)
	}
	return r
}

// try moves a seat to another checkpoint, half the time one in use. In a ring that takes another seat's offset.
func (r *rotation) try(allowance float64) {
	seat, to := r.pick(len(r.at)), r.pick(r.n)
	if r.pick(2) == 0 {
		to = r.at[r.pick(len(r.at))]
	}
	from, cost := r.at[seat], r.cost()
	if from == to {
		return
	}
	other, otherFrom := none, 0
	if seat < len(r.owner) {
		other = r.owner[r.offset(seat, to)]
		otherFrom = r.at[other]
		r.reseat(other, (otherFrom+from-to+r.n)%r.n)
	}
	if r.reseat(seat, to); r.cost()-cost > allowance {
		if r.reseat(seat, from); other != none {
			r.reseat(other, otherFrom)
		}
	}
}

func (r *rotation) cost() float64 {
	return r.Weights.Misfit*float64(r.misfits) + r.Weights.Rematch*float64(r.repeats)
}

// offset returns the index in owner of a ring's seat at a checkpoint.
func (r *rotation) offset(seat, checkpoint int) int {
	u := seat % r.n
	return seat - u + (checkpoint-u+r.n)%r.n
}

func (r *rotation) reseat(seat, checkpoint int) {
	group := r.seated[r.at[seat]]
	last := len(group) - 1
	group[slices.Index(group, seat)] = group[last]
	r.seated[r.at[seat]] = group[:last]
	r.misfits += misfit(r.Event, last) - misfit(r.Event, last+1)
	for _, other := range group[:last] {
		class := r.class(seat, other)
		r.met[class]--
		r.repeats -= min(r.met[class], 1)
	}
	r.sit(seat, checkpoint)
}

func (r *rotation) sit(seat, checkpoint int) {
	group := r.seated[checkpoint]
	for _, other := range group {
		class := r.class(seat, other)
		r.repeats += min(r.met[class], 1)
		r.met[class]++
	}
	r.misfits += misfit(r.Event, len(group)+1) - misfit(r.Event, len(group))
	r.at[seat], r.seated[checkpoint] = checkpoint, append(group, seat)
	if seat < len(r.owner) {
		r.owner[r.offset(seat, checkpoint)] = seat
	}
}

// class numbers a meeting by the first seat's ring, and the seat that the first of that ring would meet.
func (r *rotation) class(a, b int) int {
	a, b = min(a, b), max(a, b)
	ring, always := a/r.n, len(r.met)-1
	switch {
	case ring == r.rings:
		return always
	case b >= len(r.owner):
		return ring*len(r.at) + b
	}
	distance := (b - a) % r.n
	if b/r.n == ring {
		if 2*distance == r.n {
			return always
		}
		distance = min(distance, r.n-distance)
	}
	return ring*len(r.at) + b/r.n*r.n + distance
}
