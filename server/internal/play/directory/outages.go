package directory

import (
	"sync"
	"time"

	"github.com/lightsout/lightsout/server/internal/play"
	"github.com/lightsout/lightsout/server/internal/store"
)

// longestSilence between two calls of Last means that the process was frozen, or its machine asleep.
const longestSilence = 10 * time.Second

// Outages remembers when this node last could serve nobody. It is safe for concurrent use.
type Outages struct {
	store store.Store

	mu        sync.Mutex
	last      play.Outage
	checkedAt time.Time
	storeDown bool
}

// WatchOutages begins with the time before the node's start. The caller must call Last about once a second.
func WatchOutages(kept store.Store) *Outages {
	now := time.Now()
	return &Outages{store: kept, last: play.Outage{Until: now}, checkedAt: now}
}

// Last gives the latest outage, up to now if it goes on. It does no I/O.
func (o *Outages) Last() play.Outage {
	o.mu.Lock()
	defer o.mu.Unlock()
	now, storeDown := time.Now(), o.store.Err() != nil
	switch {
	case o.storeDown:
		o.last.Until = now
	// Round gives the wall clock, since the monotonic one stands still while the machine sleeps.
	case storeDown || now.Round(0).Sub(o.checkedAt) > longestSilence:
		o.last = play.Outage{From: o.checkedAt, Until: now}
	}
	o.checkedAt, o.storeDown = now, storeDown
	return o.last
}
