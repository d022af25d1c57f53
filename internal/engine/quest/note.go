package quest

import (
	"fmt"
	"strings"

	"gridwright/internal/engine/quest/construct"
	"gridwright/internal/engine/quest/plan"
	"gridwright/internal/limits"
)

// note says why the best plan has trains and how to be rid of them, or nothing if it has none.
func (s *solver) note() string {
	if s.best.score.Trains == 0 {
		return ""
	}
	return s.cause() + " " + s.remedy()
}

func (s *solver) cause() string {
	trains, least := s.best.score.Trains, s.bound.Trains
	if trains == least {
		return fmt.Sprintf("Trains are unavoidable in this event, and no plan has fewer than this one's %d.", trains)
	}
	var unavoidable string
	if least > 0 {
		unavoidable = fmt.Sprintf("Trains are unavoidable in this event: every plan has at least %d. ", least)
	}
	switch {
	case s.ideal.tooLong && s.ideal.score.Trains < trains:
		return unavoidable + fmt.Sprintf("This plan's %d are the price of max_route_travel: the best plan found without it has %d, "+
			"and a route of %.10g minutes.", trains, s.ideal.score.Trains, s.ideal.longest)
	case s.fewestTrains < trains:
		return unavoidable + fmt.Sprintf("This plan's %d are the price of the objective %s: a plan with %d was found, but it ranks lower.",
			trains, s.Objective, s.fewestTrains)
	case s.Objective == plan.Opponents && s.Capacity > 1:
		return unavoidable + fmt.Sprintf("This plan's %d may be the price of the objective opponents, which puts rematches first; "+
			"no plan with fewer is known.", trains)
	case least > 0:
		return unavoidable + fmt.Sprintf("None with fewer than this one's %d is known: the search found none.", trains)
	case s.IsSquare():
		return fmt.Sprintf("No train-free square of the prime order %d is known, and none is proved impossible.", s.Teams)
	default:
		return "No train-free plan is known for this event: the search found none, and none is proved impossible."
	}
}

// remedy names the least changes after which the first plan has no trains, so that they work under any budget.
func (s *solver) remedy() string {
	var changes []string
	if s.MaxRouteTravel != nil {
		changes = append(changes, "leave out max_route_travel")
	}
	if s.Objective == plan.Opponents && s.Capacity > 1 {
		changes = append(changes, "set objective to trains")
	}
	if !construct.TrainFree(s.Event) {
		changes = append(changes, resize(s.Event))
	}
	return "For a plan that surely has none, " + strings.Join(changes, " and ") + "."
}

// resize finds the most stages, and the fewest checkpoints, that have a train-free construction.
func resize(e plan.Event) string {
	shorter := e
	for !construct.TrainFree(shorter) {
		shorter.Stages--
	}
	change := fmt.Sprintf("set stages to %d", shorter.Stages)
	for wider := e; wider.Checkpoints <= limits.Checkpoints; wider.Checkpoints++ {
		if construct.TrainFree(wider) {
			return change + fmt.Sprintf(" (or checkpoints to %d with stages %d)", wider.Checkpoints, e.Stages)
		}
	}
	return change
}
