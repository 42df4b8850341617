package embedded

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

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

// The records are all of one size, so that stale ones line up behind the new after each rewind.
func TestACrashKeepsWhatWasConfirmedAcrossRewinds(t *testing.T) {
	t.Parallel()
	s, r := roomWith(t)
	for step := range 12 {
		r.Store(fmt.Sprintf("%2d%*s", step, walSize/5, ""))
		if step == 6 {
			ok(t, s.Create(t.Context(), "other", nil))
		}
		restarted := openIn(t, crashCopy(t, s))
		wantTexts(t, restarted, r.Texts()...).Store("after")
		wantTexts(t, openIn(t, crashCopy(t, restarted)), append(r.Texts(), "after")...)
	}
}

func TestBackupAndCloseTakeInTheWriteAheadFile(t *testing.T) {
	t.Parallel()
	s, r := roomWith(t, "a")
	var backup bytes.Buffer
	ok(t, s.Backup(&backup))
	r.Store("b")

	// The write-ahead file left here would follow on from the backup exactly.
	restored := crashCopy(t, s)
	ok(t, errors.Join(os.Remove(filepath.Join(restored, FileName)), Restore(restored, &backup)))
	wantTexts(t, openIn(t, restored), "first", "a")

	ok(t, s.Close())
	if _, err := os.Stat(filepath.Join(s.dir, walName)); !errors.Is(err, os.ErrNotExist) {
		t.Fatalf("after Close: %v", err)
	}
	wantTexts(t, openIn(t, s.dir), "first", "a", "b")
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
