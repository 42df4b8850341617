package fanout

import (
	"reflect"
	"slices"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/socket"
)

// The big screen and the host hear of an event's field at each refresh, and racers get a summary at every other.
const refreshEvery = 500 * time.Millisecond

// eventFeed is an audience's part in an event. A racer is sent their own acts at once, and everyone else's only
// as a summary, so that what they are sent does not grow with the field.
type eventFeed struct {
	bySeat map[int][]*Recipient
	// screens are the recipients who are sent the field: spectators and the host.
	screens map[*Recipient]bool
	// field is what the screens have been told, and wholeField the frame that tells a newcomer as much.
	field      []protocol.FieldRacer
	fieldRound int
	wholeField socket.Frame

	refreshAlarm Alarm
	refreshDue   bool
	refreshes    int
	// fieldStale and summaryStale say that the room has changed since each was last looked at.
	fieldStale, summaryStale bool
}

// eventRecipient is what one socket in an event was last sent, and the page that a host's has asked for.
type eventRecipient struct {
	summary protocol.Summary
	boards  []byte
	page    int
}

// inEvent is true for all of a room's life, or none of it.
func (a *audience) inEvent() bool { return a.shown().Config().Mode == protocol.Event }

func (a *audience) joinEvent(r *Recipient) {
	feed := &a.event
	r.event = new(eventRecipient)
	if feed.bySeat == nil {
		feed.bySeat, feed.screens = map[int][]*Recipient{}, map[*Recipient]bool{}
	}
	if !a.watching {
		feed.bySeat[r.seat] = append(feed.bySeat[r.seat], r)
	}
	if a.watching || a.shown().IsHost(r.seat) {
		if len(feed.screens) == 0 {
			a.updateField()
		}
		feed.screens[r] = true
	}
}

func (a *audience) leaveEvent(r *Recipient) {
	feed := &a.event
	delete(feed.screens, r)
	if others := slices.DeleteFunc(feed.bySeat[r.seat], func(other *Recipient) bool { return other == r }); len(others) > 0 {
		feed.bySeat[r.seat] = others
	} else {
		delete(feed.bySeat, r.seat)
	}
}

// introduceEvent follows a welcome, or the state that makes up for a dropped backlog.
func (a *audience) introduceEvent(r *Recipient) {
	feed := &a.event
	r.event.summary = a.shown().Summary(r.seat)
	if !feed.screens[r] {
		return
	}
	if feed.wholeField.Body == nil {
		feed.wholeField = fieldFrame(protocol.Field{Round: feed.fieldRound, Whole: true, Racers: feed.field})
	}
	a.fanout.Send(r, feed.wholeField)
	r.event.boards = nil
	a.sendBoards(r)
}

func (a *audience) hearInEvent(change room.Change, sender *Recipient) {
	feed := &a.event
	switch {
	case change.Kind == room.Pressed && !a.watching:
		press := item{kind: pressItem, press: change.Press, v: change.V, arrival: sender.arrivalOf(change.Press.N)}
		for _, r := range feed.bySeat[change.Press.Seat] {
			a.fanout.Send(r, deltaFrame([]item{press}))
		}
		a.measureConfirmation(press)
	case change.Kind == room.PlayerChanged:
		for _, r := range feed.bySeat[change.Seat] {
			a.fanout.Send(r, a.playerFrame(r.seat, change))
		}
	case change.Kind == room.StateChanged && change.Freed == nil:
		// The field goes first, so that no screen draws a new phase over the last one's racers.
		if len(feed.screens) > 0 {
			a.updateField()
		}
		a.hearState(change)
		for _, r := range a.recipients {
			r.event.summary = a.shown().Summary(r.seat)
		}
	}
	feed.fieldStale = true
	feed.summaryStale = feed.summaryStale || change.Kind != room.Pressed
	a.awaitRefresh()
}

func (a *audience) awaitRefresh() {
	feed := &a.event
	if feed.refreshDue {
		return
	}
	if feed.refreshAlarm == nil {
		feed.refreshAlarm = a.newAlarm(a.refresh)
	}
	feed.refreshDue = true
	feed.refreshAlarm.Set(refreshEvery)
}

func (a *audience) refresh() {
	feed := &a.event
	feed.refreshDue = false
	feed.refreshes++
	if feed.summaryStale && feed.refreshes%2 == 0 {
		a.sendSummaries()
	}
	if feed.fieldStale && len(feed.screens) > 0 {
		a.updateField()
	}
	for r := range feed.screens {
		a.sendBoards(r)
	}
	if feed.summaryStale {
		a.awaitRefresh()
	}
}

func (a *audience) sendSummaries() {
	a.event.summaryStale = false
	frames := map[int]socket.Frame{}
	for _, r := range a.recipients {
		summary := a.shown().Summary(r.seat)
		if reflect.DeepEqual(&summary, &r.event.summary) {
			continue
		}
		r.event.summary = summary
		// Summaries differ only by the viewer's place.
		if frames[summary.Place].Body == nil {
			frames[summary.Place] = socket.Encode(protocol.Message{T: protocol.TypeSummary, Summary: &summary})
		}
		a.fanout.Send(r, frames[summary.Place])
	}
}

// updateField tells the screens of the racers who look different now.
func (a *audience) updateField() {
	feed := &a.event
	round, _ := a.shown().Round()
	was, now := feed.field, a.shown().Field()
	change := protocol.Field{Round: round, Racers: []protocol.FieldRacer{}}
	for _, racer := range now {
		for ; len(was) > 0 && was[0].Racer < racer.Racer; was = was[1:] {
			change.Gone = append(change.Gone, was[0].Racer)
		}
		if len(was) == 0 || was[0] != racer {
			change.Racers = append(change.Racers, racer)
		}
		if len(was) > 0 && was[0].Racer == racer.Racer {
			was = was[1:]
		}
	}
	for _, racer := range was {
		change.Gone = append(change.Gone, racer.Racer)
	}
	feed.fieldStale = false
	if len(change.Racers)+len(change.Gone) == 0 && round == feed.fieldRound {
		return
	}
	feed.field, feed.fieldRound = now, round
	feed.wholeField = socket.Frame{}
	frame := fieldFrame(change)
	for r := range feed.screens {
		a.fanout.Send(r, frame)
	}
}

func fieldFrame(field protocol.Field) socket.Frame {
	return socket.Encode(protocol.Message{T: protocol.TypeField, Field: &field})
}

// ShowPage has an event's host sent a page of boards from now on, or none for page 0. It reports whether the
// recipient is the host of an event.
func (f *Fanout) ShowPage(r *Recipient, page int) bool {
	if !f.players.event.screens[r] {
		return false
	}
	// The page follows with the next refresh, however often it is asked for.
	r.event.page, r.event.boards = page, nil
	f.players.awaitRefresh()
	return true
}

func (a *audience) sendBoards(r *Recipient) {
	if r.event.page == 0 {
		return
	}
	frame := socket.Encode(protocol.Message{T: protocol.TypeBoards, Boards: new(a.shown().Boards(r.event.page, a.fanout.owner.Now()))})
	if !slices.Equal(frame.Body, r.event.boards) {
		r.event.boards = frame.Body
		a.fanout.Send(r, frame)
	}
	if _, phase := a.shown().Round(); phase == protocol.Playing {
		// Racers go idle without any change to the room.
		a.awaitRefresh()
	}
}
