package replica

import (
	"time"

	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/play"
	"github.com/lightsout/lightsout/server/internal/store"
)

// appender is the room's log, with what goes into every append. It never waits, and needs no lock.
type appender struct {
	store.Log
	clock *play.Clock
}

func (a *appender) add(entry room.Entry) error {
	return a.addBy(room.Encode(entry), time.Now(), time.Time{})
}

// addBy takes the time by which the entry is wanted, or zero for at once.
func (a *appender) addBy(entry []byte, now, deadline time.Time) error {
	a.StampFrom(a.clock.Floor(now))
	return a.AppendBy(entry, deadline)
}
