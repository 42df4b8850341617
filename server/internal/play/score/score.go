// Package score works out each racer's presses to go, once for an audience. A Scorer lives under its room's
// lock and hands out jobs, which do the solving and the encoding away from it unless they are quick.
package score

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/server/internal/socket"
)

const (
	pressesAJob  = 256
	quickPresses = 16
	// standingsStep is how coarse, in percent, the progress on hidden boards is.
	standingsStep = 20
)

// Scorer follows a room's rounds for one audience. The zero value is ready for use.
type Scorer struct {
	stale, working bool
	sheet          *sheet
	// soFar tells a newcomer all that the audience has been told of the sheet.
	soFar socket.Frame
}

// sheet is the score of one round. When a hidden round ends, a new sheet tells all of it.
type sheet struct {
	round      int
	disclosure room.Disclosure
	start      *board.Board
	circuit    board.Circuit

	// The rest belongs to the job while there is one.
	trackers map[int]*board.Tracker
	scored   int
	// percent is the furthest that each seat has come.
	percent map[int]int
	// progress is a message of every step, without its closing brackets. It is only ever appended to, so frames
	// that wait on sockets can share it.
	progress []byte
}

// Job scores some presses.
type Job struct {
	sheet       *sheet
	presses     [][4]int
	news, soFar socket.Frame
}

// Invalidate notes that the room or its audience has changed.
func (s *Scorer) Invalidate() { s.stale = true }

// Stale reports whether Next may have a job.
func (s *Scorer) Stale() bool { return s.stale && !s.working }

func (s *Scorer) follows(shown *room.Room, allowed room.Disclosure) bool {
	round, _ := shown.Round()
	return s.sheet != nil && s.sheet.round == round && s.sheet.disclosure == allowed
}

// Next gives the work that is due, or nil. The caller must Run the job, and then call Finish or Abandon.
func (s *Scorer) Next(shown *room.Room, allowed room.Disclosure) *Job {
	s.stale = false
	if allowed == room.DiscloseNothing {
		*s = Scorer{}
		return nil
	}
	if !s.follows(shown, allowed) {
		round, _ := shown.Round()
		start, _ := shown.Timeline(0, 0)
		*s = Scorer{sheet: &sheet{
			round: round, disclosure: allowed, start: start, circuit: shown.Circuit(),
			trackers: map[int]*board.Tracker{}, percent: map[int]int{},
		}}
	}
	_, presses := shown.Timeline(s.sheet.scored, pressesAJob)
	if s.soFar.Body != nil && len(presses) == 0 {
		return nil
	}
	s.working = true
	return &Job{sheet: s.sheet, presses: presses, soFar: s.soFar}
}

// Finish takes a job that has run, and gives what the audience is to be told, if anything.
func (s *Scorer) Finish(job *Job, shown *room.Room, allowed room.Disclosure) (news socket.Frame, ok bool) {
	s.working, s.stale, s.soFar = false, true, job.soFar
	return job.news, job.news.Body != nil && s.follows(shown, allowed)
}

// Abandon starts the round over, since a job that failed may have taken part of its presses.
func (s *Scorer) Abandon() { *s = Scorer{stale: true} }

// SoFar gives the frame for someone who comes in the middle of a round. It encodes nothing.
func (s *Scorer) SoFar(shown *room.Room, allowed room.Disclosure) (_ socket.Frame, ok bool) {
	return s.soFar, s.soFar.Body != nil && s.follows(shown, allowed)
}

// Size gives the board's width and height.
func (j *Job) Size() (width, height int) { return j.sheet.start.Width(), j.sheet.start.Height() }

// Quick reports whether the job is less work than handing it to another goroutine would be.
func (j *Job) Quick() bool {
	trackers := j.sheet.trackers
	untouched := trackers[room.Spectator]
	return untouched != nil && untouched.Quick() && len(j.presses) <= quickPresses &&
		!slices.ContainsFunc(j.presses, func(press [4]int) bool { return trackers[press[1]] == nil })
}

// Run needs no lock.
func (j *Job) Run(ctx context.Context) error {
	scored, err := j.sheet.track(ctx, j.presses)
	if err != nil {
		return err
	}
	if j.sheet.disclosure == room.DisclosePresses {
		j.news = socket.Encode(protocol.Message{T: protocol.TypeProgress, Progress: &scored})
		j.soFar = j.sheet.extendProgress(scored)
		return nil
	}
	if j.sheet.raisePercents(scored) {
		j.soFar = j.sheet.standings()
		j.news = j.soFar
	} else if j.soFar.Body == nil {
		j.soFar = j.sheet.standings()
	}
	return nil
}

func (s *sheet) track(ctx context.Context, presses [][4]int) (protocol.Progress, error) {
	// No racer has the spectator's seat, so its tracker stays on the start board.
	untouched, err := s.tracker(ctx, room.Spectator)
	if err != nil {
		return protocol.Progress{}, err
	}
	scored := protocol.Progress{Round: s.round, From: s.scored, Start: untouched.ToGo(), Exact: untouched.Exact(),
		Steps: make([][5]int, 0, len(presses))}
	for _, press := range presses {
		ms, seat, x, y := press[0], press[1], press[2], press[3]
		tracker, err := s.tracker(ctx, seat)
		if err != nil {
			return scored, err
		}
		scored.Steps = append(scored.Steps, [5]int{ms, seat, x, y, tracker.Press(x, y)})
	}
	s.scored += len(presses)
	return scored, nil
}

func (s *sheet) tracker(ctx context.Context, seat int) (_ *board.Tracker, err error) {
	if s.trackers[seat] == nil {
		s.trackers[seat], err = s.circuit.NewTracker(ctx, s.start)
		if err != nil {
			return nil, err
		}
	}
	return s.trackers[seat], ctx.Err()
}

func (s *sheet) extendProgress(scored protocol.Progress) socket.Frame {
	if s.progress == nil {
		s.progress = fmt.Appendf(nil, `{"t":"progress","progress":{"round":%d,"from":0,"start":%d,"exact":%t,"steps":[`, s.round,
			scored.Start, scored.Exact)
	}
	if len(scored.Steps) > 0 {
		if scored.From > 0 {
			s.progress = append(s.progress, ',')
		}
		steps, _ := json.Marshal(scored.Steps) // numbers can always be encoded
		s.progress = append(s.progress, steps[1:len(steps)-1]...)
	}
	return socket.Frame{Head: s.progress, Body: []byte("]}}")}
}

func (s *sheet) raisePercents(scored protocol.Progress) (moved bool) {
	for _, step := range scored.Steps {
		seat, toGo := step[1], step[4]
		if percent := (scored.Start - toGo) * 100 / scored.Start / standingsStep * standingsStep; percent > s.percent[seat] {
			s.percent[seat], moved = percent, true
		}
	}
	return moved
}

func (s *sheet) standings() socket.Frame {
	standings := protocol.Standings{Round: s.round, Percent: [][2]int{}}
	for _, seat := range slices.Sorted(maps.Keys(s.percent)) {
		standings.Percent = append(standings.Percent, [2]int{seat, s.percent[seat]})
	}
	return socket.Encode(protocol.Message{T: protocol.TypeStandings, Standings: &standings})
}
