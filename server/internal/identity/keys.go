package identity

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/lightsout/lightsout/server/internal/store"
)

const (
	keyringKey = "identity:keys"
	maxKeys    = 32
	// keyFreshness is how long a node signs with a key before it looks for a newer one.
	keyFreshness = 2 * time.Second
	keyTimeout   = time.Second
	// keyCheckEvery is how soon a node notices by itself that the store has lost keys.
	keyCheckEvery = time.Second
)

type key struct {
	ID      string `json:"id"`
	Secret  []byte `json:"secret"`
	Created int64  `json:"created"`
}

// A keyring is never replaced, only merged. So a node that remembers keys which the store has lost, in a
// failover, a restore or a flush, writes them back. RevokedBefore keeps revoked keys from returning.
type keyring struct {
	// Keys has the newest first.
	Keys          []key `json:"keys"`
	RevokedBefore int64 `json:"revoked_before"`
}

func (r keyring) merge(other keyring) keyring {
	merged := keyring{RevokedBefore: max(r.RevokedBefore, other.RevokedBefore)}
	keys := slices.DeleteFunc(slices.Concat(r.Keys, other.Keys), func(k key) bool { return k.Created < merged.RevokedBefore })
	slices.SortFunc(keys, func(a, b key) int { return cmp.Or(cmp.Compare(b.Created, a.Created), cmp.Compare(a.ID, b.ID)) })
	keys = slices.CompactFunc(keys, func(a, b key) bool { return a.ID == b.ID })
	merged.Keys = keys[:min(len(keys), maxKeys)]
	return merged
}

func (r keyring) has(id string) bool {
	return slices.ContainsFunc(r.Keys, func(k key) bool { return k.ID == id })
}

func (r keyring) rotate(revokeOld bool) keyring {
	fresh := key{ID: rand.Text()[:8], Secret: make([]byte, 32), Created: max(time.Now().UnixMilli(), r.RevokedBefore)}
	_, _ = rand.Read(fresh.Secret) // never fails
	if len(r.Keys) > 0 {
		fresh.Created = max(fresh.Created, r.Keys[0].Created+1)
	}
	added := keyring{Keys: []key{fresh}}
	if revokeOld {
		added.RevokedBefore = fresh.Created
	}
	return r.merge(added)
}

// HasKeys reports whether a node has ever served this table.
func HasKeys(ctx context.Context, table store.Table) (bool, error) {
	values, err := table.Get(ctx, keyringKey)
	return err == nil && values[0] != nil, err
}

// RotateKey makes every node sign with a new key within seconds. Older tokens go on working, unless
// revokeOld is set, after which every player has to start as a new guest.
func (s *Service) RotateKey(ctx context.Context, revokeOld bool) error {
	return s.syncKeys(ctx, func(r keyring) keyring { return r.rotate(revokeOld) })
}

// signingKey is the newest key, or while the store is away the newest that this node knows.
func (s *Service) signingKey() key {
	s.mu.Lock()
	stale := time.Since(s.checked) > keyFreshness
	if stale {
		s.checked = time.Now()
	}
	s.mu.Unlock()
	if stale {
		_ = s.refreshKeys(context.Background())
	}
	ring, _ := s.known()
	return ring.Keys[0]
}

func (s *Service) refreshKeys(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, keyTimeout)
	defer cancel()
	return s.syncKeys(ctx, nil)
}

// currentKeys takes the stored keyring that the caller has just read, and syncs only if that has changed.
func (s *Service) currentKeys(ctx context.Context, seen []byte) (keyring, error) {
	if ring, stored := s.known(); bytes.Equal(seen, stored) {
		return ring, nil
	}
	err := s.syncKeys(ctx, nil)
	ring, _ := s.known()
	return ring, err
}

func (s *Service) known() (keyring, []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.ring, s.stored
}

// syncKeys leaves the store and this node with the union of their keys, after an optional edit.
func (s *Service) syncKeys(ctx context.Context, edit func(keyring) keyring) error {
	for {
		err := s.trySyncKeys(ctx, edit)
		if !errors.Is(err, store.ErrConflict) {
			return err
		}
	}
}

func (s *Service) trySyncKeys(ctx context.Context, edit func(keyring) keyring) error {
	// This comes before the read, or a key that another call has just stored would seem lost.
	remembered, _ := s.known()
	values, err := s.table.Get(ctx, keyringKey)
	if err != nil {
		return err
	}
	var ring keyring
	if values[0] != nil {
		if err := json.Unmarshal(values[0], &ring); err != nil {
			return fmt.Errorf("%s is damaged: %w", keyringKey, err)
		}
	}
	found := ring
	ring = ring.merge(remembered)
	lost := slices.ContainsFunc(ring.Keys, func(k key) bool { return !found.has(k.ID) })
	if edit != nil {
		ring = edit(ring)
	}
	first := len(ring.Keys) == 0
	if first {
		ring = ring.rotate(false)
	}
	encoded, err := json.Marshal(ring)
	if err != nil {
		return err
	}
	if !bytes.Equal(encoded, values[0]) {
		change := store.Change{Expect: map[string][]byte{keyringKey: values[0]}, Put: []store.Put{{Key: keyringKey, Value: encoded}}}
		if err := s.table.Commit(ctx, change); err != nil {
			return err
		}
	}
	switch {
	case lost:
		s.logger.Warn("the store had lost the key that signs tokens, and this node has written it back; other data may be lost too")
	case first:
		s.logger.Info("made a new key to sign tokens, since the store had none; unless this game is new, the store has lost its data")
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.ring = s.ring.merge(ring)
	s.stored = encoded
	s.checked = time.Now()
	return nil
}
