package oldroom

import (
	"cmp"
	"slices"
	"strconv"
)

func (event) seatDeadlines(*Seat, *deadline) {}
func (event) restoreSeat(*Seat)              {}

func (r event) entrant(player string) *Entrant {
	for _, e := range r.Event.Entrants {
		if e.ID == player {
			return e
		}
	}
	return nil
}

func (r event) countEntrants(counts func(*Entrant) bool) (count int) {
	for _, e := range r.Event.Entrants {
		if counts(e) {
			count++
		}
	}
	return count
}

func (r event) seatedRacers() int {
	return r.countEntrants(func(e *Entrant) bool { return r.seatAt(e.Seat) != nil })
}

// findSeat never gives a seat away, and does not count the host's.
func (r event) findSeat(player string) (_ *Seat, ok bool) {
	hasRow := r.entrant(player) != nil || len(r.Event.Entrants) < maxParticipants
	return nil, player == r.Host || r.seatedRacers() < r.Config.Seats && hasRow
}

func (r event) greet(s *Seat, j *join) string {
	if s.ID == r.Host {
		r.Event.HostName = j.Name
		return j.Name
	}
	e := r.entrant(s.ID)
	if e == nil {
		e = r.enter(s.ID, j.Alias)
	}
	e.Seat = s.Number
	// The final standings keep the names of their day.
	if e.OwnName != j.Name && (!e.Entered || !r.over()) {
		e.OwnName = j.Name
		if e.Entered {
			r.standingsChanged()
		}
	}
	if r.underWay() && e.Run == nil {
		r.beginRun(e, r.Round.Phase == Countdown)
	}
	return r.nameOf(e)
}

func (r event) enter(player, alias string) *Entrant {
	state := r.Event
	state.Arrivals++
	if alias == "" || slices.ContainsFunc(state.Entrants, func(e *Entrant) bool { return e.Alias == alias }) {
		alias = cmp.Or(alias, "Racer") + " " + strconv.Itoa(state.Arrivals)
	}
	e := &Entrant{Number: state.Arrivals, ID: player, Seat: -1, Alias: alias, Rounds: make([]RoundScore, state.Scored)}
	for i := range e.Rounds {
		e.Rounds[i].Absent = true
	}
	if sizes := r.teamSizes(); len(sizes) > 0 {
		e.Team = slices.Index(sizes, slices.Min(sizes)) + 1
	}
	state.Entrants = append(state.Entrants, e)
	return e
}

func (r event) nameOf(e *Entrant) string {
	switch {
	case e.Deleted:
		return deletedName
	case r.Config.MadeUpNames:
		return cmp.Or(e.GivenName, e.Alias)
	}
	return cmp.Or(e.GivenName, e.OwnName)
}

// showName gives the entrant's seat and past chat the name that they have now.
func (r event) showName(e *Entrant) {
	if s := r.seatAt(e.Seat); s != nil {
		s.Name = r.nameOf(e)
	}
	for i := range r.Chat.Room.Lines {
		if line := &r.Chat.Room.Lines[i]; line.Player == e.ID {
			line.Name = r.nameOf(e)
		}
	}
}

func (r event) releaseSeat(s *Seat) {
	e := r.entrant(s.ID)
	if e == nil {
		return
	}
	e.Seat = -1
	if r.Round.Phase == Countdown && !e.Entered {
		e.Run = nil
	} else if r.Round.Phase == Playing && e.going() {
		r.stop(e.Run, Forfeited)
	}
	if !e.Entered && e.GivenName == "" {
		r.strike(e)
	}
}

// strike takes an entrant out of the event and its standings.
func (r event) strike(e *Entrant) {
	r.Event.Entrants = slices.DeleteFunc(r.Event.Entrants, func(other *Entrant) bool { return other == e })
}

// evict strikes a banned player from an event that goes on. Otherwise their row stays, without their name.
func (r event) evict(entry *evict) {
	e := r.entrant(entry.Player)
	if e == nil || !e.Entered || e.Deleted {
		return
	}
	keepsRow := entry.Deleted || r.over()
	if keepsRow {
		e.Deleted = true
		e.OwnName, e.GivenName = "", ""
		r.showName(e)
	} else {
		r.strike(e)
	}
	r.standingsChanged()
	if !keepsRow || r.Round.Phase == Finished {
		r.changed()
	}
}

// teamSizes counts the seated racers of each team.
func (r event) teamSizes() []int {
	sizes := make([]int, r.Config.Teams)
	for _, e := range r.Event.Entrants {
		if e.Team != 0 && e.Seat >= 0 {
			sizes[e.Team-1]++
		}
	}
	return sizes
}

// evenTeams makes up for those who left the lobby, by moving the latest arrivals.
func (r event) evenTeams() {
	if r.Config.Teams == 0 || r.Config.ChooseTeams {
		return
	}
	sizes := r.teamSizes()
	for moved := true; moved; {
		moved = false
		for _, e := range slices.Backward(r.Event.Entrants) {
			if smallest := slices.Index(sizes, slices.Min(sizes)); !e.Placed && e.Seat >= 0 && sizes[e.Team-1] > sizes[smallest]+1 {
				sizes[e.Team-1]--
				sizes[smallest]++
				e.Team = smallest + 1
				moved = true
			}
		}
	}
}
