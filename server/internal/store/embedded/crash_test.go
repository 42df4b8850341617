package embedded

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/storetest"
)

// crashCopy copies the folder as a crash between two commits would leave it.
func crashCopy(t testing.TB, s *Store) string {
	t.Helper()
	dir := t.TempDir()
	s.writing.Lock()
	defer s.writing.Unlock()
	ok(t, os.CopyFS(dir, os.DirFS(s.dir)))
	return dir
}

func roomWith(t *testing.T, texts ...string) (*Store, *storetest.Recorder) {
	t.Helper()
	s := openIn(t, t.TempDir())
	ok(t, s.Create(t.Context(), "room", []byte("first")))
	r := storetest.Follow(t, s, "room")
	for _, text := range texts {
		r.Store(text)
	}
	return s, r
}

func wantTexts(t *testing.T, s *Store, want ...string) *storetest.Recorder {
	t.Helper()
	r := storetest.Follow(t, s, "room")
	if got := r.Texts(); !slices.Equal(got, want) {
		t.Fatalf("the room holds %.12q, want %.12q", got, want)
	}
	return r
}

func readFile(t *testing.T, dir, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, name))
	ok(t, err)
	return data
}

func writeFile(t *testing.T, dir, name string, data []byte) {
	t.Helper()
	ok(t, os.WriteFile(filepath.Join(dir, name), data, 0o600))
}

func wantRefusal(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) || strings.Contains(err.Error(), "\n") {
			t.Fatalf("got %v, want one line with %q", err, part)
		}
	}
}

// The entries are large enough for SQLite to write its log from the start again, over stale commits.
func TestACrashKeepsWhatWasConfirmed(t *testing.T) {
	t.Parallel()
	s, r := roomWith(t)
	for step := range 6 {
		r.Store(fmt.Sprintf("%2d%*s", step, 1<<20, ""))
		restarted := openIn(t, crashCopy(t, s))
		wantTexts(t, restarted, r.Texts()...).Store("after")
		wantTexts(t, openIn(t, crashCopy(t, restarted)), append(r.Texts(), "after")...)
	}
}

func TestALostOrDamagedLogIsNamedAndRepairGoesOnWithoutIt(t *testing.T) {
	t.Parallel()
	s, r := roomWith(t, storetest.Numbered("press", 20)...)
	for name, test := range map[string]struct {
		spoil func(t *testing.T, dir string)
		want  string
	}{
		"missing": {func(t *testing.T, dir string) { ok(t, removeFiles(dir, logName)) },
			"is missing, and the last 21 commits are lost"},
		"all but the file missing": {func(t *testing.T, dir string) { ok(t, removeFiles(dir, companions...)) }, "is missing"},
		"empty":                    {func(t *testing.T, dir string) { writeFile(t, dir, logName, nil) }, "the last 21 commits are lost"},
		"last byte cut": {func(t *testing.T, dir string) {
			log := readFile(t, dir, logName)
			writeFile(t, dir, logName, log[:len(log)-1])
		}, "the last 1 commits are lost"},
		"flipped": {func(t *testing.T, dir string) {
			log := readFile(t, dir, logName)
			log[len(log)*3/4] ^= 1
			writeFile(t, dir, logName, log)
		}, "is damaged or cut short"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := crashCopy(t, s)
			test.spoil(t, dir)
			before := readFile(t, dir, FileName)
			for range 2 {
				_, err := Open(dir, store.Options{})
				wantRefusal(t, err, logName, test.want, "lightsout repair")
				_, err = Check(dir, nil)
				wantRefusal(t, err, logName, test.want)
			}
			if !bytes.Equal(readFile(t, dir, FileName), before) {
				t.Fatal("a refusal changed the file")
			}
			done, err := Repair(dir, nil)
			ok(t, err)
			if len(done) == 0 || !strings.Contains(done[0], test.want) {
				t.Errorf("repair said %q", done)
			}
			repaired := openIn(t, dir)
			if rooms, _ := repaired.RoomKeys(t.Context()); len(rooms) == 0 {
				return // The room itself was in the log.
			}
			kept := storetest.Follow(t, repaired, "room")
			if got := kept.Texts(); len(got) >= len(r.Texts()) || !slices.Equal(got, r.Texts()[:len(got)]) {
				t.Errorf("the room holds %q", got)
			}
			kept.Store("after")
		})
	}
}

func TestAStoppedStoreIsOneFile(t *testing.T) {
	t.Parallel()
	s, r := roomWith(t, "a")
	crashed := crashCopy(t, s)
	r.Store("b")
	ok(t, s.Close())
	if left, _ := filepath.Glob(filepath.Join(s.dir, "*")); len(left) != 2 {
		t.Errorf("beside its lock it left %q", left)
	}
	// The count of a crashed store does not apply to a file that is put in its place.
	ok(t, removeFiles(crashed, logName, logIndexName))
	writeFile(t, crashed, counterName, []byte("999"))
	writeFile(t, crashed, FileName, readFile(t, s.dir, FileName))
	wantTexts(t, openIn(t, crashed), "first", "a", "b")
}

func TestTheRemainsOfAStoreGetNoEmptyOneButABackup(t *testing.T) {
	t.Parallel()
	s, r := roomWith(t, "a")
	var backup bytes.Buffer
	ok(t, s.Backup(&backup))
	r.Store("b")
	dir := crashCopy(t, s)
	ok(t, removeFiles(dir, FileName))
	_, err := Open(dir, store.Options{})
	wantRefusal(t, err, "shows that a store was here")
	ok(t, Restore(dir, &backup))
	wantTexts(t, openIn(t, dir), "first", "a")
}

func TestAnEntryWithADeadlineWaitsOnlyForThatOrOtherWork(t *testing.T) {
	t.Parallel()
	s, r := roomWith(t)
	log := r.Log
	ok(t, log.AppendBy([]byte("soon"), time.Now().Add(20*time.Millisecond)))
	r.Await("soon")
	ok(t, log.AppendBy([]byte("overtaken"), time.Now().Add(time.Hour)))
	r.Store("urgent")
	ok(t, log.AppendBy([]byte("at close"), time.Now().Add(time.Hour)))
	ok(t, s.Close())
	wantTexts(t, openIn(t, s.dir), "first", "soon", "overtaken", "urgent", "at close")
}
