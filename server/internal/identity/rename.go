package identity

import (
	"context"
	"encoding/json"
	"time"

	"github.com/lightsout/lightsout/server/internal/store/txn"
)

const maxKeptNames = 200_000

// keptNames bounds the names that are stored. Evicting one is safe: each device then goes by its own token.
var keptNames = txn.Quota{Index: "identity:names", Spare: "identity:names"}

// A keptName overrules the name in a player's tokens, so that a rename on one device reaches the others.
type keptName struct {
	Name string `json:"name"`
	// At changes with every write, as the quota needs.
	At int64 `json:"at"`
}

func nameKey(id string) string { return "identity:name:" + id }

func keepName(t *txn.Txn, player Player) {
	now := time.Now().UnixMilli()
	t.PutListed(keptNames, nameKey(player.ID), keptName{Name: player.Name, At: now}, now, markLifetime)
}

// named is the player under the stored name, if there is one.
func (p Player) named(stored []byte) Player {
	var kept keptName
	if stored != nil && json.Unmarshal(stored, &kept) == nil {
		p.Name = kept.Name
	}
	return p
}

// Rename gives all of a player's tokens a new name, which is already clean. It stores nothing of a visitor who has
// neither a page nor ever made a transfer code.
func (s *Service) Rename(ctx context.Context, player Player, hasPage bool) error {
	return txn.Run(ctx, s.table, func(t *txn.Txn) error {
		kept, err := txn.Get[keptName](t, nameKey(player.ID))
		if kept != nil || hasPage {
			keepName(t, player)
		}
		return err
	})
}
