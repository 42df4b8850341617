package embedded

import (
	"bytes"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lightsout/lightsout/server/internal/store"
)

func readFile(t testing.TB, dir, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, name))
	ok(t, err)
	return data
}

func writeFile(t testing.TB, dir, name string, data []byte) {
	t.Helper()
	ok(t, os.WriteFile(filepath.Join(dir, name), data, 0o600))
}

func wantRefusal(t *testing.T, what string, err error, advice string) {
	t.Helper()
	if !errors.Is(err, errDamaged) || !strings.Contains(err.Error(), advice) || strings.Contains(err.Error(), "\n") {
		t.Fatalf("%s: got %v, want one line about damage with %q", what, err, advice)
	}
}

func tryOpen(dir string) error {
	s, err := Open(dir, store.Options{})
	if err != nil {
		return err
	}
	return s.Close()
}

// crashed is a store's files after a crash. The write-ahead file has live records, and then stale ones
// from before a rewind.
type crashed struct {
	db, wal []byte
	// The live records end at live, and the stale ones at stale.
	live, stale int
	texts       []string
}

func crashAfterARewind(t *testing.T) crashed {
	s, r := roomWith(t, "stale 1", "stale 2", "stale 3", "stale 4", "stale 5")
	stale := len(s.wal.data)
	ok(t, s.Create(t.Context(), "other", nil))
	for _, text := range []string{"one", "two", "three"} {
		r.Store(text)
	}
	dir := crashCopy(t, s)
	return crashed{db: readFile(t, dir, FileName), wal: readFile(t, dir, walName), live: len(s.wal.data), stale: stale, texts: r.Texts()}
}

func (c crashed) folder(t *testing.T, wal []byte) string {
	dir := t.TempDir()
	writeFile(t, dir, FileName, c.db)
	writeFile(t, dir, walName, wal)
	return dir
}

func TestAFlippedBitAtAnyByteOfTheWriteAheadFileLosesNothing(t *testing.T) {
	t.Parallel()
	c := crashAfterARewind(t)
	for at := range c.stale + walHeaderSize {
		wal := bytes.Clone(c.wal)
		wal[at] ^= 1 << (at % 8)
		dir, what := c.folder(t, wal), fmt.Sprint("a flip in byte ", at)
		if at < c.live {
			wantRefusal(t, what, tryOpen(dir), "lightsout repair")
			_, err := Check(dir)
			wantRefusal(t, what, err, "lightsout repair")
			if !bytes.Equal(readFile(t, dir, walName), wal) || !bytes.Equal(readFile(t, dir, FileName), c.db) {
				t.Fatalf("%s: the refusal changed a file", what)
			}
			_, err = Repair(dir)
			ok(t, err)
		}
		s := openIn(t, dir)
		wantTexts(t, s, c.texts...)
		ok(t, errors.Join(s.Close(), os.RemoveAll(dir)))
	}
}

func TestRepairDropsWhatFollowsAnUnreadableRecordAndKeepsTheFile(t *testing.T) {
	t.Parallel()
	c := crashAfterARewind(t)
	wal := bytes.Replace(c.wal, []byte("two"), make([]byte, 3), 1)
	dir := c.folder(t, wal)
	wantRefusal(t, "a lost stretch", tryOpen(dir), "lightsout repair")

	done, err := Repair(dir)
	if err != nil || len(done) != 1 || !strings.Contains(done[0], "the last 2 commits") {
		t.Fatalf("the repair says %q, %v", done, err)
	}
	kept, _ := filepath.Glob(filepath.Join(dir, walName+".damaged*"))
	if len(kept) != 1 || !bytes.Equal(readFile(t, "", kept[0]), wal) {
		t.Errorf("the damaged file was not kept: %q", kept)
	}
	want := slices.Clone(c.texts[:len(c.texts)-2])
	repaired := openIn(t, dir)
	wantTexts(t, repaired, want...).Store("fresh")
	wantTexts(t, openIn(t, crashCopy(t, repaired)), append(want, "fresh")...)
}

func TestATornLastRecordIsDroppedWithALogLine(t *testing.T) {
	t.Parallel()
	c := crashAfterARewind(t)
	start := func(wal []byte, want ...string) string {
		var log bytes.Buffer
		s, err := Open(c.folder(t, wal), store.Options{Logger: slog.New(slog.NewTextHandler(&log, nil))})
		ok(t, err)
		wantTexts(t, s, want...).Store("fresh")
		wantTexts(t, openIn(t, crashCopy(t, s)), append(slices.Clone(want), "fresh")...)
		ok(t, s.Close())
		return log.String()
	}
	if log := start(c.wal, c.texts...); log != "" {
		t.Errorf("a whole file: %s", log)
	}
	for _, missing := range []int{1, 10, 20} {
		zeroed := bytes.Clone(c.wal)
		clear(zeroed[c.live-missing : c.live])
		for _, wal := range [][]byte{zeroed, c.wal[:c.live-missing]} {
			if log := start(wal, c.texts[:len(c.texts)-1]...); !strings.Contains(log, "level=WARN") ||
				!strings.Contains(log, "half written") {
				t.Errorf("with %d bytes missing, the log is %q", missing, log)
			}
		}
	}
}

func TestAWriteAheadFileWithoutItsStoreIsRefused(t *testing.T) {
	t.Parallel()
	c := crashAfterARewind(t)
	for name, lose := range map[string]func(string) error{"missing": os.Remove,
		"empty": func(path string) error { return os.Truncate(path, 0) }} {
		dir := c.folder(t, c.wal)
		path := filepath.Join(dir, FileName)
		ok(t, lose(path))
		wantRefusal(t, name, tryOpen(dir), "restore a backup")
		_, err := Repair(dir)
		wantRefusal(t, name, err, "restore a backup")
		if info, err := os.Stat(path); err == nil && info.Size() > 0 || !bytes.Equal(readFile(t, dir, walName), c.wal) {
			t.Errorf("%s: the refusal changed a file", name)
		}
	}
}
