package embedded

import (
	"encoding/binary"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/lightsout/lightsout/server/internal/store"
)

const (
	// foldAt is the journal's size in bytes at which folding starts. It bounds what a start has to read.
	foldAt = 4 << 20
	// leastCost is the least that a commit adds to that size, since even a tiny one is a key to delete.
	leastCost = 1 << 10
	// roomsPerFold keeps a commit that folds about as quick as any other.
	roomsPerFold = 16
)

// journal holds in memory the entries that are committed but not yet folded, that is, not yet moved into
// their rooms' own chunks. A transaction changes it as it goes, so it is read again after one fails.
type journal struct {
	// last numbers the newest commit that held entries.
	last  uint64
	cost  int
	tails map[string]*tail

	// A fold is under way while foldTo is not 0. It ends by dropping the commits up to foldTo.
	foldTo   uint64
	unfolded []string
}

// tail is a room's newest head, and its encoded entries that only the journal holds.
type tail struct {
	head    head
	entries []byte
}

func (s *Store) readJournal() error {
	return s.view(func(t *txn) error {
		j, err := loadJournal(t, s.wal.data)
		if err == nil {
			s.journal = j
		}
		return err
	})
}

// loadJournal reads the journal's commits in bbolt, and then the write-ahead file's live records.
func loadJournal(t *txn, walData []byte) (*journal, error) {
	j := &journal{last: t.bucket(journalBucket).Sequence(), tails: map[string]*tail{}}
	replay := func(commit uint64, record []byte) {
		j.last = max(j.last, commit)
		j.cost += max(len(record), leastCost)
		d := decoder{rest: record}
		for d.more() {
			room, entry := string(d.bytes()), d.entry()
			if tail := j.tailOf(t, room); tail != nil && commit > tail.head.folded {
				tail.add(entry)
			}
		}
		t.fail(d.err)
	}
	for key, record := range t.scan(journalBucket, nil, nil) {
		d := decoder{rest: key}
		replay(d.number(), record)
		t.fail(d.err)
	}
	for commit, record := range records(walData) {
		replay(commit, record)
	}
	return j, t.err
}

// headOf finds a room's newest head, in memory or in the file.
func (j *journal) headOf(t *txn, room string) (head, bool) {
	if tail := j.tails[room]; tail != nil {
		return tail.head, true
	}
	d := decoder{rest: t.get(headBucket, []byte(room))}
	if !d.more() {
		return head{}, false
	}
	found := d.head()
	t.fail(d.err)
	return found, true
}

// tailOf gives the place for a room's next entries, or nil if there is no such room.
func (j *journal) tailOf(t *txn, room string) *tail {
	if tail := j.tails[room]; tail != nil {
		return tail
	}
	found, ok := j.headOf(t, room)
	if ok {
		j.tails[room] = &tail{head: found}
	}
	return j.tails[room]
}

// next numbers and stamps the entry that follows the head.
func (h head) next(data []byte, now int64) store.Entry {
	return store.Entry{Position: store.Position{Seq: h.Seq + 1, Mark: rand.Uint64()}, At: max(now, h.at), Data: data}
}

// add returns the entry's encoding.
func (t *tail) add(entry store.Entry) []byte {
	start := len(t.entries)
	t.entries = appendEntry(t.entries, entry)
	t.head.Position, t.head.at = entry.Position, entry.At
	return t.entries[start:]
}

// count gives a commit of entries the next number, and adds its size.
func (j *journal) count(record []byte) {
	j.last++
	j.cost += max(len(record), leastCost)
}

// putCommit adds one commit's entries to the file.
func putCommit(t *txn, commit uint64, record []byte) {
	journal := t.bucket(journalBucket)
	journal.FillPercent = 1 // Keys only ever arrive at the end.
	t.fail(journal.SetSequence(commit))
	t.put(journalBucket, appendNumbers(nil, commit), record)
}

// absorb puts the write-ahead file's commits into a transaction.
func absorb(t *txn, ahead *wal) {
	for commit, record := range records(ahead.data) {
		putCommit(t, commit, record)
	}
}

func (j *journal) needsFolding() bool { return j.foldTo != 0 || j.cost >= foldAt }

// foldSome moves the tails of a few rooms to their chunks, or drops the commits that nothing needs any more.
func (j *journal) foldSome(t *txn, rooms int) {
	if j.foldTo == 0 {
		// In key order, neighbours share pages.
		j.foldTo = j.last
		j.cost = 0
		j.unfolded = slices.Sorted(maps.Keys(j.tails))
	}
	if len(j.unfolded) == 0 {
		t.deleteWhile(journalBucket, nil, func(key []byte) bool { return binary.BigEndian.Uint64(key) <= j.foldTo })
		j.foldTo = 0
		j.unfolded = nil
		return
	}
	rooms = min(rooms, len(j.unfolded))
	for _, room := range j.unfolded[:rooms] {
		if tail := j.tails[room]; tail != nil {
			j.writeRoom(t, room, tail.head, tail.entries)
		}
	}
	j.unfolded = j.unfolded[rooms:]
}

// writeRoom stores a room's head and its newest entries, after which the journal has nothing to add to it.
func (j *journal) writeRoom(t *txn, room string, newest head, entries []byte) {
	newest.folded = j.last
	t.put(headBucket, []byte(room), newest.encode())
	if len(entries) > 0 {
		t.put(chunkBucket, appendNumbers(prefixOf(room), newest.Seq), entries)
	}
	delete(j.tails, room)
}

// history copies a room out of the file and the journal.
func (j *journal) history(t *txn, room string) (store.History, head, error) {
	newest, ok := j.headOf(t, room)
	if !ok {
		return store.History{}, head{}, store.ErrNotFound
	}
	history := store.History{At: newest.at}
	if d := (decoder{rest: t.get(snapshotBucket, []byte(room))}); d.more() {
		history.Base = d.position()
		history.Snapshot = slices.Clone(d.rest)
	}
	var d decoder
	prefix := prefixOf(room)
	for _, chunk := range t.scan(chunkBucket, prefix, prefix) {
		d.rest = append(d.rest, chunk...)
	}
	if tail := j.tails[room]; tail != nil {
		d.rest = append(d.rest, tail.entries...)
	}
	for d.more() {
		history.Entries = append(history.Entries, d.entry())
	}
	if d.err != nil || history.Head() != newest.Position || history.Base.Seq+uint64(len(history.Entries)) != newest.Seq {
		return store.History{}, head{}, damagedRoom(room)
	}
	return history, newest, nil
}
