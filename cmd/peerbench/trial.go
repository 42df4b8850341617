//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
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
	// CPU is the seconds that the server, Redis included, ran while measuring. MasterCPU is each Redis's part.
	CPU       float64   `json:"cpu_s"`
	MasterCPU []float64 `json:"master_cpu_s,omitempty"`
	// PassedOn counts the messages that went from one master of a cluster to another.
	PassedOn float64 `json:"passed_on,omitempty"`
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

// A deployment is the processes of one trial.
type deployment struct {
	masters  []master
	all      []*process
	urls     []string
	profiler string // the address of our first node's pprof
}

func (d *deployment) stop() {
	for _, m := range d.masters {
		_ = m.client.Close() // the server is about to be killed
	}
	for _, p := range d.all {
		p.stop()
	}
}

// startStore gives the flags that lead a server to its store.
func (b *bench) startStore(ctx context.Context, s setup, d *deployment, dir string) (flags []string, err error) {
	switch {
	case s.Masters > 0:
		url, err := b.startCluster(ctx, d, dir, s.Masters, func(slot int) int { return slot * s.Masters / clusterSlots })
		return []string{"--redis", url}, err
	case s.Nodes > 0:
		address, err := b.startRedis(ctx, d, dir)
		return []string{"--redis", "redis://" + address}, err
	default:
		return []string{"--data", dir}, nil
	}
}

func (b *bench) startNodes(ctx context.Context, s setup, d *deployment, flags ...string) error {
	scheme := "http://"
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
			d.profiler, err = freeAddress(ctx)
			if err != nil {
				return err
			}
			command = append(command, "--metrics-addr", d.profiler)
		}
		p, err := start(ctx, b.core, b.isReady(ctx, scheme+address), append(command, flags...)...)
		if err != nil {
			return err
		}
		d.all = append(d.all, p)
		d.urls = append(d.urls, scheme+address)
	}
	return nil
}

// sample adds the deployment's CPU time so far to the trial, times sign.
func (d *deployment) sample(ctx context.Context, t *trial, sign float64) error {
	for _, p := range d.all {
		cpu, err := p.cpu()
		if err != nil {
			return fmt.Errorf("a server ended early: %w", err)
		}
		t.CPU += sign * cpu.Seconds()
		if i := slices.IndexFunc(d.masters, func(m master) bool { return m.process == p }); i >= 0 {
			t.MasterCPU[i] += sign * cpu.Seconds()
		}
	}
	if t.Masters == 0 {
		return nil
	}
	messages, err := d.messagesPassedOn(ctx)
	t.PassedOn += sign * messages
	return err
}

// addMemory adds the deployment's memory to the trial, times sign.
func (d *deployment) addMemory(t *trial, sign int64) error {
	for _, p := range d.all {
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
	var d deployment
	defer d.stop()
	flags, err := b.startStore(ctx, s, &d, dir)
	if err == nil {
		err = b.startNodes(ctx, s, &d, flags...)
	}
	if err != nil {
		return t, err
	}
	t.MasterCPU = make([]float64, len(d.masters))

	options := load.Options{
		URLs: d.urls, Workload: workload.Scaled(s.Scale), WarmUp: warmUp, Duration: b.Duration, Drain: drain, TLS: b.certificate.trusting,
	}
	if s.isIdle() {
		options.Duration = time.Second
	}
	if s.Server == stock || s.Server == delayed {
		options.Dialect = centrifugeDialect{}
	}
	var profiles errgroup.Group
	sampleErr := d.addMemory(&t, -1)
	options.OnPhase = func(phase load.Phase) {
		switch phase {
		case load.Connecting:
		case load.WarmingUp:
			runtime.GC() // so that the setup's garbage does not make the load late
		case load.Measuring:
			sampleErr = errors.Join(sampleErr, d.sample(ctx, &t, -1))
			if d.profiler != "" {
				profiles.Go(func() error { return b.saveProfiles(ctx, s, d.profiler, options.Duration) })
			}
		case load.Draining:
			sampleErr = errors.Join(sampleErr, d.sample(ctx, &t, 1), d.addMemory(&t, 1))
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
		name := fmt.Sprintf("%s-x%g-nodes%d-masters%d-tls-%t.%s.pprof", s.Workload, s.Scale, s.Nodes, s.Masters, s.TLS, profile[0])
		if err := os.WriteFile(filepath.Join(b.Out, name), data, 0o600); err != nil {
			return err
		}
	}
	return nil
}
