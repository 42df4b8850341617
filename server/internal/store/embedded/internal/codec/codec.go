// Package codec packs entries into the blobs of the embedded store.
package codec

import (
	"encoding/binary"
	"errors"

	"github.com/lightsout/lightsout/server/internal/store"
)

// ErrCutShort means that a blob ends within a field.
var ErrCutShort = errors.New("a record is cut short")

// AppendBytes adds data after its length.
func AppendBytes[T string | []byte](to []byte, data T) []byte {
	return append(binary.AppendUvarint(to, uint64(len(data))), data...)
}

// AppendEntry adds an entry.
func AppendEntry(to []byte, entry store.Entry) []byte {
	to = binary.AppendUvarint(to, entry.Seq)
	to = binary.BigEndian.AppendUint64(to, entry.Mark)
	to = binary.AppendUvarint(to, uint64(entry.At))
	return AppendBytes(to, entry.Data)
}

// Decoder reads what the functions above wrote. Past a fault it gives zeros, and Err is set.
type Decoder struct {
	Rest []byte
	Err  error
}

// More reports whether anything is left.
func (d *Decoder) More() bool { return len(d.Rest) > 0 }

func (d *Decoder) fail() { d.Rest, d.Err = nil, ErrCutShort }

// Number reads eight bytes, the highest first.
func (d *Decoder) Number() uint64 {
	if len(d.Rest) < 8 {
		d.fail()
		return 0
	}
	number := binary.BigEndian.Uint64(d.Rest)
	d.Rest = d.Rest[8:]
	return number
}

func (d *Decoder) varint() uint64 {
	number, size := binary.Uvarint(d.Rest)
	if size <= 0 {
		d.fail()
		return 0
	}
	d.Rest = d.Rest[size:]
	return number
}

// Bytes gives a part of the blob, and no copy.
func (d *Decoder) Bytes() []byte {
	size := d.varint()
	if size > uint64(len(d.Rest)) {
		d.fail()
		return nil
	}
	data := d.Rest[:size:size]
	d.Rest = d.Rest[size:]
	return data
}

// Entry reads an entry, whose data is a part of the blob.
func (d *Decoder) Entry() store.Entry {
	return store.Entry{Position: store.Position{Seq: d.varint(), Mark: d.Number()}, At: int64(d.varint()), Data: d.Bytes()}
}
