package room

import (
	"cmp"
	"slices"

	"github.com/lightsout/lightsout/protocol"
)

// standings is an event's, as of its last scored round. It never changes once it is made.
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

func (s *standings) leaders(count int) []protocol.Standing {
	leaders := slices.Clone(s.rows[:min(count, len(s.rows))])
	for i := range leaders {
		leaders[i].Rounds = nil
	}
	return leaders
}

// standingsChanged is fieldChanged for what the stored standings must show too.
func (r eventMode) standingsChanged() {
	if r.fieldChanged(); r.s.Event.Scored > 0 {
		r.s.Event.Revision++
	}
}

func (r eventMode) standings() *standings {
	if r.cache.standings == nil {
		r.cache.standings = r.rank(func(e *entrant) bool {
			return e.Entered || e.Seat >= 0 && !r.over() && (!r.isKnockout() || r.s.Round.Number == 1 && !r.hasBegun())
		})
	}
	return r.cache.standings
}

func (r eventMode) rank(listed func(*entrant) bool) *standings {
	event := r.s.Event
	rows, outPlaces := make([]protocol.Standing, 0, len(event.Entrants)), map[int]int{}
	for _, e := range event.Entrants {
		if !listed(e) {
			continue
		}
		row := protocol.Standing{
			PreviousPlace: e.PreviousPlace, Racer: e.Number, ID: e.ID, Name: r.nameOf(e), Team: e.Team, OutIn: e.OutIn, Rounds: slices.Clip(e.Rounds),
		}
		if e.Deleted {
			row.ID = ""
		}
		if rows = append(rows, row); e.OutIn != 0 {
			outPlaces[e.Number] = e.OutPlace
		}
	}
	RankStandings(event.Playlist, rows)
	if len(outPlaces) > 0 {
		placeByKnockout(rows, outPlaces)
	}
	ranked := &standings{rows: rows, teams: rankTeams(r.s.Config.Teams, event.Scored, rows), index: make(map[int]int, len(rows))}
	for i := range rows {
		ranked.index[rows[i].Racer] = i
	}
	return ranked
}

// placeByKnockout leaves those who are still in as they are ranked, and puts the others below them as they dropped out.
func placeByKnockout(rows []protocol.Standing, outPlaces map[int]int) {
	slices.SortStableFunc(rows, func(a, b protocol.Standing) int { return cmp.Compare(outPlaces[a.Racer], outPlaces[b.Racer]) })
	for i := range rows {
		if rows[i].Place = i + 1; i > 0 && rows[i].OutIn == 0 && compareStandings(rows[i-1], rows[i]) == 0 {
			rows[i].Place = rows[i-1].Place
		}
	}
}

func (r eventMode) outline() []protocol.PlaylistItem {
	outline := make([]protocol.PlaylistItem, len(r.s.Event.Playlist))
	for i, stage := range r.s.Event.Playlist {
		outline[i] = stage.Outline()
	}
	return outline
}

func (r eventMode) scoreboard(ranked *standings) protocol.Scoreboard {
	return protocol.Scoreboard{
		ID: r.storedID(), Over: r.over(), Scoring: r.s.Config.Scoring, At: r.s.Event.ScoredAt, Playlist: r.outline(), Rows: ranked.rows, Teams: ranked.teams,
	}
}

// Scoreboard gives an event's standings for its host. The caller may keep them, and must not change them.
func (r *Room) Scoreboard() (_ protocol.Scoreboard, isEvent bool) {
	event, ok := r.event()
	if !ok {
		return protocol.Scoreboard{}, false
	}
	return event.scoreboard(event.standings()), true
}
