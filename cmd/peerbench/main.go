//go:build linux

// Peerbench measures the server beside the servers that a team would otherwise use.
// It needs Linux, two cores, taskset and redis-server. docs/performance.md has the method.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/alecthomas/kong"
)

type cli struct {
	Run    runCommand    `cmd:"" default:"withargs" help:"Run the benchmark and print its tables."`
	Render renderCommand `cmd:"" help:"Print the tables of an earlier run, and perhaps write them into the docs."`
	Peer   peerCommand   `cmd:"" hidden:""`
	Floor  floorCommand  `cmd:"" hidden:""`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	command := kong.Parse(&cli{}, kong.Name("peerbench"), kong.BindTo(ctx, (*context.Context)(nil)))
	command.FatalIfErrorf(command.Run())
}

type peerCommand struct {
	Kind string `arg:"" enum:"plain,centrifuge,delayed"`
	Addr string `arg:""`
	Lean bool   `help:"Spend CPU to save memory."`
}

// leanGCPercent is what our own server runs with.
const leanGCPercent = 50

func (c *peerCommand) Run() error {
	if c.Lean {
		debug.SetGCPercent(leanGCPercent)
	}
	handler, err := newPeer(c.Kind, c.Lean)
	if err != nil {
		return err
	}
	return (&http.Server{Addr: c.Addr, Handler: handler, ReadHeaderTimeout: time.Minute}).ListenAndServe()
}

func newPeer(kind string, lean bool) (http.Handler, error) {
	switch kind {
	case plain:
		return newPlain(), nil
	case delayed:
		return newCentrifuge(centrifugeDelay, lean)
	default:
		return newCentrifuge(0, lean)
	}
}

type renderCommand struct {
	Results string `arg:"" type:"existingfile" help:"The results.json of a run."`
	Docs    string `type:"existingfile" help:"A page whose marked block gets the tables. The chart is written beside it."`
}

func (c *renderCommand) Run() error {
	data, err := os.ReadFile(c.Results)
	if err != nil {
		return err
	}
	var r results
	if err := json.Unmarshal(data, &r); err != nil {
		return fmt.Errorf("%s: %w", c.Results, err)
	}
	return publish(&r, filepath.Dir(c.Results), c.Docs)
}
