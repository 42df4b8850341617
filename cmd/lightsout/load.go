package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/lightsout/lightsout/cmd/internal/load"
	"github.com/lightsout/lightsout/protocol"
)

type loadCommand struct {
	URLs       []string      `arg:"" name:"url" help:"The server, such as http://127.0.0.1:8080, or several of its nodes. Start it with --ip-limits=false."`
	Workload   string        `default:"duels" enum:"duels,crowd,arena,idle,event,races" help:"duels (500 rooms of 2 players), crowd (200 players in one room), arena (8 players, 2,000 spectators), idle (5,000 sockets), event (1,000 racers) or races (500 pairs on hidden boards)."`
	Scale      float64       `default:"1" help:"Multiply the workload's size."`
	Rooms      *int          `placeholder:"N" help:"Rooms, in place of the workload's."`
	Players    *int          `placeholder:"N" help:"Players in each room."`
	Spectators *int          `placeholder:"N" help:"Spectators in each room."`
	Rate       *float64      `placeholder:"N" help:"Presses a second of each player."`
	Side       *int          `placeholder:"N" help:"The boards' width and height."`
	Duration   time.Duration `default:"10s" help:"How long to measure, up to 24h."`
	WarmUp     time.Duration `default:"1s" help:"How long to press before measuring."`
	Drain      time.Duration `default:"10s" help:"How long the last presses may take to reach everyone."`
	JSON       bool          `help:"Print one JSON object."`
}

func (c *loadCommand) Run(ctx context.Context) error {
	options, err := c.options()
	if err != nil {
		return badInputError{err}
	}
	const clearLine = "\r\x1b[K"
	live := isTerminal(os.Stderr)
	if live {
		options.OnProgress = func(p load.Progress) {
			fmt.Fprintf(os.Stderr, "%s%s: %d of %d sockets, %d presses sent, %d confirmed",
				clearLine, p.Phase, p.Sockets, options.Workload.Sockets(), p.Sent, p.Confirmed)
		}
	} else {
		options.OnPhase = func(phase load.Phase) { fmt.Fprintln(os.Stderr, phase) }
	}
	report, err := load.Run(ctx, options)
	if live {
		fmt.Fprint(os.Stderr, clearLine)
	}
	if err != nil {
		return explainLoadError(err)
	}
	if c.JSON {
		err = json.NewEncoder(os.Stdout).Encode(report)
	} else {
		_, err = fmt.Print(describeLoad(report))
	}
	if err == nil && !report.OK() {
		return errReported
	}
	return err
}

func (c *loadCommand) options() (load.Options, error) {
	for _, address := range c.URLs {
		if u, err := url.Parse(address); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
			return load.Options{}, fmt.Errorf("%q is not a server's URL, such as http://127.0.0.1:8080", address)
		}
	}
	if c.Duration <= 0 || min(c.WarmUp, c.Drain) < 0 || max(c.Duration, c.WarmUp, c.Drain) > 24*time.Hour {
		return load.Options{}, errors.New("--duration must be above 0, and it, --warm-up and --drain from 0 to 24h")
	}
	if !(c.Scale > 0) {
		return load.Options{}, fmt.Errorf("--scale must be above 0, not %v", c.Scale)
	}
	w, err := load.Named(c.Workload)
	if err != nil {
		return load.Options{}, err
	}
	w = w.Scaled(c.Scale)
	override(&w.Rooms, c.Rooms)
	override(&w.Players, c.Players)
	override(&w.Spectators, c.Spectators)
	override(&w.Rate, c.Rate)
	override(&w.Side, c.Side)
	return load.Options{URLs: c.URLs, Workload: w, WarmUp: c.WarmUp, Duration: c.Duration, Drain: c.Drain}, w.Check()
}

func override[T any](value, flag *T) {
	if flag != nil {
		*value = *flag
	}
}

func explainLoadError(err error) error {
	refusal, _ := errors.AsType[*protocol.Error](err)
	switch {
	case errors.Is(err, context.Canceled):
		return errors.New("interrupted")
	case errors.Is(err, errTooManyFiles):
		return fmt.Errorf("%w; raise ulimit -n, or lower --scale", err)
	case refusal != nil && refusal.Code == protocol.RateLimited, strings.Contains(err.Error(), "but got 429"):
		return fmt.Errorf("%w; start the server with --ip-limits=false", err)
	default:
		return err
	}
}

func describeLoad(r load.Report) string {
	text := fmt.Sprintf("%s, for %g s\n", r.Workload, r.Seconds)
	if r.Confirm.Count > 0 {
		text += fmt.Sprintf("\n%-22s %9s %9s %9s %9s\n", "ms from when due", "p50", "p90", "p99", "max")
		row := func(name string, d load.Delays) {
			if d.Count > 0 {
				text += fmt.Sprintf("%-22s %9.1f %9.1f %9.1f %9.1f\n", name, d.P50, d.P90, d.P99, d.Max)
			}
		}
		row("to confirmation", r.Confirm)
		row("to a spectator", r.Spectate)
		row("to sending (this tool)", r.Lag)
	}
	text += fmt.Sprintf("\n%d presses sent, %d confirmed (%.0f a second), %d refused\n", r.Sent, r.Confirmed, r.Throughput, r.Refused)
	if r.OK() {
		text += fmt.Sprintf("All %d clients ended on the server's board.\n", r.Workload.Sockets())
	} else {
		text += fmt.Sprintf("FAILED: %d presses lost, %d doubled; %d sockets dropped, %d behind, %d on another board.\n",
			r.Lost, r.Doubled, r.Dropped, r.Behind, r.Diverged)
	}
	if r.Fault != "" {
		text += "First fault: " + r.Fault + "\n"
	}
	if r.Bottleneck {
		text += fmt.Sprintf("This tool was a bottleneck (%.0f%% busy, sending up to %.0f ms late), "+
			"so the server may be faster than shown.\n",
			100*r.Busy, r.Lag.Max)
	}
	return text
}
