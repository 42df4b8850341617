package game

import (
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"slices"

	"github.com/lightsout/lightsout/protocol"
)

// maxUnsaved is how many records may await storage before no new round begins.
const maxUnsaved = 8

// Record is what outlives a round. If a match ended between two rounds, its Replay has no id and no presses.
type Record struct {
	Replay protocol.Replay
	// Series is set on the record that ends one.
	Series *SeriesResult
	// Unranked asks that the round count for no rating, best time or leaderboard, because an outage touched it. The
	// node sets it too, if the store's clock stepped.
	Unranked bool `json:",omitempty"`
	// CutShort says that an outage cut off the player of an attempt, and that they never came back to it.
	CutShort bool `json:",omitempty"`
	// Room is the id of an attempt's room, which tells one attempt from another that was given back.
	Room string `json:",omitempty"`
	// Address is the game's.
	Address string `json:",omitempty"`
	// Watch is the room's watch id, which the node adds.
	Watch string `json:"-"`
}

// SeriesResult names a series' players by id. Winner is empty after a draw.
type SeriesResult struct {
	ID      string
	Players []string
	Winner  string
	// Scores has everyone who raced in any of its rounds.
	Scores []SeriesScore `json:",omitempty"`
}

// SeriesScore is one racer's rounds won, and their points in a party.
type SeriesScore struct {
	ID           string
	Wins, Points int
}

// Key is the same for the same record on every node.
func (r Record) Key() string {
	if r.Replay.ID == "" && r.Series != nil {
		return r.Series.ID
	}
	return r.Replay.ID
}

var idEncoding = base32.NewEncoding("abcdefghijklmnopqrstuvwxyz234567").WithPadding(base32.NoPadding)

// SecretID names something of this room. It is the same on every node, and gives no way to the room.
func (g *Game) SecretID(purpose string) string {
	sum := sha256.Sum256([]byte(g.Secret + " " + purpose))
	return idEncoding.EncodeToString(sum[:10])
}

// RoundID is SecretID for something of the finished round.
func (g *Game) RoundID(purpose string) string {
	return g.SecretID(fmt.Sprintf("%s %d %d", purpose, g.Round.Number, g.Round.FinishedAt))
}

// NewRecord makes the finished round's record.
func (g *Game) NewRecord() Record {
	round, config, origin := &g.Round, &g.Config, g.Origin
	origin.Title = ""
	return Record{
		Replay: protocol.Replay{
			ID: g.RoundID("replay"), Origin: origin, Mode: config.Mode, Goal: config.Goal,
			Rule: config.Rule, Width: config.Width, Height: config.Height, District: config.District, Shares: config.Shares,
			Board: round.Puzzle.Board.Rows(), Wiring: round.Puzzle.Wiring.Patterns(), Par: round.Puzzle.Par, ParExact: round.Puzzle.Exact,
			StartedAt: round.StartsAt, DurationMS: round.FinishedAt - round.StartsAt,
			Winner: round.Winner, Ending: round.Ending, Assisted: round.Assisted, Players: slices.Clone(round.Results),
			Presses: round.Timeline.List(0, maxTimeline), Truncated: round.Truncated,
		},
		Unranked: round.OutageMS > 0, Address: g.Address,
	}
}

// Keep holds the finished round's record until it is stored.
func (g *Game) Keep(record Record) {
	g.Round.ReplayID = record.Replay.ID
	g.Unsaved = append(g.Unsaved, record)
}

// Drop forgets a record that is stored, and reports whether the game still had it.
func (g *Game) Drop(key string) bool {
	before := len(g.Unsaved)
	g.Unsaved = slices.DeleteFunc(g.Unsaved, func(record Record) bool { return record.Key() == key })
	return len(g.Unsaved) < before
}

// IfStored gives a replay's id once it leads somewhere, and until then the empty string.
func (g *Game) IfStored(replayID string) string {
	if slices.ContainsFunc(g.Unsaved, func(record Record) bool { return record.Key() == replayID }) {
		return ""
	}
	return replayID
}

// BehindWithRecords holds a new round back while earlier ones await storage, so that no record is ever dropped.
func (g *Game) BehindWithRecords() bool { return len(g.Unsaved) >= maxUnsaved }
