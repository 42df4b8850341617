package fanout

import (
	"context"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/play/score"
	"github.com/lightsout/lightsout/server/internal/socket"
)

// audience is a room's players, or its spectators, on this node. It collects what they are all to be sent.
type audience struct {
	fanout     *Fanout
	watching   bool
	recipients []*Recipient
	// pending holds what some recipient has not been sent yet.
	pending []item
	pacer

	// round and phase are those of the last state, since a change of either is never coalesced away.
	round int
	phase protocol.Phase
	// spectatorChatWithheld is set while players are kept from the spectators' channel.
	spectatorChatWithheld bool

	// scratch holds the frames last composed.
	scratch []socket.Frame
	body    sharedBody
	scorer  score.Scorer
	event   eventFeed
}

// shown is the room that this audience sees.
func (a *audience) shown() *room.Room {
	if a.watching {
		if delayed := a.fanout.owner.Delayed(); delayed != nil {
			return delayed
		}
	}
	return a.fanout.owner.Live()
}

// personal is true while each recipient needs frames of their own.
func (a *audience) personal() bool { return !a.watching && a.shown().Personal() }

func (a *audience) hear(change room.Change, sender *Recipient) {
	if sender != nil && change.Kind == room.Pressed {
		a.fanout.metrics.Applied.Inc()
	}
	if len(a.recipients) == 0 {
		return
	}
	if change.Kind != room.Said && change.Kind != room.Withdrawn && change.Kind != room.Renamed && a.inEvent() {
		a.hearInEvent(change, sender)
		return
	}
	switch change.Kind {
	case room.Pressed:
		a.hearPress(change, sender)
	case room.PlayerChanged:
		a.hearBrief(func(viewer int) socket.Frame { return a.playerFrame(viewer, change) })
	case room.StateChanged:
		a.hearState(change)
	case room.Withdrawn:
		a.publish(socket.Encode(protocol.Message{T: protocol.TypeWithdrawn, Line: change.Line.ID, Author: change.Line.Player}))
	case room.Renamed:
		a.publish(socket.Encode(protocol.Message{T: protocol.TypeRenamed, Names: change.Names}))
	case room.Said:
		if !a.spectatorChatWithheld || !isSpectatorLine(change) {
			a.publish(chatFrame(*change.Line))
		}
	}
}

func (a *audience) hearPress(change room.Change, sender *Recipient) {
	press := item{kind: pressItem, press: change.Press, v: change.V, arrival: sender.arrivalOf(change.Press.N)}
	a.scorer.Invalidate()
	shown := a.shown()
	if !a.personal() {
		if !a.watching || shown.Sees(room.Spectator, change.Press.Seat) {
			a.pending = append(a.pending, press)
		}
		return
	}
	frame := deltaFrame([]item{press})
	for _, r := range a.recipients {
		if shown.Sees(r.seat, change.Press.Seat) {
			a.fanout.Send(r, frame)
		}
	}
	a.measureConfirmation(press)
}

func (a *audience) hearState(change room.Change) {
	a.scorer.Invalidate()
	switch {
	case change.Freed != nil:
		a.hearBrief(func(viewer int) socket.Frame { return leftFrame(a.shown(), viewer, change) })
		return
	case change.OnlyWaiting:
		a.hearBrief(func(viewer int) socket.Frame { return waitingFrame(a.shown(), viewer) })
		return
	}
	a.pending = append(a.pending, item{kind: stateItem, by: change.By})
	wasWithheld := a.spectatorChatWithheld
	moved := a.notePhase()
	if wasWithheld && !a.spectatorChatWithheld {
		if lines := a.shown().Lines(protocol.ChannelSpectators); len(lines) > 0 {
			a.publish(chatFrame(lines...))
		}
	}
	if moved || a.personal() {
		a.sendAll()
	}
}

func (a *audience) hearBrief(frameFor func(viewer int) socket.Frame) {
	if !a.personal() {
		a.pending = append(a.pending, item{kind: briefItem, frame: frameFor(a.recipients[0].seat)})
		return
	}
	for _, r := range a.recipients {
		a.fanout.Send(r, frameFor(r.seat))
	}
}

func (a *audience) notePhase() (moved bool) {
	round, phase := a.shown().Round()
	moved = round != a.round || phase != a.phase
	a.round, a.phase = round, phase
	a.spectatorChatWithheld = !a.watching && !a.shown().PlayersHearSpectators()
	return moved
}

func (a *audience) publish(frame socket.Frame) {
	if len(a.recipients) > 0 {
		a.pending = append(a.pending, item{kind: messageItem, frame: frame})
	}
}

func (a *audience) measureConfirmation(sent item) {
	if sent.arrival != 0 {
		a.fanout.metrics.Confirmation.Observe(sent.arrival.elapsed().Seconds())
	}
}

func (a *audience) admit(r *Recipient) {
	if r.audience != nil {
		return
	}
	if len(a.recipients) == 0 {
		a.notePhase()
	}
	r.audience, r.index = a, len(a.recipients)
	a.recipients = append(a.recipients, r)
	if a.inEvent() {
		a.joinEvent(r)
	}
	a.introduce(r, protocol.TypeWelcome)
}

// introduce sends the room as it is after all that is pending, with its chat and its score.
func (a *audience) introduce(r *Recipient, messageType string) {
	r.sent = len(a.pending)
	a.fanout.Send(r, a.roomFrame(r, messageType, 0, ""))
	lines := slices.DeleteFunc(a.shown().Lines(protocol.ChannelRoom), a.fanout.owner.Live().Withdrew)
	if !a.spectatorChatWithheld {
		lines = append(lines, a.fanout.owner.Live().Lines(protocol.ChannelSpectators)...)
	}
	if len(lines) > 0 {
		a.fanout.Send(r, chatFrame(lines...))
	}
	if frame, ok := a.scorer.SoFar(a.shown(), a.disclosure()); ok {
		a.fanout.Send(r, frame)
	}
	if a.inEvent() {
		a.introduceEvent(r)
	}
	a.scorer.Invalidate()
}

func (a *audience) remove(r *Recipient) {
	a.leaveEvent(r)
	last := len(a.recipients) - 1
	a.recipients[r.index] = a.recipients[last]
	a.recipients[r.index].index = r.index
	a.recipients = slices.Delete(a.recipients, last, last+1)
	r.audience = nil
}

// disclosure is what this audience may be told of a race's progress.
func (a *audience) disclosure() room.Disclosure {
	allowed := a.shown().Disclosure()
	if len(a.recipients) == 0 || allowed == room.DisclosePresses && !a.watching {
		return room.DiscloseNothing
	}
	return allowed
}

func (a *audience) updateScore() {
	if !a.scorer.Stale() {
		return
	}
	job := a.scorer.Next(a.shown(), a.disclosure())
	switch {
	case job == nil:
	case job.Quick():
		a.finishScore(job, job.Run(context.Background()))
	default:
		a.fanout.owner.Score(job, func(err error) {
			a.finishScore(job, err)
			a.pace()
		})
	}
}

func (a *audience) finishScore(job *score.Job, err error) {
	if err != nil {
		a.scorer.Abandon()
	} else if news, ok := a.scorer.Finish(job, a.shown(), a.disclosure()); ok {
		a.publish(news)
	}
}
