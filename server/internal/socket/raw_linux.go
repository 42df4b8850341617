//go:build linux && (amd64 || arm64)

package socket

import (
	"syscall"
	"unsafe"
)

// These calls never wait, so the scheduler need not know of them. Telling it wakes its monitor thread,
// which on a lightly loaded server costs more than the call. The socket calls are used in place of read and
// write, which go through the file system's layer first.

func readNow(fd uintptr, p []byte) (int, error) { return transfer(syscall.SYS_RECVFROM, fd, p, 0) }

func writeNow(fd uintptr, p []byte) (int, error) {
	return transfer(syscall.SYS_SENDTO, fd, p, syscall.MSG_NOSIGNAL)
}

func transfer(call, fd uintptr, p []byte, flags uintptr) (int, error) {
	n, _, errno := syscall.RawSyscall6(call, fd, uintptr(unsafe.Pointer(unsafe.SliceData(p))), uintptr(len(p)), flags, 0, 0)
	if errno != 0 {
		return 0, errno
	}
	return int(n), nil
}
