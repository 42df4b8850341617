package hub

import (
	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/edge/socket"
)

// onEvent hears the live room, under the lock.
func (r *replica) onEvent(event room.Event) {
	if r.log == nil {
		// This is stored history, which no socket was there for.
		return
	}
	m := r.sockets[event.Socket]
	switch event.Kind {
	case room.Pressed, room.PlayerChanged, room.StateChanged, room.Said:
		r.players.hear(event, m)
		// Spectators talk among themselves as they go, whatever the delay.
		if r.delayed == nil || isSpectatorLine(event) {
			r.spectators.hear(event, nil)
		}
	case room.NeedsChanged:
		r.needsChanged = true
	case room.Welcomed:
		r.noteNode(event.Node)
		if m != nil {
			m.seat = event.Seat
			r.players.admit(m)
		} else if event.Node == r.hub.Node {
			r.dismiss(event.Socket)
		}
	default:
		if m != nil {
			r.answer(m, event)
		}
	}
}

func isSpectatorLine(event room.Event) bool {
	return event.Kind == room.Said && event.Line.Channel == protocol.ChannelSpectators
}

// answer tells one socket something, after all that it was due before.
func (r *replica) answer(m *Member, event room.Event) {
	switch {
	case event.Kind == room.Acked:
		r.hub.Metrics.Commands.WithLabelValues("acked").Inc()
		m.catchUp(0)
		m.queue(socket.Encode(protocol.Message{T: protocol.TypeAck, N: event.N}))
	case event.Kind == room.Refused && event.N == 0:
		m.queue(socket.ErrorFrame(event.Err))
	case event.Kind == room.Refused:
		r.hub.Metrics.Commands.WithLabelValues(string(event.Err.Code)).Inc()
		m.catchUp(event.N)
		m.queue(socket.Encode(protocol.Message{T: protocol.TypeRefused, N: event.N, Code: event.Err.Code, Message: event.Err.Message}))
	case event.Kind == room.Closed:
		m.catchUp(0)
		m.close(event.Err)
	case event.Kind == room.HintGranted:
		r.sendHint(m)
	}
}

func (r *replica) sendHint(m *Member) {
	round, _ := r.room.Round()
	current, rule := r.room.Board(m.seat), ruleOf(r.room)
	r.hub.spawn(func() {
		solution, err := r.hub.Pool.Solve(m.metered(r.hub.ctx), rule, current)
		switch {
		case err != nil:
			m.conn.Send(socket.ErrorFrame(&protocol.Error{Code: protocol.Busy, Message: "the solver is too busy for a hint; try again"}))
		case len(solution.Presses) > 0:
			next := solution.Presses[0]
			hint := protocol.Hint{Round: round, X: next.X, Y: next.Y, ToGo: len(solution.Presses), Exact: solution.Exact}
			// The lock puts the hint after the command's answer.
			r.lock()
			defer r.unlock()
			m.queue(socket.Encode(protocol.Message{T: protocol.TypeHint, Hint: &hint}))
		}
	})
}

// dismiss tells the log that one of this node's sockets is gone.
func (r *replica) dismiss(id uint64) {
	r.hadPlayers = true
	if r.log.Append(room.Encode(&room.Gone{Socket: id})) != nil {
		r.hasStrays = true
	}
}

// dismissStrays dismisses the sockets that the log has on this node, and the node has not.
func (r *replica) dismissStrays() {
	r.hasStrays = false
	for id, node := range r.room.Sockets() {
		if node == r.hub.Node && r.sockets[id] == nil {
			r.dismiss(id)
		}
	}
}
