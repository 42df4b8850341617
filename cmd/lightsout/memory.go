package main

import (
	"log/slog"
	"os"
	"runtime/debug"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

const (
	// gcPercent is half of Go's default. Sockets live long and presses allocate little, so a larger heap
	// would mostly hold garbage from handshakes.
	gcPercent = 50
	// heapShare is Go's part of a cgroup's memory. The sockets' buffers in the kernel count toward that limit too.
	heapShare = 0.5
)

// tuneMemory sets up the collector, unless GOGC and GOMEMLIMIT do.
func tuneMemory(limit memlimit.Provider, logger *slog.Logger) {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	// It fails where there is no cgroup, and then there is no limit to follow.
	if bytes, err := memlimit.Set(memlimit.WithProvider(limit), memlimit.WithRatio(heapShare)); err != nil {
		logger.Debug("no limit on memory was found", "error", err)
	} else {
		logger.Debug("the collector's limit is set", "bytes", bytes)
	}
}
