package records

import (
	"context"
	"slices"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/run"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// suspicionLifetime outlasts any quick match, so one round that was too fast leaves its whole series unrated.
const suspicionLifetime = 20 * time.Minute

// Unranked says why a result is kept off the tables.
type Unranked string

// The reasons.
const (
	Assisted Unranked = "assisted"
	TooFast  Unranked = "too_fast"
	Struck   Unranked = "struck"
	// Late is a daily attempt begun after its day, when the board was no longer a secret.
	Late Unranked = "late"
	// Void is a round during which the server was away or its clock stepped, or a match with such a round.
	Void Unranked = "void"
)

// Round is one player's part in a finished round.
type Round struct {
	// Replay is empty while the replay is hidden, and once it has expired.
	Replay string `json:"replay,omitempty"`
	Seat   int    `json:"seat"`
	At     int64  `json:"at"`
	Course
	Kind     protocol.Kind `json:"kind,omitempty"`
	Daily    string        `json:"daily,omitempty"`
	Players  int           `json:"players"`
	Place    int           `json:"place,omitempty"`
	Won      bool          `json:"won,omitempty"`
	Cleared  bool          `json:"cleared"`
	Presses  int           `json:"presses"`
	TimeMS   int64         `json:"time_ms,omitempty"`
	Unranked Unranked      `json:"unranked,omitempty"`
	// Opponent is set on a recent round that was a race between two.
	Opponent Opponent `json:"opponent,omitzero"`
}

// Course holds the settings that two rounds must share for their times to be compared. Pool is set for rated rounds alone.
type Course struct {
	Mode     protocol.Mode `json:"mode"`
	Rule     string        `json:"rule"`
	Width    int           `json:"width"`
	Height   int           `json:"height"`
	District int           `json:"district,omitempty"`
	Par      int           `json:"par"`
	Pool     string        `json:"pool,omitempty"`
}

func roundOf(entry *result, player protocol.Result) Round {
	replay := entry.Round
	round := Round{
		Replay: replay.ID, Seat: player.Seat, At: replay.StartedAt, Kind: replay.Kind, Daily: replay.Daily,
		Course:  Course{Mode: replay.Mode, Rule: replay.Rule, Width: replay.Width, Height: replay.Height, District: replay.District, Par: replay.Par},
		Players: entry.Size, Place: player.Place, Won: player.Place == 1 && replay.Winner != nil,
		Cleared: player.Status == protocol.Cleared, Presses: player.Presses, TimeMS: player.TimeMS,
	}
	if replay.Rated {
		round.Pool = replay.Pool
	}
	if replay.Mode == protocol.Coop {
		round.Cleared, round.TimeMS = true, replay.DurationMS
	}
	switch {
	case entry.VoidRound:
		round.Unranked = Void
	case replay.Assisted:
		round.Unranked = Assisted
	case round.Cleared && run.Run{Status: protocol.Cleared, Presses: round.Presses, TimeMS: round.TimeMS}.TooFast():
		round.Unranked = TooFast
	case round.Daily != "" && round.Daily != Date(round.At):
		round.Unranked = Late
	}
	return round
}

// timed reports whether the round can be a best time: a clean clear by one person's own presses.
func (r Round) timed() bool {
	return r.Cleared && r.Unranked == "" && r.Daily == "" && (r.Mode == protocol.Race || r.Players == 1)
}

func (s *Service) creditRound(ctx context.Context, t *txn.Txn, entry *result, players []protocol.Result, profiles map[string]*profile) error {
	var erased []string
	newBest := false
	for _, player := range players {
		p, round := profiles[player.ID], roundOf(entry, player)
		if p.Erased {
			erased = append(erased, p.ID)
			t.Remove(playedIndex(p.ID), round.Replay)
			continue
		}
		p.Recent = newestFirst(p.Recent, round.against(entry.Sides, p.ID), maxRecent, func(r Round) int64 { return r.At })
		newBest = round.timed() && p.improve(round) || newBest
		if round.Daily != "" {
			if err := s.creditDaily(ctx, t, p, round); err != nil {
				return err
			}
		}
	}
	if !newBest && len(erased) == 0 {
		return nil
	}
	stored, err := txn.Get[storedReplay](t, replayKey(entry.Round.ID))
	if stored == nil {
		return err
	}
	if newBest {
		stored.Best, stored.Expires = true, max(stored.Expires, s.expiry("", s.limits().PlayerTTL))
	}
	stored.anonymise(erased...)
	stored.save(t)
	return nil
}

// newestFirst inserts an item by its time, since nodes credit results in any order, and keeps a limit.
func newestFirst[T any](items []T, item T, limit int, at func(T) int64) []T {
	place := slices.IndexFunc(items, func(other T) bool { return at(other) <= at(item) })
	if place < 0 {
		place = len(items)
	}
	items = slices.Insert(items, place, item)
	return items[:min(len(items), limit)]
}
