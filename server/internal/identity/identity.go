// Package identity makes guests, signs in a site's members, and checks the tokens of both.
// A token is signed with a key kept in the store and holds the id and name, so a guest who never plays stores nothing.
package identity

import (
	"context"
	"crypto/rand"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
	"github.com/lightsout/lightsout/server/internal/text"
)

// idLength gives 80 random bits.
const idLength = 16

// Player is who a token names. ID is public, and grants nothing.
type Player struct {
	ID, Name string
	// Generation counts how often the player had signed out their other devices when the token was made.
	Generation int `json:",omitempty"`
	// VouchedAt is when the site last said who a member is. It is zero for a guest.
	VouchedAt time.Time `json:"-"`
}

// IsMember reports whether the site vouches for the player.
func (p Player) IsMember() bool { return protocol.IsMember(p.ID) }

// Service is safe for concurrent use.
type Service struct {
	// MembersOnly refuses every guest. It is set before the first request.
	MembersOnly bool

	table  store.Table
	logger *slog.Logger

	mu      sync.Mutex
	ring    keyring
	stored  []byte // ring, as the store last held it
	checked time.Time
}

// Open reads the signing keys, and makes the first one if the store has none.
func Open(ctx context.Context, table store.Table, logger *slog.Logger) (*Service, error) {
	s := &Service{table: table, logger: logger}
	if err := s.syncKeys(ctx, nil); err != nil {
		return nil, fmt.Errorf("read the signing keys: %w", err)
	}
	return s, nil
}

// Run keeps the store's signing keys complete and removes old names and marks of deleted players, until ctx ends.
// Without it, an idle node would not notice that the store has lost the keys that only it still knows.
func (s *Service) Run(ctx context.Context) {
	keys, marks := time.NewTicker(keyCheckEvery), time.NewTicker(sweepEvery)
	defer keys.Stop()
	defer marks.Stop()
	// The store reports its own failures, and the next tick tries again.
	for {
		select {
		case <-ctx.Done():
			return
		case <-keys.C:
			store.AwaitAwake(ctx, s.table)
			_ = s.refreshKeys(ctx)
		case <-marks.C:
			_ = s.sweep(ctx)
		}
	}
}

// ValidID reports whether id has the form of a player's id.
func ValidID(id string) bool {
	return len(id) == idLength && strings.Trim(strings.TrimPrefix(id, protocol.MemberPrefix), "abcdefghijklmnopqrstuvwxyz234567") == ""
}

// NewGuest makes a player, with a made-up name if name is empty. It stores nothing.
func (s *Service) NewGuest(name string) (protocol.Guest, error) {
	if s.MembersOnly {
		return protocol.Guest{}, errNoGuests
	}
	if name == "" {
		name = MadeUpName()
	}
	name, err := text.Name(name)
	if err != nil {
		return protocol.Guest{}, err
	}
	return s.Issue(Player{ID: strings.ToLower(rand.Text()[:idLength]), Name: name}), nil
}

// Issue signs a new token for a player whose name is already clean. A member's lasts no longer than their last did.
func (s *Service) Issue(player Player) protocol.Guest {
	issued := time.Now()
	if player.IsMember() {
		issued = player.VouchedAt
	}
	return protocol.Guest{ID: player.ID, Name: player.Name, Token: sign(s.signingKey(), player, issued)}
}

// Authenticate says whose token this is, by their current name. A *protocol.Error says unauthorized or banned;
// any other error means that the store is unavailable.
func (s *Service) Authenticate(ctx context.Context, raw string) (Player, error) {
	if s.MembersOnly {
		if claim, _ := parseToken(raw); !claim.player.IsMember() {
			return Player{}, ErrMembersOnly
		}
	}
	return s.authenticateAnyone(ctx, raw)
}

func (s *Service) authenticateAnyone(ctx context.Context, raw string) (Player, error) {
	player, revocation, err := s.verify(ctx, raw)
	if err != nil {
		return Player{}, err
	}
	if refusal := revocation.Check(player); refusal != nil {
		return Player{}, refusal
	}
	return player, nil
}

// verify is Authenticate that leaves it to the caller whether the token was revoked.
func (s *Service) verify(ctx context.Context, raw string) (Player, Revocation, error) {
	claim, ok := parseToken(raw)
	if !ok {
		return Player{}, Revocation{}, unauthorized("this is not a token; POST /api/v1/players gives one")
	}
	id := claim.player.ID
	values, err := s.table.Get(ctx, keyringKey, revokedKey(id), signOutKey(id), nameKey(id))
	var ring keyring
	if err == nil {
		ring, err = s.currentKeys(ctx, values[0])
	}
	switch {
	case err != nil:
		return Player{}, Revocation{}, fmt.Errorf("check a token: %w", err)
	case !claim.signedBy(ring):
		return Player{}, Revocation{}, unauthorized("this server did not sign the token, or has revoked its key")
	case time.Since(claim.issued) > claim.player.tokenLifetime():
		return Player{}, Revocation{}, unauthorized("the token has expired").Because("token_expired")
	}
	player := claim.player
	if player.IsMember() {
		player.VouchedAt = claim.issued
	} else {
		player = player.named(values[3])
	}
	return player, revocationOf(id, values[1], values[2]), nil
}

// lasting is the claim for something that a player has one of, for as long as a token lasts.
func lasting(t *txn.Txn, limit int) txn.Claim {
	return txn.Claim{Limit: limit, Address: t.Address(), Period: tokenLifetime}
}

func unauthorized(message string) *protocol.Error {
	return protocol.Errorf(protocol.Unauthorized, "%s", message)
}
