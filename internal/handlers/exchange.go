package handlers

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strconv"

	"github.com/dustin/go-humanize"

	"gridwright/internal/engine"
	"gridwright/internal/limits"
	"gridwright/internal/metrics"
	"gridwright/internal/pool"
	"gridwright/internal/wire"
)

// exchange is one request to a solving route. The worker and the handler never use it at the same time.
type exchange[R any, A wire.Answer] struct {
	*Service
	choice[R, A]
	route       *route[R, A]
	body, reply pool.Buffer
	solve       metrics.Solve

	// Set by prepare.
	request *R
	place   func(pointer string) wire.Place
	task    wire.Task[A]
	limits  engine.Limits

	// Set by work.
	answer   A
	progress engine.Progress
	stats    wire.Stats
}

// serve decodes, validates, submits, records and answers.
func serve[R any, A wire.Answer](s *Service, rt *route[R, A], w http.ResponseWriter, r *http.Request) {
	x := &exchange[R, A]{
		Service: s, route: rt, solve: s.metrics.Solve(rt.engine), progress: engine.Progress{Method: engine.SetUp},
		body: s.memory.NewBuffer(limits.FreeBody, s.config.MaxBody),
	}
	defer x.body.Release()
	defer x.reply.Release()
	stream := progressStream{w: w}

	job, err := x.submit(w, r)
	if err == nil {
		err = x.await(r.Context(), job, &stream)
	}
	if job != nil && r.Context().Err() != nil {
		x.solve.End(x.progress, metrics.Canceled)
		stream.begin(statusClientLeft)
		return
	}
	if err != nil {
		x.fail(w, &stream, err)
		return
	}
	x.succeed(w, &stream)
}

// submit reads the body and queues the job. A small body is decoded here, to learn its lane; a large one on a long worker.
func (x *exchange[R, A]) submit(w http.ResponseWriter, r *http.Request) (job *pool.Job, err error) {
	if x.choice, err = x.route.choose(r); err != nil {
		return nil, err
	}
	if err := x.readBody(w, r, &x.body); err != nil {
		return nil, err
	}
	if x.body.Len() <= limits.FreeBody {
		if err := x.prepare(); err != nil {
			return nil, err
		}
	}
	lane := pool.Long
	if x.task.Quick {
		lane = pool.Quick
	}
	return x.pool.Submit(lane, func(job *pool.Job) error {
		x.metrics.Waited(lane, job.Queued())
		return x.work(job)
	})
}

func (x *exchange[R, A]) prepare() (err error) {
	x.request, x.place, err = x.decode(x.body.Bytes())
	x.body.Release()
	if err != nil {
		return err
	}
	if x.task, err = x.route.prepare(x.request); err != nil {
		return err
	}
	if x.limits, err = x.task.Budget.Limits(x.config.MaxTimeLimit); err != nil {
		return err
	}
	answerLimit := cmp.Or(x.task.AnswerLimit, limits.Answer)
	if x.reply = x.memory.NewBuffer(limits.FreeBody, answerLimit); x.task.AnswerBytes > answerLimit {
		return wire.Refuse(wire.LimitExceeded, "the answer would take about %s, above the limit of %s; ask for less",
			humanize.IBytes(uint64(x.task.AnswerBytes)), humanize.IBytes(uint64(answerLimit)))
	}
	if x.output.admit != nil {
		return x.output.admit(x.request)
	}
	return nil
}

// work runs on a worker.
func (x *exchange[R, A]) work(job *pool.Job) (err error) {
	if x.request == nil {
		if err := x.prepare(); err != nil {
			return err
		}
	}
	if err := x.reply.Reserve(x.task.AnswerBytes); err != nil {
		return err
	}
	budget := job.Start(x.limits)
	x.answer, err = x.task.Solve(budget)
	x.progress = budget.Progress()
	x.stats = wire.NewStats(x.progress, budget.Stopped(), job.Queued())
	switch {
	case x.stats.Stopped == engine.Canceled:
		return context.Canceled
	case x.stats.Stopped == engine.Shutdown && errors.Is(err, engine.ErrExhausted):
		return pool.ShuttingDown
	case err != nil:
		return err
	}
	x.answer.SetStats(x.stats)
	return x.output.write(&x.reply, x.request, x.answer)
}

// await watches the job until it ends, and leaves all its iterations counted.
func (x *exchange[R, A]) await(ctx context.Context, job *pool.Job, stream *progressStream) error {
	err := job.Wait(ctx, func(progress engine.Progress) {
		x.solve.Flush(progress)
		if x.output.name == progressName {
			stream.report(progress)
		}
	})
	if _, panicked := errors.AsType[*pool.PanicError](err); panicked && job.Budget() != nil {
		x.progress = job.Budget().Progress()
	}
	x.solve.Flush(x.progress)
	return err
}

// measuredByServer is a size up to which net/http sets Content-Length itself, more cheaply.
const measuredByServer = 1 << 10

func (x *exchange[R, A]) succeed(w http.ResponseWriter, stream *progressStream) {
	outcome := metrics.BestEffort
	if x.stats.Stopped == engine.Done {
		outcome = metrics.Done
	}
	x.solve.End(x.progress, outcome)
	if !stream.begun {
		header := w.Header()
		header.Set("Content-Type", x.output.contentType)
		if x.reply.Len() > measuredByServer {
			header.Set("Content-Length", strconv.FormatInt(x.reply.Len(), 10))
		}
		if x.output.name != jsonName {
			header.Set("Gridwright-Stopped", string(x.stats.Stopped))
		}
		if x.output.header != nil {
			x.output.header(header, x.answer)
		}
	}
	// Only the charged bytes may outlive the solve: a slow reader must not hold the problem and its answer too.
	x.request, x.place, x.task, x.answer = nil, nil, wire.Task[A]{}, *new(A)
	_, _ = x.reply.WriteTo(w) // the client has left
}

// outcomes has the codes that end a solve. Any other refuses a request that never became one.
var outcomes = map[wire.Code]metrics.Outcome{
	wire.BudgetExhausted: metrics.BudgetExhausted,
	wire.Infeasible:      metrics.Infeasible,
	wire.Internal:        metrics.Error,
}

func (x *exchange[R, A]) fail(w http.ResponseWriter, stream *progressStream, err error) {
	problem := x.explain(err)
	if x.place != nil {
		problem.Relocate(x.place)
	}
	if problem.Code == wire.BudgetExhausted {
		problem.Stats = &x.stats
	}
	if reason, rejected := errors.AsType[pool.Rejection](err); rejected {
		x.metrics.Rejected(reason)
	}
	if outcome, ended := outcomes[problem.Code]; ended {
		x.solve.End(x.progress, outcome)
	} else if x.stats.Stopped == engine.Shutdown {
		x.solve.End(x.progress, metrics.Canceled)
	}
	x.body.Release()
	x.reply.Release()
	if x.output.name == progressName && (stream.begun || x.stats.Stopped != "") {
		stream.begin(http.StatusOK)
		_ = writeJSONLine(w, &wire.LastEvent[A]{Event: "error", Problem: withStatus(problem)}) // the client has left
		return
	}
	writeProblem(w, problem)
}
