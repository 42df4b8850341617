package main

import (
	"log/slog"
	"os"
	"runtime/debug"
	"testing"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

func TestTheCollectorFollowsTheCgroupUnlessItIsToldOtherwise(t *testing.T) {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(-1))
	t.Setenv("GOGC", "100")
	t.Setenv("GOMEMLIMIT", "64GiB")
	before := debug.SetMemoryLimit(-1)
	tuneMemory(memlimit.Limit(8<<30), slog.New(slog.DiscardHandler))
	if got := debug.SetMemoryLimit(-1); got != before {
		t.Errorf("despite GOMEMLIMIT, the limit went from %d to %d", before, got)
	}
	_ = os.Unsetenv("GOMEMLIMIT")
	tuneMemory(memlimit.Limit(8<<30), slog.New(slog.DiscardHandler))
	if got := debug.SetMemoryLimit(-1); got != 4<<30 {
		t.Errorf("the limit is %d", got)
	}
}
