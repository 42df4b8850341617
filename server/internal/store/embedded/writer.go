package embedded

import (
	"errors"
	"fmt"
	"time"

	"github.com/lightsout/lightsout/server/internal/store"
)

const (
	// commitInterval is the least time between the starts of two commits. A commit costs about the same
	// whatever it holds, so this trades a little delay under load for most of the store's CPU.
	commitInterval = 5 * time.Millisecond
	// busyInterval replaces it after a commit of at least busyEntries.
	busyInterval = 7 * time.Millisecond
	busyEntries  = 8
	// timerSlack is how late a timer may fire on an idle machine.
	timerSlack = time.Millisecond
	// failingInterval replaces it while the disk refuses writes, since each refusal costs a reload.
	failingInterval = 250 * time.Millisecond
	// tidyEvery is how often an idle store looks for expired values, and a failing one for space.
	tidyEvery = time.Second
	// probeSize is the room that the disk must have before the store calls itself healthy again.
	probeSize = 256 << 10
	// maxKeptRecord is the largest journal buffer that is kept from one commit to the next.
	maxKeptRecord = 1 << 20
)

// errUnchanged rolls back a transaction that has nothing to write, which spares the disk.
var errUnchanged = errors.New("nothing to commit")

// writer is the goroutine that changes the file, and the memory that it reuses between commits.
type writer struct {
	*Store

	batch  batch
	record []byte
	// recipients are the logs that this commit has entries for. Those in failed lose their room or an entry by it.
	recipients, failed []*roomLog
	// expiring is set while values may be waiting to be removed.
	expiring bool
	// took is how long the last commit did, with its deliveries.
	took time.Duration
}

func (w *writer) run() {
	tidy := time.NewTicker(tidyEvery)
	defer tidy.Stop()
	for {
		select {
		case <-w.stop:
			w.commit()
			return
		default:
		}
		if failing := w.Err() != nil; failing || !w.expiring && !w.journal.needsFolding() {
			select {
			case <-w.queue.wake:
			case <-w.stop:
			case <-tidy.C:
				w.expiring = true
				if failing {
					w.probe()
				}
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
	err := w.transact(w.fill)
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
func (w *writer) fill(t *txn) {
	for _, c := range w.batch.calls {
		c.answer = c.run(w, t)
	}
	if w.expiring {
		w.expiring = removeExpired(t, w.Now())
	}
	if w.journal.needsFolding() {
		w.journal.foldSome(t, roomsPerFold+len(w.batch.entries)/4)
	}

	now := w.Now()
	for _, queued := range w.batch.entries {
		room := queued.log.room
		tail := w.journal.tailOf(t, room)
		if tail == nil || tail.head.born != queued.log.born || queued.log.lost {
			continue
		}
		entry := tail.head.next(queued.data, max(now, queued.earliestStamp))
		w.record = append(appendBytes(w.record, room), tail.add(entry)...)
		if log := w.followerOf(queued.log); log != nil {
			if len(log.inbox) == 0 {
				w.recipients = append(w.recipients, log)
			}
			log.inbox = append(log.inbox, entry)
		}
	}
	if len(w.record) > 0 {
		w.journal.count(w.record)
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

// transact commits what fill changed, if anything. The caller holds w.writing.
func (w *writer) transact(fill func(*txn)) error {
	if broken := w.broken.Load(); broken != nil {
		return *broken
	}
	started := time.Now()
	err := w.persist(fill)
	if errors.Is(err, errUnchanged) {
		return nil
	}
	w.options.Observer.StoreCall("commit", time.Since(started), err)
	if err == nil || w.broken.Load() != nil {
		return err
	}

	err = fmt.Errorf("cannot write to the data folder: %w", markFull(err))
	if w.writeErr.Swap(&err) == nil {
		w.options.Logger.Error("play is paused until the disk takes writes again", "folder", w.dir, "error", err)
	}
	if unreadable := w.readJournal(); unreadable != nil {
		return w.stopForGood(unreadable)
	}
	return err
}

// persist writes to the write-ahead file if fill made only a record of entries, and otherwise to bbolt.
func (w *writer) persist(fill func(*txn)) error {
	w.record = w.record[:0]
	if cap(w.record) > maxKeptRecord {
		w.record = nil
	}
	err := w.update(func(t *txn) error {
		fill(t)
		if !t.changed && t.err == nil && (len(w.record) == 0 || w.Err() == nil && w.wal.fits(w.record)) {
			return errUnchanged
		}
		absorb(t, w.wal)
		if len(w.record) > 0 {
			putCommit(t, w.journal.last, w.record)
		}
		return t.err
	})
	switch {
	case err == nil:
		w.wal.rewind()
	case errors.Is(err, errUnchanged) && len(w.record) > 0:
		return w.wal.append(w.journal.last, w.record)
	}
	return err
}

// probe clears the write error once the disk takes a large write. A small one could fit into a free page
// of the file while the disk is still full.
func (w *writer) probe() {
	w.writing.Lock()
	defer w.writing.Unlock()
	key := []byte("probe")
	if w.transact(func(t *txn) { t.put(metaBucket, key, make([]byte, probeSize)) }) == nil &&
		w.transact(func(t *txn) { t.delete(metaBucket, key) }) == nil {
		w.writeErr.Store(nil)
		w.options.Logger.Info("the disk takes writes again", "folder", w.dir)
	}
}
