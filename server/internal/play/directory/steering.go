package directory

import (
	"cmp"
	"context"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// A device that wants to steer an event shows a code, which the host types in. Whoever else sees the code gains nothing.

const steeringCodeLifetime = 5 * time.Minute

func steeringKey(room, codeOrPlayer string) string { return "steering:" + room + ":" + codeOrPlayer }

// SteeringCode gives the same six digits to the same player, for some minutes.
func (d *Directory) SteeringCode(ctx context.Context, room, player string) (code string, err error) {
	err = txn.Run(ctx, d.Store, func(t *txn.Txn) error {
		known, err := txn.Get[string](t, steeringKey(room, player))
		if known != nil {
			code = *known
			return nil
		}
		for i := 0; err == nil && i < codeDraws; i++ {
			code = drawCode()
			known, err = txn.Get[string](t, steeringKey(room, code))
			if known == nil && err == nil {
				t.Put(steeringKey(room, player), code, steeringCodeLifetime)
				// This outlasts the other, for a host who is typing as the device is given its next code.
				t.Put(steeringKey(room, code), player, steeringCodeLifetime+time.Minute)
				return nil
			}
		}
		return cmp.Or[error](err, errNoFreeCode)
	})
	return code, err
}

// PlayerOfSteeringCode says whose device shows a code.
func (d *Directory) PlayerOfSteeringCode(ctx context.Context, room, code string) (string, error) {
	if codeForm.MatchString(code) {
		if player, err := txn.ReadOne[string](ctx, d.Store, steeringKey(room, code)); player != nil {
			return *player, nil
		} else if err != nil {
			return "", err
		}
	}
	return "", protocol.Errorf(protocol.NotFound, "no device that wants to steer this event shows that code").Because("steering_code")
}
