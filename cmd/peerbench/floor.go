//go:build linux

package main

import (
	"context"
	"fmt"
	"io"
	"net"
	"os"
	"regexp"
	"strconv"
	"time"

	"golang.org/x/sys/unix"

	"github.com/lightsout/lightsout/cmd/internal/load"
)

// floorCommand does nothing but write small frames to loopback sockets, and prints the µs of CPU that each took.
type floorCommand struct {
	Addr string `arg:""`
}

func (c *floorCommand) Run(ctx context.Context) error {
	const sockets, burst, bursts, frameBytes = 1000, 200, 200, 64
	conns := make([]net.Conn, sockets)
	for i := range conns {
		var err error
		conns[i], err = new(net.Dialer).DialContext(ctx, "tcp", c.Addr)
		if err != nil {
			return err
		}
	}
	var before, after unix.Timespec
	if err := unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &before); err != nil {
		return err
	}
	frame, ticker := make([]byte, frameBytes), time.NewTicker(10*time.Millisecond)
	for i := range burst * bursts {
		if i%burst == 0 {
			<-ticker.C
		}
		if _, err := conns[i%sockets].Write(frame); err != nil {
			return err
		}
	}
	if err := unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &after); err != nil {
		return err
	}
	_, err := fmt.Print(float64(after.Nano()-before.Nano()) / 1000 / (burst * bursts))
	return err
}

// measureWrite returns the µs of CPU that one socket write takes on the servers' core.
func (b *bench) measureWrite(ctx context.Context) (float64, error) {
	listener, err := listenOnLoopback(ctx)
	if err != nil {
		return 0, err
	}
	defer func() { _ = listener.Close() }()
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go func() {
				_, _ = io.Copy(io.Discard, conn)
				_ = conn.Close()
			}()
		}
	}()
	cmd := pinned(ctx, b.core, b.self, "floor", listener.Addr().String())
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return 0, fmt.Errorf("measuring the floor: %w", err)
	}
	return strconv.ParseFloat(string(out), 64)
}

// floorWrites is the socket writes that a press needs if a player gets at most a frame in 30 ms,
// and a spectator one in 125 ms. A racer needs only their own receipt.
func floorWrites(w load.Workload) float64 {
	if w.Mode != "" {
		return 1
	}
	presses := float64(w.Players) * w.Rate
	return (float64(w.Players)*min(presses, 1/0.030) + float64(w.Spectators)*min(presses, 1/0.125)) / presses
}

type solverResult struct {
	SolveNS       float64 `json:"solve_ns"`
	EliminationNS float64 `json:"elimination_ns"`
}

var solverLine = regexp.MustCompile(`(?m)^BenchmarkSolve64/(solve|elimination)\S*\s+\d+\s+([\d.]+) ns/op`)

// measureSolver runs the solver's own benchmark, whose tests hold the elimination.
func (b *bench) measureSolver(ctx context.Context) (*solverResult, error) {
	cmd := pinned(ctx, b.core, "go", "test", "-run=^$", "-bench=Solve64", "-benchtime=500ms", "-count=3", "./room/board")
	cmd.Dir = b.Root
	out, err := cmd.CombinedOutput()
	times := map[string][]float64{}
	for _, match := range solverLine.FindAllStringSubmatch(string(out), -1) {
		ns, _ := strconv.ParseFloat(match[2], 64) // the pattern admits only a number
		times[match[1]] = append(times[match[1]], ns)
	}
	if err != nil || len(times) != 2 {
		return nil, fmt.Errorf("the solver's benchmark failed: %s", out)
	}
	return &solverResult{median(times["solve"]), median(times["elimination"])}, nil
}
