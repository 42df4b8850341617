//go:build unix

// Package rig runs real programs for tests, on loopback, and breaks the links between them.
package rig

import (
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"

	"github.com/lightsout/lightsout/server/internal/store/storetest"
)

// Root is the folder of the module under test.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	Must(t, err)
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	t.Fatal("the test does not run inside the module")
	return ""
}

// Tool finds a program that .ci/install-tools provides. Without it the test is skipped, or fails in CI.
func Tool(t testing.TB, name string) string {
	t.Helper()
	for _, candidate := range []string{filepath.Join(Root(t), ".tools", "bin", name), name} {
		if path, err := exec.LookPath(candidate); err == nil {
			return path
		}
	}
	if os.Getenv("CI") == "true" {
		t.Fatalf("%s is missing: run .ci/install-tools", name)
	}
	t.Skipf("%s is missing: run .ci/install-tools", name)
	return ""
}

// FreeAddr reserves a loopback address until the test ends, so that a server can restart on it. Its
// port lies below those that the kernel gives to outgoing connections, and holding the same UDP port
// keeps other tests off it, in any process.
func FreeAddr(t testing.TB) string {
	t.Helper()
	for range 1000 {
		port := 12000 + rand.IntN(20000)
		addr := net.JoinHostPort("127.0.0.1", strconv.Itoa(port))
		claim, err := new(net.ListenConfig).ListenPacket(t.Context(), "udp", addr)
		if err != nil {
			continue
		}
		t.Cleanup(func() { _ = claim.Close() })
		if canBind(t, port) {
			return addr
		}
	}
	t.Fatal("no port is free")
	return ""
}

// canBind does not listen. A child process that another test is just starting would inherit the listener, and
// keep the port busy for a moment after it was closed here.
func canBind(t testing.TB, port int) bool {
	fd, err := syscall.Socket(syscall.AF_INET, syscall.SOCK_STREAM, 0)
	Must(t, err)
	defer syscall.Close(fd)
	syscall.CloseOnExec(fd)
	Must(t, syscall.SetsockoptInt(fd, syscall.SOL_SOCKET, syscall.SO_REUSEADDR, 1))
	return syscall.Bind(fd, &syscall.SockaddrInet4{Port: port, Addr: [4]byte{127, 0, 0, 1}}) == nil
}

// Port is the part of an address after its host.
func Port(addr string) string {
	_, port, _ := net.SplitHostPort(addr)
	return port
}

// Must fails the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Eventually waits for a condition, and fails the test if it does not come.
func Eventually(t testing.TB, what string, condition func() bool) {
	t.Helper()
	storetest.Eventually(t, what, condition)
}
