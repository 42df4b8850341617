//go:build unix

package load

import (
	"runtime"
	"syscall"
	"time"
)

// meterBusy returns a function that gives the share of its cores that this process has used since.
func meterBusy() func() float64 {
	start, before := time.Now(), cpuTime()
	return func() float64 {
		return (cpuTime() - before).Seconds() / time.Since(start).Seconds() / float64(runtime.GOMAXPROCS(0))
	}
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // fails only on bad arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
