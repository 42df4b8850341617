package embedded

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/ncruces/go-sqlite3"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/embedded/internal/codec"
)

const (
	// commitInterval is the least time between the starts of two commits. A commit costs about the same
	// whatever it holds, so this trades a little delay under load for most of the store's CPU.
	commitInterval = 5 * time.Millisecond
	// busyInterval replaces it after a commit of at least busyEntries.
	busyInterval = 15 * time.Millisecond
	busyEntries  = 8
	// timerSlack is how late a timer may fire on an idle machine.
	timerSlack = time.Millisecond
	// failingInterval replaces it while the disk refuses writes, since each refusal costs a reload.
	failingInterval = 250 * time.Millisecond
	// tidyEvery is how often an idle store looks for expired values, and a failing one for space.
	tidyEvery = time.Second
	// foldEvery bounds how long the journal of a quiet store keeps the entries of deleted rooms and players.
	foldEvery = time.Minute
	// probeSize is the room that the disk must have before the store calls itself healthy again.
	probeSize = 256 << 10
	// maxKeptRecord is the largest journal buffer that is kept from one commit to the next.
	maxKeptRecord = 1 << 20
)

// writer is the goroutine that changes the file, and the memory that it reuses between commits.
type writer struct {
	*Store

	batch  batch
	record []byte
	// recipients are the logs that this commit has entries for. Those in failed lose their room or an entry by it.
	recipients, failed []*roomLog
	// expiring is set while values may be waiting to be removed.
	expiring bool
	// foldDue asks for a fold, however short the journal is.
	foldDue bool
	// took is how long the last commit did, with its deliveries.
	took time.Duration
}

func (w *writer) run() {
	tidy, fold := time.NewTicker(tidyEvery), time.NewTicker(foldEvery)
	defer tidy.Stop()
	defer fold.Stop()
	for {
		select {
		case <-w.stop:
			w.commit()
			return
		default:
		}
		if w.Err() != nil || !w.expiring && !w.journal.isFolding() {
			select {
			case <-w.queue.wake:
			case <-w.stop:
			case <-tidy.C:
				w.tidy()
			case <-fold.C:
				w.foldDue = true
			}
		}
		w.awaitDeadline()
		started := time.Now()
		w.commit()
		w.took = time.Since(started)
		interval := commitInterval
		if w.writeErr.Load() != nil {
			interval = failingInterval
		} else if len(w.batch.entries) >= busyEntries {
			interval = busyInterval
		}
		time.Sleep(interval - time.Since(started))
	}
}

func (w *writer) tidy() {
	w.expiring = true
	_ = w.counter.sync() // One that is behind can only miss a loss.
	if w.Err() != nil {
		w.probe()
	}
}

// awaitDeadline waits until the earliest deadline in the queue, less the time that a commit may take.
func (w *writer) awaitDeadline() {
	for {
		wait := time.Until(w.queue.deadline().Add(-2*w.took - timerSlack))
		if wait <= 0 {
			return
		}
		select {
		case <-w.queue.wake:
		case <-time.After(wait):
			return
		case <-w.stop:
			return
		}
	}
}

// commit stores all that is queued, and only then delivers the entries and answers the calls.
func (w *writer) commit() {
	w.batch = w.queue.take(w.batch)
	w.writing.Lock()
	err := w.write(w.fill)
	if err != nil {
		w.dropEntries()
	}
	w.writing.Unlock()

	for _, log := range w.recipients {
		log.deliver(err)
	}
	for _, log := range w.failed {
		if err != nil {
			log.fail(err)
		} else {
			log.fail(store.ErrNotFound)
		}
	}
	for _, c := range w.batch.calls {
		if err != nil {
			c.answer = err
		}
		close(c.done)
	}
	clear(w.recipients)
	w.recipients = w.recipients[:0]
	w.failed = nil
}

// fill puts the batch into a transaction. Entries come last, so that calls and folding see only
// entries that are already on disk.
func (w *writer) fill() {
	for _, c := range w.batch.calls {
		c.answer = c.run(w)
	}
	if w.expiring {
		w.expiring = removeExpired(w.conn, w.Now())
	}
	if j := w.journal; !j.isFolding() && (j.cost >= foldAt || w.foldDue && j.hasEntries) {
		j.beginFold()
	}
	w.foldDue = false
	if w.journal.isFolding() {
		w.journal.foldSome(w.conn, roomsPerFold+len(w.batch.entries)/4)
	}

	now := w.Now()
	for _, queued := range w.batch.entries {
		room := queued.log.room
		tail := w.journal.tailOf(w.conn, room)
		if tail == nil || tail.head.born != queued.log.born || queued.log.lost {
			continue
		}
		entry := tail.head.next(queued.data, max(now, queued.earliestStamp))
		w.record = append(codec.AppendBytes(w.record, room), tail.add(entry)...)
		if log := w.followerOf(queued.log); log != nil {
			if len(log.inbox) == 0 {
				w.recipients = append(w.recipients, log)
			}
			log.inbox = append(log.inbox, entry)
		}
	}
}

// followerOf finds the log to which an entry is delivered: the one that queued it or, if that has been
// closed, the room's current one.
func (w *writer) followerOf(log *roomLog) *roomLog {
	if !log.ended.Load() {
		return log
	}
	return w.logOf(log.room)
}

// dropEntries fails the logs whose entries were not stored, so that no later entry of theirs leaves a gap.
func (w *writer) dropEntries() {
	for _, queued := range w.batch.entries {
		if !queued.log.lost {
			queued.log.lost = true
			w.failed = append(w.failed, queued.log)
		}
	}
}

// write commits what change did and the record that it made, if there is anything. The caller holds w.writing.
func (w *writer) write(change func()) error {
	w.record = w.record[:0]
	if cap(w.record) > maxKeptRecord {
		w.record = nil
	}
	started := time.Now()
	err := w.transact(w.conn, func() error {
		change()
		if w.conn.changed || len(w.record) > 0 {
			w.journal.append(w.conn, w.record)
		}
		return nil
	})
	if err == nil && !w.conn.changed {
		return nil
	}
	w.options.Observer.StoreCall("commit", time.Since(started), err)
	switch {
	case err == nil:
		_ = w.counter.set(w.journal.last) // One that is behind can only miss a loss.
		return nil
	case w.broken.Load() != nil:
		return err
	}
	return w.pause(err)
}

// pause follows a commit that failed. SQLite has rolled it back, and the journal in memory must do so too.
func (w *writer) pause(cause error) error {
	if errors.Is(cause, sqlite3.IOERR_WRITE) {
		cause = cmp.Or(classify(tryToGrow(w.dir)), cause)
	}
	err := fmt.Errorf("cannot write to the data folder: %w", cause)
	if w.writeErr.Swap(&err) == nil {
		w.options.Logger.Error("play is paused until the disk takes writes again", "folder", w.dir, "error", err)
	}
	if unreadable := w.readJournal(); unreadable != nil {
		return w.stopForGood(unreadable)
	}
	return err
}

// probe clears the write error once the disk takes a large write, all the way into the store's file. The log alone
// could have room while the disk is still full.
func (w *writer) probe() {
	w.writing.Lock()
	defer w.writing.Unlock()
	_ = w.emptyLog() // A full log can then be used again.
	// The value has expired already, so the next tidying removes it.
	err := w.write(func() { putValue(w.conn, "probe", make([]byte, probeSize), 1) })
	if err == nil && w.emptyLog() == nil {
		w.writeErr.Store(nil)
		w.options.Logger.Info("the disk takes writes again", "folder", w.dir)
	}
}

// emptyLog moves the log's commits into the store's file, as far as readers allow. The caller holds w.writing.
func (w *writer) emptyLog() error {
	if broken := w.broken.Load(); broken != nil {
		return *broken
	}
	_, _, err := w.conn.db.WALCheckpoint("main", sqlite3.CHECKPOINT_PASSIVE)
	return err
}
