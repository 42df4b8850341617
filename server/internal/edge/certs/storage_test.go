package certs

import (
	"context"
	"errors"
	"io/fs"
	"strings"
	"testing"
	"time"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/embedded"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func openTable(t *testing.T) *embedded.Store {
	t.Helper()
	table, err := embedded.Open(t.TempDir(), store.Options{})
	must(t, err)
	t.Cleanup(func() { _ = table.Close() })
	return table
}

func TestStorageBehavesAsFolders(t *testing.T) {
	t.Parallel()
	table, ctx := openTable(t), t.Context()
	s := newStorage(table)
	for _, key := range []string{"a/b/c", "a/b/d", "a/e", "ab"} {
		must(t, s.Store(ctx, key, []byte(key)))
	}
	for recursive, want := range map[bool]string{false: "a/b a/e", true: "a/b a/b/c a/b/d a/e"} {
		if got, err := s.List(ctx, "a", recursive); err != nil || strings.Join(got, " ") != want {
			t.Errorf("the list is %q (%v), want %q", got, err, want)
		}
	}
	if info, err := s.Stat(ctx, "a/b"); err != nil || info.IsTerminal {
		t.Errorf("a folder is %+v (%v)", info, err)
	}
	must(t, s.Delete(ctx, "a"))
	if _, err := s.Load(ctx, "a/e"); !errors.Is(err, fs.ErrNotExist) || s.Exists(ctx, "a") {
		t.Errorf("a deleted folder's file gives %v", err)
	}
	if got, err := s.Load(ctx, "ab"); string(got) != "ab" {
		t.Errorf("its neighbour is %q (%v)", got, err)
	}
	must(t, table.Close())
	if _, err := s.Load(ctx, "ab"); err == nil || errors.Is(err, fs.ErrNotExist) || !s.Exists(ctx, "ab") {
		t.Errorf("a store that is away looks like one without the file: %v", err)
	}
}

func TestALockOutlastsItsLifetimeOnlyWhileItsNodeLives(t *testing.T) {
	t.Parallel()
	table, ctx := openTable(t), t.Context()
	one, other := newStorage(table), newStorage(table)
	one.lifetime = 2 * time.Second
	other.lifetime = 2 * time.Second
	must(t, one.Lock(ctx, "issue"))
	waiting, cancel := context.WithTimeout(ctx, one.lifetime*3/2)
	defer cancel()
	if other.Lock(waiting, "issue") == nil {
		t.Fatal("two nodes hold one lock")
	}
	one.unlockAll()
	// This is what a node leaves that dies.
	must(t, one.claim(ctx, "acme:lock:issue", []byte("dead")))
	waiting, cancel = context.WithTimeout(ctx, time.Minute)
	defer cancel()
	must(t, other.Lock(waiting, "issue"))
	must(t, other.Unlock(ctx, "issue"))
}

// interrupted is a table whose node begins to shut down while a commit is on its way.
type interrupted struct {
	store.Table
	shutDown func()
}

func (i interrupted) Commit(ctx context.Context, change store.Change) error {
	err := i.Table.Commit(ctx, change)
	i.shutDown()
	return errors.Join(err, ctx.Err())
}

func TestAShutdownDuringAClaimLeavesNoLock(t *testing.T) {
	t.Parallel()
	table := openTable(t)
	running, shutDown := context.WithCancel(t.Context())
	defer shutDown()
	s := newStorage(interrupted{table, shutDown})
	_ = s.Lock(running, "issue") // either answer is right
	s.unlockAll()
	if owner, err := table.Get(t.Context(), "acme:lock:issue"); err != nil || owner[0] != nil {
		t.Errorf("the lock is left as %q (%v)", owner, err)
	}
}

// The fixtures of the stores have no certificates, so this holds their format.
func TestTheSecondReleasesFilesStillOpen(t *testing.T) {
	t.Parallel()
	const stored = `{"certificates/ca/a.example/a.example.crt":{"data":"UEVN","modified":"2100-03-01T12:00:00Z"}}`
	table, name := openTable(t), "certificates/ca/a.example/a.example.crt"
	must(t, table.Commit(t.Context(), store.Change{Put: []store.Put{{Key: "acme:files", Value: []byte(stored)}}}))
	s := newStorage(table)
	if data, err := s.Load(t.Context(), name); string(data) != "PEM" {
		t.Errorf("the file holds %q (%v)", data, err)
	}
	if info, err := s.Stat(t.Context(), name); info.Modified.Year() != 2100 {
		t.Errorf("the file is %+v (%v)", info, err)
	}
}
