package identity

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

const (
	banned  = "banned"
	deleted = "deleted"
	// markLifetime outlasts every token of the player's.
	markLifetime = tokenLifetime + time.Hour

	// recentIndex lists the players revoked lately, so that every node closes their sockets. Nodes read it
	// every few seconds, so old members can go.
	recentIndex    = "identity:revoked"
	recentLifetime = time.Hour
	maxRecent      = 1000
	clockSkew      = 10 * time.Second

	maxDeletions = 200_000
	sweepEvery   = time.Minute
	sweepTimeout = 2 * time.Second
)

// deletions bounds the marks of deleted players. Evicting one is safe: its token then names a player of
// whom nothing is kept.
var deletions = txn.Quota{Index: "identity:deleted"}

func revokedKey(id string) string { return "identity:revoked:" + id }

func revocationError(revocation []byte) error {
	switch string(revocation) {
	case "":
		return nil
	case banned:
		return protocol.Errorf(protocol.Banned, "the operator has banned this player")
	default:
		return unauthorized("this player has been deleted").Because("player_deleted")
	}
}

// Ban refuses a player's tokens for as long as any could be valid.
func (s *Service) Ban(ctx context.Context, id string) error { return s.revoke(ctx, id, banned) }

// Delete refuses a player's tokens, and cannot be undone.
func (s *Service) Delete(ctx context.Context, id string) error { return s.revoke(ctx, id, deleted) }

// Unban lifts a ban, if there is one.
func (s *Service) Unban(ctx context.Context, id string) error {
	if err := checkID(id); err != nil {
		return err
	}
	return unlessConflict(s.table.Commit(ctx, store.Change{
		Expect: map[string][]byte{revokedKey(id): []byte(banned)},
		Delete: []string{revokedKey(id)},
		Remove: []store.Member{{Index: recentIndex, Name: id}},
	}))
}

// A Revocation is a player's ban or deletion.
type Revocation struct {
	ID      string
	Deleted bool
}

// RevokedSince lists up to 1,000 players who were banned or deleted since a time within the last hour.
// It reaches a little further back, because nodes' clocks differ.
func (s *Service) RevokedSince(ctx context.Context, unixMS int64) ([]Revocation, error) {
	since := unixMS - clockSkew.Milliseconds()
	members, err := s.table.Range(ctx, store.Query{Index: recentIndex, Min: store.MinScore, Max: -since, Limit: maxRecent})
	if len(members) == 0 {
		return nil, err
	}
	keys := make([]string, len(members))
	for i, member := range members {
		keys[i] = revokedKey(member.Name)
	}
	marks, err := s.table.Get(ctx, keys...)
	revoked := make([]Revocation, len(marks))
	for i, mark := range marks {
		revoked[i] = Revocation{ID: members[i].Name, Deleted: string(mark) == deleted}
	}
	return revoked, err
}

// RevokedAmong picks out the players who are banned or deleted.
func (s *Service) RevokedAmong(ctx context.Context, players []string) (revoked []Revocation, err error) {
	for some := range slices.Chunk(players, maxRecent) {
		keys := make([]string, len(some))
		for i, id := range some {
			keys[i] = revokedKey(id)
		}
		marks, err := s.table.Get(ctx, keys...)
		if err != nil {
			return nil, err
		}
		for i, mark := range marks {
			if mark != nil {
				revoked = append(revoked, Revocation{ID: some[i], Deleted: string(mark) == deleted})
			}
		}
	}
	return revoked, nil
}

func (s *Service) revoke(ctx context.Context, id, reason string) error {
	if err := checkID(id); err != nil {
		return err
	}
	now := time.Now()
	old, err := s.table.Range(ctx, store.Query{Index: recentIndex, Min: -now.Add(-recentLifetime).UnixMilli(), Max: 0, Limit: maxRecent})
	if err != nil {
		return err
	}
	change := store.Change{
		Put: []store.Put{{Key: revokedKey(id), Value: []byte(reason), TTL: markLifetime}},
		Add: []store.Member{{Index: recentIndex, Name: id, Score: -now.UnixMilli()}},
	}
	for _, member := range old {
		if member.Name != id {
			change.Remove = append(change.Remove, member)
		}
	}
	if reason == banned {
		// A ban must not replace a deletion, or lifting it would bring the player back.
		change.Expect = map[string][]byte{revokedKey(id): nil}
		return unlessConflict(s.table.Commit(ctx, change))
	}
	change.Delete = []string{nameKey(id), recoveryKey(id), overlayKey(id)}
	change.Remove = append(change.Remove,
		store.Member{Index: keptNames.Index, Name: nameKey(id)}, store.Member{Index: overlays.Index, Name: overlayKey(id)},
		store.Member{Index: recoveries.Index, Name: recoveryKey(id)}, store.Member{Index: recoveries.EvictFirst, Name: recoveryKey(id)})
	change.Add = append(change.Add, store.Member{Index: deletions.Index, Name: revokedKey(id), Score: now.Add(markLifetime).UnixMilli()})
	if err := s.table.Commit(ctx, change); err != nil {
		return err
	}
	// The player is deleted whether or not this succeeds, and Run trims again.
	_ = deletions.Trim(ctx, s.table, maxDeletions)
	return nil
}

func (s *Service) sweep(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, sweepTimeout)
	defer cancel()
	now := time.Now().UnixMilli()
	return errors.Join(
		deletions.Expire(ctx, s.table, now), deletions.Trim(ctx, s.table, maxDeletions),
		keptNames.Expire(ctx, s.table, now), keptNames.Trim(ctx, s.table, maxKeptNames),
		recoveries.Expire(ctx, s.table, now), recoveries.Trim(ctx, s.table, maxRecoveries),
		overlays.Expire(ctx, s.table, now), overlays.Trim(ctx, s.table, maxOverlays),
	)
}

func checkID(id string) error {
	if ValidID(id) {
		return nil
	}
	return protocol.Errorf(protocol.BadRequest, "%.40q is not a player id, which has %d letters and digits", id, idLength)
}

func unlessConflict(err error) error {
	if errors.Is(err, store.ErrConflict) {
		return nil
	}
	return err
}
