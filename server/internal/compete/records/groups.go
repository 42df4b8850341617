package records

import (
	"context"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// SaveEvent stores an event's replays and standings, and hands those to its group. It may be repeated.
func (s *Service) SaveEvent(ctx context.Context, record *room.EventRecord) error {
	if err := s.Replays.SaveEvent(ctx, record); err != nil || record.Standings.Group == "" {
		return err
	}
	return s.Groups.NoteEvent(ctx, record.GroupGame, record.Revision, record.Standings)
}

// creditInPrivate is for a round of a group or of homework, of which a player's public page shows nothing.
func (s *Service) creditInPrivate(ctx context.Context, t *txn.Txn, result compete.Result, players []protocol.Result) error {
	erased, err := s.Replays.ErasedAmong(t, compete.Map(players, func(p protocol.Result) string { return p.ID })...)
	if err != nil {
		return err
	}
	if err := s.Replays.Credit(t, result, false, erased); err != nil {
		return err
	}
	switch origin := result.Round.Origin; {
	case origin.Group == "":
		return nil
	case origin.Challenge != "":
		return s.noteChallenge(ctx, t, origin)
	default:
		return s.Groups.NoteParty(t, origin, players)
	}
}

func (s *Service) noteChallenge(ctx context.Context, t *txn.Txn, origin protocol.Origin) error {
	return s.Groups.NoteChallenge(t, origin.Group, origin.Challenge, func(members compete.Members) ([]protocol.Standing, error) {
		return s.Challenges.Rows(ctx, origin.Challenge, members)
	})
}

// strikeInChallenges is challenge.Service.Strike, which the tables of groups then follow.
func (s *Service) strikeInChallenges(ctx context.Context, player, replay string) error {
	if err := s.Challenges.Strike(ctx, player, replay); err != nil {
		return err
	}
	origins, err := s.Challenges.InGroups(ctx, player)
	if err != nil {
		return err
	}
	return compete.InParallel(origins, func(origin protocol.Origin) error {
		return txn.Run(ctx, s.env.Table, func(t *txn.Txn) error { return s.noteChallenge(ctx, t, origin) })
	})
}

// CheckReplay refuses a replay to a viewer who may not see it, or to the public if the viewer is empty.
func (s *Service) CheckReplay(ctx context.Context, replay *protocol.Replay, viewer string) error {
	if err := s.Groups.Check(ctx, replay.Group, viewer); err != nil {
		return err
	}
	return s.Challenges.CheckReplay(ctx, replay, viewer)
}
