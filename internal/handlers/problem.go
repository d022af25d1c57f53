package handlers

import (
	"errors"
	"io"
	"net/http"

	"github.com/dustin/go-humanize"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"gridwright/internal/engine"
	"gridwright/internal/limits"
	"gridwright/internal/pool"
	"gridwright/internal/wire"
)

var statuses = map[wire.Code]int{
	wire.Malformed:        http.StatusBadRequest,
	wire.Unauthorized:     http.StatusUnauthorized,
	wire.NotFound:         http.StatusNotFound,
	wire.MethodNotAllowed: http.StatusMethodNotAllowed,
	wire.BodyTooLarge:     http.StatusRequestEntityTooLarge,
	wire.Invalid:          http.StatusUnprocessableEntity,
	wire.LimitExceeded:    http.StatusUnprocessableEntity,
	wire.Infeasible:       http.StatusUnprocessableEntity,
	wire.BudgetExhausted:  http.StatusUnprocessableEntity,
	wire.Internal:         http.StatusInternalServerError,
	wire.Overloaded:       http.StatusServiceUnavailable,
}

var rejections = map[pool.Rejection]string{
	pool.QueueFull:    "every worker is busy and the queue is full",
	pool.WaitedLong:   "no worker became free within the longest wait",
	pool.MemorySpent:  "the memory for bodies and answers in flight is spent",
	pool.ShuttingDown: "the service is shutting down",
}

// retryAfterSeconds is the default time limit, by when a worker has usually come free.
const retryAfterSeconds = "2"

// explain turns any error into a problem for the client. One that it does not know is a bug, and is logged.
func (s *Service) explain(err error) *wire.Problem {
	if problem, ok := errors.AsType[*wire.Problem](err); ok {
		return problem
	}
	if reason, ok := errors.AsType[pool.Rejection](err); ok {
		return wire.Refuse(wire.Overloaded, "%s; try again after the seconds in Retry-After", rejections[reason])
	}
	if _, ok := errors.AsType[*engine.LimitError](err); ok {
		return wire.Refuse(wire.LimitExceeded, "%v", err)
	}
	if _, ok := errors.AsType[*engine.InfeasibleError](err); ok {
		return wire.Refuse(wire.Infeasible, "%v", err)
	}
	if errors.Is(err, engine.ErrExhausted) {
		return wire.Refuse(wire.BudgetExhausted, "%v; raise time_limit_ms or max_iterations, whichever stats.stopped names", err)
	}
	if errors.Is(err, pool.ErrTooLarge) {
		return wire.Refuse(wire.LimitExceeded, "the answer is above the limit of %s; ask for less", humanize.IBytes(limits.Answer))
	}
	stack := ""
	if panicked, ok := errors.AsType[*pool.PanicError](err); ok {
		stack = panicked.Stack
	}
	s.config.Log.Error("internal error", "error", err.Error(), "stack", stack)
	return wire.Refuse(wire.Internal, "this is a bug in the service, and its log has the details; please report it with your request")
}

// withStatus fills in the members that follow from a problem's code.
func withStatus(problem *wire.Problem) *wire.Problem {
	problem.Status = statuses[problem.Code]
	problem.Type, problem.Title = "about:blank", http.StatusText(problem.Status)
	return problem
}

func writeProblem(w http.ResponseWriter, problem *wire.Problem) {
	w.Header().Set("Content-Type", "application/problem+json")
	if problem.Code == wire.Overloaded {
		w.Header().Set("Retry-After", retryAfterSeconds)
	}
	w.WriteHeader(withStatus(problem).Status)
	_ = writeJSONLine(w, problem) // the client has left
}

// replaceBadUTF8 is for messages that quote a query, which may hold any bytes.
var replaceBadUTF8 = jsontext.AllowInvalidUTF8(true)

var newline = []byte{'\n'}

func writeJSONLine[Value any](w io.Writer, value *Value) error {
	if err := json.MarshalWrite(w, value, replaceBadUTF8); err != nil {
		return err
	}
	_, err := w.Write(newline)
	return err
}
