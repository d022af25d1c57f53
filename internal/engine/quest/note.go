package quest

import (
	"fmt"
	"strconv"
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
	switch {
	case trains == least:
		return fmt.Sprintf("Trains are unavoidable in this event, and no plan has fewer than this one's %d.", trains)
	case least > 0:
		return fmt.Sprintf("Trains are unavoidable in this event: every plan has at least %d. %s", least, s.causeOfExcess())
	default:
		return s.causeOfExcess()
	}
}

// causeOfExcess says why the plan has more trains than the bound.
func (s *solver) causeOfExcess() string {
	trains := s.best.score.Trains
	switch {
	case s.ideal.tooLong && s.ideal.score.Trains < trains:
		return fmt.Sprintf("Having %s is the price of max_route_travel: the best plan found without it has %d, and a route of %s minutes.",
			countTrains(trains), s.ideal.score.Trains, minutes(s.ideal.longest))
	case s.fewestTrains < trains:
		return fmt.Sprintf("Having %s is the price of the objective %s: a plan with %d was found, but it ranks lower.",
			countTrains(trains), s.Objective, s.fewestTrains)
	case s.rematchesComeFirst():
		return fmt.Sprintf("Having %s may be the price of the objective opponents, which puts rematches first; "+
			"the search found no plan with fewer.", countTrains(trains))
	case s.IsSquare() && s.bound.Trains == 0:
		open := fmt.Sprintf("No train-free square of the prime order %d is known, and none is proved impossible.", s.Teams)
		if known := construct.PrimeTrains(s.Teams); s.fewestTrains > known {
			return open + fmt.Sprintf(" A larger budget gives one with %d trains.", known)
		}
		return open
	default:
		return fmt.Sprintf("Having %s is not known to be avoidable: the search found no plan with fewer within its budget, "+
			"but none is proved impossible.", countTrains(trains))
	}
}

func (s *solver) rematchesComeFirst() bool { return s.Objective == plan.Opponents && s.Capacity > 1 }

// remedy names the least changes after which the first plan has no trains, so that they work under any
// budget. A search often does with less, so it adds how many stages the bound leaves room for.
func (s *solver) remedy() string {
	var changes []string
	if s.MaxRouteTravel != nil {
		changes = append(changes, "leave out max_route_travel")
	}
	if s.rematchesComeFirst() {
		changes = append(changes, "set objective to trains")
	}
	sure := mostStages(s.Event, construct.TrainFree)
	if sure < s.Stages {
		changes = append(changes, fmt.Sprintf("set stages to %d%s", sure, orMoreCheckpoints(s.Event)))
	}
	remedy := "For a plan that surely has none, " + strings.Join(changes, " and ") + "."
	open := mostStages(s.Event, func(e plan.Event) bool { return e.Stages < s.Stages && e.LowerBound().Trains == 0 })
	if open > sure {
		remedy += fmt.Sprintf(" The search may also find one with up to %d stages.", open)
	}
	return remedy
}

// mostStages shortens an event until it is good, as one of a single stage must be.
func mostStages(e plan.Event, good func(plan.Event) bool) int {
	for e.Stages > 1 && !good(e) {
		e.Stages--
	}
	return e.Stages
}

// orMoreCheckpoints names the fewest that have a train-free construction, if any do.
func orMoreCheckpoints(e plan.Event) string {
	for ; e.Checkpoints <= limits.Checkpoints; e.Checkpoints++ {
		if construct.TrainFree(e) {
			return fmt.Sprintf(" (or checkpoints to %d with stages %d)", e.Checkpoints, e.Stages)
		}
	}
	return ""
}

func countTrains(trains int) string {
	if trains == 1 {
		return "1 train"
	}
	return fmt.Sprintf("%d trains", trains)
}

// minutes keeps every digit that a route has, so that the number can be used as a limit.
func minutes(total float64) string { return strconv.FormatFloat(total, 'g', 15, 64) }
