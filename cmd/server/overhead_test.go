package main

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// roleVariable makes the test binary a server: "service", or the size of a bare handler's answer.
// Each side of the benchmark has a process of its own, so that the client's CPU counts for neither.
const roleVariable = "OVERHEAD_ROLE"

func playRole(role string) {
	go func() { // ends with the benchmark
		_, _ = io.Copy(io.Discard, os.Stdin)
		os.Exit(0)
	}()
	size, err := strconv.Atoi(role)
	if err != nil {
		main()
		return
	}
	answer := make([]byte, size)
	fmt.Println(http.ListenAndServe(os.Getenv("GRIDWRIGHT_ADDR"), http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.ReadAll(r.Body)
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(answer)
	})))
}

// BenchmarkCheapRequest compares the CPU that the four-beeper tour costs through the whole service, access log
// included, with that of a bare net/http handler that reads the same body and writes a constant of the same size.
func BenchmarkCheapRequest(b *testing.B) {
	const requests = 64_000
	for _, clients := range []int{1, 32} {
		b.Run(fmt.Sprintf("clients=%d", clients), func(b *testing.B) {
			var service, bare time.Duration
			for b.Loop() {
				spent, answerSize := load(b, "service", clients, requests/clients)
				service += spent
				spent, _ = load(b, strconv.FormatInt(answerSize, 10), clients, requests/clients)
				bare += spent
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(service.Microseconds())/requests/float64(b.N), "service-cpu-µs")
			b.ReportMetric(float64(bare.Microseconds())/requests/float64(b.N), "bare-cpu-µs")
			b.ReportMetric(float64(service)/float64(bare), "x-bare")
		})
	}
}

// load starts a server, lets each client send its requests on one connection, and returns the server's CPU time.
func load(b *testing.B, role string, clients, requestsEach int) (cpu time.Duration, answerSize int64) {
	b.Helper()
	probe, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(b, err)
	require.NoError(b, probe.Close())
	log, err := os.Create(filepath.Join(b.TempDir(), "log"))
	require.NoError(b, err)
	server := exec.CommandContext(b.Context(), os.Args[0])
	server.Env, server.Stderr = append(os.Environ(), roleVariable+"="+role, "GRIDWRIGHT_ADDR="+probe.Addr().String()), log
	lifeline, err := server.StdinPipe()
	require.NoError(b, err)
	require.NoError(b, server.Start())

	var running sync.WaitGroup
	sizes := make([]int64, clients)
	for i := range clients {
		var conn net.Conn
		require.Eventually(b, func() bool {
			conn, err = net.Dial("tcp", probe.Addr().String())
			return err == nil
		}, 10*time.Second, time.Millisecond)
		running.Go(func() {
			var err error
			sizes[i], err = sendTours(conn, requestsEach)
			assert.NoError(b, err)
			assert.NoError(b, conn.Close())
		})
	}
	running.Wait()
	require.NoError(b, lifeline.Close())
	require.NoError(b, server.Wait())
	require.NoError(b, log.Close())
	return server.ProcessState.UserTime() + server.ProcessState.SystemTime(), sizes[0]
}

func sendTours(conn net.Conn, count int) (answerSize int64, err error) {
	const tour = `{"world":{"width":10,"height":10},"start":{"x":1,"y":1},"beepers":[{"x":2,"y":3},{"x":5,"y":5},{"x":9,"y":4},{"x":6,"y":5}]}`
	request := []byte(strings.Replace(head("/v1/karel/shortest", len(tour)), "Connection: close", "Accept: */*", 1) + tour)
	answers := bufio.NewReader(conn)
	for range count {
		if _, err := conn.Write(request); err != nil {
			return 0, err
		}
		response, err := http.ReadResponse(answers, nil)
		if err != nil {
			return 0, err
		}
		if answerSize, err = io.Copy(io.Discard, response.Body); err != nil || response.Body.Close() != nil || response.StatusCode != http.StatusOK {
			return 0, fmt.Errorf("status %s: %w", response.Status, err)
		}
	}
	return answerSize, nil
}
