//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/lightsout/lightsout/cmd/internal/load"
)

const (
	warmUp = time.Second
	drain  = 2 * time.Second
	// saturationMS is the p99 past which a server no longer keeps up.
	saturationMS = 250
)

// A trial is one workload on one fresh server.
type trial struct {
	setup
	// CPU is the seconds that the server, Redis included, ran while measuring. RedisCPU is Redis's part.
	CPU      float64 `json:"cpu_s"`
	RedisCPU float64 `json:"redis_cpu_s,omitempty"`
	// Memory is how many bytes the server grew from its start to the end of measuring.
	Memory int64       `json:"memory_bytes"`
	Report load.Report `json:"report"`
}

func (t trial) presses() float64 { return t.Report.Throughput * t.Report.Seconds }

func (t trial) microsecondsPerPress() float64 { return t.CPU * 1e6 / max(t.presses(), 1) }

func (t trial) kibPerSocket() float64 {
	return float64(t.Memory) / 1024 / float64(t.Report.Workload.Sockets())
}

func (t trial) keptUp() bool { return t.Report.OK() && t.Report.Confirm.P99 <= saturationMS }

// A cluster is the processes of one trial.
type cluster struct {
	redis    *process
	all      []*process
	urls     []string
	profiler string // the address of our first node's pprof
}

func (c *cluster) stop() {
	for _, p := range c.all {
		p.stop()
	}
}

func (b *bench) startCluster(ctx context.Context, s setup, c *cluster, dir string) error {
	flags, scheme := []string{"--data", dir}, "http://"
	if s.Nodes > 0 {
		address, err := freeAddress(ctx)
		if err != nil {
			return err
		}
		host, port, _ := net.SplitHostPort(address)
		c.redis, err = start(ctx, b.core, accepts(ctx, address),
			"redis-server", "--bind", host, "--port", port, "--dir", dir, "--appendonly", "yes", "--save", "")
		if err != nil {
			return err
		}
		c.all = append(c.all, c.redis)
		flags = []string{"--redis", "redis://" + address}
	}
	if s.TLS {
		flags = append(flags, b.certificate.flags...)
		scheme = "https://"
	}
	for node := range max(s.Nodes, 1) {
		address, err := freeAddress(ctx)
		if err != nil {
			return err
		}
		// The idle workload measures memory and the others CPU, and a peer is tuned for whichever is measured.
		command := []string{b.self, "peer", s.Server, address, fmt.Sprint("--lean=", s.isIdle())}
		if s.Server == ours {
			command = []string{b.lightsout, "serve", "--addr", address, "--ip-limits=false"}
		}
		if s.Server == ours && b.Profile && node == 0 {
			c.profiler, err = freeAddress(ctx)
			if err != nil {
				return err
			}
			command = append(command, "--metrics-addr", c.profiler)
		}
		p, err := start(ctx, b.core, b.isReady(ctx, scheme+address), append(command, flags...)...)
		if err != nil {
			return err
		}
		c.all = append(c.all, p)
		c.urls = append(c.urls, scheme+address)
	}
	return nil
}

// sample adds the cluster's CPU time so far to the trial, times sign.
func (c *cluster) sample(t *trial, sign float64) error {
	for _, p := range c.all {
		cpu, err := p.cpu()
		if err != nil {
			return fmt.Errorf("a server ended early: %w", err)
		}
		t.CPU += sign * cpu.Seconds()
		if p == c.redis {
			t.RedisCPU += sign * cpu.Seconds()
		}
	}
	return nil
}

// addMemory adds the cluster's memory to the trial, times sign.
func (c *cluster) addMemory(t *trial, sign int64) error {
	for _, p := range c.all {
		memory, err := p.memory()
		if err != nil {
			return err
		}
		t.Memory += sign * memory
	}
	return nil
}

func (b *bench) runTrial(ctx context.Context, s setup) (trial, error) {
	t := trial{setup: s}
	workload, err := load.Named(s.Workload)
	if err != nil {
		return t, err
	}
	// Not in the temporary folder, which may be in memory, where a sync costs nothing.
	dir, err := os.MkdirTemp(b.Out, "data")
	if err != nil {
		return t, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	var c cluster
	defer c.stop()
	if err := b.startCluster(ctx, s, &c, dir); err != nil {
		return t, err
	}

	options := load.Options{
		URLs: c.urls, Workload: workload.Scaled(s.Scale), WarmUp: warmUp, Duration: b.Duration, Drain: drain, TLS: b.certificate.trusting,
	}
	if s.isIdle() {
		options.Duration = time.Second
	}
	if s.Server == stock || s.Server == delayed {
		options.Dialect = centrifugeDialect{}
	}
	var profiles errgroup.Group
	sampleErr := c.addMemory(&t, -1)
	options.OnPhase = func(phase load.Phase) {
		switch phase {
		case load.Connecting:
		case load.WarmingUp:
			runtime.GC() // so that the setup's garbage does not make the load late
		case load.Measuring:
			sampleErr = errors.Join(sampleErr, c.sample(&t, -1))
			if c.profiler != "" {
				profiles.Go(func() error { return b.saveProfiles(ctx, s, c.profiler, options.Duration) })
			}
		case load.Draining:
			sampleErr = errors.Join(sampleErr, c.sample(&t, 1), c.addMemory(&t, 1))
			sampleErr = errors.Join(sampleErr, profiles.Wait())
		}
	}
	t.Report, err = load.Run(ctx, options)
	return t, errors.Join(err, sampleErr)
}

func (b *bench) saveProfiles(ctx context.Context, s setup, address string, d time.Duration) error {
	for _, profile := range [][2]string{{"cpu", fmt.Sprintf("profile?seconds=%.0f", d.Seconds())}, {"heap", "heap?gc=1"}} {
		data, err := b.fetch(ctx, "http://"+address+"/debug/pprof/"+profile[1])
		if err != nil {
			return err
		}
		name := fmt.Sprintf("%s-x%g-nodes%d-tls-%t.%s.pprof", s.Workload, s.Scale, s.Nodes, s.TLS, profile[0])
		if err := os.WriteFile(filepath.Join(b.Out, name), data, 0o600); err != nil {
			return err
		}
	}
	return nil
}
