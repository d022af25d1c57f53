package engine

import (
	"errors"
	"fmt"
)

// ErrExhausted says that the budget ended before there was an answer. Wrap it to add advice.
var ErrExhausted = errors.New("the budget ended before there was an answer")

// InfeasibleError says that a well-formed problem provably has no answer.
type InfeasibleError struct{ Reason string }

func (e *InfeasibleError) Error() string { return e.Reason }

// Infeasible returns an [InfeasibleError].
func Infeasible(format string, args ...any) error {
	return &InfeasibleError{Reason: fmt.Sprintf(format, args...)}
}

// LimitError says that a problem is past one of the service's limits.
// Its reason names the limit, the size given and a way round.
type LimitError struct{ Reason string }

func (e *LimitError) Error() string { return e.Reason }

// OverLimit returns a [LimitError].
func OverLimit(format string, args ...any) error {
	return &LimitError{Reason: fmt.Sprintf(format, args...)}
}
