package challenge

import (
	"cmp"
	"context"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/room/run"
	"github.com/lightsout/lightsout/server/internal/compete"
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
		return nil, protocol.Errorf(protocol.BadSettings, "days: a challenge is open for 1 to %d, not %d", maxDays, days).
			Because("challenge_days", "max", maxDays)
	}
	c = &challenge{ID: play.NewRoomID(), Maker: Person(maker), At: s.Now(), Numbered: 1}
	c.EndsAt = c.At + int64(days)*day.Milliseconds()
	c.Expires = c.EndsAt + s.Limits().ResultTTL.Milliseconds()
	c.Title, err = text.OptionalTitle(terms.Title)
	if err != nil {
		return nil, err
	}
	c.Stages, err = s.Pool.Deal(ctx, playlist, play.NewID)
	if err != nil {
		return nil, err
	}
	c.Bytes = txn.Size(c)
	return c, nil
}

// A Draft is a challenge that is checked and dealt, and not yet stored.
type Draft struct{ *challenge }

// Draft prepares a challenge of a list of boards.
func (s *Service) Draft(ctx context.Context, maker room.Guest, terms Terms, playlist []protocol.PlaylistItem) (Draft, error) {
	c, err := s.draft(ctx, maker, terms, playlist)
	return Draft{c}, err
}

// Send is Draft and then Open, and gives the id.
func (s *Service) Send(ctx context.Context, maker room.Guest, terms Terms, playlist []protocol.PlaylistItem) (string, error) {
	draft, err := s.Draft(ctx, maker, terms, playlist)
	if err != nil {
		return "", err
	}
	return draft.ID, s.Open(ctx, draft)
}

// Open stores a draft.
func (s *Service) Open(ctx context.Context, draft Draft) error {
	defer s.trimAfterAdding(ctx)
	return txn.Run(ctx, s.Table, func(t *txn.Txn) error { return s.open(ctx, t, *draft.challenge, "", nil) })
}

// open stores a new challenge. If it was made of one of the maker's rounds, source is that replay, and own is their
// result if it counts.
func (s *Service) open(ctx context.Context, t *txn.Txn, c challenge, source string, own *keptRun) error {
	l, err := loadList(t, c.Maker.ID)
	if err != nil {
		return err
	}
	if l.Erased {
		return errDeleted
	}
	if err := s.findRoom(ctx, t, &c); err != nil {
		return err
	}
	t.Charge(quota(), c.Usage)
	p := &participant{Person: c.Maker, Number: 1, Expected: own != nil || c.Answers != ""}
	if own != nil {
		c.addRun(t, p, *own)
		c.Rivals = []string{p.ID}
	}
	if source != "" {
		l.Sent = putFirst(l.Sent, sentReplay{Replay: source, Until: c.EndsAt}, maxListedChallenges)
	}
	l.add(&c, p.Name, c.At)
	s.saveList(t, l)
	c.save(t)
	c.addParticipant(t, p)
	return nil
}

// SendReplay makes a challenge of a replay's board. The maker's own fair clear in it counts as their attempt.
func (s *Service) SendReplay(ctx context.Context, maker room.Guest, terms Terms, replay protocol.Replay) (string, error) {
	const most = protocol.MaxPlaylistSide
	if max(replay.Width, replay.Height) > most || replay.District != 0 {
		return "", protocol.Errorf(protocol.BadSettings, "replay: a challenge's board is at most %d a side, and has no districts", most).
			Because("challenge_board", "max", most)
	}
	item := protocol.PlaylistItem{Rule: replay.Rule, Board: replay.Board, Wiring: replay.Wiring, Goal: replay.Goal}
	c, err := s.draft(ctx, maker, terms, []protocol.PlaylistItem{item})
	if err != nil {
		return "", err
	}
	var source string
	var own *keptRun
	if i := slices.IndexFunc(replay.Players, func(p protocol.Result) bool { return p.ID == maker.ID }); i >= 0 {
		source = replay.ID
		own, err = s.fairClear(ctx, replay, replay.Players[i])
		if err != nil {
			return "", err
		}
	}
	if own != nil {
		c.Stages[0].TimeLimitMS = min(max(c.Stages[0].TimeLimitMS, int(own.TimeMS)+spareMS), protocol.MaxTimeLimitMS)
	}
	defer s.trimAfterAdding(ctx)
	return c.ID, txn.Run(ctx, s.Table, func(t *txn.Txn) error { return s.open(ctx, t, *c, source, own) })
}

// fairClear gives a player's result in a replay if they cleared the board by their own presses, and otherwise nil.
func (s *Service) fairClear(ctx context.Context, replay protocol.Replay, result protocol.Result) (own *keptRun, err error) {
	kept := keptRun{Replay: replay.ID, Seat: result.Seat}
	kept.Run = run.Run{Status: result.Status, Presses: result.Presses, TimeMS: result.TimeMS, Order: s.Now()}
	// The others will be timed from when they are shown the board, so the maker must be too.
	if alone := len(replay.Players) == 1 && len(replay.Presses) == result.Presses; alone && replay.LeadInMS != nil {
		kept.Status, kept.TimeMS = protocol.Cleared, *replay.LeadInMS+replay.DurationMS
	}
	if !kept.Cleared() || replay.Assisted || kept.TimeMS > protocol.MaxTimeLimitMS {
		return own, nil
	}
	// Only the player's page knows that a round was struck.
	page, err := s.Page(ctx, result.ID)
	if err != nil && !compete.IsRefusal(err) {
		return nil, err
	}
	if !slices.ContainsFunc(page.Recent, func(r compete.Round) bool { return r.Replay == replay.ID && r.Unranked == compete.Struck }) {
		own = &kept
	}
	return own, nil
}
