package embedded

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/embedded/internal/codec"
)

const (
	// foldAt is the journal's size in bytes at which folding starts. It bounds what a start has to read.
	foldAt = 4 << 20
	// leastCost is the least that a commit adds to that size, since even a tiny one is a row to delete.
	leastCost = 1 << 10
	// These keep a commit that folds about as quick as any other.
	roomsPerFold, commitsPerFold = 16, 32
)

// journal holds in memory the entries that are committed but not yet folded, that is, not yet moved into
// their rooms' own chunks. A transaction changes it as it goes, so it is read again after one fails.
type journal struct {
	// last numbers the newest commit.
	last  uint64
	tails map[string]*tail
	// cost and hasEntries are of the commits since the last fold began.
	cost       int
	hasEntries bool
	// gapped are the rooms of which some entries were left out, since earlier ones are missing.
	gapped map[string]bool

	// A fold is under way while foldTo is not 0. It ends by dropping the commits up to foldTo.
	foldTo   uint64
	unfolded []string
}

// head is a room's newest entry.
type head struct {
	store.Position
	at int64
	// born tells a room from an earlier one with the same key.
	born uint64
	// folded is the last commit whose entries for this room are in its chunks.
	folded uint64
}

// tail is a room's head, and its encoded entries that only the journal holds.
type tail struct {
	head    head
	entries []byte
}

func newJournal() *journal { return &journal{tails: map[string]*tail{}, gapped: map[string]bool{}} }

func loadJournal(c *conn) *journal { return loadJournalFrom(c, "journal") }

func loadJournalFrom(c *conn, table string) *journal {
	j := newJournal()
	for row := range c.rows("SELECT number, entries FROM " + table + " ORDER BY number") {
		record := row.ColumnBlob(1, nil)
		j.count(record)
		j.last = uint64(row.ColumnInt64(0))
		for d := (codec.Decoder{Rest: record}); d.More(); {
			room, entry := string(d.Bytes()), d.Entry()
			switch tail := j.tailOf(c, room); {
			case tail == nil || j.last <= tail.head.folded:
			case d.Err == nil && entry.Seq == tail.head.Seq+1:
				tail.add(entry)
			default:
				j.gapped[room] = true
			}
		}
	}
	return j
}

// headOf finds a room's head, in memory or in the file.
func (j *journal) headOf(c *conn, room string) (head, bool) {
	if tail := j.tails[room]; tail != nil {
		return tail.head, true
	}
	for row := range c.rows("SELECT seq, mark, at, born, folded FROM rooms WHERE key = ?", room) {
		column := func(i int) uint64 { return uint64(row.ColumnInt64(i)) }
		return head{Position: store.Position{Seq: column(0), Mark: column(1)}, at: int64(column(2)), born: column(3), folded: column(4)},
			true
	}
	return head{}, false
}

// tailOf gives the place for a room's next entries, or nil if there is no such room.
func (j *journal) tailOf(c *conn, room string) *tail {
	if tail := j.tails[room]; tail != nil {
		return tail
	}
	if found, ok := j.headOf(c, room); ok {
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
	t.entries = codec.AppendEntry(t.entries, entry)
	t.head.Position, t.head.at = entry.Position, entry.At
	return t.entries[start:]
}

func (j *journal) count(record []byte) {
	j.cost += max(len(record), leastCost)
	j.hasEntries = j.hasEntries || len(record) > 0
}

// append is a commit's last change. It gives the commit its number, even if the record has no entries.
func (j *journal) append(c *conn, record []byte) {
	j.last++
	j.count(record)
	c.write("INSERT INTO journal (number, entries) VALUES (?, ?)", j.last, record)
}

func (j *journal) isFolding() bool { return j.foldTo != 0 }

func (j *journal) beginFold() {
	j.foldTo = j.last
	j.cost, j.hasEntries = 0, false
	// In key order, neighbours share pages.
	j.unfolded = slices.Sorted(maps.Keys(j.tails))
}

// foldSome moves the tails of a few rooms to their chunks, or drops some commits that nothing needs any more.
func (j *journal) foldSome(c *conn, rooms int) {
	if len(j.unfolded) == 0 {
		const drop = "DELETE FROM journal WHERE number IN (SELECT number FROM journal WHERE number <= ? ORDER BY number LIMIT ?)"
		if c.write(drop, j.foldTo, commitsPerFold) < commitsPerFold {
			j.foldTo, j.unfolded = 0, nil
		}
		return
	}
	rooms = min(rooms, len(j.unfolded))
	for _, room := range j.unfolded[:rooms] {
		if tail := j.tails[room]; tail != nil {
			j.writeRoom(c, room, tail.head, tail.entries)
		}
	}
	j.unfolded = j.unfolded[rooms:]
}

// foldAll leaves no entry in the journal, and so none that a snapshot has replaced or whose room is deleted.
func (j *journal) foldAll(c *conn) {
	j.beginFold()
	for j.isFolding() {
		j.foldSome(c, len(j.unfolded))
	}
}

// writeRoom stores a room's head and its newest entries, after which the journal has nothing to add to it.
func (j *journal) writeRoom(c *conn, room string, newest head, entries []byte) {
	c.write(`INSERT INTO rooms VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT DO UPDATE SET seq = ?2, mark = ?3, at = ?4, folded = ?6`,
		room, newest.Seq, newest.Mark, newest.at, newest.born, j.last)
	if len(entries) > 0 {
		c.write("INSERT INTO chunks (room, seq, entries) VALUES (?, ?, ?)", room, newest.Seq, entries)
	}
	delete(j.tails, room)
}

// replaceRoom stores a history in place of all that a room holds.
func (j *journal) replaceRoom(c *conn, room string, history store.History, born uint64) {
	if history.Base.Seq > 0 {
		c.write("REPLACE INTO snapshots (room, seq, mark, data) VALUES (?, ?, ?, ?)",
			room, history.Base.Seq, history.Base.Mark, history.Snapshot)
	}
	c.write("DELETE FROM chunks WHERE room = ?", room)
	var entries []byte
	for _, entry := range history.Entries {
		entries = codec.AppendEntry(entries, entry)
	}
	j.writeRoom(c, room, head{Position: history.Head(), at: history.At, born: born}, entries)
}

func (j *journal) deleteRoom(c *conn, room string) {
	c.write("DELETE FROM rooms WHERE key = ?", room)
	c.write("DELETE FROM snapshots WHERE room = ?", room)
	c.write("DELETE FROM chunks WHERE room = ?", room)
	delete(j.tails, room)
}

// history copies a room out of the file and the journal.
func (j *journal) history(c *conn, room string) (store.History, head, error) {
	newest, ok := j.headOf(c, room)
	if !ok {
		return store.History{}, head{}, store.ErrNotFound
	}
	history := store.History{At: newest.at}
	for row := range c.rows("SELECT seq, mark, data FROM snapshots WHERE room = ?", room) {
		history.Base = store.Position{Seq: uint64(row.ColumnInt64(0)), Mark: uint64(row.ColumnInt64(1))}
		history.Snapshot = row.ColumnBlob(2, nil)
	}
	var d codec.Decoder
	for row := range c.rows("SELECT entries FROM chunks WHERE room = ? ORDER BY seq", room) {
		d.Rest = append(d.Rest, row.ColumnRawBlob(0)...)
	}
	if tail := j.tails[room]; tail != nil {
		d.Rest = append(d.Rest, tail.entries...)
	}
	for d.More() {
		history.Entries = append(history.Entries, d.Entry())
	}
	if d.Err != nil || history.Head() != newest.Position || history.Base.Seq+uint64(len(history.Entries)) != newest.Seq {
		return store.History{}, head{}, fmt.Errorf("room %s: %w", room, store.ErrDamaged)
	}
	return history, newest, nil
}

func roomKeys(c *conn) (rooms []string) {
	for row := range c.rows("SELECT key FROM rooms ORDER BY key") {
		rooms = append(rooms, row.ColumnText(0))
	}
	return rooms
}
