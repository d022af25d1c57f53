package formats

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"gridwright/internal/wire"
)

type reader[R any] func([]byte, *wire.Query) (*R, Lines, error)

func mustQuery(t testing.TB, raw string) *wire.Query {
	t.Helper()
	query, err := wire.ParseQuery(raw)
	require.NoError(t, err)
	return query
}

// load reads and validates a file as a route does, so that every fault has its place in the file.
func load[R any](t testing.TB, read reader[R], validate func(*R) error, text, rawQuery string) (*R, error) {
	t.Helper()
	request, lines, err := read([]byte(text), mustQuery(t, rawQuery))
	if err != nil {
		return nil, err
	}
	err = validate(request)
	if problem, ok := errors.AsType[*wire.Problem](err); ok {
		problem.Relocate(func(pointer string) wire.Place {
			if line := lines(pointer); line > 0 {
				return wire.OnLine(line)
			}
			return wire.At(pointer)
		})
	}
	return request, err
}

func loadTour(t testing.TB, read reader[wire.TourRequest], text, rawQuery string) (*wire.TourRequest, error) {
	t.Helper()
	return load(t, read, func(r *wire.TourRequest) error { _, err := r.Prepare(); return err }, text, rawQuery)
}

func loadPlan(t testing.TB, text, rawQuery string) (*wire.CheckRequest, error) {
	t.Helper()
	return load(t, ReadPlan, func(r *wire.CheckRequest) error { _, err := r.Prepare(); return err }, text, rawQuery)
}

// refusal is a bad file, the line of its first fault, and a part of that fault's message.
type refusal struct {
	text  string
	line  int
	cause string
}

func (r refusal) check(t *testing.T, err error) {
	t.Helper()
	var problem *wire.Problem
	require.ErrorAs(t, err, &problem)
	require.NotEmpty(t, problem.Errors, problem.Detail)
	assert.Equal(t, r.line, problem.Errors[0].Line, problem.Detail)
	assert.Contains(t, problem.Errors[0].Detail, r.cause)
}

// requireLocated holds any error for any file to a short message, and to a line that the file has.
func requireLocated(t *testing.T, text string, err error) {
	t.Helper()
	var problem *wire.Problem
	require.ErrorAs(t, err, &problem)
	require.NotEmpty(t, problem.Errors, problem.Detail)
	for _, fault := range problem.Errors {
		require.Positive(t, fault.Line, problem.Detail)
		require.LessOrEqual(t, fault.Line, wire.LineAfter([]byte(text)), problem.Detail)
		require.Less(t, len(fault.Detail), 1200)
	}
}

// cellsOf lists the start and then the beepers.
func cellsOf(request *wire.TourRequest) [][2]int64 {
	cells := [][2]int64{{request.Start.X, request.Start.Y}}
	for _, beeper := range request.Beepers {
		cells = append(cells, [2]int64{beeper.X, beeper.Y})
	}
	return cells
}
