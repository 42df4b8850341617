package oldroom

// deadline is something that the passing of time does. The zero value is nothing.
type deadline struct {
	at  int64
	act func()
}

// consider keeps the earlier deadline, and of two at the same time the one that was offered first.
func (d *deadline) consider(at int64, act func()) {
	if d.act == nil || at < d.at {
		*d = deadline{max(at, 1), act}
	}
}

func (r *Room) nextDeadline() deadline {
	var next deadline
	mode := r.mode()
	mode.roundDeadlines(&next)
	hostIsHere := false
	for s := range r.seats() {
		hostIsHere = hostIsHere || s.ID == r.Host && s.Online()
		if r.botInPlay(s) && len(s.Bot.Plan) > 0 {
			next.consider(s.Bot.Plan[0].At, func() { r.pressForBot(s) })
		}
		mode.seatDeadlines(s, &next)
	}
	if heir := r.heir(); heir != nil && !hostIsHere && !r.hostIsKept() {
		next.consider(r.HostAwaySince+AbsenceMS, func() {
			r.Host = heir.ID
			r.changed()
		})
	}
	return next
}

// passTime does all that falls due up to a time, each thing at its own moment, and moves the clock there.
func (r *Room) passTime(until int64) {
	until = max(until, r.Now)
	if r.deadline != 0 && r.deadline <= until {
		next := r.nextDeadline()
		for next.act != nil && next.at <= until {
			r.Now = max(r.Now, next.at)
			next.act()
			r.mode().advance()
			next = r.nextDeadline()
		}
		r.deadline = next.at
	}
	r.Now = until
}

type tick struct{}

func (*tick) applyTo(*Room) {}

// resume says that the server may have been away from the room's last entry until a time.
type resume struct{ Until int64 }

func (*resume) applyTo(*Room) {}

// postpone runs before the entry's time passes. A race's own clock ran on, and an event's stood still.
func (e *resume) postpone(r *Room, at int64) {
	until := min(e.Until, at)
	away := until - r.Now
	if away <= 0 {
		return
	}
	restartAbsence := func(since *int64) {
		if r.Now-*since < AbsenceMS {
			*since = until
		}
	}
	restartAbsence(&r.HostAwaySince)
	for s := range r.seats() {
		if !s.Online() {
			restartAbsence(&s.OfflineSince)
		}
		if s.Bot != nil {
			for i := range s.Bot.Plan {
				s.Bot.Plan[i].At += away
			}
		}
	}
	switch round := &r.Round; {
	case r.Event != nil && r.Event.PausedAt != 0:
	case round.Phase == Playing && r.Event == nil:
		round.Interrupted = true
	case r.underWay():
		round.StartsAt += away
	case round.NextAt != 0:
		round.NextAt += away
	}
	if r.Config.Mode != Coop {
		r.changed()
	}
	r.deadline = r.nextDeadline().at
}
