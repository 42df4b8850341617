package embedded_test

import (
	"sync/atomic"
	"testing"
	"time"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/embedded"
)

func TestStampsFollowTheGivenClock(t *testing.T) {
	t.Parallel()
	var now atomic.Int64
	now.Store(5000)
	s, err := embedded.Open(t.TempDir(), store.Options{Clock: func() time.Time { return time.UnixMilli(now.Load()) }})
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	r := create(t, s, "room")
	for _, step := range []struct {
		entry        string
		clock, stamp int64
	}{{"ahead", 9000, 9000}, {"back", 1000, 9000}} {
		now.Store(step.clock)
		r.Store(step.entry)
		if s.Now() != step.clock || r.History().At != step.stamp {
			t.Fatalf("%+v: Now is %d and the stamp %d", step, s.Now(), r.History().At)
		}
	}
}
