package embedded_test

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ncruces/go-sqlite3"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/embedded"
)

// edit changes a closed store's file behind its back.
func edit(t *testing.T, path, sql string) {
	t.Helper()
	db, err := sqlite3.Open(path)
	must(t, err)
	must(t, db.Exec(sql))
	must(t, db.Close())
}

func says(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) || strings.Contains(err.Error(), "\n") {
			t.Fatalf("got %v, want one line with %q", err, part)
		}
	}
}

func TestUnusableFileIsRefusedUntouched(t *testing.T) {
	for name, test := range map[string]struct {
		spoil func(t *testing.T, path string)
		want  string
	}{
		"newer":     {func(t *testing.T, path string) { edit(t, path, "UPDATE state SET format = format + 1") }, "upgrade lightsout"},
		"foreign":   {func(t *testing.T, path string) { edit(t, path, "DROP TABLE state") }, "not a lightsout store"},
		"text":      {func(t *testing.T, path string) { must(t, os.WriteFile(path, []byte("hello"), 0o600)) }, "restore a backup"},
		"cut short": {func(t *testing.T, path string) { must(t, os.Truncate(path, int64(3*os.Getpagesize()))) }, "restore a backup"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			path := filepath.Join(dir, embedded.FileName)
			must(t, open(t, dir).Close())
			test.spoil(t, path)
			before, err := os.ReadFile(path)
			must(t, err)

			_, err = embedded.Open(dir, store.Options{})
			says(t, err, dir, test.want)
			after, err := os.ReadFile(path)
			must(t, err)
			if !bytes.Equal(before, after) {
				t.Fatal("the file was changed")
			}
		})
	}
}

func TestLockedFolder(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	open(t, dir)
	_, err := embedded.Open(dir, store.Options{})
	says(t, err, dir, "in use by another process", "--data")
}

func TestUnwritableFolder(t *testing.T) {
	// Root may write anywhere, but nobody can make a folder inside a file.
	file := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(file, nil, 0o600))
	_, err := embedded.Open(filepath.Join(file, "data"), store.Options{})
	says(t, err, file, "make it writable", "--data")
}

func TestAFolderMayHaveAnyName(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "a b#c%41&d=é+")
	s := open(t, dir)
	create(t, s, "room").Store("a")
	must(t, s.Backup(io.Discard))
	if info, err := os.Stat(filepath.Join(dir, embedded.FileName+"-wal")); err != nil || info.Mode().Perm()&0o077 != 0 {
		t.Errorf("the log is missing, or others may read it: %v, %v", info, err)
	}
}
