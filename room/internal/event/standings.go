package event

import (
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/run"
)

// standings are as of the last scored round. They never change once they are made.
type standings struct {
	rows  []protocol.Standing
	teams []protocol.TeamStanding
	// index has each racer's row, by their number.
	index map[int]int
}

// of gives a row without its rounds. Its place is zero for someone who came too late for a knock-out.
func (s *standings) of(e *entrant) (row protocol.Standing) {
	if i, listed := s.index[e.Number]; listed {
		row = s.rows[i]
		row.Rounds = nil
	}
	return row
}

func (s *standings) winners() (count int) {
	for count < len(s.rows) && s.rows[count].Place == 1 {
		count++
	}
	return count
}

func (s *standings) leaders(count int) []protocol.Standing {
	leaders := slices.Clone(s.rows[:min(count, len(s.rows))])
	for i := range leaders {
		leaders[i].Rounds = nil
	}
	return leaders
}

func (ev *Event) standings() *standings {
	if ev.cachedStandings == nil {
		ev.cachedStandings = ev.rank()
	}
	return ev.cachedStandings
}

// isListed is true for those who have raced, and for those with a seat who still can.
func (ev *Event) isListed(e *entrant) bool {
	round := &ev.game.Round
	takesNewcomers := !ev.Over() && (!ev.isKnockout() || round.Number == 1 && !round.HasBegun())
	return e.Entered || e.Seat >= 0 && takesNewcomers
}

func (ev *Event) rank() *standings {
	rows := make([]protocol.Standing, 0, len(ev.Entrants))
	for _, e := range ev.entrantsWho(ev.isListed) {
		row := protocol.Standing{
			PreviousPlace: e.PreviousPlace, Racer: e.Number, ID: e.ID, Name: ev.nameOf(e),
			Team: e.Team, OutIn: e.OutIn, Rounds: slices.Clip(e.Rounds),
		}
		if e.Deleted {
			row.ID = ""
		}
		rows = append(rows, row)
	}
	run.Rank(ev.limitsMS(), rows)
	if ev.isKnockout() {
		ev.placeByKnockout(rows)
	}
	ranked := &standings{rows: rows, teams: run.RankTeams(ev.game.Config.Teams, ev.Scored, rows), index: make(map[int]int, len(rows))}
	for i := range rows {
		ranked.index[rows[i].Racer] = i
	}
	return ranked
}

func (ev *Event) outline() []protocol.PlaylistItem {
	outline := make([]protocol.PlaylistItem, len(ev.Playlist))
	for i, stage := range ev.Playlist {
		outline[i] = stage.Outline()
	}
	return outline
}

// Scoreboard gives the standings for the host. The caller may keep them, and must not change them.
func (ev *Event) Scoreboard() protocol.Scoreboard {
	ranked := ev.standings()
	return protocol.Scoreboard{
		ID: ev.storedID(), Title: ev.game.Origin.Title, Group: ev.game.Origin.Group,
		Over: ev.Over(), Scoring: ev.game.Config.Scoring, At: ev.ScoredAt,
		Playlist: ev.outline(), Rows: ranked.rows, Teams: ranked.teams,
	}
}
