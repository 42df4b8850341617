package embedded_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/embedded"
)

// edit changes a closed store's file behind its back.
func edit(t *testing.T, path string, change func(*bolt.Tx) error) {
	t.Helper()
	db, err := bolt.Open(path, 0o600, &bolt.Options{NoFreelistSync: true})
	must(t, err)
	must(t, db.Update(change))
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
		"newer": {func(t *testing.T, path string) {
			newer := fmt.Append(nil, store.Format+1)
			edit(t, path, func(tx *bolt.Tx) error { return tx.Bucket([]byte("meta")).Put([]byte("format"), newer) })
		}, "upgrade lightsout"},
		"foreign": {func(t *testing.T, path string) {
			edit(t, path, func(tx *bolt.Tx) error { return tx.DeleteBucket([]byte("meta")) })
		}, "not a lightsout store"},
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
