//go:build linux

package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const startTimeout = 20 * time.Second

// splitCores moves this process, which makes the load, to one core and returns another for the servers.
func splitCores(ctx context.Context) (serverCore, loadCore string, err error) {
	var allowed unix.CPUSet
	if err := unix.SchedGetaffinity(0, &allowed); err != nil {
		return "", "", err
	}
	if allowed.Count() < 2 {
		return "", "", errors.New("the benchmark needs two cores: one for the server and one for the load")
	}
	var cores []string
	for core := 0; len(cores) < allowed.Count(); core++ {
		if allowed.IsSet(core) {
			cores = append(cores, strconv.Itoa(core))
		}
	}
	// The first and the last are the least likely to be two threads of one physical core.
	taskset := exec.CommandContext(ctx, "taskset", "-acp", cores[len(cores)-1], strconv.Itoa(os.Getpid()))
	if out, err := taskset.CombinedOutput(); err != nil {
		return "", "", fmt.Errorf("taskset, from util-linux: %w %s", err, out)
	}
	runtime.GOMAXPROCS(1)
	return cores[0], cores[len(cores)-1], nil
}

// A process is a server on the servers' core.
type process struct {
	cmd    *exec.Cmd
	output bytes.Buffer
	exited chan struct{}
}

func pinned(ctx context.Context, core string, command ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "taskset", append([]string{"-c", core}, command...)...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	return cmd
}

// start returns once ready does.
func start(ctx context.Context, core string, ready func() bool, command ...string) (*process, error) {
	p := &process{cmd: pinned(ctx, core, command...), exited: make(chan struct{})}
	p.cmd.Stdout = &p.output
	p.cmd.Stderr = &p.output
	if err := p.cmd.Start(); err != nil {
		return nil, err
	}
	go func() {
		_ = p.cmd.Wait() // it ends by being killed
		close(p.exited)
	}()
	for deadline := time.After(startTimeout); !ready(); {
		select {
		case <-time.After(10 * time.Millisecond):
			continue
		case <-p.exited:
		case <-deadline:
		}
		p.stop()
		return nil, fmt.Errorf("%s did not start: %s", command[0], &p.output)
	}
	return p, nil
}

func (p *process) stop() {
	_ = p.cmd.Process.Kill() // fails if it has already ended
	<-p.exited
}

// cpu is the time that all of the process's threads have run, in user and kernel mode.
func (p *process) cpu() (time.Duration, error) {
	// This is how clock_getcpuclockid(3) names another process's clock.
	const schedulerClock = 2
	var t unix.Timespec
	err := unix.ClockGettime(int32(^p.cmd.Process.Pid<<3|schedulerClock), &t)
	return time.Duration(t.Nano()), err
}

// memory is the resident bytes that no file backs: heap and stacks, and not the program's text.
func (p *process) memory() (int64, error) {
	data, err := os.ReadFile(fmt.Sprintf("/proc/%d/statm", p.cmd.Process.Pid))
	if err != nil {
		return 0, err
	}
	var size, resident, shared int64
	_, err = fmt.Sscan(string(data), &size, &resident, &shared)
	return (resident - shared) * int64(os.Getpagesize()), err
}

func listenOnLoopback(ctx context.Context) (net.Listener, error) {
	return new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
}

func freeAddress(ctx context.Context) (string, error) {
	listener, err := listenOnLoopback(ctx)
	if err != nil {
		return "", err
	}
	return listener.Addr().String(), listener.Close()
}

func accepts(ctx context.Context, address string) func() bool {
	return func() bool {
		conn, err := new(net.Dialer).DialContext(ctx, "tcp", address)
		return err == nil && conn.Close() == nil
	}
}

func (b *bench) isReady(ctx context.Context, url string) func() bool {
	return func() bool {
		_, err := b.fetch(ctx, url+"/readyz")
		return err == nil
	}
}

func (b *bench) fetch(ctx context.Context, url string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	request.Close = true
	response, err := b.client.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s: %s", url, response.Status)
	}
	var body bytes.Buffer
	_, err = body.ReadFrom(response.Body)
	return body.Bytes(), err
}
