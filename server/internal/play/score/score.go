// Package score works out each racer's presses to go and progress, once for an audience. A Scorer lives under its room's
// lock and hands out jobs, which do the solving and the encoding away from it unless they are quick.
package score

import (
	"context"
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
	soFar recap
}

// Job scores some presses.
type Job struct {
	sheet   *sheet
	presses [][4]int
	news    socket.Frame
	soFar   recap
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
			fewest: shown.Config().Goal == protocol.FewestPresses,
			meters: map[int]*board.Meter{}, percent: map[int]int{},
		}}
	}
	_, presses := shown.Timeline(s.sheet.scored, pressesAJob)
	if s.soFar != nil && len(presses) == 0 {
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
	if s.soFar == nil || !s.follows(shown, allowed) {
		return socket.Frame{}, false
	}
	return s.soFar(), true
}

// Size gives the board's width and height.
func (j *Job) Size() (width, height int) { return j.sheet.start.Width(), j.sheet.start.Height() }

// Quick reports whether the job is less work than handing it to another goroutine would be.
func (j *Job) Quick() bool {
	meters := j.sheet.meters
	untouched := meters[room.Spectator]
	return untouched != nil && untouched.Quick() && len(j.presses) <= quickPresses &&
		!slices.ContainsFunc(j.presses, func(press [4]int) bool { return meters[press[1]] == nil })
}

// Run needs no lock.
func (j *Job) Run(ctx context.Context) error {
	scored, err := j.sheet.track(ctx, j.presses)
	if err != nil {
		return err
	}
	if j.sheet.disclosure == room.DisclosePresses {
		j.news = socket.Encode(protocol.Message{T: protocol.TypeProgress, Progress: &scored})
		j.soFar = j.sheet.extendRecap(scored)
		return nil
	}
	if moved := j.sheet.raisePercents(scored); moved || j.soFar == nil {
		standings := j.sheet.standings()
		j.soFar = func() socket.Frame { return standings }
		if moved {
			j.news = standings
		}
	}
	return nil
}
