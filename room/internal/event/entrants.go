package event

import (
	"cmp"
	"iter"
	"slices"
	"strconv"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/internal/game"
	"github.com/lightsout/lightsout/room/internal/seat"
)

// maxEntrants counts those who have left too.
const maxEntrants = 2000

// HasSeatFor reports whether a newcomer can be seated. An event never gives a seat away, and does not count the host's.
func (ev *Event) HasSeatFor(player string) bool {
	g := ev.game
	return player == g.Host || ev.Racers() < g.Config.Seats && (ev.HasEntrant(player) || len(ev.Entrants) < maxEntrants)
}

// HasEntrant reports whether the player is or has been a racer.
func (ev *Event) HasEntrant(player string) bool { return ev.byPlayer[player] != nil }

// Racers counts those who have a seat.
func (ev *Event) Racers() int { return ev.tally().Racers }

// HasUsedSeat is always true.
func (*Event) HasUsedSeat(*seat.Seat) bool { return true }

// Return has nothing to give back that Greet does not.
func (*Event) Return(*seat.Seat) {}

// Greet runs at each join, and names the seat. The alias is a made-up name, for a newcomer.
func (ev *Event) Greet(s *seat.Seat, name, alias string) {
	if s.ID == ev.game.Host {
		ev.HostName, s.Name = name, name
		return
	}
	e := ev.byPlayer[s.ID]
	if e == nil {
		e = ev.enter(s.ID, alias)
	}
	if e.Seat != s.Number {
		e.Seat = s.Number
		ev.fieldChanged()
	}
	// The final standings keep the names of their day.
	if isFinal := e.Entered && ev.Over(); e.OwnName != name && !isFinal {
		e.OwnName = name
		ev.entrantChanged(e)
	}
	if ev.game.Round.UnderWay() && e.run == nil {
		ev.enterHeat(e)
		ev.fieldChanged()
	}
	ev.nameSeat(e)
}

func (ev *Event) enter(player, alias string) *entrant {
	ev.Arrivals++
	if alias == "" || slices.ContainsFunc(ev.Entrants, func(e *entrant) bool { return e.Alias == alias }) {
		alias = cmp.Or(alias, "Racer") + " " + strconv.Itoa(ev.Arrivals)
	}
	missed := slices.Repeat([]protocol.RoundScore{{Absent: true}}, ev.Scored)
	e := &entrant{Number: ev.Arrivals, ID: player, Seat: -1, Alias: alias, Rounds: missed}
	if ev.game.Config.Teams > 0 {
		e.Team = smallestTeam(ev.teamSizes())
	}
	ev.Entrants = append(ev.Entrants, e)
	ev.byPlayer[player] = e
	return e
}

// entrantChanged has the standings stored again if they list the entrant.
func (ev *Event) entrantChanged(e *entrant) {
	if e.Entered {
		ev.standingsChanged()
		return
	}
	ev.fieldChanged()
}

func (ev *Event) nameOf(e *entrant) string {
	switch {
	case e.Deleted:
		return game.DeletedName
	case ev.game.Config.MadeUpNames:
		return cmp.Or(e.GivenName, e.Alias)
	}
	return cmp.Or(e.GivenName, e.OwnName)
}

// NameOf gives a racer's name, unless the player is none or has been deleted.
func (ev *Event) NameOf(player string) (name string, ok bool) {
	if e := ev.byPlayer[player]; e != nil && !e.Deleted {
		return ev.nameOf(e), true
	}
	return "", false
}

// Names yields the ids and names of those whom the standings list, and who have not been deleted.
func (ev *Event) Names() iter.Seq2[string, string] {
	return func(yield func(player, name string) bool) {
		for _, e := range ev.Entrants {
			if e.Entered && !e.Deleted && !yield(e.ID, ev.nameOf(e)) {
				return
			}
		}
	}
}

// EachName visits the host's name. Racers' names follow from their entrants.
func (ev *Event) EachName(visit func(player string, name *string)) {
	if ev.HostName != "" {
		visit(ev.game.Host, &ev.HostName)
	}
}

func (ev *Event) nameSeat(e *entrant) {
	if s := ev.game.Seats.At(e.Seat); s != nil {
		s.Name = ev.nameOf(e)
	}
}

// Leave forfeits the round in play. Whoever has yet to race is forgotten, unless the host has named them.
func (ev *Event) Leave(s *seat.Seat) {
	e := ev.byPlayer[s.ID]
	if e == nil {
		return
	}
	e.Seat = -1
	switch phase := ev.game.Round.Phase; {
	case !e.Entered && e.GivenName == "":
		ev.strike(e)
	case !e.Entered && phase == protocol.Countdown:
		ev.leaveHeat(e)
	case e.run.Going() && phase == protocol.Playing:
		ev.Heat.Stop(e.run, protocol.Forfeited)
	}
	ev.fieldChanged()
}

// strike takes an entrant out of the event and its standings.
func (ev *Event) strike(e *entrant) {
	ev.Entrants = slices.DeleteFunc(ev.Entrants, func(other *entrant) bool { return other == e })
	delete(ev.byPlayer, e.ID)
	ev.leaveHeat(e)
	ev.entrantChanged(e)
}

// Evict strikes a banned player, who has no seat, from an event that goes on. Otherwise their row stays, without their name.
func (ev *Event) Evict(player string, deleted bool) {
	e := ev.byPlayer[player]
	if e == nil || !e.Entered || e.Deleted {
		return
	}
	if !deleted && !ev.Over() {
		ev.Remove(player)
		return
	}
	e.Deleted = true
	e.OwnName, e.GivenName = "", ""
	ev.standingsChanged()
	// A name shows on others' screens only between rounds.
	if ev.game.Round.Phase == protocol.Finished {
		ev.game.AnnounceState()
	}
}
