package main

import "golang.org/x/sys/windows"

// Windows never gives the numbers that package syscall has under the Unix names.
const (
	errPortBusy     = windows.WSAEADDRINUSE
	errPortDenied   = windows.WSAEACCES
	errTooManyFiles = windows.WSAEMFILE
)
