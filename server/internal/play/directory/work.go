package directory

import (
	"context"
	"time"

	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// workQuota has the rooms that are kept longer than others, which may be a tenth of all.
var workQuota = txn.Quota{What: "work in progress", Index: "work", PlayerShare: 20, AddressShare: 200}

func workKey(room string) string { return "work:" + room }

// lifetime is how long a room that has been idle for the usual time is kept.
func (d *Directory) lifetime(ctx context.Context, key string, work *room.Work) (time.Duration, error) {
	limits := d.Limits()
	if work == nil || limits.WorkTTL <= limits.RoomTTL {
		return limits.RoomTTL, nil
	}
	claim := txn.Claim{Limit: max(1, limits.MaxStoredRooms/10), Player: work.Player, Address: work.Address, Period: limits.WorkTTL}
	var lifetime time.Duration
	err := txn.Run(ctx, d.Store, func(t *txn.Txn) error {
		if kept, err := txn.Get[bool](t, workKey(key)); kept != nil || err != nil {
			lifetime = limits.WorkTTL
			return err
		}
		lifetime = limits.RoomTTL
		if t.Claim(workQuota, claim) == nil {
			lifetime = limits.WorkTTL
			// It goes with the room.
			t.Put(workKey(key), true, 0)
			t.Add(workQuota.Index, workKey(key), d.Store.Now())
		}
		return nil
	})
	return lifetime, err
}
