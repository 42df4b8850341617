package replica

import (
	"sync/atomic"
	"time"

	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/play"
	"github.com/lightsout/lightsout/server/internal/store"
)

// appender is the room's log, with what goes into every append. It never waits, and needs no lock.
type appender struct {
	store.Log
	clock *play.Clock
	// lastOutage is nil in a room that cannot be resumed.
	lastOutage func() play.Outage
	// resumed is the end of the last outage that needs no more Resume, in Unix ns.
	resumed atomic.Int64
}

func (a *appender) add(entry room.Entry) error {
	return a.addBy(room.Encode(entry), time.Now(), time.Time{})
}

// addBy takes the time by which the entry is wanted, or zero for at once.
func (a *appender) addBy(entry []byte, now, deadline time.Time) error {
	a.StampFrom(a.clock.Floor(now))
	if err := a.resume(); err != nil {
		return err
	}
	return a.AppendBy(entry, deadline)
}

// resume puts a Resume before the first entry after an outage. It waits for that entry so that merely looking at a
// room does not keep it from expiring. Two callers at once may both append one, and the second does nothing.
func (a *appender) resume() error {
	if a.lastOutage == nil {
		return nil
	}
	back := a.lastOutage().Until
	if back.UnixNano() == a.resumed.Load() {
		return nil
	}
	err := a.Append(room.Encode(&room.Resume{Until: a.clock.Past(back)}))
	if err == nil {
		a.resumed.Store(back.UnixNano())
	}
	return err
}
