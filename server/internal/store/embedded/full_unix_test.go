//go:build linux || darwin

package embedded_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/storetest"
)

// TestFullDisk runs in a child process, since the limit on file sizes that it sets is the whole process's.
func TestFullDisk(t *testing.T) {
	const inChild = "EMBEDDED_TEST_CHILD"
	if os.Getenv(inChild) == "" {
		t.Parallel()
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestFullDisk$", "-test.v")
		child.Env = append(os.Environ(), inChild+"=1")
		if output, err := child.CombinedOutput(); err != nil || !strings.Contains(string(output), "--- PASS") {
			t.Fatalf("%v\n%s", err, output)
		}
		return
	}

	dir := t.TempDir()
	s := open(t, dir)
	r, idle := create(t, s, "room"), create(t, s, "idle")
	var unlimited syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &unlimited))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 2 << 20, Max: unlimited.Max}))

	sent := 0
	storetest.Eventually(t, "the disk is full", func() bool {
		// A small entry would fit where the large one before it did not.
		_ = r.Log.Append(fmt.Appendf(nil, "%d%100000s", sent, ""))
		_ = r.Log.Append(fmt.Append(nil, sent+1))
		sent += 2
		return r.Failure() != nil
	})
	if !errors.Is(r.Failure(), store.ErrFull) || !strings.Contains(r.Failure().Error(), "file too large") ||
		!errors.Is(s.Err(), store.ErrFull) {
		t.Fatalf("the follower was told %v, and the store reports %v", r.Failure(), s.Err())
	}
	if err := s.Commit(t.Context(), store.Change{Put: []store.Put{{Key: "key", Value: make([]byte, 4<<20)}}}); err == nil {
		t.Fatal("a change that cannot fit was confirmed")
	}
	r.Log.Close()
	confirmed := r.Texts()
	r = storetest.Follow(t, s, "room")

	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &unlimited))
	storetest.Eventually(t, "the store recovers", func() bool { return s.Err() == nil })
	r.Store("resumed")
	idle.Store("undisturbed")
	must(t, s.Close())
	if kept := storetest.Follow(t, open(t, dir), "room").Texts(); !slices.Equal(kept, append(confirmed, "resumed")) {
		t.Fatalf("confirmed %.8q, but kept %.8q", confirmed, kept)
	}
}
