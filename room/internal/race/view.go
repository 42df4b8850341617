package race

import (
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/internal/game"
)

// Concealed reports whether each racer's presses are their own secret just now.
func (r *Race) Concealed() bool {
	g := r.game
	return g.Round.Phase == protocol.Playing && (g.Config.HideBoards || g.Config.Goal == protocol.FewestPresses || g.Options.Attempt)
}

// ConcealedPresses counts the viewer's own presses that the room's version leaves out.
func (r *Race) ConcealedPresses(viewer int) int {
	if !r.Concealed() {
		return 0
	}
	if own := r.RunAt(viewer); own != nil {
		return own.Presses
	}
	return 0
}

// Sees reports whether the viewer may see the seat's board and presses.
func (r *Race) Sees(viewer, number int) bool {
	return !r.waits(viewer) && (viewer == number || !r.Concealed() && r.seesPuzzle(viewer))
}

func (r *Race) seesPuzzle(viewer int) bool {
	g := r.game
	if viewer == game.Spectator {
		return !g.Options.Attempt
	}
	if r.waits(viewer) {
		return false
	}
	// A free seat would otherwise be a way round the spectators' delay.
	return g.Config.SpectatorDelayMS == 0 || g.Round.Phase != protocol.Playing || r.RunAt(viewer) != nil
}

// CompleteView adds the start board, the series and the last round.
func (r *Race) CompleteView(view *protocol.Room, viewer int) {
	g := r.game
	if g.Round.HasBegun() && r.seesPuzzle(viewer) {
		view.Board = g.Round.Puzzle.Board.Rows()
	}
	if viewer == game.Spectator && g.Options.Attempt {
		view.Wiring = nil
	}
	view.Series = r.describeSeries()
	if r.Party != nil {
		view.Playlist = r.outline()
	}
	if r.LastRound != nil {
		view.LastRound = cloneLastRound(r.LastRound)
		view.LastRound.Replay = g.IfStored(r.LastRound.Replay)
	}
}

// CompletePlayer adds the player's run, as far as the viewer may see it.
func (r *Race) CompletePlayer(player *protocol.Player, viewer int) {
	s := r.game.Seats.At(player.Seat)
	player.ForfeitsAt = r.forfeitsAt(s)
	if r.game.Config.LagCreditMS > 0 {
		player.PingMS = s.RoundTripMS
	}
	if p := r.Series.player(s.ID); p != nil {
		player.Wins = p.Wins
	}
	player.Hints = r.NeedsHints(s.ID)
	own := r.RunAt(player.Seat)
	if own == nil {
		return
	}
	player.Racing = true
	player.Status, player.TimeMS = own.Status, own.TimeMS
	player.HandicapMS, player.Waits = own.HandicapMS, own.Waits && r.game.Round.UnderWay()
	switch {
	case !r.game.Round.HasBegun():
	case r.Sees(viewer, player.Seat):
		player.Board, player.Presses = own.Board.Rows(), own.Presses
	default:
		player.Hidden = true
	}
}

// describeSeries is nil in a room that plays single rounds.
func (r *Race) describeSeries() *protocol.Series {
	if !r.hasSeries() {
		return nil
	}
	shown := r.Series.Series
	for _, p := range r.Series.Players {
		shown.Wins = append(shown.Wins, p.SeriesPlayer)
	}
	if r.Party != nil {
		shown.Points = r.describePoints()
	}
	return &shown
}

// describeRound gives the finished round, which hides nothing from anyone in a room that has a next one.
func (r *Race) describeRound() *protocol.LastRound {
	round := &r.game.Round
	last := &protocol.LastRound{
		Round: round.Number, StartsAt: round.StartsAt, FinishedAt: round.FinishedAt, OutageMS: round.OutageMS,
		Board: round.Puzzle.Board.Rows(), Wiring: round.Puzzle.Wiring.Patterns(), Par: round.Puzzle.Par, ParExact: round.Puzzle.Exact,
		Winner: round.Winner, Assisted: round.Assisted, Ending: round.Ending, Results: round.Results,
		Replay: round.ReplayID, Series: r.describeSeries(),
	}
	if r.Party != nil {
		last.Rule, last.Goal = r.game.Config.Rule, r.game.Config.Goal
	}
	for _, result := range round.Results {
		last.Boards = append(last.Boards, r.Heat.Of(result.ID).Board.Rows())
	}
	return last
}

// cloneLastRound copies the parts that hold names, which are all that can change.
func cloneLastRound(last *protocol.LastRound) *protocol.LastRound {
	if last == nil {
		return nil
	}
	copied := *last
	copied.Results = slices.Clone(last.Results)
	if last.Series != nil {
		copied.Series = new(*last.Series)
		copied.Series.Wins = slices.Clone(last.Series.Wins)
		copied.Series.Points = slices.Clone(last.Series.Points)
	}
	return &copied
}
