package challenge

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/compete/ghost"
	"github.com/lightsout/lightsout/server/internal/play"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

const (
	// An attempt that has just ended is looked at again after settleEvery, for up to settleTimeout, until its result is stored.
	settleEvery   = 20 * time.Millisecond
	settleTimeout = 5 * time.Second
	// ghostCandidates is how many of a board's best clears are tried for one whose replay is still kept.
	ghostCandidates = 3
)

var (
	errOver      = refusal(protocol.NotAllowed, "this challenge has ended").Because("challenge_over")
	errPlayed    = refusal(protocol.NotAllowed, "you have played every board of this challenge").Because("challenge_played")
	errFull      = refusal(protocol.NotAllowed, "a challenge takes at most %d players", MaxPlayers).Because("challenge_full", "max", MaxPlayers)
	errUnsettled = refusal(protocol.Busy, "your last result is still being stored; try again").Because("challenge_result")
)

// Play gives the room of the player's one attempt at their next board, however often they ask. If they are new to
// the challenge, admit may turn them away.
func (s *Service) Play(ctx context.Context, id string, player room.Guest, admit func() error) (roomID string, err error) {
	c, err := s.read(ctx, id)
	if err != nil {
		return "", err
	}
	e, err := s.settledEntry(ctx, id, player.ID)
	if err != nil {
		return "", err
	}
	if c.over(s.Now()) {
		return s.attemptUnderWay(ctx, e)
	}
	if e == nil {
		if err := admit(); err != nil {
			return "", err
		}
		if err := s.inTurn(ctx, id, func(t *txn.Txn) error { return s.join(t, id, player) }); err != nil {
			return "", err
		}
		s.makeWay(ctx)
	}
	if err := txn.Run(ctx, s.Table, func(t *txn.Txn) (err error) { e, err = s.beginAttempt(t, c, player); return err }); err != nil {
		return "", err
	}
	opening, err := s.opening(ctx, c, e)
	if err != nil {
		return "", err
	}
	if _, err := s.Rooms.Create(ctx, opening); err != nil && !errors.Is(err, store.ErrExists) {
		return "", err
	}
	return e.Room, nil
}

// attemptUnderWay lets a player back to a board that they began before the challenge ended.
func (s *Service) attemptUnderWay(ctx context.Context, e *entry) (string, error) {
	if e != nil && e.Room != "" {
		if view, err := s.Rooms.View(ctx, e.Room); err == nil && view.Phase == protocol.Playing {
			return e.Room, nil
		}
	}
	return "", errOver
}

func (s *Service) join(t *txn.Txn, id string, player room.Guest) error {
	if err := t.Watch(challengeKey(id), entryKey(id, player.ID), listKey(player.ID)); err != nil {
		return err
	}
	if known, err := txn.Get[entry](t, entryKey(id, player.ID)); known != nil || err != nil {
		return err
	}
	c, err := load(t, id)
	if err != nil {
		return err
	}
	switch l, err := loadList(t, player.ID); {
	case err != nil:
		return err
	case l.Erased:
		return errDeleted
	case c.Numbered >= MaxPlayers:
		return errFull
	}
	c.Numbered++
	c.save(t)
	c.saveEntry(t, &entry{Person: Person(player), Number: c.Numbered, Expected: true})
	return nil
}

// beginAttempt notes the room's id before the room exists, so that two requests, or one whose answer was lost, get the same.
func (s *Service) beginAttempt(t *txn.Txn, c *challenge, player room.Guest) (*entry, error) {
	e, err := txn.Get[entry](t, entryKey(c.ID, player.ID))
	switch {
	case e == nil:
		return nil, cmp.Or[error](err, errMissing)
	case c.finishedBy(e):
		return nil, errPlayed
	case e.Room != "":
		return e, nil
	}
	l, err := loadList(t, player.ID)
	if err != nil {
		return nil, err
	}
	e.Name, e.Room, e.Expected = player.Name, play.NewRoomID(), true
	c.saveEntry(t, e)
	l.add(c, player.Name, s.Now())
	s.saveList(t, l)
	return e, nil
}

func (s *Service) opening(ctx context.Context, c *challenge, e *entry) (room.Opening, error) {
	stage := c.Stages[len(e.Runs)]
	config, err := room.Resolve(protocol.Settings{
		Mode: protocol.Race, Rule: stage.Rule, Board: stage.Puzzle.Board.Rows(), Wiring: stage.Puzzle.Wiring.Patterns(),
		Goal: stage.Goal, TimeLimitMS: &stage.TimeLimitMS,
	})
	if err != nil {
		return room.Opening{}, err
	}
	config.HideBoards = true
	opening := room.Opening{
		ID: e.Room, Config: config, Puzzle: &stage.Puzzle, Guests: []room.Guest{room.Guest(e.Person)},
		Options: room.Options{Attempt: true, Unlisted: true},
		Origin:  protocol.Origin{Kind: protocol.KindChallenge, Challenge: c.ID, ChallengeBoard: len(e.Runs) + 1, ChallengeBoards: len(c.Stages)},
	}
	best, err := s.entries(ctx, c.ID, clearsIndex(c.ID, len(e.Runs)), ghostCandidates)
	for _, rival := range best {
		if len(rival.Runs) <= len(e.Runs) {
			continue
		}
		run := rival.Runs[len(e.Runs)]
		replay, err := s.Records.Replay(ctx, run.Replay)
		if _, gone := errors.AsType[*protocol.Error](err); err != nil && !gone {
			return room.Opening{}, err
		}
		if bot, _, err := ghost.Of(replay, &run.Seat); err == nil {
			bot.Name = rival.Name
			opening.Bots, opening.Origin.GhostOf = []room.Bot{bot}, rival.ID
			break
		}
	}
	return opening, err
}

// settledEntry reads a player's entry, or nil, once it has the result of any attempt that has ended. Looking at the
// attempt's room is also what has that result stored after its node has died.
func (s *Service) settledEntry(ctx context.Context, id, player string) (*entry, error) {
	for waited := time.Duration(0); ; waited += settleEvery {
		e, err := txn.ReadOne[entry](ctx, s.Table, entryKey(id, player))
		if e == nil || e.Room == "" {
			return e, err
		}
		view, err := s.Rooms.View(ctx, e.Room)
		if err != nil && errors.Is(play.Explain(err), play.ErrRoomNotFound) {
			return e, nil
		}
		timeIsUp := view.Phase == protocol.Playing && s.Now() > view.StartsAt+int64(view.TimeLimitMS)
		// Someone who leaves in the countdown forfeits, but the round ends only when it would have begun.
		gaveUp := view.Phase == protocol.Countdown &&
			!slices.ContainsFunc(view.Players, func(p protocol.Player) bool { return p.ID == player && p.Status == "" })
		if err != nil || view.Phase != protocol.Finished && !timeIsUp && !gaveUp {
			return e, err
		}
		if waited >= settleTimeout {
			return e, errUnsettled
		}
		select {
		case <-time.After(settleEvery):
		case <-ctx.Done():
			return e, ctx.Err()
		}
	}
}
