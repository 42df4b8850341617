package storetest

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/lightsout/lightsout/server/internal/store"
)

// Recorder is a follower that keeps what it is given, and fails its test if the store breaks a rule of delivery.
type Recorder struct {
	// Log is the room that the recorder follows.
	Log store.Log

	t       testing.TB
	inCall  atomic.Bool
	mu      sync.Mutex
	history store.History
	signals []string
	failure error
	onApply func(store.Entry)
}

// Follow records a room until the test ends.
func Follow(t testing.TB, rooms store.Rooms, room string) *Recorder {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), Patience)
	defer cancel()
	r := &Recorder{t: t}
	log, err := rooms.Follow(ctx, room, r)
	if err != nil {
		t.Fatalf("follow %s: %v", room, err)
	}
	r.Log = log
	t.Cleanup(log.Close)
	return r
}

func (r *Recorder) enter(call string) (leave func()) {
	if r.inCall.Swap(true) {
		r.t.Errorf("%s was called during another call", call)
	}
	r.mu.Lock()
	if r.failure != nil {
		r.t.Errorf("%s was called after Fail", call)
	}
	return func() {
		r.inCall.Store(false)
		r.mu.Unlock()
	}
}

// Restore implements store.Follower.
func (r *Recorder) Restore(snapshot []byte, at store.Position) {
	defer r.enter("Restore")()
	if r.history.Head().Seq != 0 {
		r.t.Error("Restore was not the first call")
	}
	r.history.Snapshot, r.history.Base = snapshot, at
}

// Apply implements store.Follower.
func (r *Recorder) Apply(entries []store.Entry) {
	defer r.enter("Apply")()
	for _, entry := range entries {
		if last := r.history.Head().Seq; entry.Seq != last+1 || entry.At < r.history.At {
			r.t.Errorf("entry %d at %d follows entry %d at %d", entry.Seq, entry.At, last, r.history.At)
		}
		r.history.Entries = append(r.history.Entries, entry)
		r.history.At = entry.At
		if r.onApply != nil {
			r.onApply(entry)
		}
	}
}

// Signal implements store.Follower.
func (r *Recorder) Signal(data []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.signals = append(r.signals, string(data))
}

// Fail implements store.Follower.
func (r *Recorder) Fail(err error) {
	defer r.enter("Fail")()
	r.failure = err
}

// History is what the recorder has been given so far.
func (r *Recorder) History() store.History {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.history
}

// Texts is the data of the entries so far.
func (r *Recorder) Texts() []string {
	var texts []string
	for _, entry := range r.History().Entries {
		texts = append(texts, string(entry.Data))
	}
	return texts
}

// Signals is the signals so far.
func (r *Recorder) Signals() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.signals)
}

// Failure is the error that Fail was given, if it was called.
func (r *Recorder) Failure() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.failure
}

// Append queues entries.
func (r *Recorder) Append(texts ...string) {
	r.t.Helper()
	for _, text := range texts {
		if err := r.Log.Append([]byte(text)); err != nil {
			r.t.Errorf("append: %v", err)
		}
	}
}

// Await waits for an entry with this data.
func (r *Recorder) Await(text string) {
	r.t.Helper()
	Eventually(r.t, "an entry arrives", func() bool {
		if slices.ContainsFunc(r.History().Entries, func(e store.Entry) bool { return string(e.Data) == text }) {
			return true
		}
		if err := r.Failure(); err != nil {
			r.t.Fatalf("the follower failed while it waited for %.40q: %v", text, err)
		}
		return false
	})
}

// Store appends entries and waits for the last.
func (r *Recorder) Store(texts ...string) {
	r.t.Helper()
	r.Append(texts...)
	r.Await(texts[len(texts)-1])
}

// AwaitFailure waits for Fail, and gives its error.
func (r *Recorder) AwaitFailure() error {
	r.t.Helper()
	Eventually(r.t, "the follower fails", func() bool { return r.Failure() != nil })
	return r.Failure()
}
