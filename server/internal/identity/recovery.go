package identity

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"slices"
	"strings"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

const (
	// secretLength gives 80 random bits.
	secretLength = 16
	// recoveryRenewal is how old a code's record gets before a visit writes it again.
	recoveryRenewal = 7 * 24 * time.Hour
	maxRecoveries   = 200_000
)

var recoveries = txn.Quota{What: "recovery codes", Index: "identity:recoveries"}

// A recovery is what is kept of a player's code, which is their id and then a secret.
type recovery struct {
	Hash []byte `json:"hash"`
	Name string `json:"name"`
	// Key is the signing key at the last renewal, so that revoking it ends the code too.
	Key string `json:"key"`
	At  int64  `json:"at"`
	// Generation is the player's, so that signing out ends the code too.
	Generation int `json:"generation,omitempty"`
}

func recoveryKey(player string) string { return "identity:recovery:" + player }

func hashOf(code string) []byte {
	sum := sha256.Sum256([]byte(code))
	return sum[:]
}

func (s *Service) keepRecovery(t *txn.Txn, player Player, hash []byte) {
	now := time.Now().UnixMilli()
	kept := recovery{Hash: hash, Name: player.Name, Key: s.signingKey().ID, At: now, Generation: player.Generation}
	t.PutListed(recoveries, recoveryKey(player.ID), kept, now, tokenLifetime)
}

// NewRecoveryCode makes a lasting code for the player, in place of their last.
func (s *Service) NewRecoveryCode(ctx context.Context, player Player) (string, error) {
	code := strings.ToUpper(player.ID) + rand.Text()[:secretLength]
	err := txn.Run(ctx, s.table, func(t *txn.Txn) error {
		if err := t.ClaimKey(recoveries, recoveryKey(player.ID), lasting(t, maxRecoveries)); err != nil {
			return err
		}
		keepName(t, player)
		s.keepRecovery(t, player, hashOf(code))
		return nil
	})
	var groups []string
	for group := range slices.Chunk([]byte(code), 4) {
		groups = append(groups, string(group))
	}
	return strings.Join(groups, "-"), err
}

// HasRecoveryCode reports whether the player has a code that works.
func (s *Service) HasRecoveryCode(ctx context.Context, player string) (bool, error) {
	kept, err := txn.ReadOne[recovery](ctx, s.table, recoveryKey(player))
	ring, _ := s.known()
	return kept != nil && ring.has(kept.Key), err
}

// RenewRecoveryCode makes the player's code, if they have one, last about as long as a token issued now.
func (s *Service) RenewRecoveryCode(ctx context.Context, player Player) error {
	return txn.Run(ctx, s.table, func(t *txn.Txn) error {
		kept, err := txn.Get[recovery](t, recoveryKey(player.ID))
		if ring, _ := s.known(); kept == nil || !ring.has(kept.Key) || kept.Generation != player.Generation {
			return err
		}
		if kept.Key != s.signingKey().ID || kept.Name != player.Name || time.Since(time.UnixMilli(kept.At)) >= recoveryRenewal {
			s.keepRecovery(t, player, kept.Hash)
		}
		return nil
	})
}

var errRecoveryCode = protocol.Errorf(protocol.NotFound, "that recovery code is wrong, or has been replaced").Because("recovery_code")

// Recover gives a token for the code's player, unless they have been revoked. The code goes on working.
func (s *Service) Recover(ctx context.Context, code string) (protocol.Guest, error) {
	code = tidyCode(code)
	id := strings.ToLower(code[:min(len(code), idLength)])
	if !ValidID(id) {
		return protocol.Guest{}, errRecoveryCode
	}
	kept, err := txn.ReadOne[recovery](ctx, s.table, recoveryKey(id))
	if err == nil {
		err = s.syncKeys(ctx, nil)
	}
	if err != nil {
		return protocol.Guest{}, err
	}
	if ring, _ := s.known(); kept == nil || !ring.has(kept.Key) || subtle.ConstantTimeCompare(kept.Hash, hashOf(code)) != 1 {
		return protocol.Guest{}, errRecoveryCode
	}
	return s.reissue(ctx, Player{ID: id, Name: kept.Name, Generation: kept.Generation})
}
