package identity

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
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
var deletions = txn.Quota{Index: "identity:deleted", Spare: "identity:deleted"}

func revokedKey(id string) string { return "identity:revoked:" + id }

// A Revocation is what has ended a player's tokens. The zero value is nothing.
type Revocation struct {
	ID              string
	Banned, Deleted bool
	// Generation is the least that a token must have.
	Generation int
}

func revocationOf(id string, mark, signedOut []byte) Revocation {
	var last signOut
	if signedOut != nil {
		_ = json.Unmarshal(signedOut, &last) // Only putSignOut writes it.
	}
	return Revocation{ID: id, Banned: string(mark) == banned, Deleted: mark != nil && string(mark) != banned, Generation: last.Generation}
}

// OnlyOlderTokens reports whether the player may still play.
func (r Revocation) OnlyOlderTokens() bool { return !r.Banned && !r.Deleted }

var errSignedOut = unauthorized("this device has been signed out from another").Because("signed_out")

// Check says why a token for the player is refused, or gives nil.
func (r Revocation) Check(player Player) *protocol.Error {
	switch {
	case r.Banned:
		return protocol.Errorf(protocol.Banned, "the operator has banned this player")
	case r.Deleted:
		return unauthorized("this player has been deleted").Because("player_deleted")
	case player.Generation < r.Generation:
		return errSignedOut
	}
	return nil
}

// Ban refuses a player's tokens for as long as any could be valid. It does nothing to one who is deleted, since lifting
// it would bring them back.
func (s *Service) Ban(t *txn.Txn, id string) error {
	if marked, err := t.Has(revokedKey(id)); marked || err != nil {
		return err
	}
	revoke(t, id, banned)
	return nil
}

// Delete refuses a player's tokens and forgets them, and cannot be undone.
func (s *Service) Delete(t *txn.Txn, id string) {
	revoke(t, id, deleted)
	t.List(deletions, revokedKey(id), time.Now().Add(markLifetime).UnixMilli(), true)
	t.Delete(nameKey(id), overlayKey(id))
	t.Unlist(keptNames, nameKey(id))
	t.Unlist(overlays, overlayKey(id))
	t.Fail(forgetAccount(t, id))
	forgetCodes(t, id)
}

// Disown gives a player a made-up name in place of the one in their tokens, and ends their codes, which have it too.
func (s *Service) Disown(t *txn.Txn, id string) {
	keepName(t, Player{ID: id, Name: room.MadeUpName(id)})
	forgetCodes(t, id)
}

func revoke(t *txn.Txn, id, reason string) {
	t.PutText(revokedKey(id), reason, markLifetime)
	t.Add(recentIndex, id, -time.Now().UnixMilli())
}

// Unban lifts a ban, if there is one.
func (s *Service) Unban(ctx context.Context, id string) error {
	if err := CheckID(id); err != nil {
		return err
	}
	return unlessConflict(s.table.Commit(ctx, store.Change{
		Expect: map[string][]byte{revokedKey(id): []byte(banned)},
		Delete: []string{revokedKey(id)},
		Remove: []store.Member{{Index: recentIndex, Name: id}},
	}))
}

// RevokedSince lists up to 1,000 players who were banned, deleted or signed out since a time within the last hour.
// It reaches a little further back, because nodes' clocks differ.
func (s *Service) RevokedSince(ctx context.Context, unixMS int64) ([]Revocation, error) {
	since := unixMS - clockSkew.Milliseconds()
	members, err := s.table.Range(ctx, store.Query{Index: recentIndex, Min: store.MinScore, Max: -since, Limit: maxRecent})
	if len(members) == 0 {
		return nil, err
	}
	players := make([]string, len(members))
	for i, member := range members {
		players[i] = member.Name
	}
	return s.revocations(ctx, players)
}

// RevokedAmong picks out the players who are banned or deleted.
func (s *Service) RevokedAmong(ctx context.Context, players []string) ([]Revocation, error) {
	revoked, err := s.revocations(ctx, players)
	return slices.DeleteFunc(revoked, Revocation.OnlyOlderTokens), err
}

func (s *Service) revocations(ctx context.Context, players []string) (revoked []Revocation, err error) {
	for some := range slices.Chunk(players, maxRecent/2) {
		var keys []string
		for _, id := range some {
			keys = append(keys, revokedKey(id), signOutKey(id))
		}
		values, err := s.table.Get(ctx, keys...)
		if err != nil {
			return nil, err
		}
		for i, id := range some {
			revoked = append(revoked, revocationOf(id, values[2*i], values[2*i+1]))
		}
	}
	return revoked, nil
}

func (s *Service) unlistOldRevocations(ctx context.Context) error {
	query := store.Query{Index: recentIndex, Min: -time.Now().Add(-recentLifetime).UnixMilli(), Max: 0, Limit: maxRecent}
	old, err := s.table.Range(ctx, query)
	if len(old) == 0 {
		return err
	}
	return s.table.Commit(ctx, store.Change{Remove: old})
}

func (s *Service) sweep(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, sweepTimeout)
	defer cancel()
	now := time.Now().UnixMilli()
	return errors.Join(
		deletions.Expire(ctx, s.table, now), deletions.Trim(ctx, s.table, maxDeletions),
		keptNames.Expire(ctx, s.table, now), keptNames.Trim(ctx, s.table, maxKeptNames),
		recoveries.Expire(ctx, s.table, now), overlays.Expire(ctx, s.table, now), signOuts.Expire(ctx, s.table, now),
		accounts().Expire(ctx, s.table, now), s.unlistOldRevocations(ctx),
	)
}

// CheckID refuses what is no player's id.
func CheckID(id string) error {
	if ValidID(id) {
		return nil
	}
	return protocol.Errorf(protocol.BadRequest, "%.40q is not a player's id; a room's JSON and a player's page give it", id)
}

func unlessConflict(err error) error {
	if errors.Is(err, store.ErrConflict) {
		return nil
	}
	return err
}
