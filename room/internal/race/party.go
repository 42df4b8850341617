package race

import (
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/internal/game"
	"github.com/lightsout/lightsout/room/internal/heat"
	"github.com/lightsout/lightsout/room/run"
)

// idleMS is how long the last racers of a party's round may go without a press, once somebody has cleared.
const idleMS = 45_000

// party is a series over a playlist, which is scored by points. Its lists never change once they are made.
type party struct {
	// Playlist is as the host gave it, so that it can be dealt again for the next party.
	Playlist []protocol.PlaylistItem
	// Stages are this party's boards, and Next those of the one that follows.
	Stages []game.Stage
	Next   []game.Stage `json:",omitempty"`
}

// BeginParty opens the lobby of a playlist's first round.
func (r *Race) BeginParty(number int, playlist []protocol.PlaylistItem, stages []game.Stage) {
	r.Party = &party{Playlist: playlist, Stages: stages}
	r.beginStage(number)
}

func (r *Race) stage() game.Stage { return r.Party.Stages[r.Series.Played] }

func (r *Race) beginStage(number int) {
	r.game.Config = r.stage().ApplyTo(r.game.Config)
	r.BeginRound(number, r.stage().Puzzle)
}

// Playlist is nil unless the race is a party. The caller may keep it.
func (r *Race) Playlist() []protocol.PlaylistItem {
	if r.Party == nil {
		return nil
	}
	return r.Party.Playlist
}

// NeedsStages reports whether the party is over, and the next has no boards yet.
func (r *Race) NeedsStages() bool { return r.Party != nil && r.Series.Over && r.Party.Next == nil }

// TakeStages takes the boards of the next party.
func (r *Race) TakeStages(stages []game.Stage) { r.Party.Next = stages }

// canGoOn reports whether there is a board for the next round.
func (r *Race) canGoOn() bool {
	if r.Party == nil {
		return r.game.CanDeal()
	}
	return !r.game.BehindWithRecords() && !r.NeedsStages()
}

func (r *Race) beginNextRound(number int) {
	if r.Party == nil {
		r.continueSeries()
		r.BeginRound(number, r.game.TakeNext())
		return
	}
	if r.Series.Over {
		r.Party.Stages, r.Party.Next = r.Party.Next, nil
	}
	r.continueSeries()
	r.beginStage(number)
}

// partyIsWaiting reports whether a person is still racing, or whether bots are while nobody has cleared.
func (r *Race) partyIsWaiting() bool {
	for i, each := range r.Heat.Runs {
		if each.Going() && (r.Racers[i].Bot == "" || r.Heat.Count(protocol.Cleared) == 0) {
			return true
		}
	}
	return r.Heat.Count("") > 0 && r.Heat.Undecided()
}

// idleDeadline keeps those who are done from waiting out the time limit for racers who have stopped trying.
func (r *Race) idleDeadline(next *game.Deadline) {
	if r.Party == nil || r.game.Config.Goal != protocol.FirstToClear || r.Heat.Count(protocol.Cleared) == 0 || r.Heat.Undecided() {
		return
	}
	var lastMS int64
	for _, each := range r.Heat.Runs {
		lastMS = max(lastMS, each.Tracking.PressedMS, int64(each.HandicapMS))
	}
	next.Consider(r.game.Round.StartsAt+lastMS+idleMS, func() { r.finish(protocol.EndedByTime) })
}

// scoreParty gives each player of the series their score in the round that has just finished.
func (r *Race) scoreParty() {
	scores := run.Score(r.game.Config.Goal, heat.Plain(r.Heat.Runs))
	for i := range r.Series.Players {
		p := &r.Series.Players[i]
		rounds := slices.Repeat([]protocol.RoundScore{{Absent: true}}, r.Series.Played)
		copy(rounds, p.Rounds)
		if own := slices.Index(r.Heat.Runs, r.Heat.Of(p.ID)); own >= 0 {
			rounds[len(rounds)-1] = scores[own]
		}
		p.Rounds = rounds
	}
}

// rank gives the standings after the first so many rounds.
func (r *Race) rank(players []seriesPlayer, rounds int) []protocol.Standing {
	var rows []protocol.Standing
	for _, p := range players {
		rows = append(rows, protocol.Standing{ID: p.ID, Name: p.Name, Rounds: p.Rounds[:min(rounds, len(p.Rounds))]})
	}
	var limitsMS []int
	for _, stage := range r.Party.Stages {
		limitsMS = append(limitsMS, stage.TimeLimitMS)
	}
	run.Rank(limitsMS, rows)
	return rows
}

func (r *Race) describePoints() (points []protocol.SeriesPoints) {
	played := r.Series.Played
	before := r.rank(r.Series.Players, max(0, played-1))
	for _, row := range r.rank(r.Series.Players, played) {
		shown := protocol.SeriesPoints{ID: row.ID, Name: row.Name, Points: row.Points, Place: row.Place, Gained: row.Gained}
		if played > 1 {
			isSame := func(earlier protocol.Standing) bool { return earlier.ID == row.ID }
			shown.PreviousPlace = before[slices.IndexFunc(before, isSame)].Place
		}
		points = append(points, shown)
	}
	return points
}

// partyLeader is whoever has the first place to themselves among some players.
func (r *Race) partyLeader(players []seriesPlayer) string {
	rows := r.rank(players, r.Series.Played)
	if len(rows) == 0 || len(rows) > 1 && rows[1].Place == 1 {
		return ""
	}
	return rows[0].ID
}

func (r *Race) outline() (outline []protocol.PlaylistItem) {
	for _, stage := range r.Party.Stages {
		outline = append(outline, stage.Outline())
	}
	return outline
}
