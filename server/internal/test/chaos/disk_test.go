//go:build unix && slow

package chaos

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// diskFaults have strace fail a node's system calls. The store is all that uses those calls.
func diskFaults(t *testing.T) []fault {
	if runtime.GOOS != "linux" {
		return nil
	}
	strace := rig.Tool(t, "strace")
	var faults []fault
	for _, failure := range [][2]string{
		{"fail every sync", "fdatasync,fsync:error=EIO"},
		{"fail every other sync", "fdatasync,fsync:error=EIO:when=2+2"},
		{"fail some writes", "pwrite64:error=EIO:when=5+7"},
		{"fill the disk", "pwrite64,fallocate:error=ENOSPC"},
	} {
		name, injection := failure[0], failure[1]
		faults = append(faults,
			fault{name: name, strike: func(c *cluster, n *node, lasting time.Duration) {
				c.failCalls(strace, n, injection, lasting).Stop()
			}},
			// What a failed commit left in the log is then still there at the next start.
			fault{name: name + ", and kill the node", strike: func(c *cluster, n *node, lasting time.Duration) {
				tracer := c.failCalls(strace, n, injection, lasting)
				n.Kill()
				tracer.Stop()
				n.Start()
			}},
		)
	}
	return faults
}

// failCalls returns some time after the store has first failed. The calls fail until the tracer is stopped.
func (c *cluster) failCalls(strace string, n *node, injection string, lasting time.Duration) *rig.Process {
	const complaint = "play is paused until the disk takes writes again"
	before := strings.Count(n.Output(), complaint)
	calls, _, _ := strings.Cut(injection, ":")
	tracer := rig.NewProcess(c.t, strace, "-f", "-o", os.DevNull, "-e", "trace="+calls, "-e", "inject="+injection, "-p",
		fmt.Sprint(n.PID()))
	tracer.Start()
	tracer.Await("the store fails", func() bool { return strings.Count(n.Output(), complaint) > before })
	time.Sleep(lasting)
	return tracer
}
