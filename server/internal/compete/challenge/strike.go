package challenge

import (
	"context"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// InGroups gives the challenges of groups that a player is in, each as the origin of its first board.
func (s *Service) InGroups(ctx context.Context, player string) (origins []protocol.Origin, err error) {
	entered, err := s.First(ctx, enteredIndex(player), maxExported)
	for _, member := range entered {
		c, err := txn.ReadOne[challenge](ctx, s.Table, challengeKey(member.Name))
		if err != nil {
			return nil, err
		}
		if c != nil && c.Group != "" {
			origins = append(origins, c.origin(0))
		}
	}
	return origins, err
}

// Strike keeps a player's clear in a replay from counting in any challenge, or with an empty id all of their clears.
func (s *Service) Strike(ctx context.Context, player, replay string) error {
	query := store.Query{Index: enteredIndex(player), Min: store.MinScore, Max: store.MaxScore, Limit: batch}
	for ; ; query.Offset += batch {
		entered, err := s.Table.Range(ctx, query)
		if err != nil || len(entered) == 0 {
			return err
		}
		err = compete.InParallel(entered, func(member store.Member) error {
			return txn.Run(ctx, s.Table, func(t *txn.Txn) error { return s.strike(t, member.Name, player, replay) })
		})
		if err != nil {
			return err
		}
	}
}

func (s *Service) strike(t *txn.Txn, id, player, replay string) error {
	before, err := txn.Get[participant](t, participantKey(id, player))
	if before == nil {
		return err
	}
	after := *before
	after.Runs = slices.Clone(before.Runs)
	for board, kept := range before.Runs {
		if kept.Cleared() && (replay == "" || kept.Replay == replay) {
			after.Runs[board].Struck = true
			t.Remove(clearsIndex(id, board), player)
		}
	}
	c, err := txn.Get[challenge](t, challengeKey(id))
	if c == nil || slices.Equal(after.Runs, before.Runs) {
		return err
	}
	c.saveParticipant(t, &after)
	if !slices.Contains(c.Rivals, player) {
		return nil
	}
	return s.rescore(t, c, before, &after)
}

// rescore corrects the running scores between a participant whose runs have changed and the other first finishers.
func (s *Service) rescore(t *txn.Txn, c *challenge, before, after *participant) error {
	own, err := loadList(t, before.ID)
	t.Fail(err)
	for _, player := range c.Rivals {
		rival, err := txn.Get[participant](t, participantKey(c.ID, player))
		t.Fail(err)
		if player == before.ID || !c.finishedBy(rival) {
			continue
		}
		theirs, err := loadList(t, player)
		t.Fail(err)
		was, is := c.lead(before, rival), c.lead(after, rival)
		own.score(player, was, -1)
		own.score(player, is, 1)
		theirs.score(before.ID, -was, -1)
		theirs.score(before.ID, -is, 1)
		s.saveList(t, theirs)
	}
	s.saveList(t, own)
	return nil
}
