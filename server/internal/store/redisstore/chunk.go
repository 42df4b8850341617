package redisstore

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/lightsout/lightsout/server/internal/store"
)

// A message on a room's channel starts with its kind.
const (
	chunkMessage  = "c"
	signalMessage = "s"
	// rereadMessage sends followers to the stream, as does any kind that they do not know.
	rereadMessage = "g"
)

var errDamaged = fmt.Errorf("%w in Redis", store.ErrDamaged)

// A chunk is the entries that one call appended, which cost Redis the same however many they are. It
// is stored, published and returned as the same bytes: "cFIRST COUNT PREVIOUS MARK AT\n", then each entry
// behind its length. The marks of its entries count up from MARK, and PREVIOUS is the one before them.
type chunk struct {
	previous store.Position
	count    uint64
	mark     uint64
	at       int64
	entries  string
}

// newMark leaves room to count up within the 53 bits that Lua holds exactly.
func newMark() uint64 { return rand.Uint64N(1<<52) + 1 }

func appendData(entries, data []byte) []byte {
	return append(binary.AppendUvarint(entries, uint64(len(data))), data...)
}

func parsePosition(seq, mark string) (at store.Position) {
	at.Seq, _ = strconv.ParseUint(seq, 10, 64)
	at.Mark, _ = strconv.ParseUint(mark, 10, 64)
	return at
}

func parseChunk(text string) (chunk, error) {
	header, entries, _ := strings.Cut(strings.TrimPrefix(text, chunkMessage), "\n")
	var numbers [5]uint64
	for i := range numbers {
		var field string
		var err error
		field, header, _ = strings.Cut(header, " ")
		numbers[i], err = strconv.ParseUint(field, 10, 63)
		if err != nil {
			return chunk{}, errDamaged
		}
	}
	first, count := numbers[0], numbers[1]
	if first == 0 || count == 0 || count > uint64(len(entries)) {
		return chunk{}, errDamaged
	}
	return chunk{store.Position{Seq: first - 1, Mark: numbers[2]}, count, numbers[3], int64(numbers[4]), entries}, nil
}

func (c chunk) last() store.Position { return c.position(c.previous.Seq + c.count) }

// position is that of one of the chunk's entries, or of the entry before them.
func (c chunk) position(seq uint64) store.Position {
	if seq == c.previous.Seq {
		return c.previous
	}
	return store.Position{Seq: seq, Mark: c.mark + seq - c.previous.Seq - 1}
}

// continues reports whether the chunk holds the entry that follows a position in the same history.
func (c chunk) continues(at store.Position) bool {
	return c.previous.Seq <= at.Seq && at.Seq < c.last().Seq && c.position(at.Seq) == at
}

// appendAfter adds the chunk's entries that follow a number to a list.
func (c chunk) appendAfter(list []store.Entry, after uint64) ([]store.Entry, error) {
	rest := []byte(c.entries)
	for seq := c.previous.Seq + 1; seq <= c.last().Seq; seq++ {
		size, width := binary.Uvarint(rest)
		if width <= 0 || size > uint64(len(rest)-width) {
			return nil, errDamaged
		}
		rest = rest[width:]
		if seq > after {
			list = append(list, store.Entry{Position: c.position(seq), At: c.at, Data: rest[:size:size]})
		}
		rest = rest[size:]
	}
	return list, nil
}
