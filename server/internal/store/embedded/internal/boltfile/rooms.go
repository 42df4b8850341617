package boltfile

import (
	"encoding/binary"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/embedded/internal/codec"
)

// commit is the entries that some rooms were given together.
type commit struct {
	number  uint64
	entries []byte
}

type journalEntry struct {
	commit uint64
	store.Entry
}

func (f file) visitRooms(ahead []commit, visitor Visitor) error {
	var commits []commit
	for key, entries := range f.scan(journalBucket, "") {
		commits = append(commits, commit{binary.BigEndian.Uint64(key), entries})
	}
	journal := map[string][]journalEntry{}
	for _, c := range append(commits, ahead...) {
		d := codec.Decoder{Rest: c.entries}
		for d.More() {
			room := string(d.Bytes())
			journal[room] = append(journal[room], journalEntry{c.number, d.Entry()})
		}
		if d.Err != nil {
			return d.Err
		}
	}
	for key, head := range f.scan(headBucket, "") {
		room := string(key)
		if history, whole := f.history(room, head, journal[room]); whole {
			visitor.Room(room, history)
		} else {
			visitor.UnreadableRoom(room)
		}
	}
	return nil
}

func (f file) history(room string, storedHead []byte, journal []journalEntry) (history store.History, whole bool) {
	head := codec.Decoder{Rest: storedHead}
	newest := store.Position{Seq: head.Number(), Mark: head.Number()}
	history.At = int64(head.Number())
	head.Number()
	folded := head.Number()

	if snapshot := (codec.Decoder{Rest: f.get(snapshotBucket, room)}); snapshot.More() {
		history.Base = store.Position{Seq: snapshot.Number(), Mark: snapshot.Number()}
		history.Snapshot = snapshot.Rest
	}
	var chunks codec.Decoder
	for _, chunk := range f.scan(chunkBucket, room+"\x00") {
		chunks.Rest = append(chunks.Rest, chunk...)
	}
	whole = true
	for chunks.More() {
		whole = add(&history, chunks.Entry()) && whole
	}
	whole = whole && head.Err == nil && chunks.Err == nil && history.Head() == newest
	for _, entry := range journal {
		if entry.commit > folded {
			whole = add(&history, entry.Entry) && whole
		}
	}
	return history, whole
}

// add reports whether the entry leaves no gap. After a failed sync those releases could store a stretch of a log twice,
// and went on from the second copy. So an entry replaces the one with its number, and all after that.
func add(history *store.History, entry store.Entry) bool {
	if entry.Seq > history.Head().Seq+1 {
		return false
	}
	if entry.Seq > history.Base.Seq {
		history.Entries = append(history.Entries[:entry.Seq-history.Base.Seq-1], entry)
		history.At = max(history.At, entry.At)
	}
	return true
}
