package embedded_test

import (
	"bytes"
	"io"
	"os"
	"slices"
	"testing"

	"github.com/lightsout/lightsout/server/internal/store/embedded"
	"github.com/lightsout/lightsout/server/internal/store/storetest"
)

func TestBackupWhileServing(t *testing.T) {
	s := open(t, t.TempDir())
	r := create(t, s, "room")
	r.Store("before")

	reader, writer := io.Pipe()
	go func() { writer.CloseWithError(s.Backup(writer)) }()
	var first [1]byte
	_, err := io.ReadFull(reader, first[:])
	must(t, err)
	r.Store("while the backup's reader stalls")

	dir := t.TempDir()
	must(t, embedded.Restore(dir, io.MultiReader(bytes.NewReader(first[:]), reader)))
	restored := storetest.Follow(t, open(t, dir), "room")
	restored.Store("after")
	if got := restored.Texts(); !slices.Equal(got, []string{"first", "before", "after"}) {
		t.Fatalf("the restored room holds %q", got)
	}
}

func TestRestoreRefuses(t *testing.T) {
	used := t.TempDir()
	var buffer bytes.Buffer
	must(t, open(t, used).Backup(&buffer))
	backup := buffer.Bytes()
	says(t, embedded.Restore(used, bytes.NewReader(backup)), "already holds a store")

	flipped := bytes.Clone(backup)
	flipped[len(flipped)/2] ^= 1
	for name, bad := range map[string][]byte{"empty": nil, "text": []byte("a page of HTML"), "cut short": backup[:len(backup)-1],
		"flipped": flipped} {
		dir := t.TempDir()
		says(t, embedded.Restore(dir, bytes.NewReader(bad)), "backup")
		if left, err := os.ReadDir(dir); err != nil || len(left) > 0 {
			t.Errorf("%s left %v behind (%v)", name, left, err)
		}
	}
}
