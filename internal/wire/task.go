package wire

import (
	"time"

	"gridwright/internal/engine"
	"gridwright/internal/limits"
)

// Task is a validated request, ready for a worker.
type Task[A Answer] struct {
	Budget Budget
	// Quick promises that set-up, solve and encoding take about 2 ms at worst.
	Quick bool
	// AnswerBytes estimates the size of the answer, which is checked and reserved before Solve runs.
	AnswerBytes int64
	// AnswerLimit, if not 0, takes the place of [limits.Answer].
	AnswerLimit int64
	// Solve may fail with a [Problem] or with one of package engine's errors.
	Solve func(*engine.Budget) (A, error)
}

// Budget holds the fields that every request has.
type Budget struct {
	TimeLimitMS   *Int `json:"time_limit_ms" validate:"omitnil,min=1"`
	MaxIterations *Int `json:"max_iterations" validate:"omitnil,min=1"`
	Seed          *Int `json:"seed" validate:"omitnil,min=0,max=9007199254740991"`
}

// Limits applies the defaults and holds the time to the service's maximum.
func (b Budget) Limits(maxTime time.Duration) (engine.Limits, error) {
	milliseconds := b.TimeLimitMS.Or(min(limits.DefaultTime, maxTime).Milliseconds())
	if milliseconds > maxTime.Milliseconds() {
		return engine.Limits{}, RefuseAt(LimitExceeded, At("/time_limit_ms"),
			"%d is above this service's limit of %d ms (--max-time-limit)", milliseconds, maxTime.Milliseconds())
	}
	return engine.Limits{
		Time:       time.Duration(milliseconds) * time.Millisecond,
		Iterations: b.MaxIterations.Or(0),
		Seed:       uint64(b.Seed.Or(0)),
	}, nil
}

// Answer is a pointer to a struct that embeds [Solved].
type Answer interface{ SetStats(Stats) }

// Solved is the last member of every answer.
type Solved struct {
	Stats Stats `json:"stats"`
}

// SetStats is called once the solve has ended.
func (s *Solved) SetStats(stats Stats) { s.Stats = stats }

// Stats says what work a solve did and why it ended.
type Stats struct {
	Method     engine.Method `json:"method"`
	Iterations int64         `json:"iterations"`
	Phases     []Phase       `json:"phases"`
	Stopped    engine.Stop   `json:"stopped"`
	ElapsedMS  float64       `json:"elapsed_ms"`
	QueuedMS   float64       `json:"queued_ms"`
}

// Phase is the work of one method.
type Phase struct {
	Method     engine.Method `json:"method"`
	Iterations int64         `json:"iterations"`
}

// NewStats describes a solve that has ended.
func NewStats(progress engine.Progress, stopped engine.Stop, queued time.Duration) Stats {
	phases := make([]Phase, len(progress.Phases))
	for i, phase := range progress.Phases {
		phases[i] = Phase(phase)
	}
	return Stats{
		Method: progress.Method, Iterations: progress.Iterations(), Phases: phases, Stopped: stopped,
		ElapsedMS: milliseconds(progress.Elapsed), QueuedMS: milliseconds(queued),
	}
}

// ProgressEvent is a line of output=progress while the solve runs.
type ProgressEvent struct {
	Event      string  `json:"event"`
	ElapsedMS  float64 `json:"elapsed_ms"`
	Iterations int64   `json:"iterations"`
	Best       *int64  `json:"best,omitzero"`
	LowerBound int64   `json:"lower_bound"`
}

// NewProgressEvent describes a solve that is running.
func NewProgressEvent(progress engine.Progress) ProgressEvent {
	event := ProgressEvent{
		Event: "progress", ElapsedMS: milliseconds(progress.Elapsed),
		Iterations: progress.Iterations(), LowerBound: progress.LowerBound,
	}
	if progress.Reported {
		event.Best = &progress.Best
	}
	return event
}

// LastEvent ends output=progress with the result or the problem.
type LastEvent[A Answer] struct {
	Event   string   `json:"event"`
	Result  A        `json:"result,omitzero"`
	Problem *Problem `json:"problem,omitzero"`
}

func milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
