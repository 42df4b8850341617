package oldroom

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
)

// An entry is its tag and then JSON, but for a press, which is its tag and then varints.
type entry interface{ applyTo(*Room) }

const (
	tagPress   = 'p'
	tagOpening = 'O'
)

var entryTypes = map[byte]func() entry{
	'J': func() entry { return new(join) },
	'G': func() entry { return new(gone) },
	'C': func() entry { return new(command) },
	'T': func() entry { return new(tick) },
	'D': func() entry { return new(deal) },
	'B': func() entry { return new(plan) },
	'R': func() entry { return new(saved) },
	'S': func() entry { return new(say) },
	'W': func() entry { return new(draw) },
	'E': func() entry { return new(evict) },
	'U': func() entry { return new(resume) },
	'L': func() entry { return new(roundTrip) },
}

func decode(data []byte) (entry, error) {
	if len(data) == 0 {
		return nil, errors.New("an empty entry")
	}
	create := entryTypes[data[0]]
	if create == nil {
		return nil, fmt.Errorf("a damaged entry, or one of unknown type %q", data[0])
	}
	decoded := create()
	if err := json.Unmarshal(data[1:], decoded); err != nil {
		return nil, fmt.Errorf("a damaged entry of type %q: %w", data[0], err)
	}
	return decoded, nil
}

func decodePress(data []byte) (_ *command, ok bool) {
	if len(data) < 9 || data[0] != tagPress {
		return nil, false
	}
	var numbers []uint64
	for rest := data[9:]; len(rest) > 0; {
		number, size := binary.Uvarint(rest)
		if size <= 0 {
			return nil, false
		}
		numbers = append(numbers, number)
		rest = rest[size:]
	}
	if len(numbers) != 4 && len(numbers) != 5 {
		return nil, false
	}
	press := sent{T: "press", N: numbers[0], Round: int(numbers[1]), X: int(numbers[2]), Y: int(numbers[3])}
	if len(numbers) == 5 {
		press.seen = &numbers[4]
	}
	return &command{Socket: binary.LittleEndian.Uint64(data[1:]), Command: press}, true
}

// opening is a room's first entry. The node had checked it before it was stored.
type opening struct {
	Format            int
	ID, Watch, Secret string
	Host              string
	Config            Config
	Origin            Origin
	Puzzle            *Puzzle
	Edit              bool
	Guests            []struct{ ID, Name string }
	Bots              []struct {
		Level, Name string
		Presses     [][3]int
	}
	Playlist []Stage
	Code     string
}

func (r *Room) open(at int64, data []byte) error {
	if len(data) == 0 || data[0] != tagOpening {
		return errors.New("the log does not begin with an opening")
	}
	if err := checkFormat(data[1:]); err != nil {
		return err
	}
	var o opening
	if err := json.Unmarshal(data[1:], &o); err != nil {
		return fmt.Errorf("a damaged opening: %w", err)
	}
	r.sockets = map[uint64]connection{}
	r.State = State{
		Format: o.Format, ID: o.ID, Watch: o.Watch, Secret: o.Secret, Origin: o.Origin, Now: at, Host: o.Host, HostAwaySince: at, Deals: 1,
	}
	r.Config = r.supported(o.Config)
	if r.isFormat2() {
		r.Creator = o.Host
	}
	for _, guest := range o.Guests {
		r.Guests = append(r.Guests, guest.ID)
		r.takeSeat(guest.ID, guest.Name).Ready = !r.IsAttempt()
	}
	for _, bot := range o.Bots {
		r.seatBot(bot.Level, bot.Name, bot.Presses)
	}
	if o.Config.Mode == Event {
		r.Event = &EventState{Playlist: o.Playlist, Code: o.Code}
		o.Puzzle = &o.Playlist[0].Puzzle
	}
	r.beginRound(1, *o.Puzzle, o.Edit)
	if o.Origin.Kind == KindMatch {
		r.Series.Binding = true
		r.Round.NextAt = at + arrivalMS
	}
	r.followUp()
	return nil
}

// IsAttempt reports whether the room is one player's single try at a board.
func (r *Room) IsAttempt() bool { return r.Origin.Kind == KindDaily || r.Origin.Kind == KindChallenge }
