package replica

import (
	"context"
	"slices"

	"github.com/lightsout/lightsout/room/board"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/play/fanout"
	"github.com/lightsout/lightsout/server/internal/play/score"
	"github.com/lightsout/lightsout/server/internal/puzzles"
	"github.com/lightsout/lightsout/server/internal/socket"
)

// onChange hears the live room, under the lock.
func (r *Replica) onChange(change room.Change) {
	if r.state == replaying {
		return
	}
	m := r.roster.members[change.Socket]
	switch change.Kind {
	case room.Pressed, room.PlayerChanged, room.StateChanged, room.Said, room.Withdrawn, room.Renamed:
		var sender *fanout.Recipient
		if m != nil {
			sender = &m.recipient
		}
		r.fanout.Hear(change, sender)
	case room.Expelled:
		r.closeSocketsOf(change.Player, change.Err)
	case room.NeedsChanged:
		r.needs.changed = true
	case room.Interrupted:
		r.pingPlayers()
	case room.Welcomed:
		r.roster.noteNode(change.Node)
		if m != nil {
			r.fanout.AdmitPlayer(&m.recipient, change.Seat)
			r.calls.introduce(&m.recipient)
			m.endJoining()
			if r.node.Seated != nil && !r.history.live.Options().Unlisted && r.history.live.Group() == "" {
				r.node.Seated(m.Player.ID, m.recipient.RoomID)
			}
		} else if change.Node == r.node.ID {
			r.roster.dismiss(change.Socket, 0)
		}
	default:
		if m != nil {
			r.answer(m, change)
		}
	}
}

// answer tells one socket something, after all that it was due before.
func (r *Replica) answer(m *Member, change room.Change) {
	to := &m.recipient
	switch {
	case change.Kind == room.Acked:
		r.node.Metrics.Commands.WithLabelValues("acked").Inc()
		r.fanout.CatchUp(to, 0)
		r.fanout.Send(to, socket.Encode(protocol.Message{T: protocol.TypeAck, N: change.N}))
	case change.Kind == room.Refused && change.N == 0:
		r.fanout.Send(to, socket.ErrorFrame(change.Err))
	case change.Kind == room.Refused:
		r.node.Metrics.Commands.WithLabelValues(string(change.Err.Code)).Inc()
		r.fanout.CatchUp(to, change.N)
		r.fanout.Send(to, socket.Encode(protocol.Message{
			T: protocol.TypeRefused, N: change.N,
			Code: change.Err.Code, Message: change.Err.Message, Reason: change.Err.Reason, Values: change.Err.Values,
		}))
	case change.Kind == room.Closed:
		r.fanout.CatchUp(to, 0)
		m.close(change.Err)
	case change.Kind == room.HintGranted:
		r.sendHint(m, change.Seat, change.Press.X, change.Press.Y)
	}
}

var errNoHint = (&protocol.Error{Code: protocol.Busy, Message: "the solver is too busy for a hint; try again"}).Because("hint")

var errNoOwnHint = protocol.Errorf(protocol.NotYours, "the presses that are left lie in other players' shares").Because("hint")

// sendHint solves the district whose top left cell is given, which without districts is the whole board.
func (r *Replica) sendHint(m *Member, seat, left, top int) {
	live := r.history.live
	round, _ := live.Round()
	circuit, current := live.Circuit().Part(live.Board(seat), left, top)
	owners := live.Owners()
	isOwn := func(press board.Cell) bool { return owners == nil || owners[press.Y*current.Width()+press.X] == seat }
	r.spawn(func(ctx context.Context) {
		solution, err := r.node.Pool.Solve(puzzles.ChargedTo(ctx, m.Payer), circuit, current)
		own := slices.IndexFunc(solution.Presses, isOwn)
		switch {
		case err != nil:
			m.recipient.Conn.Send(socket.ErrorFrame(errNoHint))
		case own >= 0:
			next := solution.Presses[own]
			hint := protocol.Hint{Round: round, X: left + next.X, Y: top + next.Y, ToGo: len(solution.Presses), Exact: solution.Exact}
			m.recipient.Conn.Send(socket.Encode(protocol.Message{T: protocol.TypeHint, Hint: &hint}))
		case len(solution.Presses) > 0:
			m.recipient.Conn.Send(socket.ErrorFrame(errNoOwnHint))
		}
	})
}

// fanoutOwner is the room's fanout.Owner.
type fanoutOwner struct{ r *Replica }

func (o fanoutOwner) Live() *room.Room                  { return o.r.history.live }
func (o fanoutOwner) Delayed() *room.Room               { return o.r.history.delayed }
func (o fanoutOwner) SpectatorsElsewhere() int          { return o.r.presence.spectatorsElsewhere() }
func (o fanoutOwner) Now() int64                        { return o.r.clock.Now() }
func (o fanoutOwner) NewAlarm(ring func()) fanout.Alarm { return o.r.newAlarm(ring) }

func (o fanoutOwner) NewSpareAlarm(ring func()) fanout.Alarm { return o.r.newSpareAlarm(ring) }

func (o fanoutOwner) Score(job *score.Job, done func(error)) {
	r, payer := o.r, o.r.roster.payer
	r.spawn(func(ctx context.Context) {
		width, height := job.Size()
		if err := r.node.Pool.DoFor(puzzles.ChargedTo(ctx, payer), width, height, job.Run); err != nil {
			r.after(needRetry, func() { done(err) })
			return
		}
		_ = r.locked(func() { done(nil) })
	})
}
