package room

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
		hostIsHere = hostIsHere || s.ID == r.s.Host && s.online()
		if r.botInPlay(s) && len(s.Bot.Plan) > 0 {
			next.consider(s.Bot.Plan[0].At, func() { r.pressForBot(s) })
		}
		mode.seatDeadlines(s, &next)
	}
	if heir := r.heir(); heir != nil && !hostIsHere && !r.hostIsKept() {
		next.consider(r.s.HostAwaySince+absenceMS, func() {
			r.s.Host = heir.ID
			r.announceState()
		})
	}
	return next
}

// passTime does all that falls due up to a time, each thing at its own moment, and moves the clock there.
func (r *Room) passTime(until int64) {
	until = max(until, r.s.Now)
	if r.deadline != 0 && r.deadline <= until {
		next := r.nextDeadline()
		for ; next.act != nil && next.at <= until; next = r.nextDeadline() {
			r.s.Now = max(r.s.Now, next.at)
			next.act()
			r.mode().advance()
		}
		r.deadline = next.at
		r.emit(Event{Kind: NeedsChanged})
	}
	r.s.Now = until
}

func (*Tick) applyTo(*Room) {}
