package pool_test

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"gridwright/internal/engine"
	"gridwright/internal/pool"
)

func ignore(engine.Progress) {}

func submit(t *testing.T, p *pool.Pool, work func(*pool.Job) error) *pool.Job {
	t.Helper()
	job, err := p.Submit(pool.Long, work)
	require.NoError(t, err)
	synctest.Wait()
	return job
}

func untilStopped(job *pool.Job) error {
	for budget := job.Start(engine.Limits{}); !budget.Exhausted(); {
		time.Sleep(time.Millisecond)
	}
	return nil
}

func TestWorkersAndQueueAreBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := pool.New(pool.Config{Workers: 3, Queue: 5, MaxWait: time.Hour})
		defer p.Shutdown(0)
		var served, refused atomic.Int32
		var clients sync.WaitGroup
		began := time.Now()
		for range 20 {
			clients.Go(func() {
				job, err := p.Submit(pool.Long, func(*pool.Job) error { time.Sleep(time.Second); return nil })
				if errors.Is(err, pool.QueueFull) {
					refused.Add(1)
				} else if job.Wait(t.Context(), ignore) == nil {
					served.Add(1)
				}
			})
		}
		synctest.Wait()
		assert.Equal(t, pool.Status{Workers: 3, Busy: 3, Queued: 5, QueueCapacity: 5}, p.Status(pool.Long))
		require.NoError(t, p.Admits(pool.Quick))
		clients.Wait()
		assert.Equal(t, []int32{8, 12}, []int32{served.Load(), refused.Load()})
		assert.Equal(t, 3*time.Second, time.Since(began))
	})
}

func TestOneClientIsNeverRefusedForItsOwnLastJob(t *testing.T) {
	p := pool.New(pool.Config{Workers: 1, MaxWait: time.Hour})
	defer p.Shutdown(0)
	for range 2000 {
		job, err := p.Submit(pool.Long, func(*pool.Job) error { return nil })
		require.NoError(t, err)
		require.NoError(t, job.Wait(t.Context(), ignore))
	}
}

func TestCancelBeforeTheSolveStartsStillStopsIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := pool.New(pool.Config{Workers: 1, MaxWait: time.Hour})
		defer p.Shutdown(0)
		job := submit(t, p, func(job *pool.Job) error {
			time.Sleep(time.Second) // decoding a large body
			return untilStopped(job)
		})
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		require.NoError(t, job.Wait(ctx, ignore))
		assert.Equal(t, engine.Canceled, job.Budget().Stopped())
	})
}

func TestShutdownGivesTheWholeGrace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := pool.New(pool.Config{Workers: 1, Queue: 1, MaxWait: time.Hour})
		running, queued := submit(t, p, untilStopped), submit(t, p, untilStopped)
		began := time.Now()
		p.Shutdown(10 * time.Second)
		assert.InDelta(t, 10, time.Since(began).Seconds(), 0.01)
		assert.Equal(t, engine.Shutdown, running.Budget().Stopped())
		assert.ErrorIs(t, queued.Wait(t.Context(), ignore), pool.ShuttingDown)
	})
}

func TestBufferHoldsWhatItWasGiven(t *testing.T) {
	memory, random := pool.NewMemory(1<<20), rand.NewChaCha8([32]byte{})
	for _, size := range []int{0, 1, 16<<10 - 1, 16 << 10, 16<<10 + 1, 100_000} {
		content := make([]byte, size)
		_, _ = random.Read(content)
		buffer := memory.NewBuffer(1000, int64(2*size))
		_, err := buffer.ReadFrom(iotest.HalfReader(bytes.NewReader(content)))
		require.NoError(t, err)
		_, err = buffer.Write(content)
		require.NoError(t, err)
		assert.Equal(t, bytes.Repeat(content, 2), buffer.Bytes())
		assert.EqualValues(t, max(0, 2*size-1000), memory.Used())
		_, err = buffer.Write([]byte{0})
		require.ErrorIs(t, err, pool.ErrTooLarge)
		buffer.Release()
		assert.Zero(t, memory.Used())
	}
}

func TestBuffersShareTheAllowance(t *testing.T) {
	memory := pool.NewMemory(100)
	first, second := memory.NewBuffer(0, 1000), memory.NewBuffer(0, 1000)
	require.NoError(t, first.Reserve(60))
	require.ErrorIs(t, second.Reserve(60), pool.MemorySpent)
	first.Release()
	require.NoError(t, second.Reserve(100))
}
