package directory_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/limits"
	"github.com/lightsout/lightsout/server/internal/play"
	"github.com/lightsout/lightsout/server/internal/play/directory"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/embedded"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

const day = 24 * time.Hour

// later is a store whose clock is ahead by the time for which every room has been idle.
type later struct {
	store.Store
	idle time.Duration
}

func (l *later) Now() int64 { return l.Store.Now() + l.idle.Milliseconds() }

// sweepAfter makes rooms, and gives a function that says how many are left, and have chat, after some idle time.
func sweepAfter(t *testing.T, own limits.Limits, rooms []*room.Work) func(time.Duration) string {
	kept, err := embedded.Open(t.TempDir(), store.Options{})
	rig.Must(t, err)
	t.Cleanup(func() { _ = kept.Close() })
	clock, work := &later{Store: kept}, map[string]*room.Work{}
	sweeper := directory.Sweeper{
		Directory: &directory.Directory{Store: clock, Limits: func() limits.Limits { return own }},
		Hold: func(_ context.Context, key string) (play.Status, error) {
			return play.Status{Idle: clock.idle, Work: work[key]}, nil
		},
		Shelve: func(_ context.Context, key string) error {
			work[key].HasChat = false
			return nil
		},
	}
	for i, each := range rooms {
		work[fmt.Sprint("room", i)] = each
		rig.Must(t, sweeper.Add(t.Context(), fmt.Sprint("room", i), []byte("first"), nil))
	}
	return func(idle time.Duration) string {
		clock.idle = idle
		rig.Must(t, sweeper.Sweep(t.Context()))
		left, err := kept.Range(t.Context(), store.Query{Index: "rooms", Min: store.MinScore, Max: store.MaxScore, Limit: 1000})
		rig.Must(t, err)
		chats := 0
		for _, member := range left {
			if each := work[member.Name]; each != nil && each.HasChat {
				chats++
			}
		}
		return fmt.Sprintf("%d rooms, %d chats", len(left), chats)
	}
}

func TestWorkInProgressIsKeptForThirtyDaysAndItsChatForOne(t *testing.T) {
	after := sweepAfter(t, limits.Default(), []*room.Work{nil, {Player: "ann", HasChat: true}})
	got := fmt.Sprint([]string{after(day - time.Hour), after(day + time.Hour), after(29 * day), after(31 * day)})
	if want := "[2 rooms, 1 chats 1 rooms, 0 chats 1 rooms, 0 chats 0 rooms, 0 chats]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestWorkPastAPlayersOrAnAddressesShareGetsTheOrdinaryDay(t *testing.T) {
	rooms := []*room.Work{{Player: "ann", Address: "home"}}
	for i := range 210 {
		rooms = append(rooms, &room.Work{Player: fmt.Sprint("guest", i), Address: "crowd"})
	}
	for i := range 25 {
		rooms = append(rooms, &room.Work{Player: "hoarder", Address: fmt.Sprint("address", i)})
	}
	if got, want := sweepAfter(t, limits.Default(), rooms)(2*day), "221 rooms, 0 chats"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
