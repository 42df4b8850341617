package room

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/lightsout/lightsout/protocol"
)

// An entry is its tag and then JSON, but for a press, which is its tag and then varints.
const (
	tagPress      = 'p'
	tagOpening    = 'O'
	tagJoin       = 'J'
	tagGone       = 'G'
	tagCommand    = 'C'
	tagTick       = 'T'
	tagDeal       = 'D'
	tagDealShares = 'a'
	tagDealStages = 'b'
	tagPlan       = 'B'
	tagSaved      = 'R'
	tagSay        = 'S'
	tagDraw       = 'W'
	tagEvict      = 'E'
	tagRelease    = 'Z'
	tagRoundTrip  = 'L'
	tagShelve     = 'V'
	tagHideNames  = 'H'
	tagSteer      = 'M'
	tagExpel      = 'X'
)

func (*Opening) tag() byte    { return tagOpening }
func (*Join) tag() byte       { return tagJoin }
func (*Gone) tag() byte       { return tagGone }
func (*Command) tag() byte    { return tagCommand }
func (*Tick) tag() byte       { return tagTick }
func (*Deal) tag() byte       { return tagDeal }
func (*DealShares) tag() byte { return tagDealShares }
func (*DealStages) tag() byte { return tagDealStages }
func (*Plan) tag() byte       { return tagPlan }
func (*Saved) tag() byte      { return tagSaved }
func (*Say) tag() byte        { return tagSay }
func (*Draw) tag() byte       { return tagDraw }
func (*Evict) tag() byte      { return tagEvict }
func (*Release) tag() byte    { return tagRelease }
func (*RoundTrip) tag() byte  { return tagRoundTrip }
func (*Shelve) tag() byte     { return tagShelve }
func (*HideNames) tag() byte  { return tagHideNames }
func (*Steer) tag() byte      { return tagSteer }
func (*Expel) tag() byte      { return tagExpel }

var entryTypes = map[byte]func() Entry{
	tagOpening:    func() Entry { return new(Opening) },
	tagJoin:       func() Entry { return new(Join) },
	tagGone:       func() Entry { return new(Gone) },
	tagCommand:    func() Entry { return new(Command) },
	tagTick:       func() Entry { return new(Tick) },
	tagDeal:       func() Entry { return new(Deal) },
	tagDealShares: func() Entry { return new(DealShares) },
	tagDealStages: func() Entry { return new(DealStages) },
	tagPlan:       func() Entry { return new(Plan) },
	tagSaved:      func() Entry { return new(Saved) },
	tagSay:        func() Entry { return new(Say) },
	tagDraw:       func() Entry { return new(Draw) },
	tagEvict:      func() Entry { return new(Evict) },
	tagRelease:    func() Entry { return new(Release) },
	tagRoundTrip:  func() Entry { return new(RoundTrip) },
	tagShelve:     func() Entry { return new(Shelve) },
	tagHideNames:  func() Entry { return new(HideNames) },
	tagSteer:      func() Entry { return new(Steer) },
	tagExpel:      func() Entry { return new(Expel) },
}

// Encode gives the bytes to append to the log.
func Encode(entry Entry) []byte {
	if c, ok := entry.(*Command); ok && c.Command.T == protocol.TypePress {
		return EncodePress(c.Socket, &c.Command)
	}
	body, err := json.Marshal(entry)
	if err != nil {
		panic(fmt.Sprintf("room: every entry can be encoded, yet: %v", err))
	}
	return append([]byte{entry.tag()}, body...)
}

func decode(data []byte) (Entry, error) {
	if len(data) == 0 {
		return nil, errors.New("an empty entry")
	}
	create := entryTypes[data[0]]
	if create == nil {
		return nil, fmt.Errorf("a damaged entry, or one of unknown type %q", data[0])
	}
	entry := create()
	if err := json.Unmarshal(data[1:], entry); err != nil {
		return nil, fmt.Errorf("a damaged entry of type %q: %w", data[0], err)
	}
	return entry, nil
}

// Mentions gives the player whose name an encoded entry brings into a room, or the empty string.
func Mentions(data []byte) string {
	var entry struct{ Player string }
	if len(data) > 0 && (data[0] == tagJoin || data[0] == tagSay) {
		_ = json.Unmarshal(data[1:], &entry) // Apply reports a damaged one.
	}
	return entry.Player
}

// Erases reports whether an encoded entry takes names or lines out of a room, which the log before it still holds.
func Erases(data []byte) bool { return len(data) > 0 && (data[0] == tagEvict || data[0] == tagShelve) }

// EncodePress is Encode for a press command, with a single allocation.
func EncodePress(socket uint64, press *protocol.Command) []byte {
	data := append(make([]byte, 0, 24), tagPress)
	data = binary.LittleEndian.AppendUint64(data, socket)
	data = binary.AppendUvarint(data, press.N)
	for _, number := range [...]int{press.Round, press.X, press.Y} {
		data = binary.AppendUvarint(data, uint64(number))
	}
	if press.Seen != nil {
		data = binary.AppendUvarint(data, *press.Seen)
	}
	return data
}

// decodePress allocates nothing.
func decodePress(data []byte) (_ press, ok bool) {
	if len(data) < 9 || data[0] != tagPress {
		return press{}, false
	}
	socket, rest := binary.LittleEndian.Uint64(data[1:]), data[9:]
	numbers := [5]uint64{4: seenAll}
	count := 0
	for ; len(rest) > 0 && count < len(numbers); count++ {
		number, size := binary.Uvarint(rest)
		if size <= 0 {
			return press{}, false
		}
		numbers[count] = number
		rest = rest[size:]
	}
	decoded := press{socket: socket, n: numbers[0], round: int(numbers[1]), x: int(numbers[2]), y: int(numbers[3]), seen: numbers[4]}
	return decoded, count >= 4 && len(rest) == 0
}
