package game

import (
	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/internal/seat"
)

// Spectator is the viewer who has no seat. Any other viewer is a seat number.
const Spectator = -1

// ChangeKind says what a Change reports, and so which of its fields count.
type ChangeKind int

// The kinds of change.
const (
	// Pressed is an applied Press, from Socket if from any, which took the room to version V for those who may see it.
	Pressed ChangeKind = iota + 1
	// PlayerChanged says that the player at Seat looks different.
	PlayerChanged
	// StateChanged says that viewers need the whole room again, unless they can make do with Freed or OnlyWaiting.
	StateChanged
	// Welcomed says that Socket, on Node, now plays Seat.
	Welcomed
	// Acked says that Socket's commands up to N are processed.
	Acked
	// Refused answers Socket's command N with Err. For a spectator's line, N is zero.
	Refused
	// Closed says that Socket must be closed with Err, or normally if that is nil.
	Closed
	// Said is a new Line of chat.
	Said
	// HintGranted says that Socket, at Seat, is owed a hint, for the district that holds the cell of Press.
	HintGranted
	// NeedsChanged says that the room may need something else now.
	NeedsChanged
	// Withdrawn takes back the line with the ID of Line, or if that is zero, all lines by its Player.
	Withdrawn
	// Interrupted says that the room has found an outage, and wants a round trip from each socket that survived it.
	Interrupted
	// Renamed says what to call the players in Names, wherever a screen shows them.
	Renamed
	// Expelled asks that every socket of Player be closed with Err, a spectator's too.
	Expelled
)

// Change is one change of a room, or one answer to a socket.
type Change struct {
	Kind         ChangeKind
	Socket, Node uint64
	Seat         int
	N, V         uint64
	Press        protocol.Press
	Err          *protocol.Error
	Line         *protocol.Line
	// By is the game's Actor, on a change that makes a new version.
	By string
	// Names are by player id.
	Names  map[string]string
	Player string
	// Freed is set on a StateChanged if it describes all that has changed.
	Freed *FreedSeat
	// OnlyWaiting is set on a StateChanged if nothing has changed but the number in the waiting room.
	OnlyWaiting bool
}

// FreedSeat says that a seat's player is no longer in the room, whether that changed the host, and whether the
// host removed them.
type FreedSeat struct {
	Seat                 int
	HostChanged, Removed bool
}

// Emit tells the listener of something that leaves the version as it is.
func (g *Game) Emit(change Change) {
	if g.Listener != nil {
		g.Listener(change)
	}
}

// Announce tells the listener of a change that makes a new version.
func (g *Game) Announce(change Change) {
	g.V++
	change.By = g.Actor
	g.Emit(change)
}

// AnnounceState has viewers sent the whole room.
func (g *Game) AnnounceState() { g.Announce(Change{Kind: StateChanged}) }

// AnnouncePlayer has viewers sent one seat.
func (g *Game) AnnouncePlayer(s *seat.Seat) { g.Announce(Change{Kind: PlayerChanged, Seat: s.Number}) }
