package embedded

import (
	"encoding/binary"

	"github.com/lightsout/lightsout/server/internal/store"
)

// head is what the file says of a room, apart from the journal.
type head struct {
	store.Position
	at int64
	// born tells a room from an earlier one with the same key.
	born uint64
	// folded is the last commit whose entries for this room are in its chunks.
	folded uint64
}

func (h head) encode() []byte {
	return appendNumbers(nil, h.Seq, h.Mark, uint64(h.at), h.born, h.folded)
}

func appendNumbers(to []byte, numbers ...uint64) []byte {
	for _, number := range numbers {
		to = binary.BigEndian.AppendUint64(to, number)
	}
	return to
}

func appendBytes[T string | []byte](to []byte, data T) []byte {
	return append(binary.AppendUvarint(to, uint64(len(data))), data...)
}

func appendEntry(to []byte, entry store.Entry) []byte {
	to = binary.AppendUvarint(to, entry.Seq)
	to = binary.BigEndian.AppendUint64(to, entry.Mark)
	to = binary.AppendUvarint(to, uint64(entry.At))
	return appendBytes(to, entry.Data)
}

// prefixOf starts the keys that belong to a room or an index.
func prefixOf(name string) []byte { return append([]byte(name), 0) }

// decoder reads what the functions above wrote. Past a fault it gives zeros, and err is set.
type decoder struct {
	rest []byte
	err  error
}

func (d *decoder) more() bool { return len(d.rest) > 0 }

func (d *decoder) damaged() { d.rest, d.err = nil, errDamaged }

func (d *decoder) number() uint64 {
	if len(d.rest) < 8 {
		d.damaged()
		return 0
	}
	number := binary.BigEndian.Uint64(d.rest)
	d.rest = d.rest[8:]
	return number
}

func (d *decoder) varint() uint64 {
	number, size := binary.Uvarint(d.rest)
	if size <= 0 {
		d.damaged()
		return 0
	}
	d.rest = d.rest[size:]
	return number
}

func (d *decoder) bytes() []byte {
	size := d.varint()
	if size > uint64(len(d.rest)) {
		d.damaged()
		return nil
	}
	data := d.rest[:size:size]
	d.rest = d.rest[size:]
	return data
}

func (d *decoder) position() store.Position {
	return store.Position{Seq: d.number(), Mark: d.number()}
}

func (d *decoder) head() head {
	return head{Position: d.position(), at: int64(d.number()), born: d.number(), folded: d.number()}
}

func (d *decoder) entry() store.Entry {
	return store.Entry{Position: store.Position{Seq: d.varint(), Mark: d.number()}, At: int64(d.varint()), Data: d.bytes()}
}
