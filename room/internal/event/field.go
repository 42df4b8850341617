package event

import (
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/run"
)

// percentStep is how coarse the big screen's progress is.
const percentStep = 20

// tally counts the field at one version of the room.
type tally struct {
	protocol.Summary
	v uint64
	// places has those of the ranked racers who have cleared, by their number.
	places map[int]int
}

func (ev *Event) tally() *tally {
	if ev.cachedTally == nil || ev.cachedTally.v != ev.game.V {
		ev.cachedTally = &tally{v: ev.game.V, Summary: ev.countField()}
	}
	return ev.cachedTally
}

func (ev *Event) countField() protocol.Summary {
	g := ev.game
	summary := protocol.Summary{Round: g.Round.Number, Cleared: ev.Heat.Count(protocol.Cleared)}
	for _, e := range ev.Entrants {
		s := g.Seats.At(e.Seat)
		if s != nil {
			summary.Racers++
		}
		if s != nil && s.Online() {
			summary.Online++
		}
		if e.run.Ranked() {
			summary.Ranked++
		}
	}
	if g.Round.UnderWay() {
		summary.Going = ev.Heat.Count("")
	}
	if ev.isKnockout() {
		summary.Advancing = advancing(summary.Ranked, len(ev.Playlist)-g.Round.Number)
	}
	if ev.Over() {
		summary.Winners = ev.standings().winners()
	}
	if g.Round.Phase == protocol.Lobby && g.Config.Teams > 0 {
		summary.TeamSizes = ev.teamSizes()
	}
	return summary
}

func hasRankedClear(e *entrant) bool { return e != nil && e.run.Ranked() && e.run.Cleared() }

// placeInRound is zero for anyone who has not cleared, since a place by presses to go would be a hint.
func (ev *Event) placeInRound(e *entrant) int {
	if !hasRankedClear(e) {
		return 0
	}
	if ev.game.Round.Phase == protocol.Finished {
		return e.Rounds[ev.Scored-1].Place
	}
	counted := ev.tally()
	if counted.places == nil {
		cleared := ev.entrantsWho(hasRankedClear)
		counted.places = make(map[int]int, len(cleared))
		for i, place := range run.Places(ev.game.Config.Goal, runsOf(cleared)) {
			counted.places[cleared[i].Number] = place
		}
	}
	return counted.places[e.Number]
}

// Summary is the field in a few numbers, for any viewer.
func (ev *Event) Summary(viewer int) protocol.Summary {
	summary := ev.tally().Summary
	summary.TeamSizes = slices.Clone(summary.TeamSizes)
	summary.Place = ev.placeInRound(ev.entrantAt(viewer))
	return summary
}

// Field lists the racers as the big screen shows them, by their numbers.
func (ev *Event) Field() []protocol.FieldRacer {
	field := make([]protocol.FieldRacer, 0, len(ev.Entrants))
	for _, e := range ev.entrantsWho(isInField) {
		field = append(field, ev.fieldRacer(e))
	}
	return field
}

func isInField(e *entrant) bool { return e.Seat >= 0 || e.run.Ranked() }

func (ev *Event) fieldRacer(e *entrant) protocol.FieldRacer {
	s := ev.game.Seats.At(e.Seat)
	shown := protocol.FieldRacer{
		Racer: e.Number, Name: ev.nameOf(e), Team: e.Team, Offline: s == nil || !s.Online(),
		Unranked: ev.playsAlong(e), OutIn: e.OutIn, Place: ev.placeInRound(e),
	}
	if e.run == nil {
		return shown
	}
	shown.Status, shown.TimeMS = e.run.Status, e.run.TimeMS
	shown.Percent = e.run.ShownPercent(ev.game.Config.Goal) / percentStep * percentStep
	return shown
}
