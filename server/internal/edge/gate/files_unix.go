//go:build unix

package gate

import (
	"math"
	"syscall"
)

// openFileLimit is the soft limit, which Go has raised as far as the hard one allows.
func openFileLimit() (limit int, known bool) {
	var files syscall.Rlimit
	err := syscall.Getrlimit(syscall.RLIMIT_NOFILE, &files)
	return int(min(files.Cur, math.MaxInt32)), err == nil
}
