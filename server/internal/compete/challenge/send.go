package challenge

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/compete/records"
	"github.com/lightsout/lightsout/server/internal/play"
	"github.com/lightsout/lightsout/server/internal/store/txn"
	"github.com/lightsout/lightsout/server/internal/text"
)

// spareMS is the least by which a board's time limit exceeds its sender's own time.
const spareMS = 60_000

// Terms are what a sender chooses besides the boards.
type Terms struct {
	Title string `json:"title"`
	Days  *int   `json:"days"`
}

// draft checks the terms and deals the boards.
func (s *Service) draft(ctx context.Context, maker room.Guest, terms Terms, playlist []protocol.PlaylistItem) (c *challenge, err error) {
	days := *cmp.Or(terms.Days, new(defaultDays))
	if days < 1 || days > maxDays {
		return nil, refusal(protocol.BadSettings, "days: a challenge is open for 1 to %d, not %d", maxDays, days).Because("challenge_days", "max", maxDays)
	}
	c = &challenge{ID: play.NewRoomID(), Maker: Person(maker), At: s.Now(), Numbered: 1}
	c.EndsAt = c.At + int64(days)*day.Milliseconds()
	c.Expires = c.EndsAt + s.Limits().ResultTTL.Milliseconds()
	if strings.TrimSpace(terms.Title) != "" {
		if c.Title, err = text.Title(terms.Title); err != nil {
			return nil, err
		}
	}
	if c.Stages, err = s.Pool.Deal(ctx, playlist, play.NewID); err != nil {
		return nil, err
	}
	encoded, err := json.Marshal(c)
	c.Weight = 1 + len(encoded)/unitBytes
	return c, err
}

// Send makes a challenge of a list of boards, and gives its id.
func (s *Service) Send(ctx context.Context, maker room.Guest, terms Terms, playlist []protocol.PlaylistItem) (string, error) {
	c, err := s.draft(ctx, maker, terms, playlist)
	if err != nil {
		return "", err
	}
	defer s.makeWay(ctx)
	return c.ID, txn.Run(ctx, s.Table, func(t *txn.Txn) error { return s.open(t, *c, "", nil) })
}

// open stores a new challenge. If it was made of one of the maker's rounds, source is that replay, and own is their
// result if it counts.
func (s *Service) open(t *txn.Txn, c challenge, source string, own *Run) error {
	l, err := loadList(t, c.Maker.ID)
	if err != nil {
		return err
	}
	if l.Erased {
		return errDeleted
	}
	e := &entry{Person: c.Maker, Number: 1, Expected: own != nil || c.Answers != ""}
	if own != nil {
		c.addRun(t, e, *own)
		c.Rivals = []string{e.ID}
	}
	if source != "" {
		l.Sent = putFirst(l.Sent, sentReplay{Replay: source, Until: c.EndsAt}, maxListedChallenges)
	}
	l.add(&c, e.Name, c.At)
	s.saveList(t, l)
	c.save(t)
	c.saveEntry(t, e)
	return nil
}

// SendReplay makes a challenge of a replay's board. The maker's own fair clear in it counts as their attempt.
func (s *Service) SendReplay(ctx context.Context, maker room.Guest, terms Terms, replay protocol.Replay) (string, error) {
	if max(replay.Width, replay.Height) > protocol.MaxPlaylistSide || replay.District != 0 {
		return "", refusal(protocol.BadSettings, "replay: a challenge's board is at most %d a side, and has no districts", protocol.MaxPlaylistSide).
			Because("challenge_board", "max", protocol.MaxPlaylistSide)
	}
	c, err := s.draft(ctx, maker, terms, []protocol.PlaylistItem{{Rule: replay.Rule, Board: replay.Board, Wiring: replay.Wiring, Goal: replay.Goal}})
	if err != nil {
		return "", err
	}
	var source string
	var own *Run
	if i := slices.IndexFunc(replay.Players, func(p protocol.Result) bool { return p.ID == maker.ID }); i >= 0 {
		source = replay.ID
		if own, err = s.fairClear(ctx, replay, replay.Players[i]); err != nil {
			return "", err
		}
	}
	if own != nil {
		c.Stages[0].TimeLimitMS = min(max(c.Stages[0].TimeLimitMS, int(own.TimeMS)+spareMS), protocol.MaxTimeLimitMS)
	}
	defer s.makeWay(ctx)
	return c.ID, txn.Run(ctx, s.Table, func(t *txn.Txn) error { return s.open(t, *c, source, own) })
}

// fairClear gives a player's result in a replay if they cleared the board by their own presses, and otherwise nil.
func (s *Service) fairClear(ctx context.Context, replay protocol.Replay, result protocol.Result) (own *Run, err error) {
	run := Run{At: s.Now(), Cleared: result.Status == protocol.Cleared, Presses: result.Presses, TimeMS: result.TimeMS, Replay: replay.ID, Seat: result.Seat}
	if replay.Mode == protocol.Coop {
		run.Cleared, run.TimeMS = len(replay.Players) == 1 && len(replay.Presses) == result.Presses, replay.DurationMS
	}
	if !run.Cleared || replay.Assisted || run.TimeMS > protocol.MaxTimeLimitMS {
		return own, nil
	}
	// Only the player's page knows that a round was void or struck.
	page, err := s.Records.Page(ctx, result.ID)
	if _, noPage := errors.AsType[*protocol.Error](err); err != nil && !noPage {
		return nil, err
	}
	if !slices.ContainsFunc(page.Recent, func(r records.Round) bool {
		return r.Replay == replay.ID && (r.Unranked == records.Void || r.Unranked == records.Struck)
	}) {
		own = &run
	}
	return own, nil
}
