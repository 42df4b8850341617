package room

import "github.com/lightsout/lightsout/protocol"

// due is something that the passing of time does. The zero value is nothing.
type due struct {
	at  int64
	act func()
}

func (d *due) consider(at int64, act func()) {
	if d.act == nil || at < d.at {
		*d = due{max(at, 1), act}
	}
}

func (r *Room) nextDue() due {
	var next due
	round := &r.s.Round
	switch {
	case round.Phase == protocol.Lobby && round.NextAt != 0:
		next.consider(round.NextAt, r.endLobbyWait)
	case round.Phase == protocol.Countdown:
		next.consider(round.StartsAt, r.beginRace)
	case round.Phase == protocol.Playing && r.isRace():
		next.consider(round.StartsAt+int64(r.s.Config.TimeLimitMS), func() { r.finishRace(false) })
	case round.Phase == protocol.Finished && round.NextAt != 0:
		next.consider(round.NextAt, r.endIntermission)
	}
	hostIsHere := false
	for s := range r.seats() {
		hostIsHere = hostIsHere || s.ID == r.s.Host && s.online()
		if r.botInPlay(s) && len(s.Bot.Plan) > 0 {
			next.consider(s.Bot.Plan[0].At, func() { r.pressForBot(s) })
		}
		if racer := r.racerAt(s.Number); racer != nil && racer.Status == "" && r.underWay() && !s.online() {
			next.consider(s.OfflineSince+absenceMS, func() {
				r.walkOut(s)
				r.announcePlayer(s)
			})
		}
	}
	if heir := r.heir(); heir != nil && !hostIsHere {
		next.consider(r.s.HostAwaySince+absenceMS, func() {
			r.s.Host = heir.ID
			r.announceState()
		})
	}
	return next
}

// settle does all that falls due up to a time, each thing at its own moment, and moves the clock there.
func (r *Room) settle(until int64) {
	until = max(until, r.s.Now)
	if r.deadline != 0 && r.deadline <= until {
		next := r.nextDue()
		for ; next.act != nil && next.at <= until; next = r.nextDue() {
			r.s.Now = max(r.s.Now, next.at)
			next.act()
			r.advance()
		}
		r.deadline = next.at
		r.emit(Event{Kind: NeedsChanged})
	}
	r.s.Now = until
}

func (*Tick) applyTo(*Room) {}
