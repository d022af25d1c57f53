package anneal

// Rotations: plans in which the stages are a few seatings, turned, like the movements of bridge
// tournaments. With pairs they are the Howell designs and Room squares of the starter-adder method.
//
// There are n stages and n checkpoints, and a period that divides n. The checkpoints form rings of
// that period, and so do the teams; those left over are fixed. From one stage to the next, every team
// of a ring takes the seat of the one before it, and all seats move one checkpoint on in their ring.
// So each of the n/period seatings gives a period of stages.
//
// A seat's offset is its checkpoint, turned back by the seat's place in its ring. A team visits every
// checkpoint exactly if the offsets of its ring all differ. Two seats at one checkpoint make every two
// teams at their distance meet, so there is no rematch while those distances differ. The search exchanges
// offsets and prices both the loads and the distances, at O(capacity) a move.

import (
	"math"
	"slices"

	"gridwright/internal/engine/quest/plan"
)

// seat is a team's position in one seating.
type seat struct {
	seating, team int
	ring, place   int // a fixed team is a ring of its own
	at            int // a checkpoint
}

type rotation struct {
	Run
	n, period int
	turning   int       // the teams in rings, which come first
	seats     []seat    // by seating × teams + team
	owner     []*seat   // by ring × n + offset
	seated    [][]*seat // by seating × n + checkpoint
	met       []int     // by class of meeting

	misfits, rematches int
}

// Rotation returns a valid plan of n stages on the first n checkpoints with few rematches, or nil
// if it finds none. The event needs at least n teams and n checkpoints, and the period must divide n.
func Rotation(run Run, n, period int) plan.Plan {
	r := newRotation(run, n, period)
	full := run.Event
	full.Checkpoints, full.Stages = n, n
	var best []seat
	fewest, bound := math.MaxInt, full.LowerBound().Rematches
	r.cool(8*run.Event.Teams/n, func(allowance float64) bool {
		if r.try(allowance); r.misfits == 0 && r.rematches < fewest {
			best, fewest = append(best[:0], r.seats...), r.rematches
		}
		return fewest <= bound
	})
	if best == nil {
		return nil
	}
	return r.routes(best)
}

func (r *rotation) routes(seats []seat) plan.Plan {
	routes := plan.New(r.Event.Teams, r.n)
	for _, s := range seats {
		for by := range r.period {
			team := s.team
			if team < r.turning {
				team = r.turn(team, by)
			}
			routes[team][s.seating*r.period+by] = uint16(r.turn(s.at, by))
		}
	}
	return routes
}

func newRotation(run Run, n, period int) *rotation {
	teams, seatings := run.Event.Teams, n/period
	rings := teams/period + teams%period
	r := &rotation{
		Run: run, n: n, period: period, turning: teams - teams%period, seats: make([]seat, seatings*teams),
		owner: make([]*seat, rings*n), seated: make([][]*seat, seatings*n), met: make([]int, rings*teams),
	}
	// At first a ring of teams is at one ring of checkpoints, a block, in each seating.
	var blocks, offsets []int
	for team := range teams {
		ring, place := team/period, team%period
		if team >= r.turning {
			ring, place = ring+place, 0
		}
		if place == 0 {
			blocks, offsets = run.Rand.Perm(seatings), run.Rand.Perm(period)
		}
		for seating, block := range blocks {
			s := &r.seats[seating*teams+team]
			*s = seat{seating: seating, team: team, ring: ring, place: place}
			r.sit(s, r.turn(block*period+offsets[place], place))
		}
	}
	return r
}

// turn moves a checkpoint or a team on in its ring, or back by less than the period.
func (r *rotation) turn(member, by int) int {
	place := member % r.period
	return member - place + (place+by+r.period)%r.period
}

// try moves a seat to another checkpoint, half the time one in use. The seat that had this offset gets the old one.
func (r *rotation) try(allowance float64) {
	s, to := &r.seats[r.pick(len(r.seats))], r.pick(r.n)
	if teams := r.Event.Teams; r.pick(2) == 0 {
		to = r.seats[s.seating*teams+r.pick(teams)].at
	}
	from, cost := s.at, r.cost()
	if from == to {
		return
	}
	other := r.owner[r.offset(s, to)]
	otherFrom := other.at
	if other != s {
		r.reseat(other, r.turn(from, other.place-s.place))
	}
	if r.reseat(s, to); r.cost()-cost > allowance {
		if r.reseat(s, from); other != s {
			r.reseat(other, otherFrom)
		}
	}
}

func (r *rotation) cost() float64 {
	return r.Weights.Misfit*float64(r.misfits) + r.Weights.Rematch*float64(r.rematches)/float64(r.period)
}

// offset returns the index in owner of a seat at a checkpoint. A fixed team takes a whole ring of checkpoints.
func (r *rotation) offset(s *seat, checkpoint int) int {
	if s.team >= r.turning {
		return s.ring*r.n + checkpoint/r.period
	}
	return s.ring*r.n + r.turn(checkpoint, -s.place)
}

func (r *rotation) reseat(s *seat, checkpoint int) {
	group := &r.seated[s.seating*r.n+s.at]
	last := len(*group) - 1
	(*group)[slices.Index(*group, s)] = (*group)[last]
	*group = (*group)[:last]
	r.misfits += misfit(r.Event, last) - misfit(r.Event, last+1)
	for _, other := range *group {
		class, pairs := r.class(s, other)
		r.met[class]--
		r.rematches -= r.price(class, pairs)
	}
	r.sit(s, checkpoint)
}

func (r *rotation) sit(s *seat, checkpoint int) {
	group := &r.seated[s.seating*r.n+checkpoint]
	for _, other := range *group {
		class, pairs := r.class(s, other)
		r.rematches += r.price(class, pairs)
		r.met[class]++
	}
	r.misfits += misfit(r.Event, len(*group)+1) - misfit(r.Event, len(*group))
	s.at, *group, r.owner[r.offset(s, checkpoint)] = checkpoint, append(*group, s), s
}

// price returns the rematches that one more use of a class adds. Only the first meeting of each of its pairs is free.
func (r *rotation) price(class, pairs int) int {
	if r.met[class] == 0 {
		return r.period - pairs
	}
	return r.period
}

// class numbers a meeting by the first seat's ring, and the team that the first of that ring would meet.
// It also returns how many pairs of teams the turning brings to that meeting.
func (r *rotation) class(a, b *seat) (class, pairs int) {
	if a.team > b.team {
		a, b = b, a
	}
	partner, pairs := b.team, r.period
	switch distance := b.place - a.place; {
	case a.team >= r.turning:
		pairs = 1
	case b.team >= r.turning:
	case a.ring != b.ring:
		partner = r.turn(b.team, -a.place)
	default:
		partner = b.team - b.place + min(distance, r.period-distance)
		if 2*distance == r.period {
			pairs /= 2
		}
	}
	return a.ring*r.Event.Teams + partner, pairs
}
