package room

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
)

// Entry is one element of a room's log. Every entry is safe to apply late, or twice in a row. From format 2
// on, a whole stretch of the log may come again, and no command in it counts twice.
type Entry interface {
	tag() byte
	applyTo(*Room)
}

// Join seats a player, or adds a socket to their seat. Socket and Node are never zero and never reused.
type Join struct {
	Socket, Node         uint64
	Player, Name, Client string
	// Alias is a made-up name, for an event.
	Alias string `json:",omitempty"`
}

// Gone says that one socket has closed, or that a node has died with all of its sockets.
type Gone struct {
	Socket, Node uint64 `json:",omitempty"`
}

// Command is a player's command. For start and configure it also carries what the node worked out: the
// new settings and the puzzle, or why there are none.
type Command struct {
	Socket  uint64
	Command protocol.Command
	Config  *protocol.Config `json:",omitempty"`
	Puzzle  *Puzzle          `json:",omitempty"`
	Refusal *protocol.Error  `json:",omitempty"`
}

// Tick only lets time pass.
type Tick struct{}

// Deal answers a PuzzleNeed.
type Deal struct {
	Serial int
	Puzzle Puzzle
}

// Plan answers a PlanNeed with [ms from this entry, x, y] for each press.
type Plan struct {
	Seat, Serial int
	Presses      [][3]int
}

// Saved says that the Record or EventRecord with this Key is stored.
type Saved struct{ Key string }

// Say is a spectator's line of chat.
type Say struct {
	Nonce, Socket      uint64
	Player, Name, Text string
}

// Draw replaces the editor's board, if Player is the host.
type Draw struct {
	Nonce  uint64
	Player string
	Board  *board.Board
	// Wiring makes the rule wired. Without one, a wired room keeps its own.
	Wiring *board.Wiring `json:",omitempty"`
}

// Evict takes the seat of a player who is no longer allowed on the server.
type Evict struct {
	Player string
	// Deleted says that the player asked for it, and was not banned.
	Deleted bool `json:",omitempty"`
}

// An entry is its tag and then JSON, but for a press, which is its tag and then varints.
const (
	tagPress     = 'p'
	tagOpening   = 'O'
	tagJoin      = 'J'
	tagGone      = 'G'
	tagCommand   = 'C'
	tagTick      = 'T'
	tagDeal      = 'D'
	tagPlan      = 'B'
	tagSaved     = 'R'
	tagSay       = 'S'
	tagDraw      = 'W'
	tagEvict     = 'E'
	tagResume    = 'U'
	tagRoundTrip = 'L'
)

func (*Opening) tag() byte   { return tagOpening }
func (*Join) tag() byte      { return tagJoin }
func (*Gone) tag() byte      { return tagGone }
func (*Command) tag() byte   { return tagCommand }
func (*Tick) tag() byte      { return tagTick }
func (*Deal) tag() byte      { return tagDeal }
func (*Plan) tag() byte      { return tagPlan }
func (*Saved) tag() byte     { return tagSaved }
func (*Say) tag() byte       { return tagSay }
func (*Draw) tag() byte      { return tagDraw }
func (*Evict) tag() byte     { return tagEvict }
func (*Resume) tag() byte    { return tagResume }
func (*RoundTrip) tag() byte { return tagRoundTrip }

var entryTypes = map[byte]func() Entry{
	tagOpening:   func() Entry { return new(Opening) },
	tagJoin:      func() Entry { return new(Join) },
	tagGone:      func() Entry { return new(Gone) },
	tagCommand:   func() Entry { return new(Command) },
	tagTick:      func() Entry { return new(Tick) },
	tagDeal:      func() Entry { return new(Deal) },
	tagPlan:      func() Entry { return new(Plan) },
	tagSaved:     func() Entry { return new(Saved) },
	tagSay:       func() Entry { return new(Say) },
	tagDraw:      func() Entry { return new(Draw) },
	tagEvict:     func() Entry { return new(Evict) },
	tagResume:    func() Entry { return new(Resume) },
	tagRoundTrip: func() Entry { return new(RoundTrip) },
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

// command is a Command as the room processes it, with seen held by value so that a press allocates nothing.
type command struct {
	Command
	seen    uint64
	hasSeen bool
}

func decodePress(data []byte) (c command, ok bool) {
	if len(data) < 9 || data[0] != tagPress {
		return c, false
	}
	c.Socket = binary.LittleEndian.Uint64(data[1:])
	var numbers [5]uint64
	count := 0
	for data = data[9:]; len(data) > 0 && count < len(numbers); count++ {
		number, size := binary.Uvarint(data)
		if size <= 0 {
			return c, false
		}
		numbers[count], data = number, data[size:]
	}
	c.Command.Command = protocol.Command{
		T: protocol.TypePress, N: numbers[0], Round: int(numbers[1]), X: int(numbers[2]), Y: int(numbers[3]),
	}
	c.seen, c.hasSeen = numbers[4], count == 5
	return c, count >= 4 && len(data) == 0
}
