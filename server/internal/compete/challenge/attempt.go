package challenge

import (
	"cmp"
	"context"
	"errors"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/compete/attempts"
	"github.com/lightsout/lightsout/server/internal/compete/ghost"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// ghostCandidates is how many of a board's best clears are tried for one whose replay is still kept.
const ghostCandidates = 3

var (
	errOver   = protocol.Errorf(protocol.NotAllowed, "this challenge has ended").Because("challenge_over")
	errPlayed = protocol.Errorf(protocol.NotAllowed, "you have played every board of this challenge").Because("challenge_played")
	errFull   = protocol.Errorf(protocol.NotAllowed, "a challenge takes at most %d players", MaxPlayers).
			Because("challenge_full", "max", MaxPlayers)
	errUnsettled = protocol.Errorf(protocol.Busy, "your last result is still being stored; try again").Because("challenge_result")
)

// Play gives the room of the player's one attempt at their next board, however often they ask. If they are new to
// the challenge, admit may turn them away.
func (s *Service) Play(ctx context.Context, id string, player room.Guest, admit func() error) (roomID string, err error) {
	c, members, err := s.readAs(ctx, id, player.ID)
	if err != nil {
		return "", err
	}
	if c.Group != "" {
		player.Name = members.Of(player.ID).Name
	}
	p, attempt, err := s.settled(ctx, c, player.ID)
	if err != nil {
		return "", err
	}
	if c.over(s.Now()) {
		return s.roomUnderWay(ctx, attempt)
	}
	if p == nil {
		if err := admit(); err != nil {
			return "", err
		}
		if err := s.inTurn(ctx, id, func(t *txn.Txn) error { return s.join(t, id, player) }); err != nil {
			return "", err
		}
		s.trimAfterAdding(ctx)
	}
	// The second try is for the board after one that turns out to be forfeited.
	for range 2 {
		roomID, err = s.openNext(ctx, c, player)
		if roomID != "" || err != nil {
			return roomID, err
		}
	}
	return "", errUnsettled
}

// openNext gives no room if the attempt at the next board turns out to have ended.
func (s *Service) openNext(ctx context.Context, c *challenge, player room.Guest) (roomID string, err error) {
	var p *participant
	var attempt attempts.Attempt
	err = txn.Run(ctx, s.Table, func(t *txn.Txn) (err error) {
		p, attempt, err = s.begin(t, c, player)
		return err
	})
	if err != nil {
		return "", err
	}
	opening, err := s.opening(ctx, c, p)
	if err != nil {
		return "", err
	}
	open, err := s.Attempts.OpenRoom(ctx, attempt, opening)
	if !open {
		return "", err
	}
	return attempt.Room, nil
}

// roomUnderWay lets a player back to a board that they began before the challenge ended.
func (s *Service) roomUnderWay(ctx context.Context, attempt *attempts.Attempt) (string, error) {
	if attempt.Open() {
		if view, err := s.Rooms.View(ctx, attempt.Room); err == nil && view.Phase == protocol.Playing {
			return attempt.Room, nil
		}
	}
	return "", errOver
}

func (s *Service) join(t *txn.Txn, id string, player room.Guest) error {
	if err := t.Watch(challengeKey(id), participantKey(id, player.ID), listKey(player.ID)); err != nil {
		return err
	}
	if known, err := txn.Get[participant](t, participantKey(id, player.ID)); known != nil || err != nil {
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
	if err := s.claim(t, player.ID, c.participantUsage().Bytes); err != nil {
		return err
	}
	c.Numbered++
	c.save(t)
	c.addParticipant(t, &participant{Person: Person(player), Number: c.Numbered, Expected: true})
	return nil
}

func (s *Service) begin(t *txn.Txn, c *challenge, player room.Guest) (*participant, attempts.Attempt, error) {
	p, err := txn.Get[participant](t, participantKey(c.ID, player.ID))
	switch {
	case p == nil:
		return nil, attempts.Attempt{}, cmp.Or[error](err, errMissing)
	case c.finishedBy(p):
		return nil, attempts.Attempt{}, errPlayed
	case p.Looked:
		return nil, attempts.Attempt{}, errLooked
	}
	attempt, isNew, err := s.Attempts.Begin(t, c.origin(len(p.Runs)), player.ID)
	if !isNew {
		return p, attempt, err
	}
	p.Name, p.Began, p.Expected = player.Name, true, true
	c.saveParticipant(t, p)
	l, err := loadList(t, player.ID)
	l.add(c, player.Name, s.Now())
	s.saveList(t, l)
	return p, attempt, err
}

func (s *Service) opening(ctx context.Context, c *challenge, p *participant) (room.Opening, error) {
	stage := c.Stages[len(p.Runs)]
	config, err := room.Resolve(protocol.Settings{
		Mode: protocol.Race, Rule: stage.Rule, Board: stage.Puzzle.Board.Rows(), Wiring: stage.Puzzle.Wiring.Patterns(),
		Goal: stage.Goal, TimeLimitMS: &stage.TimeLimitMS,
	})
	if err != nil {
		return room.Opening{}, err
	}
	config.HideBoards = true
	opening := room.Opening{
		Config: config, Puzzle: &stage.Puzzle, Guests: []room.Guest{room.Guest(p.Person)}, Origin: c.origin(len(p.Runs)),
		Options: room.Options{Attempt: true, Unlisted: true},
	}
	if c.Practice {
		opening.Config.TimeLimitMS, opening.Config.CountdownMS, opening.Config.Hints = protocol.MaxTimeLimitMS, 0, true
		return opening, nil
	}
	return opening, s.addGhost(ctx, &opening, c, len(p.Runs))
}

// addGhost has the best clear of a board so far run beside the player.
func (s *Service) addGhost(ctx context.Context, opening *room.Opening, c *challenge, board int) error {
	best, err := s.participants(ctx, c.ID, clearsIndex(c.ID, board), ghostCandidates)
	for _, rival := range best {
		if len(rival.Runs) <= board || !rival.Runs[board].counts() {
			continue
		}
		replay, err := s.Replay(ctx, rival.Runs[board].Replay)
		if err != nil && !compete.IsRefusal(err) {
			return err
		}
		if bot, _, err := ghost.Of(replay, &rival.Runs[board].Seat); err == nil {
			bot.Name = rival.Name
			// A shared board's presses are timed from the first, and its run from when the board was shown.
			if replay.LeadInMS != nil {
				for i := range bot.Presses {
					bot.Presses[i][0] += int(*replay.LeadInMS)
				}
			}
			opening.Bots = []room.Bot{bot}
			opening.Origin.GhostOf = rival.ID
			break
		}
	}
	return err
}

// settled reads a participant and their latest attempt, either of which may be nil, once they have the result of any
// attempt that has ended. If only the attempt's room is at fault, it gives both with the error.
func (s *Service) settled(ctx context.Context, c *challenge, player string) (*participant, *attempts.Attempt, error) {
	attempt, awaitErr := s.Attempts.Await(ctx, protocol.Origin{Challenge: c.ID}, player)
	if errors.Is(awaitErr, attempts.ErrUnsettled) {
		awaitErr = errUnsettled
	}
	p, err := txn.ReadOne[participant](ctx, s.Table, participantKey(c.ID, player))
	return p, attempt, cmp.Or(err, awaitErr)
}
