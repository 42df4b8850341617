//go:build !windows

package main

import "syscall"

const (
	errPortBusy     = syscall.EADDRINUSE
	errPortDenied   = syscall.EACCES
	errTooManyFiles = syscall.EMFILE
)
