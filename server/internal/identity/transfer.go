package identity

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

const (
	transferLifetime = 5 * time.Minute
	// codeLength gives 60 random bits, which nobody guesses in five minutes even with no limit on tries.
	codeLength = 12
)

// Transfer is a code that carries a player to another device.
type Transfer struct {
	Code      string `json:"code"`
	ExpiresAt int64  `json:"expires_at"`
}

// lookAlikes corrects digits: the alphabet has no 0, 1 or 8.
var lookAlikes = strings.NewReplacer("0", "O", "1", "I", "8", "B")

// tidyCode undoes what typing and copying do to a code. Only its letters and digits count.
func tidyCode(typed string) string {
	parts := strings.FieldsFunc(norm.NFKC.String(typed), func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Digit) })
	return lookAlikes.Replace(strings.ToUpper(strings.Join(parts, "")))
}

// transferKey is a hash, so that neither a live code nor a visitor's text is ever a key.
func transferKey(code string) string {
	sum := sha256.Sum256([]byte(tidyCode(code)))
	return "identity:transfer:" + encoding.EncodeToString(sum[:])
}

func offerKey(player string) string { return "identity:offer:" + player }

// OfferTransfer makes a code that works once, for five minutes, in place of the player's last.
func (s *Service) OfferTransfer(ctx context.Context, player Player) (Transfer, error) {
	code := rand.Text()[:codeLength]
	err := txn.Run(ctx, s.table, func(t *txn.Txn) error {
		kept, err := txn.Get[keptName](t, nameKey(player.ID))
		if err != nil {
			return err
		}
		if kept == nil {
			keepName(t, player)
		}
		last, err := txn.Get[string](t, offerKey(player.ID))
		if last != nil {
			t.Delete(*last)
		}
		t.Put(offerKey(player.ID), transferKey(code), transferLifetime)
		t.Put(transferKey(code), offer{Player: player, Key: s.signingKey().ID}, transferLifetime)
		return err
	})
	return Transfer{Code: code[:4] + "-" + code[4:8] + "-" + code[8:], ExpiresAt: time.Now().Add(transferLifetime).UnixMilli()}, err
}

// An offer names the key that was current when it was made, so that revoking the key ends it too.
type offer struct {
	Player Player `json:"player"`
	Key    string `json:"key"`
}

// RedeemTransfer uses up a code and gives a token for its player, unless they have been revoked since.
func (s *Service) RedeemTransfer(ctx context.Context, code string) (protocol.Guest, error) {
	var offered *offer
	err := txn.Run(ctx, s.table, func(t *txn.Txn) (err error) {
		offered, err = txn.Get[offer](t, transferKey(code))
		if offered != nil {
			t.Delete(transferKey(code))
		}
		return err
	})
	if err == nil {
		err = s.syncKeys(ctx, nil)
	}
	if err != nil {
		return protocol.Guest{}, err
	}
	if ring, _ := s.known(); offered == nil || !ring.has(offered.Key) {
		return protocol.Guest{}, protocol.Errorf(protocol.NotFound, "that code is wrong, already used, or more than five minutes old").
			Because("transfer_code")
	}
	return s.reissue(ctx, offered.Player)
}

// reissue gives a token under the player's current name, unless they have been revoked.
func (s *Service) reissue(ctx context.Context, known Player) (protocol.Guest, error) {
	player, err := s.Authenticate(ctx, s.Issue(known).Token)
	if err != nil {
		return protocol.Guest{}, err
	}
	return s.Issue(player), nil
}
