package room

import (
	"slices"

	"github.com/lightsout/lightsout/protocol"
)

type handler struct {
	// run changes nothing if it refuses.
	run   func(r *Room, from connection, c *Command) *protocol.Error
	rank  rank
	heavy bool
	// moderation marks a command that format 1 lacks.
	moderation bool
}

// handlers are the commands of co-op and a race, but for press and leave.
var handlers = map[string]handler{
	protocol.TypeReady:     {run: (*Room).ready},
	protocol.TypeUndo:      {run: (*Room).undo},
	protocol.TypeResign:    {run: (*Room).resignCommand},
	protocol.TypeChat:      {run: (*Room).chat},
	protocol.TypeHint:      {run: (*Room).hint, heavy: true},
	protocol.TypeEdit:      {run: (*Room).edit, rank: host, heavy: true},
	protocol.TypeStart:     {run: (*Room).start, rank: deputy, heavy: true},
	protocol.TypeRestart:   {run: (*Room).restart, rank: deputy, heavy: true},
	protocol.TypeConfigure: {run: (*Room).configure, rank: deputy, heavy: true},
	protocol.TypeLock:      {run: (*Room).lock, rank: moderator, heavy: true},
	protocol.TypeMute:      {run: (*Room).mute, rank: moderator, heavy: true},
	protocol.TypeKick:      {run: (*Room).kick, rank: moderator, heavy: true},
	protocol.TypeRevert:    {run: (*Room).revert, rank: moderator, heavy: true},
	protocol.TypeAddBot:    {run: (*Room).addBot, rank: host, heavy: true},

	protocol.TypeModerate:   {run: (*Room).moderate, rank: moderator, heavy: true, moderation: true},
	protocol.TypeDeleteLine: {run: (*Room).deleteLine, rank: moderator, heavy: true, moderation: true},
	protocol.TypeAdmit:      {run: (*Room).admit, rank: moderator, heavy: true, moderation: true},
	protocol.TypeAppoint:    {run: (*Room).appoint, rank: host, heavy: true, moderation: true},
}

func (c *Command) applyTo(r *Room) { r.applyCommand(&command{Command: *c}) }

// applyCommand is where each n is processed exactly once.
func (r *Room) applyCommand(c *command) {
	from, ok := r.sockets[c.Socket]
	if !ok {
		return
	}
	n := c.Command.Command.N
	if n <= from.link.Acked {
		r.emit(Event{Kind: Acked, Socket: c.Socket, N: n})
		return
	}
	if n != from.link.Acked+1 {
		r.disconnect(from.seat, from.link, refusal(protocol.OutOfOrder, "expected n %d, got %d", from.link.Acked+1, n))
		r.followUp()
		return
	}
	from.link.Acked = n

	var err *protocol.Error
	switch c.Command.Command.T {
	case protocol.TypePress:
		err = r.press(from, c)
	case protocol.TypeLeave:
		r.emit(Event{Kind: Acked, Socket: c.Socket, N: n})
		r.freeSeat(from.seat, nil)
	default:
		if err = r.dispatch(from, c.Command); err == nil {
			r.mode().advance()
			r.emit(Event{Kind: Acked, Socket: c.Socket, N: n})
		}
	}
	if err != nil {
		r.emit(Event{Kind: Refused, Socket: c.Socket, N: n, Err: err})
	}
}

func (r *Room) dispatch(from connection, c Command) *protocol.Error {
	h, known := r.mode().commands()[c.Command.T]
	switch {
	case !known:
		return refusal(protocol.NotAllowed, "this room does not know that command")
	case h.moderation && !r.features.moderates:
		return refusal(protocol.NotAllowed, "this room does not know that command").Because("old_room")
	case !r.holds(from.seat, h.rank):
		return refusal(protocol.NotHost, "only the host can send %s", c.Command.T)
	case h.heavy && !from.seat.HeavyBucket.allow(r.s.Now, heavyRate):
		return errTooFast(c.Command.T, heavyRate)
	}
	return h.run(r, from, &c)
}

func errTooFast(what string, limit rate) *protocol.Error {
	return refusal(protocol.TooFast, "%s is limited to one every %d ms, in bursts of %d", what, limit.everyMS, limit.burst)
}

// firstSight reports whether the nonce is new, and remembers it.
func (r *Room) firstSight(nonce uint64) bool {
	if r.Saw(nonce) {
		return false
	}
	r.s.Nonces = keepLast(r.s.Nonces, nonce, maxNonces)
	return true
}

// Saw reports whether a Say or Draw with the nonce was among the latest applied.
func (r *Room) Saw(nonce uint64) bool { return slices.Contains(r.s.Nonces, nonce) }
