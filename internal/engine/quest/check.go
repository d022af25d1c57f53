package quest

import (
	"cmp"
	"fmt"
	"slices"

	"gridwright/internal/engine"
	"gridwright/internal/engine/quest/plan"
	"gridwright/internal/limits"
)

// Submission is a plan made elsewhere, with the rules to hold it to.
type Submission struct {
	Plan plan.Plan
	// Checkpoints is how many the event has. A stop of that number or more is an unknown checkpoint.
	Checkpoints int
	// A zero Capacity means the default for the checkpoints that the plan uses.
	Capacity, MinTeams int
}

// FlawKind names a rule that a plan can break.
type FlawKind string

// The kinds of flaw.
const (
	UnknownCheckpoint FlawKind = "unknown_checkpoint"
	Repeat            FlawKind = "repeat"
	OverCapacity      FlawKind = "over_capacity"
	UnderMinimum      FlawKind = "under_minimum"
)

// Flaw is a broken rule, with the teams and stages concerned in rising order.
type Flaw struct {
	Kind          FlawKind
	Checkpoint    uint16
	Teams, Stages []int
}

// SharedLeg is a leg that several teams walk, in rising order.
type SharedLeg struct {
	From, To uint16
	Teams    []int
}

// Verdict is what [Check] finds. Both of its lists stop at [limits.Findings].
type Verdict struct {
	// Event is what the plan was held to.
	Event plan.Event
	// Flaws is empty for a valid plan.
	Flaws []Flaw
	Score plan.Score
	// LowerBound is set for a valid plan.
	LowerBound *plan.Score
	// SharedLegs has the busiest first.
	SharedLegs []SharedLeg
	// Turned is the score with teams and stages exchanged, if the plan is then valid and has fewer trains.
	Turned *plan.Score
}

// Check scores a plan and lists its flaws. Its only error is [engine.ErrExhausted].
func Check(s Submission, budget *engine.Budget) (Verdict, error) {
	budget.Begin(engine.Check)
	cells := int64(len(s.Plan) * s.Plan.Stages())
	allowed := budget.Batch(cells)
	budget.Spend(allowed)
	exhausted := fmt.Errorf("%w: each of the plan's %d cells is an iteration", engine.ErrExhausted, cells)
	if allowed < cells && budget.Exhausted() {
		return Verdict{}, exhausted
	}

	turned := s.Plan.Transposed()
	labels, inUse := s.census()
	v := Verdict{Event: s.event(s.Plan, inUse)}
	steps := []func(){
		func() { v.Flaws = findFlaws(s.Plan, turned, v.Event, labels, limits.Findings) },
		func() { v.Score = s.Plan.Score(labels) },
		func() {
			if v.Score.Trains > 0 {
				v.SharedLegs = sharedLegs(s.Plan, labels)
			}
		},
		func() {
			if v.Score.Trains > 0 && findFlaws(turned, s.Plan, s.event(turned, inUse), labels, 1) == nil {
				if score := turned.Score(labels); score.Trains < v.Score.Trains {
					v.Turned = &score
				}
			}
		},
	}
	for _, step := range steps {
		if budget.Interrupted() {
			return Verdict{}, exhausted
		}
		step()
	}
	if v.Flaws == nil {
		v.LowerBound = new(v.Event.LowerBound())
	}
	return v, nil
}

// census returns a number above every stop, and how many known checkpoints the plan uses.
func (s Submission) census() (labels, inUse int) {
	labels = s.Checkpoints
	seen := make([]bool, s.Checkpoints)
	for _, route := range s.Plan {
		for _, stop := range route {
			if int(stop) >= s.Checkpoints {
				labels = max(labels, int(stop)+1)
			} else if !seen[stop] {
				seen[stop] = true
				inUse++
			}
		}
	}
	return labels, inUse
}

func (s Submission) event(p plan.Plan, inUse int) plan.Event {
	return plan.Event{
		Teams: len(p), Checkpoints: s.Checkpoints, Stages: p.Stages(), MinTeams: s.MinTeams,
		Capacity: cmp.Or(s.Capacity, plan.DefaultCapacity(len(p), max(inUse, 1), s.MinTeams)),
	}
}

// findFlaws returns the first flaws of a plan, which it needs both by team and by stage.
// Unknown checkpoints come first, because a slip of the pen is the likely cause of the others.
func findFlaws(byTeam, byStage plan.Plan, e plan.Event, labels, limit int) []Flaw {
	flaws := unknownCheckpoints(byTeam, e.Checkpoints, labels)
	counts := make([]int, labels)
	for team, route := range byTeam {
		for _, stop := range miscounted(route, counts, 1, 1, limit-len(flaws)) {
			flaws = append(flaws, Flaw{Kind: Repeat, Checkpoint: stop, Teams: []int{team}, Stages: positions(route, stop)})
		}
	}
	for stage, stops := range byStage {
		for _, stop := range miscounted(stops, counts, e.MinTeams, e.Capacity, limit-len(flaws)) {
			flaw := Flaw{Kind: UnderMinimum, Checkpoint: stop, Teams: positions(stops, stop), Stages: []int{stage}}
			if len(flaw.Teams) > e.Capacity {
				flaw.Kind = OverCapacity
			}
			flaws = append(flaws, flaw)
		}
	}
	return flaws[:min(len(flaws), limit)]
}

func unknownCheckpoints(p plan.Plan, known, labels int) []Flaw {
	if labels == known {
		return nil
	}
	flaws := make([]Flaw, labels-known)
	inStage := make([]bool, len(flaws)*p.Stages())
	for team, route := range p {
		for stage, stop := range route {
			if unknown := int(stop) - known; unknown >= 0 {
				flaws[unknown].Teams = appendOnce(flaws[unknown].Teams, team)
				inStage[unknown*p.Stages()+stage] = true
			}
		}
	}
	for i := range flaws {
		flaws[i].Kind, flaws[i].Checkpoint = UnknownCheckpoint, uint16(known+i)
		flaws[i].Stages = positions(inStage[i*p.Stages():][:p.Stages()], true)
	}
	return slices.DeleteFunc(flaws, func(f Flaw) bool { return f.Teams == nil })
}

// miscounted returns up to limit checkpoints that occur in stops, but not from least to most times.
// It leaves counts, its scratch space, all zero.
func miscounted(stops []uint16, counts []int, least, most, limit int) []uint16 {
	if limit <= 0 {
		return nil
	}
	for _, stop := range stops {
		counts[stop]++
	}
	var found []uint16
	for _, stop := range stops {
		if n := counts[stop]; n > 0 && (n < least || n > most) && len(found) < limit {
			found = append(found, stop)
		}
		counts[stop] = 0
	}
	return found
}

func positions[E comparable](items []E, wanted E) []int {
	var found []int
	for i, item := range items {
		if item == wanted {
			found = append(found, i)
		}
	}
	return found
}

// appendOnce extends a rising list.
func appendOnce(rising []int, next int) []int {
	if len(rising) > 0 && rising[len(rising)-1] == next {
		return rising
	}
	return append(rising, next)
}

// sharedLegs returns the busiest legs. It counts first, so that it collects teams only for those that it lists.
func sharedLegs(p plan.Plan, labels int) []SharedLeg {
	type tally struct{ teams, lastTeam, place uint16 } // the last two count from 1
	tallies := make([]tally, labels*labels)
	for team, route := range p {
		for stage, stop := range route[1:] {
			if leg := &tallies[int(route[stage])*labels+int(stop)]; int(leg.lastTeam) != team+1 {
				leg.teams, leg.lastTeam = leg.teams+1, uint16(team+1)
			}
		}
	}
	byCrowd := make([][]int, len(p)+1)
	for leg, t := range tallies {
		if t.teams > 1 && len(byCrowd[t.teams]) < limits.Findings {
			byCrowd[t.teams] = append(byCrowd[t.teams], leg)
		}
	}
	var shared []SharedLeg
	for _, legs := range slices.Backward(byCrowd) {
		for _, leg := range legs[:min(len(legs), limits.Findings-len(shared))] {
			shared = append(shared, SharedLeg{From: uint16(leg / labels), To: uint16(leg % labels)})
			tallies[leg].place = uint16(len(shared))
		}
	}
	for team, route := range p {
		for stage, stop := range route[1:] {
			if place := tallies[int(route[stage])*labels+int(stop)].place; place > 0 {
				shared[place-1].Teams = appendOnce(shared[place-1].Teams, team)
			}
		}
	}
	return shared
}
