//go:build unix

package replica

import (
	"testing"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/play"
)

var briefRace = protocol.Settings{Mode: protocol.Race, CountdownMS: new(600)}

// Each countdown below ends only if the room's clock runs on: the store's would take an hour to get there.

func TestPlayGoesOnWhenTheStoresClockStepsBack(t *testing.T) {
	t.Parallel()
	n := newNode(t, "")
	ada, bob := n.race(n.room(briefRace))
	ada.phase(protocol.Playing)
	n.offset.Store(int64(-time.Hour))
	ada.press(0, 0)
	if record := n.nextRecord(); !record.Unranked || n.steps.Load() != 1 {
		t.Errorf("after %d reported steps, the round that spans one is stored as %+v", n.steps.Load(), record)
	}

	ada.send(protocol.Command{T: protocol.TypeReady})
	bob.send(protocol.Command{T: protocol.TypeReady})
	next := ada.Until(func(m protocol.Message) bool {
		return m.Room != nil && m.Room.Round == 2 && m.Room.Phase == protocol.Playing
	}).Room
	if now, err := ada.Now(); err != nil || now < next.StartsAt {
		t.Errorf("a client is told that it is %d, and that the race began at %d: %v", now, next.StartsAt, err)
	}
	bob.send(protocol.Command{T: protocol.TypeResign, Round: 2})
	if record := n.nextRecord(); record.Unranked {
		t.Errorf("a round that began after the step is unranked")
	}
}

func TestPlayGoesOnWhenTheStoresClockWasBrieflyAhead(t *testing.T) {
	onBothStores(t, func(t *testing.T, n *testNode) {
		key := n.create(room.Format, briefRace)
		first := n.open(key)
		first.log.StampFrom(n.Store.Now() + time.Hour.Milliseconds())
		must(t, first.log.add(&room.Tick{}))
		must(t, first.sync(t.Context()))
		letGo(first)

		ada, _ := n.race(n.open(key))
		ada.phase(protocol.Playing)
		if n.steps.Load() == 0 {
			t.Error("no step was reported")
		}
	})
}

func TestAnOutageCountsAgainstNobodyInEitherFormat(t *testing.T) {
	t.Parallel()
	for format, wantPhase := range map[int]protocol.Phase{1: protocol.Finished, 2: protocol.Playing} {
		n := newNode(t, "")
		key := n.create(format, protocol.Settings{Mode: protocol.Race, CountdownMS: new(0)})
		before := n.open(key)
		ada, bob := n.race(before)
		ada.Leave()
		bob.Leave()
		must(t, before.sync(t.Context()))
		letGo(before)

		n.offset.Store(int64(65 * time.Second))
		n.outage.Store(&play.Outage{Until: time.Now()})
		after := n.open(key)
		n.join(after, "ada")
		view, err := after.View(t.Context())
		if must(t, err); view.Phase != wantPhase {
			t.Fatalf("a room of format %d is %s, want %s", format, view.Phase, wantPhase)
		}
		if wantPhase == protocol.Finished && !n.nextRecord().Unranked {
			t.Errorf("a forfeit that the outage caused in a room of format %d is ranked", format)
		}
	}
}

func TestARaceThatRunsOutWhileTheStoreIsAwayIsUnranked(t *testing.T) {
	t.Parallel()
	for _, away := range []bool{true, false} {
		n := newNode(t, "")
		if away {
			n.outage.Store(&play.Outage{From: time.Now(), Until: time.Now().Add(time.Hour)})
		}
		r := n.room(protocol.Settings{Mode: protocol.Race, CountdownMS: new(0), TimeLimitMS: new(protocol.MinTimeLimitMS)})
		n.race(r)
		if record := n.nextRecord(); record.Unranked != away {
			t.Errorf("with the store away: %t, the round is unranked: %t", away, record.Unranked)
		}
	}
}

func TestARoomThatStaysOpenThroughAnOutageIsResumed(t *testing.T) {
	t.Parallel()
	n := newNode(t, "")
	r := n.room(protocol.Settings{Mode: protocol.Race, CountdownMS: new(10_000), TimeLimitMS: new(protocol.MinTimeLimitMS)})
	n.race(r)
	// Each time, the machine sleeps through what would be the whole race.
	for _, slept := range []time.Duration{time.Hour, 2 * time.Hour} {
		n.offset.Store(int64(slept))
		n.outage.Store(&play.Outage{From: time.Now(), Until: time.Now()})
		must(t, r.log.add(&room.Tick{}))
		view, err := r.View(t.Context())
		if must(t, err); view.Phase != protocol.Countdown {
			t.Fatalf("after %v asleep, the race is %s", slept, view.Phase)
		}
	}
}

func TestAnOutageIsForgivenUnlessOtherNodesHadAllThePlayers(t *testing.T) {
	t.Parallel()
	for adaIsHere, want := range map[bool]protocol.Phase{true: protocol.Countdown, false: protocol.Finished} {
		n := newNode(t, "")
		n.IsAlive = func(uint64) bool { return true }
		key := n.create(room.Format, protocol.Settings{Mode: protocol.Race, CountdownMS: new(10_000), TimeLimitMS: new(protocol.MinTimeLimitMS)})
		before := n.open(key)
		if adaIsHere {
			n.join(before, "ada").send(protocol.Command{T: protocol.TypeReady})
		}
		for socket, player := range map[uint64]string{1: "bob", 2: "cy"} {
			must(t, before.log.add(&room.Join{Socket: socket, Node: 2, Player: player, Client: "a"}))
			must(t, before.log.add(&room.Command{Socket: socket, Command: protocol.Command{T: protocol.TypeReady, N: 1, Round: 1}}))
		}
		must(t, before.sync(t.Context()))
		letGo(before)

		n.offset.Store(int64(time.Hour))
		n.outage.Store(&play.Outage{From: time.Now(), Until: time.Now()})
		view, err := n.open(key).View(t.Context())
		if must(t, err); view.Phase != want {
			t.Errorf("with a player on this node: %t, the race is %s, want %s", adaIsHere, view.Phase, want)
		}
	}
}
