package replica

import (
	"context"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/play/fanout"
	"github.com/lightsout/lightsout/server/internal/play/score"
	"github.com/lightsout/lightsout/server/internal/puzzles"
	"github.com/lightsout/lightsout/server/internal/socket"
)

// onEvent hears the live room, under the lock.
func (r *Replica) onEvent(event room.Event) {
	if r.state == replaying {
		return
	}
	r.turnAwayOlder(event, r.history.live)
	m := r.roster.members[event.Socket]
	switch event.Kind {
	case room.Pressed, room.PlayerChanged, room.StateChanged, room.Said, room.Withdrawn:
		var sender *fanout.Recipient
		if m != nil {
			sender = &m.recipient
		}
		r.fanout.Hear(event, sender)
	case room.NeedsChanged:
		r.needs.changed = true
	case room.Welcomed:
		r.roster.noteNode(event.Node)
		if m != nil {
			r.fanout.AdmitPlayer(&m.recipient, event.Seat)
			r.calls.introduce(&m.recipient)
			m.endJoining()
			if r.node.Seated != nil && r.history.live.Kind() != protocol.KindChallenge {
				r.node.Seated(m.Player.ID, m.recipient.RoomID)
			}
		} else if event.Node == r.node.ID {
			r.roster.dismiss(event.Socket)
		}
	default:
		if m != nil {
			r.answer(m, event)
		}
	}
}

// answer tells one socket something, after all that it was due before.
func (r *Replica) answer(m *Member, event room.Event) {
	to := &m.recipient
	switch {
	case event.Kind == room.Acked:
		r.node.Metrics.Commands.WithLabelValues("acked").Inc()
		r.fanout.CatchUp(to, 0)
		r.fanout.Send(to, socket.Encode(protocol.Message{T: protocol.TypeAck, N: event.N}))
	case event.Kind == room.Refused && event.N == 0:
		r.fanout.Send(to, socket.ErrorFrame(event.Err))
	case event.Kind == room.Refused:
		r.node.Metrics.Commands.WithLabelValues(string(event.Err.Code)).Inc()
		r.fanout.CatchUp(to, event.N)
		r.fanout.Send(to, socket.Encode(protocol.Message{
			T: protocol.TypeRefused, N: event.N, Code: event.Err.Code, Message: event.Err.Message, Reason: event.Err.Reason, Values: event.Err.Values,
		}))
	case event.Kind == room.Closed:
		r.fanout.CatchUp(to, 0)
		m.close(event.Err)
	case event.Kind == room.HintGranted:
		r.sendHint(m, event.Seat, event.Press.X, event.Press.Y)
	}
}

var errNoHint = (&protocol.Error{Code: protocol.Busy, Message: "the solver is too busy for a hint; try again"}).Because("hint")

// sendHint solves the district whose top left cell is given, which without districts is the whole board.
func (r *Replica) sendHint(m *Member, seat, left, top int) {
	live := r.history.live
	round, _ := live.Round()
	circuit, current := live.Circuit().Part(live.Board(seat), left, top)
	r.spawn(func(ctx context.Context) {
		solution, err := r.node.Pool.Solve(puzzles.ChargedTo(ctx, m.Payer), circuit, current)
		frame := socket.ErrorFrame(errNoHint)
		if err == nil {
			if len(solution.Presses) == 0 {
				return
			}
			next := solution.Presses[0]
			frame = socket.Encode(protocol.Message{
				T: protocol.TypeHint, Hint: &protocol.Hint{Round: round, X: left + next.X, Y: top + next.Y, ToGo: len(solution.Presses), Exact: solution.Exact},
			})
		}
		m.recipient.Conn.Send(frame)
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
