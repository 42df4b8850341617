//go:build linux

// Peerbench measures the server beside the servers that a team would otherwise use.
// It needs Linux, two cores, taskset and redis-server. docs/hosting/performance.md has the method.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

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

type renderCommand struct {
	Results string `arg:"" type:"existingfile" help:"The results.json of a run."`
	Docs    string `type:"existingdir" help:"The repository, whose README and docs get the figures."`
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
