//go:build linux

package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"time"

	"github.com/lightsout/lightsout/cmd/internal/load"
)

type runCommand struct {
	Parts     []string      `default:"full,tls,redis,cluster,page,nodes,tenth,overload,saturation,floor,solver" enum:"full,tls,redis,cluster,page,nodes,tenth,overload,saturation,floor,solver" help:"Any of: ${enum}."`
	Servers   []string      `default:"ours,plain,durable,centrifuge,delayed" enum:"ours,plain,durable,centrifuge,delayed" help:"Any of: ${enum}."`
	Workloads []string      `default:"duels,races,crowd,arena,event,idle" enum:"duels,races,crowd,arena,event,idle" help:"Any of: ${enum}."`
	Nodes     []int         `default:"2,4" help:"The larger numbers of our nodes to measure on Redis."`
	Repeats   int           `default:"3" help:"Trials of each server on each full workload."`
	Duration  time.Duration `default:"3s" help:"The measured part of a trial."`
	Profile   bool          `help:"Save CPU and heap profiles of our server, which costs it a little."`
	Binary    string        `type:"existingfile" help:"A build of our server to measure, in place of the repository's."`
	Root      string        `default:"../.." type:"existingdir" help:"The repository."`
	Out       string        `default:"../../.bench" type:"path" help:"A folder on a real disk, for results, profiles and the servers' data."`
	Docs      bool          `help:"Write the figures into the README and docs/hosting/performance.md."`
}

type bench struct {
	runCommand
	self, lightsout string // programs
	core, loadCore  string // the servers', and this process's
	certificate     certificate
	client          *http.Client
	results         results
}

const (
	fullScale  = 1
	tenthScale = 0.1
	// overloadScale gives the arena more spectators than one core can serve at the usual pace.
	overloadScale = 5
	// maxScale keeps the saturation search within 20,000 open files and a few minutes.
	maxScale = 16
)

func (c *runCommand) Run(ctx context.Context) error {
	if c.Repeats < 1 || c.Duration < time.Second || slices.ContainsFunc(c.Nodes, func(n int) bool { return n < 1 }) {
		return errors.New("--repeats and --nodes must be at least 1, and --duration at least 1s")
	}
	b := &bench{runCommand: *c, lightsout: c.Binary}
	if err := b.prepare(ctx); err != nil {
		return err
	}
	parts := map[string]func(context.Context) error{
		"full": func(ctx context.Context) error { return b.compare(ctx, scenesOf(scene{Scale: fullScale}), c.Repeats) },
		"tls": func(ctx context.Context) error {
			return b.compare(ctx, scenesOf(scene{Scale: fullScale, TLS: true}), c.Repeats)
		},
		"tenth":      func(ctx context.Context) error { return b.compare(ctx, scenesOf(scene{Scale: tenthScale}), 1) },
		"redis":      func(ctx context.Context) error { return b.compare(ctx, redisScenes, c.Repeats) },
		"overload":   func(ctx context.Context) error { return b.compare(ctx, []scene{overload}, 1) },
		"cluster":    b.measureCluster,
		"page":       b.measurePage,
		"nodes":      b.addNodes,
		"saturation": b.saturate,
		"floor": func(ctx context.Context) (err error) {
			b.results.WriteUS, err = b.measureWrite(ctx)
			return err
		},
		"solver": func(ctx context.Context) (err error) {
			b.results.Solver, err = b.measureSolver(ctx)
			return err
		},
	}
	// One part's failure does not throw away the others' minutes.
	var failures error
	for _, part := range c.Parts {
		if ctx.Err() == nil {
			failures = errors.Join(failures, parts[part](ctx))
		}
	}
	data, err := json.MarshalIndent(b.results, "", " ")
	if err == nil {
		err = os.WriteFile(filepath.Join(c.Out, "results.json"), data, 0o600)
	}
	if failures != nil || !c.Docs {
		return errors.Join(failures, err, publish(&b.results, c.Out, ""))
	}
	return errors.Join(err, publish(&b.results, c.Out, c.Root))
}

func (b *bench) prepare(ctx context.Context) (err error) {
	if err := os.MkdirAll(b.Out, 0o750); err != nil {
		return err
	}
	needsRedis := slices.ContainsFunc(b.Parts, func(part string) bool { return part == "redis" || part == "cluster" || part == "nodes" })
	if _, err := exec.LookPath("redis-server"); err != nil && needsRedis {
		return errors.New("redis-server is not installed: install it, or leave redis, cluster and nodes out of --parts")
	}
	if b.lightsout == "" {
		b.lightsout = filepath.Join(b.Out, "lightsout")
		build := exec.CommandContext(ctx, "go", "build", "-o", b.lightsout, "./cmd/lightsout")
		build.Dir = b.Root
		if out, err := build.CombinedOutput(); err != nil {
			return fmt.Errorf("building the server: %w\n%s", err, out)
		}
	}
	b.self, err = os.Executable()
	if err != nil {
		return err
	}
	b.certificate, err = newCertificate(b.Out)
	if err != nil {
		return err
	}
	b.client = &http.Client{Transport: &http.Transport{TLSClientConfig: b.certificate.trusting}}
	b.results.Machine = describeMachine()
	// The load has memory to spare, and each of its collections would show as the server's delay.
	debug.SetGCPercent(400)
	b.core, b.loadCore, err = splitCores(ctx)
	return err
}

func describeMachine() string {
	text := fmt.Sprintf("%d cores, Linux, %s", runtime.NumCPU(), runtime.Version())
	info, _ := os.ReadFile("/proc/cpuinfo") // without it, the processor goes unnamed
	if match := regexp.MustCompile(`model name\s*: (.+)`).FindSubmatch(info); match != nil {
		text = string(match[1]) + ", " + text
	}
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, module := range build.Deps {
			if filepath.Base(module.Path) == stock {
				text += ", centrifuge " + module.Version
			}
		}
	}
	return text
}

func (b *bench) try(ctx context.Context, s setup) (trial, error) {
	fmt.Fprintf(os.Stderr, "%-22s ×%-4.3g %-20s", s.title(), s.Scale, s.label())
	t, err := b.runTrial(ctx, s)
	if err != nil {
		fmt.Fprintln(os.Stderr, "failed")
		return t, fmt.Errorf("%s, %s: %w", s.title(), s.label(), err)
	}
	r := t.Report
	if r.Sent > 0 {
		fmt.Fprintf(os.Stderr, "%8.1f µs a press, p99 %.1f and %.1f ms, load %.0f%% busy, ",
			t.microsecondsPerPress(), r.Confirm.P99, r.Spectate.P99, 100*r.Busy)
	}
	if s.Nodes > 0 {
		fmt.Fprintf(os.Stderr, "%.1f µs in Redis, ", redisCost(t))
	}
	fmt.Fprintf(os.Stderr, "%.1f KiB a socket %.100s\n", t.kibPerSocket(), r.Fault)
	b.results.Trials = append(b.results.Trials, t)
	if s.Server == ours && r.Lost+r.Doubled+r.Diverged > 0 {
		return t, fmt.Errorf("%s, %s: %d presses lost, %d doubled, %d clients on another board",
			s.title(), s.label(), r.Lost, r.Doubled, r.Diverged)
	}
	return t, nil
}

// compare takes the servers in turn, each round starting with the next, so that drift hits all alike.
func (b *bench) compare(ctx context.Context, scenes []scene, rounds int) error {
	for _, where := range scenes {
		servers := slices.DeleteFunc(slices.Clone(b.Servers), func(server string) bool { return !where.suits(server) })
		for round := 0; round < rounds && slices.Contains(b.Workloads, where.Workload); round++ {
			for i := range servers {
				if _, err := b.try(ctx, setup{servers[(round+i)%len(servers)], where}); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (b *bench) addNodes(ctx context.Context) error {
	for _, where := range redisScenes {
		for _, where.Nodes = range b.Nodes {
			if where.TLS || !slices.Contains(b.Workloads, where.Workload) {
				continue
			}
			if _, err := b.try(ctx, setup{ours, where}); err != nil {
				return err
			}
		}
	}
	return nil
}

// saturate multiplies the duels until each server falls behind, by bisection on a logarithmic scale.
func (b *bench) saturate(ctx context.Context) error {
	const steps = 4
	for _, server := range b.Servers {
		low, high := float64(fullScale), float64(maxScale)
		for step := 0; step < steps || step == steps && high == maxScale; step++ {
			scale := math.Round(10*math.Sqrt(low*high)) / 10
			if step == steps {
				scale = maxScale
			}
			t, err := b.try(ctx, setup{server, scene{Workload: load.Duels.Name, Scale: scale}})
			if err != nil {
				return err
			}
			if t.keptUp() {
				low = scale
			} else {
				high = scale
			}
		}
	}
	return nil
}
