//go:build unix

package rig

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
)

// shownOutput is how much of a program's output a failed test prints.
const shownOutput = 3000

// Process is a program that a test can stop, freeze and start again. It is killed when the test ends.
type Process struct {
	// Path, Args and Env take effect at the next Start.
	Path      string
	Args, Env []string
	// User is this process's own if nil.
	User *syscall.Credential

	t      testing.TB
	output string
	cmd    *exec.Cmd
	exited chan struct{}
}

// NewProcess prepares a program without starting it.
func NewProcess(t testing.TB, path string, args ...string) *Process {
	t.Helper()
	p := &Process{Path: path, Args: args, t: t, output: filepath.Join(t.TempDir(), "output")}
	t.Cleanup(func() {
		p.Kill()
		if output := p.Output(); t.Failed() {
			t.Logf("%s %q ended its output with:\n%s", filepath.Base(p.Path), p.Args, output[max(0, len(output)-shownOutput):])
		}
	})
	return p
}

// Start runs the program.
func (p *Process) Start() {
	p.t.Helper()
	output, err := os.OpenFile(p.output, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	Must(p.t, err)
	defer output.Close()
	cmd, exited := exec.Command(p.Path, p.Args...), make(chan struct{})
	cmd.Env = append(os.Environ(), p.Env...)
	cmd.Stdout = output
	cmd.Stderr = output
	cmd.SysProcAttr = attributes()
	cmd.SysProcAttr.Credential = p.User
	Must(p.t, cmd.Start())
	p.cmd = cmd
	p.exited = exited
	go func() {
		_ = cmd.Wait() // Wait gives the exit code.
		close(exited)
	}()
}

// Await waits for a condition, and fails the test at once if the program exits first.
func (p *Process) Await(what string, condition func() bool) {
	p.t.Helper()
	Eventually(p.t, what, func() bool {
		if !p.Running() {
			p.t.Fatalf("%s exited before %s", filepath.Base(p.Path), what)
		}
		return condition()
	})
}

// AwaitListening waits until the program accepts connections.
func (p *Process) AwaitListening(addr string) {
	p.t.Helper()
	p.Await("it listens on "+addr, func() bool { return Listening(addr) })
}

// Listening reports whether a loopback address accepts connections.
func Listening(addr string) bool {
	conn, err := net.Dial("tcp", addr)
	return err == nil && conn.Close() == nil
}

// Running reports whether the program has started and not exited.
func (p *Process) Running() bool {
	select {
	case <-p.exited:
		return false
	default:
		return p.cmd != nil
	}
}

// PID is the id of the program's latest run.
func (p *Process) PID() int { return p.cmd.Process.Pid }

// Signal sends a signal to the program and its children, if it runs.
func (p *Process) Signal(signal syscall.Signal) {
	if p.Running() {
		_ = syscall.Kill(-p.cmd.Process.Pid, signal) // It may have exited just now.
	}
}

// Freeze stops the program until Thaw. It waits for that, since threads run on for a while after the signal.
func (p *Process) Freeze() {
	p.t.Helper()
	p.Signal(syscall.SIGSTOP)
	p.Await("it has stopped", func() bool {
		var status syscall.WaitStatus
		pid, _ := syscall.Wait4(p.cmd.Process.Pid, &status, syscall.WUNTRACED|syscall.WNOHANG, nil)
		return pid > 0 && status.Stopped()
	})
}

// Thaw lets a frozen program go on.
func (p *Process) Thaw() { p.Signal(syscall.SIGCONT) }

// Wait gives the program's exit code.
func (p *Process) Wait() int {
	p.t.Helper()
	Eventually(p.t, filepath.Base(p.Path)+" exits", func() bool { return !p.Running() })
	return p.cmd.ProcessState.ExitCode()
}

// Stop asks the process to end, and waits for it.
func (p *Process) Stop() {
	p.Signal(syscall.SIGTERM)
	p.Wait()
}

// Kill ends the program as kill -9 does, and waits for that.
func (p *Process) Kill() {
	if p.cmd != nil {
		p.Signal(syscall.SIGKILL)
		<-p.exited
	}
}

// Output is all that the program has written, in all its runs.
func (p *Process) Output() string {
	output, _ := os.ReadFile(p.output) // There is none before the first start.
	return string(output)
}
