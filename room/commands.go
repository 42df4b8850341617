package room

import (
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/internal/bound"
	"github.com/lightsout/lightsout/room/internal/seat"
)

const maxNonces = 64

// heavyRate is for commands that make everyone reload the room, or put the solver to work.
var heavyRate = bound.Rate{EveryMS: 500, Burst: 100}

type handler struct {
	// run changes nothing if it refuses.
	run   func(r *Room, from *seat.Seat, c *Command) *protocol.Error
	rank  rank
	heavy bool
}

// commonHandlers are the commands of every room, but for press and leave.
var commonHandlers = map[string]handler{
	protocol.TypeUndo:       {run: (*Room).undo},
	protocol.TypeResign:     {run: (*Room).resign},
	protocol.TypeChat:       {run: (*Room).chat},
	protocol.TypeHint:       {run: (*Room).hint, heavy: true},
	protocol.TypeRestart:    {run: (*Room).restart, rank: leader, heavy: true},
	protocol.TypeLock:       {run: (*Room).lock, rank: moderator, heavy: true},
	protocol.TypeMute:       {run: (*Room).mute, rank: moderator, heavy: true},
	protocol.TypeDeleteLine: {run: (*Room).deleteLine, rank: moderator, heavy: true},
}

// gameHandlers are those that co-op and a race add.
var gameHandlers = map[string]handler{
	protocol.TypeReady:     {run: (*Room).ready},
	protocol.TypeShow:      {run: (*Room).show, heavy: true},
	protocol.TypeEdit:      {run: (*Room).edit, rank: host, heavy: true},
	protocol.TypeStart:     {run: (*Room).start, rank: deputy, heavy: true},
	protocol.TypeConfigure: {run: (*Room).configure, rank: leader, heavy: true},
	protocol.TypeKick:      {run: (*Room).kick, rank: moderator, heavy: true},
	protocol.TypeRevert:    {run: (*Room).revert, rank: moderator, heavy: true},
	protocol.TypeModerate:  {run: (*Room).moderate, rank: moderator, heavy: true},
	protocol.TypeAdmit:     {run: (*Room).admit, rank: moderator, heavy: true},
	protocol.TypeAddBot:    {run: (*Room).addBot, rank: host, heavy: true},
	protocol.TypeAppoint:   {run: (*Room).appoint, rank: host, heavy: true},
}

func (r *Room) handlerOf(command string) (_ handler, known bool) {
	if h, common := commonHandlers[command]; common {
		return h, true
	}
	added := gameHandlers
	if r.s.Event != nil {
		added = eventHandlers
	}
	h, known := added[command]
	return h, known
}

// takeTurn is where each n is processed exactly once. It gives the sender of a command that is the next of its link,
// and answers any other itself.
func (r *Room) takeTurn(socket, n uint64) (from connection, ok bool) {
	from, connected := r.sockets[socket]
	switch {
	case !connected:
		return from, false
	case n <= from.link.Acked:
		r.s.Emit(Change{Kind: Acked, Socket: socket, N: n})
		return from, false
	case n != from.link.Acked+1:
		r.disconnect(from, protocol.Errorf(protocol.OutOfOrder, "expected n %d, got %d", from.link.Acked+1, n), 0)
		r.followUp()
		return from, false
	}
	// Any state that this announces must not count the command as answered yet.
	r.hear(from.seat.ID)
	from.link.Acked = n
	return from, true
}

func (c *Command) applyTo(r *Room) {
	from, ok := r.takeTurn(c.Socket, c.Command.N)
	if !ok {
		return
	}
	ack := Change{Kind: Acked, Socket: c.Socket, N: c.Command.N}
	if c.Command.T == protocol.TypeLeave {
		r.s.Emit(ack)
		r.nameSuccessor(from.seat, c.Command.Player)
		r.freeSeat(from.seat, nil)
		return
	}
	if err := r.dispatch(from.seat, c); err != nil {
		r.s.Emit(Change{Kind: Refused, Socket: c.Socket, N: c.Command.N, Err: err})
		return
	}
	r.mode.Advance()
	r.s.Emit(ack)
}

func (r *Room) dispatch(from *seat.Seat, c *Command) *protocol.Error {
	h, known := r.handlerOf(c.Command.T)
	switch {
	case !known:
		return protocol.Errorf(protocol.NotAllowed, "this room does not know that command")
	case !r.holds(from, h.rank):
		return protocol.Errorf(protocol.NotHost, "only the host can send %s", c.Command.T)
	case h.heavy && !from.HeavyBucket.Take(r.s.Now, heavyRate):
		return heavyRate.Exceeded(c.Command.T)
	}
	if h.rank != anyPlayer {
		r.s.Actor = from.ID
		defer func() { r.s.Actor = "" }()
	}
	return h.run(r, from, c)
}

// firstSight reports whether the nonce is new, and remembers it.
func (r *Room) firstSight(nonce uint64) bool {
	if r.Saw(nonce) {
		return false
	}
	r.s.Nonces = bound.Append(r.s.Nonces, nonce, maxNonces)
	return true
}

// Saw reports whether a Say or Draw with the nonce was among the latest applied.
func (r *Room) Saw(nonce uint64) bool { return slices.Contains(r.s.Nonces, nonce) }
