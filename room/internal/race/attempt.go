package race

import (
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/room/internal/game"
	"github.com/lightsout/lightsout/room/internal/heat"
)

// attempt gives the run of an attempt's one person.
func (r *Race) attempt() *heat.Run {
	return r.Heat.Runs[slices.IndexFunc(r.Racers, func(each racer) bool { return each.Bot == "" })]
}

// finishGhost gives an attempt's ghost the clear that it repeats, so that the places are true.
func (r *Race) finishGhost() {
	for s := range r.game.Seats.All() {
		ghost := r.RunAt(s.Number)
		if !s.IsGhost() || ghost == nil {
			continue
		}
		if ghost.Going() {
			r.Heat.Stop(ghost, protocol.Cleared)
		}
		ghost.Presses = len(s.Bot.Script)
		ghost.TimeMS = int64(s.Bot.Script[ghost.Presses-1][0])
		ghost.Board = board.New(ghost.Board.Width(), ghost.Board.Height())
	}
}

// recordAttempt leaves the record with its player's own run, and says which attempt that was.
func (r *Race) recordAttempt(record *game.Record) {
	record.Room = r.game.ID
	record.CutShort = r.attempt().CutOff
	record.Unranked = record.Unranked || record.CutShort

	replay := &record.Replay
	replay.Players = slices.DeleteFunc(replay.Players, func(p protocol.Result) bool { return p.Bot != "" })
	own := replay.Players[0].Seat
	replay.Presses = slices.DeleteFunc(replay.Presses, func(press [4]int) bool { return press[1] != own })
	if replay.Winner != nil && *replay.Winner != own {
		replay.Winner = nil
	}
}
