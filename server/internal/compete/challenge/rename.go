package challenge

import (
	"context"

	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// maxRenamed bounds the work of one renaming. Older challenges keep the name of their day, as replays do.
const maxRenamed = 8

// Rename gives a player their new name in their latest challenges.
func (s *Service) Rename(ctx context.Context, player room.Guest) error {
	var latest []listedChallenge
	err := s.editList(ctx, player.ID, func(l *list) bool {
		latest = l.Challenges[:min(len(l.Challenges), maxRenamed)]
		differs := l.Name != "" && l.Name != player.Name
		l.Name = player.Name
		return differs
	})
	for _, listed := range latest {
		if err == nil {
			err = s.inTurn(ctx, listed.ID, func(t *txn.Txn) error { return rename(t, listed.ID, player) })
		}
	}
	return err
}

func rename(t *txn.Txn, id string, player room.Guest) error {
	p, err := txn.Get[participant](t, participantKey(id, player.ID))
	if p == nil || p.Name == player.Name {
		return err
	}
	c, err := txn.Get[challenge](t, challengeKey(id))
	if c == nil {
		return err
	}
	p.Name = player.Name
	c.saveParticipant(t, p)
	if c.Maker.ID == player.ID {
		c.Maker.Name = player.Name
		c.save(t)
	}
	return nil
}
