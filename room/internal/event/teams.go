package event

import (
	"cmp"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/internal/game"
	"github.com/lightsout/lightsout/room/internal/seat"
)

// ChooseTeam moves a racer, who is the sender unless the host names one.
func (ev *Event) ChooseTeam(from *seat.Seat, player string, team int) *protocol.Error {
	g, e := ev.game, ev.byPlayer[cmp.Or(player, from.ID)]
	mayChooseOwn := e != nil && e.ID == from.ID && g.Config.ChooseTeams && !e.Entered
	switch {
	case from.ID != g.Host && !mayChooseOwn:
		return protocol.Errorf(protocol.NotHost, "racers choose their own team, before their first round and if the host lets them").
			Because("teams")
	case e == nil:
		return game.ErrNoSuchPlayer
	case team < 1 || team > g.Config.Teams:
		return protocol.Errorf(protocol.NotAllowed, "there is no such team: this event has %d", g.Config.Teams).Because("no_such_team")
	}
	e.Team = team
	e.Placed = true
	ev.announceEntrant(e)
	return nil
}

// teamSizes counts the seated racers of each team.
func (ev *Event) teamSizes() []int {
	sizes := make([]int, ev.game.Config.Teams)
	for _, e := range ev.Entrants {
		if e.Team != 0 && e.Seat >= 0 {
			sizes[e.Team-1]++
		}
	}
	return sizes
}

func smallestTeam(sizes []int) int { return slices.Index(sizes, slices.Min(sizes)) + 1 }

// evenTeams makes up for those who left the lobby, by moving the latest arrivals.
func (ev *Event) evenTeams() {
	if ev.game.Config.Teams == 0 || ev.game.Config.ChooseTeams {
		return
	}
	sizes := ev.teamSizes()
	for moved := true; moved; {
		moved = false
		for _, e := range slices.Backward(ev.Entrants) {
			smallest := smallestTeam(sizes)
			if !e.Placed && e.Seat >= 0 && sizes[e.Team-1] > sizes[smallest-1]+1 {
				sizes[e.Team-1]--
				sizes[smallest-1]++
				e.Team = smallest
				moved = true
			}
		}
	}
}
