package hub

import (
	"context"
	"maps"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/server/internal/edge/socket"
)

const (
	// scoreBatch is how many presses one job in the solver's pool takes.
	scoreBatch    = 256
	standingsStep = 20
)

// scorer works out each racer's presses to go, once for an audience and off the room's lock.
type scorer struct {
	behind, running bool
	sheet           *scoreSheet
}

// scoreSheet is one round's. Its trackers belong to the running job, and the rest to the replica's lock.
type scoreSheet struct {
	start    *board.Board
	rule     board.Rule
	trackers map[int]*board.Tracker

	// disclosure is what the sheet was begun under. When a hidden round ends, a new sheet tells all of it.
	disclosure room.Disclosure
	begun      bool
	progress   protocol.Progress
	// percent is the furthest that each seat has come.
	percent map[int]int
}

// disclosure is what this audience may be told of the race's progress.
func (a *audience) disclosure() room.Disclosure {
	allowed := a.room().Disclosure()
	if allowed == room.DisclosePresses && !a.watching {
		return room.DiscloseNothing
	}
	return allowed
}

func (a *audience) currentSheet() *scoreSheet {
	round, _ := a.room().Round()
	if sheet := a.scorer.sheet; sheet != nil && sheet.progress.Round == round && sheet.disclosure == a.disclosure() {
		return sheet
	}
	return nil
}

func (a *audience) considerScoring() {
	if !a.scorer.behind || a.scorer.running {
		return
	}
	a.scorer.behind = false
	if len(a.members) == 0 || a.disclosure() == room.DiscloseNothing {
		a.scorer.sheet = nil
		return
	}
	sheet := a.currentSheet()
	if sheet == nil {
		round, _ := a.room().Round()
		sheet = &scoreSheet{rule: ruleOf(a.room()), disclosure: a.disclosure(), trackers: map[int]*board.Tracker{}, percent: map[int]int{}}
		sheet.progress, a.scorer.sheet = protocol.Progress{Round: round, Steps: [][5]int{}}, sheet
	}
	var presses [][4]int
	if sheet.start, presses = a.room().Timeline(len(sheet.progress.Steps), scoreBatch); sheet.begun && len(presses) == 0 {
		return
	}
	a.scorer.running = true
	a.replica.hub.spawn(func() { a.score(sheet, presses) })
}

func (a *audience) score(sheet *scoreSheet, presses [][4]int) {
	r := a.replica
	var scored protocol.Progress
	err := r.hub.Pool.DoFor(r.hub.ctx, sheet.start.Width(), sheet.start.Height(), func(ctx context.Context) (err error) {
		scored, err = sheet.track(ctx, presses)
		return err
	})
	resume := func() {
		a.scorer.running, a.scorer.behind = false, true
		a.pace()
	}
	r.lock()
	defer r.unlock()
	if err != nil {
		// The trackers may have taken part of the batch, so the sheet starts over.
		a.scorer.sheet = nil
		r.after(needRetry, resume)
		return
	}
	if sheet == a.currentSheet() {
		a.enter(sheet, scored)
	}
	resume()
}

func (s *scoreSheet) track(ctx context.Context, presses [][4]int) (protocol.Progress, error) {
	// The spectator's seat stands for the untouched board.
	untouched, err := s.tracker(ctx, room.Spectator)
	if err != nil {
		return protocol.Progress{}, err
	}
	scored := protocol.Progress{Start: untouched.ToGo(), Exact: untouched.Exact(), Steps: make([][5]int, 0, len(presses))}
	for _, press := range presses {
		ms, seat, x, y := press[0], press[1], press[2], press[3]
		tracker, err := s.tracker(ctx, seat)
		if err != nil {
			return scored, err
		}
		scored.Steps = append(scored.Steps, [5]int{ms, seat, x, y, tracker.Press(x, y)})
	}
	return scored, nil
}

func (s *scoreSheet) tracker(ctx context.Context, seat int) (_ *board.Tracker, err error) {
	if s.trackers[seat] == nil {
		if s.trackers[seat], err = board.NewTracker(ctx, s.rule, s.start); err != nil {
			return nil, err
		}
	}
	return s.trackers[seat], ctx.Err()
}

func (a *audience) enter(sheet *scoreSheet, scored protocol.Progress) {
	all := &sheet.progress
	scored.Round, scored.From = all.Round, len(all.Steps)
	all.Start, all.Exact, all.Steps = scored.Start, scored.Exact, append(all.Steps, scored.Steps...)
	sheet.begun = true
	if a.disclosure() == room.DisclosePresses {
		a.publish(socket.Encode(protocol.Message{T: protocol.TypeProgress, Progress: &scored}))
		return
	}
	moved := false
	for _, step := range scored.Steps {
		seat, toGo := step[1], step[4]
		if percent := (all.Start - toGo) * 100 / all.Start / standingsStep * standingsStep; percent > sheet.percent[seat] {
			sheet.percent[seat], moved = percent, true
		}
	}
	if moved {
		a.publish(sheet.standingsFrame())
	}
}

func (s *scoreSheet) standingsFrame() socket.Frame {
	standings := protocol.Standings{Round: s.progress.Round, Percent: [][2]int{}}
	for _, seat := range slices.Sorted(maps.Keys(s.percent)) {
		standings.Percent = append(standings.Percent, [2]int{seat, s.percent[seat]})
	}
	return socket.Encode(protocol.Message{T: protocol.TypeStandings, Standings: &standings})
}

// scoreSoFar is for a member who comes in the middle of a round.
func (a *audience) scoreSoFar() (socket.Frame, bool) {
	switch sheet := a.currentSheet(); {
	case sheet == nil || !sheet.begun:
		return socket.Frame{}, false
	case a.disclosure() == room.DisclosePresses:
		return socket.Encode(protocol.Message{T: protocol.TypeProgress, Progress: &sheet.progress}), true
	default:
		return sheet.standingsFrame(), true
	}
}
