package room

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/lightsout/lightsout/protocol"
)

// DeletedName stands in for the name of a player who has had themselves deleted.
const DeletedName = "Deleted player"

func (eventMode) hostPasses() bool               { return false }
func (eventMode) hasUsedSeat(*seat) bool         { return true }
func (eventMode) seatDeadlines(*seat, *deadline) {}
func (eventMode) restoreSeat(*seat)              {}

// findSeat never gives a seat away, and does not count the host's.
func (r eventMode) findSeat(player string, _ int64) (_ *seat, ok bool) {
	if player == r.s.Host {
		return nil, true
	}
	return nil, r.tally().Racers < r.s.Config.Seats && (r.entrant(player) != nil || len(r.s.Event.Entrants) < maxParticipants)
}

func (r eventMode) greet(s *seat, j *Join) (name string) {
	event := r.s.Event
	if s.ID == r.s.Host {
		event.HostName = j.Name
		return j.Name
	}
	e := r.entrant(s.ID)
	if e == nil {
		e = r.enter(s.ID, j.Alias)
	}
	if e.Seat != s.Number {
		e.Seat = s.Number
		r.fieldChanged()
	}
	switch {
	case e.OwnName == j.Name, e.Entered && r.over():
		// The final standings keep the names of their day.
	case e.Entered:
		e.OwnName = j.Name
		r.standingsChanged()
	default:
		e.OwnName = j.Name
		r.fieldChanged()
	}
	if r.underWay() && e.Run == nil {
		// Whoever comes before the board is shown has missed nothing.
		r.beginRun(e, r.s.Round.Phase == protocol.Countdown)
		r.fieldChanged()
	}
	return r.nameOf(e)
}

func (r eventMode) enter(player, alias string) *entrant {
	event := r.s.Event
	event.Arrivals++
	if alias == "" || slices.ContainsFunc(event.Entrants, func(e *entrant) bool { return e.Alias == alias }) {
		alias = cmp.Or(alias, "Racer") + " " + strconv.Itoa(event.Arrivals)
	}
	e := &entrant{Number: event.Arrivals, ID: player, Seat: -1, Alias: alias, Rounds: make([]protocol.RoundScore, event.Scored)}
	for i := range e.Rounds {
		e.Rounds[i].Absent = true
	}
	if sizes := r.teamSizes(); len(sizes) > 0 {
		e.Team = slices.Index(sizes, slices.Min(sizes)) + 1
	}
	event.Entrants, r.cache.entrants[player] = append(event.Entrants, e), e
	return e
}

func (r eventMode) nameOf(e *entrant) string {
	switch {
	case e.Deleted:
		return DeletedName
	case r.s.Config.MadeUpNames:
		return cmp.Or(e.GivenName, e.Alias)
	}
	return cmp.Or(e.GivenName, e.OwnName)
}

// showName gives the entrant's seat and past chat the name that they have now.
func (r eventMode) showName(e *entrant) {
	if s := r.seatAt(e.Seat); s != nil {
		s.Name = r.nameOf(e)
	}
	for i := range r.s.Chat.Room.Lines {
		if line := &r.s.Chat.Room.Lines[i]; line.Player == e.ID {
			line.Name = r.nameOf(e)
		}
	}
}

func (r eventMode) releaseSeat(s *seat) {
	e := r.entrant(s.ID)
	if e == nil {
		return
	}
	e.Seat = -1
	if r.s.Round.Phase == protocol.Countdown && !e.Entered {
		e.Run = nil
	} else if r.s.Round.Phase == protocol.Playing && e.going() {
		r.stop(e.Run, protocol.Forfeited)
	}
	if !e.Entered && e.GivenName == "" {
		r.strike(e)
	}
	r.fieldChanged()
}

// strike takes an entrant out of the event and its standings.
func (r eventMode) strike(e *entrant) {
	r.s.Event.Entrants = slices.DeleteFunc(r.s.Event.Entrants, func(other *entrant) bool { return other == e })
	delete(r.cache.entrants, e.ID)
	r.fieldChanged()
}

// evict strikes a banned player from an event that goes on. Otherwise their row stays, without their name.
func (r eventMode) evict(entry *Evict) {
	e := r.entrant(entry.Player)
	if e == nil || !e.Entered || e.Deleted {
		return
	}
	keepsRow := entry.Deleted || r.over()
	if keepsRow {
		e.Deleted, e.OwnName, e.GivenName = true, "", ""
		r.showName(e)
	} else {
		r.strike(e)
	}
	// A name shows on others' screens only between rounds, but a row that goes moves their places.
	if r.standingsChanged(); !keepsRow || r.s.Round.Phase == protocol.Finished {
		r.announceState()
	}
}

// teamSizes counts the seated racers of each team.
func (r eventMode) teamSizes() []int {
	sizes := make([]int, r.s.Config.Teams)
	for _, e := range r.s.Event.Entrants {
		if e.Team != 0 && e.Seat >= 0 {
			sizes[e.Team-1]++
		}
	}
	return sizes
}

// evenTeams makes up for those who left the lobby, by moving the latest arrivals.
func (r eventMode) evenTeams() {
	if r.s.Config.Teams == 0 || r.s.Config.ChooseTeams {
		return
	}
	sizes := r.teamSizes()
	for moved := true; moved; {
		moved = false
		for _, e := range slices.Backward(r.s.Event.Entrants) {
			if smallest := slices.Index(sizes, slices.Min(sizes)); !e.Placed && e.Seat >= 0 && sizes[e.Team-1] > sizes[smallest]+1 {
				sizes[e.Team-1]--
				sizes[smallest]++
				e.Team, moved = smallest+1, true
			}
		}
	}
}
