package socket

import (
	"syscall"
	"unsafe"
)

// These calls never wait, so the scheduler need not know of them. Telling it wakes its monitor thread,
// which on a lightly loaded server costs more than the call.

func readNow(fd uintptr, p []byte) (int, error) { return transfer(syscall.SYS_READ, fd, p) }

func writeNow(fd uintptr, p []byte) (int, error) { return transfer(syscall.SYS_WRITE, fd, p) }

func transfer(call, fd uintptr, p []byte) (int, error) {
	n, _, errno := syscall.RawSyscall(call, fd, uintptr(unsafe.Pointer(unsafe.SliceData(p))), uintptr(len(p)))
	if errno != 0 {
		return 0, errno
	}
	return int(n), nil
}
