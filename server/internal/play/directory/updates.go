package directory

import (
	"context"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/play"
	"github.com/lightsout/lightsout/server/internal/store"
)

const maxRoomsAnUpdate = 300

// Written is what this node has last written of a room that it holds. The zero value is nothing.
type Written struct {
	// known says that listed is what the lobby has.
	known  bool
	listed *protocol.Listing
	// visitPutOffAt is when the sweeper was last told that the room is in use.
	visitPutOffAt time.Time
	codeRenewedAt time.Time
}

// Update gathers the small writes for many rooms into one commit.
type Update struct {
	directory *Directory
	change    store.Change
	rooms     []*Written
}

// NewUpdate begins an update.
func (d *Directory) NewUpdate() *Update { return &Update{directory: d} }

// Add notes what has changed about a room. If the update is full, that waits for the next one.
func (u *Update) Add(key string, status play.Status, written *Written, now time.Time) {
	if len(u.rooms) == maxRoomsAnUpdate {
		return
	}
	before := *written
	// While a room is in use its visit stays a little ahead, so the sweeper comes soon if this node dies.
	if period := u.directory.VisitPeriod(); status.HasLocalSockets && now.Sub(written.visitPutOffAt) >= period {
		written.visitPutOffAt = now
		scheduleVisit(&u.change, key, u.directory.Store.Now()+2*period.Milliseconds())
	}
	if status.Code != "" && status.HasLocalSockets && now.Sub(written.codeRenewedAt) >= codeRenewal {
		written.codeRenewedAt = now
		u.change.Put = append(u.change.Put, u.directory.codePut(status.Code, status.RoomID))
	}
	switch listing := lobbyLine(status); {
	case listing != nil && (!written.known || written.listed == nil || *written.listed != *listing):
		list(&u.change, key, *listing)
		written.known, written.listed = true, listing
	case listing == nil && (written.listed != nil || !written.known && status.Listing != nil):
		unlist(&u.change, key)
		written.known, written.listed = true, nil
	}
	if *written != before {
		u.rooms = append(u.rooms, written)
	}
}

// Commit writes the update. After a failure, the next update writes those rooms again.
func (u *Update) Commit(ctx context.Context) error {
	if len(u.rooms) == 0 {
		return nil
	}
	err := u.directory.Store.Commit(ctx, u.change)
	if err != nil {
		for _, written := range u.rooms {
			*written = Written{listed: new(protocol.Listing)}
		}
	}
	return err
}
