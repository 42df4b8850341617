package room

import (
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"slices"

	"github.com/lightsout/lightsout/protocol"
)

// Record is what outlives a round. If a match ended between two rounds, its Replay has no id and no presses.
type Record struct {
	Replay protocol.Replay
	// Series is set on the record that ends one.
	Series *SeriesResult
	// Unranked asks that the round count for no rating, best time or table, because the server was away
	// or its clock stepped. The caller sets it too, for what the log does not show.
	Unranked bool `json:",omitempty"`
	// Room is the id of a challenge's room, which tells one attempt from another that was given back.
	Room string `json:",omitempty"`
}

// SeriesResult names a series' players by id. Winner is empty after a draw.
type SeriesResult struct {
	ID      string
	Players []string
	Winner  string
}

// Key is the same for the same record on every node.
func (r Record) Key() string {
	if r.Replay.ID == "" && r.Series != nil {
		return r.Series.ID
	}
	return r.Replay.ID
}

var idEncoding = base32.NewEncoding("abcdefghijklmnopqrstuvwxyz234567").WithPadding(base32.NoPadding)

// secretID names something of this round without giving away the room.
func (r *Room) secretID(purpose string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %s %d %d", r.s.Secret, purpose, r.s.Round.Number, r.s.Round.FinishedAt))
	return idEncoding.EncodeToString(sum[:10])
}

func (r *Room) replay() protocol.Replay {
	round, config := &r.s.Round, r.s.Config
	return protocol.Replay{
		ID: r.secretID("replay"), Mode: config.Mode, Rule: config.Rule, Width: config.Width, Height: config.Height,
		Goal: config.Goal, Board: round.Puzzle.Board.Rows(), Par: round.Puzzle.Par, ParExact: round.Puzzle.Exact,
		StartedAt: round.StartsAt, DurationMS: round.FinishedAt - round.StartsAt, Winner: round.Winner,
		Assisted: round.Assisted, Players: r.mode().results(), Presses: round.Timeline.list(0, maxTimeline), Truncated: round.Truncated,
		Ending: round.Ending, Origin: r.s.Origin, District: config.District, Wiring: round.Puzzle.Wiring.Patterns(),
	}
}

func (s *seat) result() protocol.Result {
	return protocol.Result{
		Seat: s.numberInRound(), ID: s.ID, Name: s.Name, Bot: s.botLevel(), Presses: s.Play.Presses, Helped: s.Play.Helped, Districts: s.Play.Districts,
	}
}

func (s *Saved) applyTo(r *Room) {
	if event, ok := r.event(); ok {
		event.saved(s.Key)
		return
	}
	index := slices.IndexFunc(r.s.Unsaved, func(record Record) bool { return record.Key() == s.Key })
	if index < 0 {
		return
	}
	r.s.Unsaved = slices.Delete(r.s.Unsaved, index, index+1)
	if r.s.Round.Phase == protocol.Finished && s.Key == r.secretID("replay") {
		r.s.Round.ReplayID = s.Key
		r.announceState()
	}
}
