package identity

import (
	"context"
	"crypto/subtle"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

const (
	maxSignOuts = 200_000
	// signOutRetry is how long a device that missed the answer to its sign-out may ask again.
	signOutRetry = 10 * time.Minute
	// leastSecret keeps other devices from guessing what such a device asks with.
	leastSecret = 16
)

var signOuts = txn.Quota{What: "sign-outs", Index: "identity:signouts"}

// A signOut refuses the player's tokens of earlier generations. It outlasts them all.
type signOut struct {
	Generation int    `json:"generation"`
	At         int64  `json:"at"`
	SecretHash []byte `json:"secret_hash,omitempty"`
}

func signOutKey(player string) string { return "identity:signout:" + player }

// SignOutOthers ends all of a player's tokens and codes, and gives the one token that works from now on. The token that
// asked has ended too. It can ask again for a few minutes with the same secret, which may be empty.
func (s *Service) SignOutOthers(ctx context.Context, token, secret string) (protocol.Guest, error) {
	if secret != "" && len(secret) < leastSecret {
		return protocol.Guest{}, protocol.Errorf(protocol.BadRequest, "secret needs at least %d characters", leastSecret)
	}
	player, revocation, err := s.verify(ctx, token)
	if err != nil {
		return protocol.Guest{}, err
	}
	if player.IsMember() {
		return protocol.Guest{}, ErrNotForMembers
	}
	if revocation.Banned || revocation.Deleted {
		return protocol.Guest{}, revocation.Check(player)
	}
	mark := signOut{Generation: player.Generation + 1, At: time.Now().UnixMilli()}
	if secret != "" {
		mark.SecretHash = hashOf(secret)
	}
	err = txn.Run(ctx, s.table, func(t *txn.Txn) error { return putSignOut(t, player.ID, mark) })
	if err != nil {
		return protocol.Guest{}, err
	}
	player.Generation = mark.Generation
	return s.Issue(player), nil
}

func putSignOut(t *txn.Txn, player string, mark signOut) error {
	last, err := txn.Get[signOut](t, signOutKey(player))
	switch {
	case err != nil:
		return err
	case last != nil && mark.repeats(*last):
		return nil
	case last != nil && last.Generation >= mark.Generation:
		return errSignedOut
	}
	t.PutListed(signOuts, signOutKey(player), mark, mark.At, markLifetime)
	t.Add(recentIndex, player, -mark.At)
	forgetCodes(t, player)
	return t.ClaimKey(signOuts, signOutKey(player), lasting(t, maxSignOuts))
}

func (o signOut) repeats(last signOut) bool {
	sameSecret := o.SecretHash != nil && subtle.ConstantTimeCompare(o.SecretHash, last.SecretHash) == 1
	return sameSecret && o.Generation == last.Generation && o.At-last.At < signOutRetry.Milliseconds()
}

// forgetCodes removes a player's recovery code and transfer code.
func forgetCodes(t *txn.Txn, player string) {
	t.Delete(recoveryKey(player))
	t.Unlist(recoveries, recoveryKey(player))
	offered, err := txn.Get[string](t, offerKey(player))
	t.Fail(err)
	if offered != nil {
		t.Delete(offerKey(player), *offered)
	}
}
