package room

import "github.com/lightsout/lightsout/protocol"

// Resume says that the server may have been away from the room's last entry until the time Until, so that
// nobody could play. It does nothing if the room has had an entry since. Only a room that is Resumable may
// be given one.
type Resume struct{ Until int64 }

// Resumable reports whether the room's format has the Resume entry.
func (r *Room) Resumable() bool { return r.features.resumes }

// postpone runs before the entry's time passes, which would otherwise enforce the deadlines that it moves.
// A race's own clock runs on, since the players kept the board on their screens and their times go on tables. An
// event's stands still, since its rounds cannot be made void.
func (e *Resume) postpone(r *Room, at int64) {
	until := min(e.Until, at)
	away := until - r.s.Now
	if away <= 0 {
		return
	}
	restartAbsence := func(since *int64) {
		if r.s.Now-*since < absenceMS {
			*since = until
		}
	}
	restartAbsence(&r.s.HostAwaySince)
	for s := range r.seats() {
		if !s.online() {
			restartAbsence(&s.OfflineSince)
		}
		if s.Bot != nil {
			for i := range s.Bot.Plan {
				s.Bot.Plan[i].At += away
			}
		}
	}
	switch round := &r.s.Round; {
	case r.s.Event != nil && r.s.Event.PausedAt != 0:
		// Its clocks stand still anyway.
	case round.Phase == protocol.Playing && r.s.Event == nil:
		round.Interrupted = true
	case r.underWay():
		round.StartsAt += away
	case round.NextAt != 0:
		round.NextAt += away
	}
	if !r.mode().sharesBoard() {
		// A race shows these deadlines.
		r.announceState()
	}
	r.deadline = r.nextDeadline().at
}

func (*Resume) applyTo(*Room) {}
