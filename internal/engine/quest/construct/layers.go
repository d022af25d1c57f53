package construct

// Plans in layers. A layer is one base route developed modulo the number n of checkpoints: n teams
// that never meet. It walks every leg of each step (difference of two stops in a row) that the base
// takes, so there are no trains while all the steps of all the bases differ.

import (
	"slices"

	"gridwright/internal/engine/quest/plan"
)

// LayerSize returns the most checkpoints that layers can spread over and still keep to the minimum.
func LayerSize(e plan.Event) int {
	if e.MinTeams == 1 {
		return e.Checkpoints
	}
	return e.MostGroups()
}

// First returns a valid plan for any feasible event. It has no trains if [TrainFree] says so.
func First(e plan.Event) plan.Plan {
	if n := LayerSize(e); n >= e.Stages {
		return layers(e.Teams, n, e.Stages)
	}
	// Too few teams to fill as many checkpoints as a route needs: they walk in fixed groups.
	groups := e.MostGroups()
	routes := layers(groups, e.Checkpoints, e.Stages)
	p := plan.New(e.Teams, e.Stages)
	for team, route := range p {
		copy(route, routes[team%groups])
	}
	return p
}

// TrainFree reports whether [First] is sure to build a plan without trains for a feasible event.
func TrainFree(e plan.Event) bool {
	n := LayerSize(e)
	if e.Stages == n && IsOddPrime(n) {
		return e.Teams == 1
	}
	return plan.CeilDiv(e.Teams, n)*(e.Stages-1) <= n-1
}

func layers(teams, checkpoints, stages int) plan.Plan {
	switch {
	case checkpoints%2 == 0 || stages < checkpoints || stages == 1:
		return Cyclic(checkpoints).Develop(Windows(plan.CeilDiv(teams, checkpoints), checkpoints, stages), teams)
	case IsOddPrime(checkpoints):
		return Stack(teams, plainPrimeSquare(checkpoints))
	default:
		return Stack(teams, compositeSquare(checkpoints))
	}
}

// zigzag returns 0, 1, n-1, 2, n-2, … (Williams). For even n it takes every step once.
// For odd n it takes half of the steps twice, and its negative takes the other half.
func zigzag(n int) []uint16 {
	route := make([]uint16, n)
	for i := 1; i < n; i++ {
		route[i] = uint16(n - i/2)
		if i%2 == 1 {
			route[i] = uint16((i + 1) / 2)
		}
	}
	return route
}

// outsideIn returns 1, n, 2, n-1, …: a graceful list, whose neighbours differ by 1, …, n-1.
func outsideIn(n int) []uint16 {
	list := make([]uint16, n)
	for i := range list {
		list[i] = uint16(i/2 + 1)
		if i%2 == 1 {
			list[i] = uint16(n - i/2)
		}
	}
	return list
}

// ring turns a graceful list of 1..n into a circle of 1..2n that takes every step modulo 2n+1 once.
func ring(graceful []uint16) []uint16 {
	circle := slices.Clone(graceful)
	for _, stop := range slices.Backward(graceful) {
		circle = append(circle, stop+uint16(len(graceful)))
	}
	return circle
}

// Windows returns base routes cut one after another from a walk that takes every step once, to be
// developed by Cyclic(checkpoints). An odd number of checkpoints must be more than the stages.
func Windows(count, checkpoints, stages int) plan.Plan {
	bases := plan.New(count, stages)
	if stages == 1 {
		return bases
	}
	steps, run := checkpoints-1, stages-1
	walk, period := zigzag(checkpoints), plan.CeilDiv(steps, run)
	if checkpoints%2 == 1 {
		walk, period = slices.Repeat(ring(outsideIn(steps/2)), 2), steps/gcd(steps, run)
	}
	factors := units(checkpoints)
	for layer, base := range bases {
		start := min(layer%period*run%steps, len(walk)-stages)
		// Once the windows repeat, a factor keeps the teams from repeating whole routes.
		scale(base, walk[start:], factors[layer/period%len(factors)], checkpoints)
	}
	return bases
}

// Pairs returns a plan in which every team visits all of an odd number of checkpoints.
// Each two layers walk every leg exactly twice, and have no rematch between them.
func Pairs(teams, checkpoints int) plan.Plan {
	bases := plan.New(plan.CeilDiv(teams, checkpoints), checkpoints)
	factors, walk := units(checkpoints), zigzag(checkpoints)
	for layer, base := range bases {
		scale(base, walk, factors[layer%len(factors)], checkpoints)
	}
	return Cyclic(checkpoints).Develop(bases, teams)
}

// Stack returns as many whole [Pairs] as fit, then the routes of a square of odd order, forwards and
// then backwards. It shares routes with the square.
func Stack(teams int, square plan.Plan) plan.Plan {
	n := len(square)
	var stack plan.Plan
	if paired := teams - teams%(2*n); paired > 0 {
		stack = Pairs(paired, n)
	}
	stack = append(stack, thin(square, teams-len(stack))...)
	for _, route := range square[:teams-len(stack)] {
		backwards := slices.Clone(route)
		slices.Reverse(backwards)
		stack = append(stack, backwards)
	}
	return stack
}

// units returns 1, -1, 2, -2, … modulo n ≥ 2, without those that share a factor with n.
func units(n int) []int {
	var list []int
	for a := 1; 2*a <= n; a++ {
		if gcd(a, n) == 1 {
			list = append(list, a, n-a)
		}
	}
	return list
}

// scale fills route with the start of walk, times factor modulo n.
func scale(route, walk []uint16, factor, n int) {
	for stage := range route {
		route[stage] = uint16(int(walk[stage]) * factor % n)
	}
}

// thin returns at most the wanted number of a square's routes. One by one it drops the route with the
// most trains, and among equals one that frees another route of its last.
func thin(square plan.Plan, wanted int) plan.Plan {
	n := len(square)
	if wanted >= n || wanted == 0 || !IsOddPrime(n) {
		return square[:min(n, wanted)]
	}
	partners := trainPartners(square)
	dropped := make([]bool, n)
	for range n - wanted {
		worst, worstUrgency := 0, -1
		for team, others := range partners {
			urgency := 2 * len(others)
			if slices.ContainsFunc(others, func(other int) bool { return len(partners[other]) == 1 }) {
				urgency++
			}
			if !dropped[team] && urgency > worstUrgency {
				worst, worstUrgency = team, urgency
			}
		}
		for _, other := range partners[worst] {
			partners[other] = slices.DeleteFunc(partners[other], func(team int) bool { return team == worst })
		}
		dropped[worst], partners[worst] = true, nil
	}
	var kept plan.Plan
	for team, route := range square {
		if !dropped[team] {
			kept = append(kept, route)
		}
	}
	return kept
}

// trainPartners lists for each team the teams that come just before or after it on one of its legs.
func trainPartners(square plan.Plan) [][]int {
	n := len(square)
	partners, walker := make([][]int, n), make([]uint16, n*n) // the last team on a leg, plus 1
	for team, route := range square {
		for stage, stop := range route[1:] {
			leg := int(route[stage])*n + int(stop)
			if other := int(walker[leg]) - 1; other >= 0 {
				partners[team], partners[other] = append(partners[team], other), append(partners[other], team)
			}
			walker[leg] = uint16(team + 1)
		}
	}
	return partners
}
