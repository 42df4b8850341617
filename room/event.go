package room

import "github.com/lightsout/lightsout/protocol"

// EventKind says what an Event reports, and so which of its fields count.
type EventKind int

// The kinds of event.
const (
	// Pressed is an applied Press, from Socket if from any, which took the room to version V for those who may see it.
	Pressed EventKind = iota + 1
	// PlayerChanged says that Seat's entry differs.
	PlayerChanged
	// StateChanged says that viewers need the whole room again, unless they can make do with Freed or OnlyWaiting.
	StateChanged
	// Welcomed says that Socket, on Node, now plays Seat.
	Welcomed
	// Acked says that Socket's commands up to N are processed.
	Acked
	// Refused answers Socket's command N with Err. For a Say, N is zero.
	Refused
	// Closed says that Socket must be closed with Err, or normally if that is nil.
	Closed
	// Said is a new Line of chat.
	Said
	// HintGranted says that Socket, at Seat, is owed a hint, for the district that holds the cell of Press.
	HintGranted
	// NeedsChanged says that Needs may give something else now.
	NeedsChanged
	// Withdrawn takes back the line with the ID of Line, or if that is zero, all lines by its Player.
	Withdrawn
)

// Event is one change, or one answer to a socket.
type Event struct {
	Kind         EventKind
	Socket, Node uint64
	Seat         int
	N, V         uint64
	Press        protocol.Press
	Err          *protocol.Error
	Line         *protocol.Line
	// Freed is set on a StateChanged if it describes all that has changed.
	Freed *FreedSeat
	// OnlyWaiting is set on a StateChanged if nothing has changed but the number in the waiting room.
	OnlyWaiting bool
}

// FreedSeat says that a seat's player is no longer in the room, whether that changed the Host, and whether the
// host removed them.
type FreedSeat struct {
	Seat                 int
	HostChanged, Removed bool
}

func (r *Room) emit(event Event) {
	if r.listener != nil {
		r.listener(event)
	}
}

func (r *Room) announceState() {
	r.s.V++
	r.emit(Event{Kind: StateChanged})
}

func (r *Room) announceFreedSeat(freed FreedSeat) {
	r.s.V++
	r.emit(Event{Kind: StateChanged, Freed: &freed})
}

func (r *Room) announceWaiting() {
	r.s.V++
	r.emit(Event{Kind: StateChanged, OnlyWaiting: true})
}

func (r *Room) announcePlayer(s *seat) {
	r.s.V++
	r.emit(Event{Kind: PlayerChanged, Seat: s.Number})
}

func (r *Room) announcePress(s *seat, x, y int, sender link) {
	r.emit(Event{
		Kind: Pressed, Socket: sender.Socket, V: r.Version(s.Number),
		Press: protocol.Press{Seat: s.Number, X: x, Y: y, Link: sender.Number, N: sender.Acked},
	})
}
