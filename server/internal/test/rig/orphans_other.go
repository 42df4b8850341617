//go:build unix && !linux

package rig

import "syscall"

// attributes give a program a process group.
func attributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }
