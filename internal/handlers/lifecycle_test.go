package handlers

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"gridwright/internal/engine"
	"gridwright/internal/metrics"
	"gridwright/internal/wire"
)

const scriptedPath = "/v1/scripted"

// scriptedRequest stands in for an engine, so that a test decides when and how a solve ends.
type scriptedRequest struct {
	// Then is what the solve does once its budget ends, or at once for "panic".
	Then        string `json:"then"`
	AnswerBytes int64  `json:"answer_bytes"`
	wire.Budget
}

func (r *scriptedRequest) prepare() (wire.Task[*wire.Solved], error) {
	return wire.Task[*wire.Solved]{Budget: r.Budget, AnswerBytes: r.AnswerBytes, Solve: func(budget *engine.Budget) (*wire.Solved, error) {
		budget.Begin(engine.Annealing)
		budget.Spend(7)
		budget.Report(10, 4)
		if r.Then == "panic" {
			panic("scripted")
		}
		for !budget.Exhausted() {
			time.Sleep(time.Millisecond)
		}
		if r.Then == "give_up" {
			return nil, engine.ErrExhausted
		}
		return &wire.Solved{}, nil
	}}, nil
}

func newScriptedClient(t *testing.T, changes ...func(*Config)) *client {
	t.Helper()
	c := newClient(t, changes...)
	newRoute(metrics.Quest, (*scriptedRequest).prepare).streaming().mount(c.service, scriptedPath)
	return c
}

func oneWorker(config *Config) { config.Pool.Workers, config.Pool.Queue = 1, 1 }

const (
	endless = `{"time_limit_ms":60000}`
	instant = `{"max_iterations":1}`
)

// begin posts in the background. The channel gives the reply, whose status is 0 if the request was abandoned.
func (c *client) begin(body string) (result <-chan reply, abandon func()) {
	ctx, abandon := context.WithCancel(c.t.Context())
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.server.URL+scriptedPath, strings.NewReader(body))
	require.NoError(c.t, err)
	replies := make(chan reply, 1)
	go func() {
		defer close(replies)
		if response, err := c.server.Client().Do(request); err == nil {
			text, _ := io.ReadAll(response.Body)
			_ = response.Body.Close()
			replies <- reply{status: response.StatusCode, header: response.Header, body: string(text)}
		}
	}()
	return replies, abandon
}

// metric sums the series of gridwright_<name> that have every given label.
func (c *client) metric(name string, labels ...string) float64 {
	c.t.Helper()
	var sum float64
	for line := range strings.Lines(c.get("/metrics").body) {
		rest, matches := strings.CutPrefix(line, "gridwright_"+name)
		for _, label := range labels {
			matches = matches && strings.Contains(rest, label)
		}
		if matches && (rest[0] == '{' || rest[0] == ' ') {
			value, err := strconv.ParseFloat(strings.TrimSpace(rest[strings.LastIndex(rest, " "):]), 64)
			require.NoError(c.t, err)
			sum += value
		}
	}
	return sum
}

func (c *client) awaitMetric(wanted float64, name string, labels ...string) {
	c.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); c.metric(name, labels...) != wanted; time.Sleep(5 * time.Millisecond) {
		require.True(c.t, time.Now().Before(deadline), "%s %v never became %v", name, labels, wanted)
	}
}

func TestMetricsCountASolve(t *testing.T) {
	c := newClient(t)
	c.answer(shortestPath, "{"+sampleFields+`,"method":"permutations"}`)
	c.get("/made-up")
	c.awaitMetric(24, "iterations_total", `engine="karel"`, `method="permutations"`)
	c.awaitMetric(24, "solve_iterations_sum")
	c.awaitMetric(1, "solves_total", `outcome="done"`)
	c.awaitMetric(1, "solve_duration_seconds_count")
	c.awaitMetric(1, "pool_wait_seconds_count", `lane="quick"`)
	c.awaitMetric(1, "http_requests_total", `route="`+shortestPath+`"`, `code="200"`)
	c.awaitMetric(1, "http_request_duration_seconds_count", `route="unmatched"`, `code="404"`)
	c.awaitMetric(1, "build_info", `version="test"`)
}

func TestDisconnectCancelsRunningAndQueuedJobs(t *testing.T) {
	c := newScriptedClient(t, oneWorker)
	_, abandonRunning := c.begin(endless)
	c.awaitMetric(7, "iterations_total")
	_, abandonQueued := c.begin(endless)
	c.awaitMetric(1, "pool_queued")
	abandonQueued()
	c.awaitMetric(0, "pool_queued")
	abandonRunning()
	c.awaitMetric(0, "pool_busy")
	c.awaitMetric(2, "solves_total", `outcome="canceled"`)
	c.awaitMetric(2, "http_requests_total", `code="499"`)
	c.awaitMetric(7, "iterations_total")
}

func TestQuickRequestsPassAnOverload(t *testing.T) {
	c := newScriptedClient(t, oneWorker)
	c.begin(endless)
	c.awaitMetric(1, "pool_busy")
	c.begin(endless)
	c.awaitMetric(1, "pool_queued")
	refused := c.post(shortestPath, randomTour(100, `"seed":1`))
	assert.Equal(t, http.StatusServiceUnavailable, refused.status)
	assert.Equal(t, "2", refused.header.Get("Retry-After"))
	c.awaitMetric(1, "rejected_total", `reason="queue"`)
	c.answer(shortestPath, sampleTour)
}

func TestJobLeavesTheQueueAfterTheLongestWait(t *testing.T) {
	c := newScriptedClient(t, oneWorker, func(config *Config) { config.Pool.MaxWait = 300 * time.Millisecond })
	c.begin(endless)
	c.awaitMetric(1, "pool_busy")
	c.refuse(scriptedPath, instant, wire.Overloaded, "")
	c.awaitMetric(1, "rejected_total", `reason="wait"`)
}

func TestMemoryIsChargedAndGivenBack(t *testing.T) {
	c := newScriptedClient(t, func(config *Config) { config.MaxMemory = 100 << 10 })
	c.answer(shortestPath, sampleTour+strings.Repeat(" ", 100<<10))
	c.refuse(shortestPath, sampleTour+strings.Repeat(" ", 120<<10), wire.Overloaded, "")
	c.refuse(scriptedPath, `{"answer_bytes":200000}`, wire.Overloaded, "")
	c.refuse(scriptedPath, `{"answer_bytes":70000000}`, wire.LimitExceeded, "")
	c.awaitMetric(2, "rejected_total", `reason="memory"`)
	c.awaitMetric(0, "memory_used_bytes")
}

func TestWorkerOutlivesAPanic(t *testing.T) {
	c := newScriptedClient(t, oneWorker)
	assert.NotContains(t, c.refuse(scriptedPath, `{"then":"panic"}`, wire.Internal, "").Detail, "scripted")
	c.awaitMetric(7, "iterations_total")
	c.answer(scriptedPath, instant)
	c.awaitMetric(1, "solves_total", `outcome="error"`, `method="annealing"`)
	c.awaitMetric(1, "solves_total", `outcome="best_effort"`)
}

func TestShutdownLosesNoAnswer(t *testing.T) {
	c := newScriptedClient(t)
	withAnswer, _ := c.begin(endless)
	withoutAnswer, _ := c.begin(`{"time_limit_ms":60000,"then":"give_up"}`)
	c.awaitMetric(2, "pool_busy")
	queued, _ := c.begin(endless)
	c.awaitMetric(1, "pool_queued")
	c.service.Shutdown(time.Millisecond)
	assert.Contains(t, (<-withAnswer).body, `"stopped":"shutdown"`)
	assert.Equal(t, http.StatusServiceUnavailable, (<-withoutAnswer).status)
	assert.Equal(t, http.StatusServiceUnavailable, (<-queued).status)
	c.refuse(shortestPath, sampleTour, wire.Overloaded, "")
	assert.Equal(t, http.StatusServiceUnavailable, c.get("/readyz").status)
	assert.Equal(t, http.StatusOK, c.get("/healthz").status)
}

func TestProgressArrivesWhileTheSolveRuns(t *testing.T) {
	c := newScriptedClient(t)
	response, err := c.server.Client().Post(c.server.URL+scriptedPath+"?output=progress", "", strings.NewReader(endless))
	require.NoError(t, err)
	defer func() { require.NoError(t, response.Body.Close()) }()
	lines := bufio.NewScanner(response.Body)
	for !strings.Contains(lines.Text(), `"iterations":7,"best":10,"lower_bound":4}`) {
		require.True(t, lines.Scan())
	}
	c.service.Shutdown(0)
	var last wire.LastEvent[*wire.Solved]
	for lines.Scan() {
		require.NoError(t, json.Unmarshal(lines.Bytes(), &last))
	}
	assert.Equal(t, "result", last.Event)
	assert.Equal(t, engine.Shutdown, last.Result.Stats.Stopped)
}

func TestProgressEndsWithTheProblem(t *testing.T) {
	c := newScriptedClient(t)
	got := c.answer(scriptedPath+"?output=progress", `{"max_iterations":1,"then":"give_up"}`)
	assert.Contains(t, got.body, `{"event":"error","problem":{"type":"about:blank","title":"Unprocessable Entity","status":422,"code":"budget_exhausted"`)
	c.refuse(scriptedPath+"?output=progress", `{"seed":"x"}`, wire.Invalid, "/seed")
}
