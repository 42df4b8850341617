package hub

import (
	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/edge/socket"
)

// audience is a room's players, or its spectators, on this node. It collects what they are all to hear,
// and encodes that once. It is guarded by the replica's lock.
type audience struct {
	replica  *replica
	pacing   pacing
	watching bool
	members  []*Member
	// elsewhere is about how many more it has on other nodes. They count toward the pace, so that spreading
	// a room over nodes does not multiply its frames.
	elsewhere int

	pending []item
	pacer

	// round and phase are those of the last state, since a change of either is never coalesced away.
	round int
	phase protocol.Phase
	// deaf is set while players are kept from the spectators' channel.
	deaf bool

	composer
	scorer scorer
}

// room is the one that this audience is shown.
func (a *audience) room() *room.Room {
	if a.watching && a.replica.delayed != nil {
		return a.replica.delayed.room
	}
	return a.replica.room
}

// personal is true while each member needs frames of their own, which is only in a race.
func (a *audience) personal() bool { return !a.watching && a.room().Personal() }

func (a *audience) viewer(m *Member) int {
	if a.watching {
		return room.Spectator
	}
	return m.seat
}

// hear takes in a change of the room. For a press, sender is its socket if that is on this node.
func (a *audience) hear(event room.Event, sender *Member) {
	if sender != nil {
		a.replica.hub.Metrics.Applied.Inc()
	}
	if len(a.members) == 0 {
		return
	}
	switch event.Kind {
	case room.Pressed:
		a.hearPress(event, sender)
	case room.PlayerChanged:
		a.hearPlayer(event.Seat)
	case room.StateChanged:
		a.hearState()
	case room.Said:
		if a.watching || !a.deaf || !isSpectatorLine(event) {
			a.publish(chatFrame(*event.Line))
		}
	}
}

func (a *audience) hearPress(event room.Event, sender *Member) {
	press := item{kind: pressItem, press: event.Press, v: event.V, arrival: sender.arrivalOf(event.Press.N)}
	a.scorer.behind = true
	if !a.personal() {
		if !a.watching || a.room().Sees(room.Spectator, event.Press.Seat) {
			a.pending = append(a.pending, press)
		}
		return
	}
	frame := deltaFrame([]item{press})
	for _, m := range a.members {
		if a.room().Sees(m.seat, event.Press.Seat) {
			m.queue(frame)
		}
	}
	a.confirmed(press)
}

func (a *audience) hearPlayer(seat int) {
	if !a.personal() {
		a.pending = append(a.pending, item{kind: playerItem, frame: playerFrame(a.room(), a.viewer(a.members[0]), seat)})
		return
	}
	for _, m := range a.members {
		m.queue(playerFrame(a.room(), m.seat, seat))
	}
}

func (a *audience) hearState() {
	a.pending = append(a.pending, item{kind: stateItem})
	a.scorer.behind = true
	wasDeaf := a.deaf
	moved := a.notePhase()
	if wasDeaf && !a.deaf {
		if lines := a.room().Lines(protocol.ChannelSpectators); len(lines) > 0 {
			a.publish(chatFrame(lines...))
		}
	}
	if moved || a.personal() {
		a.flush()
	}
}

func (a *audience) notePhase() (moved bool) {
	round, phase := a.room().Round()
	moved = round != a.round || phase != a.phase
	a.round, a.phase, a.deaf = round, phase, !a.watching && !a.room().PlayersHearSpectators()
	return moved
}

// publish adds a frame that is the same for all, and that no state replaces.
func (a *audience) publish(frame socket.Frame) {
	if len(a.members) > 0 {
		a.pending = append(a.pending, item{kind: asideItem, frame: frame})
	}
}

func (a *audience) confirmed(sent item) {
	if sent.arrival != 0 {
		a.replica.hub.Metrics.Confirmation.Observe(sent.arrival.elapsed().Seconds())
	}
}

// admit welcomes a member, with the room as it is after all that is pending.
func (a *audience) admit(m *Member) {
	if m.audience != nil {
		return
	}
	if len(a.members) == 0 {
		a.notePhase()
	}
	m.audience, m.index = a, len(a.members)
	a.members = append(a.members, m)
	a.introduce(m, protocol.TypeWelcome)
	m.settle()
}

// introduce sends a member all that it needs to go on from here.
func (a *audience) introduce(m *Member, messageType string) {
	m.heard = len(a.pending)
	m.queue(a.roomFrame(m, messageType, 0))
	live := a.replica.room
	lines := a.room().Lines(protocol.ChannelRoom)
	if !a.deaf {
		lines = append(lines, live.Lines(protocol.ChannelSpectators)...)
	}
	if len(lines) > 0 {
		m.queue(chatFrame(lines...))
	}
	if frame, ok := a.scoreSoFar(); ok {
		m.queue(frame)
	}
	a.scorer.behind = true
}

func (a *audience) remove(m *Member) {
	last := len(a.members) - 1
	a.members[m.index], a.members[last].index = a.members[last], m.index
	a.members[last] = nil
	a.members, m.audience = a.members[:last], nil
}
