package identity

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"strings"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

const maxOverlays = 100_000

var overlays = txn.Quota{What: "overlays", Index: "identity:overlays"}

// An overlay is an address that follows a host from room to room. Its id is the player's and then a secret, since
// a player's id is public and their rooms are not.
type overlay struct {
	ID    string `json:"id"`
	Watch string `json:"watch"`
	At    int64  `json:"at"`
}

func overlayKey(player string) string { return "identity:overlay:" + player }

// PointOverlay makes the player's overlay show a room, and gives its id, which is a new one only if asked.
func (s *Service) PointOverlay(ctx context.Context, player, watch string, replace bool) (id string, err error) {
	err = txn.Run(ctx, s.table, func(t *txn.Txn) error {
		if err := t.ClaimKey(overlays, overlayKey(player), lasting(t, maxOverlays)); err != nil {
			return err
		}
		kept, err := txn.Get[overlay](t, overlayKey(player))
		id = player + strings.ToLower(rand.Text()[:secretLength])
		if kept != nil && !replace {
			id = kept.ID
		}
		now := time.Now().UnixMilli()
		t.PutListed(overlays, overlayKey(player), overlay{ID: id, Watch: watch, At: now}, now, tokenLifetime)
		return err
	})
	return id, err
}

// OverlaidRoom gives the watch id that an overlay shows now.
func (s *Service) OverlaidRoom(ctx context.Context, id string) (string, error) {
	if player := id[:min(len(id), idLength)]; ValidID(player) {
		kept, err := txn.ReadOne[overlay](ctx, s.table, overlayKey(player))
		if err != nil {
			return "", err
		}
		if kept != nil && subtle.ConstantTimeCompare([]byte(kept.ID), []byte(id)) == 1 {
			return kept.Watch, nil
		}
	}
	return "", protocol.Errorf(protocol.NotFound, "there is no such overlay; its host may have replaced it").Because("overlay")
}
