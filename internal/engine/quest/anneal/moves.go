package anneal

// The moves of the route search. Each starts with one base going to another stop, and repairs what
// that breaks by a chain of like changes (a Kempe chain). A plan is a set of triples (team, stage,
// checkpoint), so there are three kinds of chain: within two teams, two stages or two checkpoints.

// longestChain bounds the cells of a move. Longer ones are all but never kept.
const longestChain = 16

// propose fills in a move, or reports that the one it tried leads nowhere.
func (s *routeSearch) propose() bool {
	base, stage := s.pickCell()
	target := s.target(base, stage)
	if target == s.routes[base][stage] {
		return false
	}
	switch kind, visited := s.pick(4), s.stagesOf(base)[target]; {
	case kind < 2 && s.order == 1 && s.loads[s.slot(stage, target)] > 0:
		other := s.visitor(stage, target, none, 0)
		if kind == 0 && s.walk != nil {
			return s.tradeTails(base, other, stage)
		}
		return s.tradeStops(base, other, stage)
	case kind%2 == 0 && visited != none:
		return s.swapStages(base, stage, int(visited))
	default:
		return s.swapCheckpoints(base, stage, target)
	}
}

// pickCell picks where a move starts. When a few trains remain in a large plan, chance would seldom
// hit them, so some moves start from a cursor that sweeps the cells and dwells where there is a train.
func (s *routeSearch) pickCell() (base, stage int) {
	const sweep, dwell = 16, 32
	if s.legs.trains == 0 || s.bound.Trains > 0 || s.pick(4) > 0 {
		return s.pick(s.bases), s.pick(s.stages)
	}
	if s.pick(dwell) == 0 {
		s.cursor++
	}
	for range sweep {
		if s.cursor >= len(s.cells) {
			s.cursor = 0
		}
		if c := &s.cells[s.cursor]; s.legs.shared(c.in) || s.legs.shared(c.out) {
			return s.cursor % s.bases, s.cursor / s.bases
		}
		s.cursor++
	}
	return s.pick(s.bases), s.pick(s.stages)
}

// target picks where a base should go instead: with travel, mostly somewhere near its neighbouring stops.
func (s *routeSearch) target(base, stage int) uint16 {
	if s.walk != nil && s.pick(8) > 0 {
		if beside := stage - 1 + 2*s.pick(2); beside >= 0 && beside < s.stages {
			near := s.walk.near(s.routes[base][beside], beside < stage)
			return near[s.pick(len(near))]
		}
	}
	return uint16(s.pickOther(s.Event.Checkpoints, int(s.routes[base][stage])))
}

func (s *routeSearch) put(base, stage int, stop uint16) {
	s.move = append(s.move, change{base: base, stage: stage, from: s.routes[base][stage], to: stop})
}

func (s *routeSearch) hasRoom(stage int, stop uint16) bool {
	return int(s.loads[s.slot(stage, stop)]) < s.Event.Capacity
}

func (s *routeSearch) moving(base int) bool {
	for _, c := range s.move {
		if c.base == base {
			return true
		}
	}
	return false
}

// visitor picks a base that is in the orbit of stop in a stage and not yet part of the move, or none.
// It prefers one that is in the orbit of a second stop in a second stage, as that closes a chain.
func (s *routeSearch) visitor(stage int, stop uint16, thenStage int, thenStop uint16) int {
	slot, cells, picked := s.slot(stage, stop), s.stage(stage), none
	skip := s.pick(int(s.loads[slot]))
	for other := int(s.heads[slot]); other != none; other, skip = int(cells[other].next), skip-1 {
		if thenStage != none && s.orbitOf[s.routes[other][thenStage]] == s.orbitOf[thenStop] && !s.moving(other) {
			return other
		}
		if skip == 0 {
			picked = other
		}
	}
	if picked == none || s.moving(picked) {
		return none
	}
	return picked
}

// tradeStops has two teams exchange their stops in a stage, and wherever that would repeat one.
func (s *routeSearch) tradeStops(one, other, first int) bool {
	s.traded = true
	trade := func(stage int) {
		s.put(one, stage, s.routes[other][stage])
		s.put(other, stage, s.routes[one][stage])
	}
	trade(first)
	for range 2 {
		for stage := first; ; {
			if stage = int(s.stagesOf(one)[s.routes[other][stage]]); stage == none {
				break
			}
			if stage == first || len(s.move) == longestChain {
				return stage == first
			}
			trade(stage)
		}
		one, other = other, one
	}
	return true
}

// tradeTails has two teams exchange all their stops on the shorter side of a cut next to a stage.
// Only two legs change.
func (s *routeSearch) tradeTails(one, other, stage int) bool {
	s.traded = true
	cut := stage + s.pick(2)
	from, to := 0, cut
	if 2*cut > s.stages {
		from, to = cut, s.stages
	}
	outside := func(visited int16) bool { return visited != none && (int(visited) < from || int(visited) >= to) }
	for stage := from; stage < to; stage++ {
		mine, theirs := s.routes[one][stage], s.routes[other][stage]
		if outside(s.stagesOf(one)[theirs]) || outside(s.stagesOf(other)[mine]) || len(s.move) == 2*longestChain {
			return false
		}
		if mine != theirs {
			s.put(one, stage, theirs)
			s.put(other, stage, mine)
		}
	}
	return len(s.move) > 0
}

// swapStages has a base exchange its stops in two stages, and then each base that it displaces.
func (s *routeSearch) swapStages(base, one, other int) bool {
	vacated := s.routes[base][one]
	for base != none && len(s.move) < longestChain {
		route := s.routes[base]
		s.put(base, one, route[other])
		s.put(base, other, route[one])
		taken := route[other]
		if s.orbitOf[taken] == s.orbitOf[vacated] || s.hasRoom(one, taken) && s.hasRoom(other, vacated) {
			return true
		}
		base = s.visitor(one, taken, other, vacated)
	}
	return false
}

// swapCheckpoints has a base exchange two checkpoints on its route, the second of which need not be
// on it, and then each base that it displaces.
func (s *routeSearch) swapCheckpoints(base, stage int, taken uint16) bool {
	vacated := s.routes[base][stage]
	mirror := s.rename(base, stage, taken)
	if s.orbitOf[taken] == s.orbitOf[vacated] {
		return true
	}
	for range 2 {
		for stage != none && !s.hasRoom(stage, taken) {
			if base = s.visitor(stage, taken, mirror, vacated); base == none || len(s.move) >= longestChain {
				return false
			}
			stop := vacated - s.memberOf[vacated] + uint16(s.pick(s.order))
			if mirror != none && s.orbitOf[s.routes[base][mirror]] == s.orbitOf[vacated] {
				stop = s.routes[base][mirror]
			}
			if stage = s.rename(base, stage, stop); stage == mirror {
				return true
			}
		}
		stage, mirror, taken, vacated = mirror, none, vacated, taken
	}
	return true
}

// rename sends a base to a stop. If that is on its route, it gives that stage the old stop and returns it.
func (s *routeSearch) rename(base, stage int, stop uint16) int {
	visited := int(s.stagesOf(base)[stop])
	s.put(base, stage, stop)
	if visited != none {
		s.put(base, visited, s.routes[base][stage])
	}
	return visited
}
