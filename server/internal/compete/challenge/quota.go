package challenge

import (
	"context"
	"errors"
	"math"
	"strings"

	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// quotaIndex lists challenges and their participants by when they expire. A challenge sorts before its participants, so it
// is never left without some of them. All are open or earned, so none is spare.
const quotaIndex = "challenges"

// maxReplaced bounds the challenges of its maker's that a new one can replace.
const maxReplaced = 32

// unjoinedIndex lists a player's challenges that nobody else is in, the oldest first.
func unjoinedIndex(player string) string { return "challenge-unjoined:" + player }

func quota() txn.Quota {
	return txn.Quota{What: "challenges", Index: quotaIndex, InBytes: true, Evict: evict}
}

// participantUsage allows for all of a participant's runs, so that no result is ever refused.
func (c *challenge) participantUsage() txn.Usage {
	const bytes, bytesPerBoard = 768, 160
	return txn.Usage{Bytes: bytes + bytesPerBoard*len(c.Stages)}
}

// claim asks for room within a quarter of what replays have. The player may be empty.
func (s *Service) claim(t *txn.Txn, player string, bytes int) error {
	limits := s.Limits()
	claim := txn.Claim{
		Limit: min(limits.MaxReplayMiB, math.MaxInt>>20) << 20 / 4, Bytes: bytes,
		Player: player, Address: t.Address(), Period: limits.ResultTTL + maxDays*day,
	}
	if refusal := t.Claim(quota(), claim); refusal != nil {
		return refusal
	}
	return nil
}

// findRoom claims room for a new challenge and its maker. Failing that, it removes their oldest that nobody has joined.
func (s *Service) findRoom(ctx context.Context, t *txn.Txn, c *challenge) error {
	lacking := c.Bytes + c.participantUsage().Bytes
	refusal := s.claim(t, c.Maker.ID, lacking)
	if refusal == nil {
		return nil
	}
	oldest, err := s.First(ctx, unjoinedIndex(c.Maker.ID), maxReplaced)
	if err != nil {
		return err
	}
	for _, member := range oldest {
		old, err := txn.Get[challenge](t, challengeKey(member.Name))
		if err != nil {
			return err
		}
		if old == nil || old.Numbered > 1 || old.ID == c.Answers {
			continue
		}
		old.remove(t)
		lacking -= old.Bytes + old.participantUsage().Bytes
		if lacking <= 0 {
			return nil
		}
	}
	return refusal
}

// remove leaves any participants but the maker to the quota.
func (c *challenge) remove(t *txn.Txn) {
	t.Delete(challengeKey(c.ID))
	t.Remove(quotaIndex, challengeKey(c.ID))
	t.Remove(endingIndex, c.ID)
	t.Refund(quota(), c.Usage)
	removeParticipant(t, c.ID, c.Maker.ID)
	t.Remove(enteredIndex(c.TitleBy), c.ID)
}

func evict(t *txn.Txn, key string) error {
	id, player, isParticipant := strings.Cut(strings.TrimPrefix(key, challengeKey("")), ":")
	if isParticipant {
		removeParticipant(t, id, player)
		return nil
	}
	c, err := txn.Get[challenge](t, key)
	if c != nil {
		c.remove(t)
	}
	return err
}

// Sweep concludes the challenges that have ended. It removes what has expired, and the lists that exceed their limit.
func (s *Service) Sweep(ctx context.Context) error {
	return errors.Join(s.concludeDue(ctx), quota().Expire(ctx, s.Table, s.Now()), listQuota.Expire(ctx, s.Table, s.Now()), s.trimLists(ctx))
}

func (s *Service) trimLists(ctx context.Context) error {
	return listQuota.Trim(ctx, s.Table, s.Limits().MaxPlayers)
}

// trimAfterAdding trims after a list may have been added. That has succeeded, so a failure here is left to the next sweep.
func (s *Service) trimAfterAdding(ctx context.Context) { _ = s.trimLists(ctx) }
