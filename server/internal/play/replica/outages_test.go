//go:build unix

package replica

import (
	"testing"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/socket"
	"github.com/lightsout/lightsout/server/internal/test/rig"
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
		must(t, first.Sync(t.Context()))
		letGo(first)

		ada, _ := n.race(n.open(key))
		ada.phase(protocol.Playing)
		if n.steps.Load() == 0 {
			t.Error("no step was reported")
		}
	})
}

var shortRace = protocol.Settings{Mode: protocol.Race, CountdownMS: new(0), TimeLimitMS: new(30_000)}

// pass moves the store's clock, a second at a time, with the node beating as its registry would have it.
func (n *testNode) pass(r *Replica, seconds int) {
	for range seconds {
		n.offset.Add(int64(time.Second))
		r.Beat()
		must(n.t, r.Sync(n.t.Context()))
	}
}

func (n *testNode) view(r *Replica) protocol.Room {
	view, err := r.View(n.t.Context())
	must(n.t, err)
	return view
}

func TestARoomThatIsBeatenHasNoOutage(t *testing.T) {
	t.Parallel()
	n := newNode(t, "")
	r := n.room(shortRace)
	n.race(r)
	n.pass(r, 31)
	if view := n.view(r); view.Ending != protocol.EndedByTime || view.OutageMS != 0 {
		t.Errorf("after its time limit the race is %+v", view)
	}
}

func TestAfterASleepTheClockGoesOnOnceASocketAnswers(t *testing.T) {
	t.Parallel()
	n := newNode(t, "")
	r := n.room(shortRace)
	ada, _ := n.race(r)
	n.pass(r, 10)
	n.offset.Add(int64(time.Hour))
	r.Beat()
	// The socket's pong is seen only while the node reads from it.
	go func() { _, _ = ada.Conn.Read() }()
	view := ada.Until(func(m protocol.Message) bool { return m.Room != nil && m.Room.OutageMS > 0 }).Room
	if view.Phase != protocol.Playing || view.StoppedAt != 0 || view.OutageMS < time.Hour.Milliseconds() {
		t.Errorf("after an hour asleep the race is %+v", view)
	}
}

func TestASilentRacersAbsenceBeginsWithTheSilence(t *testing.T) {
	t.Parallel()
	n := newNode(t, "")
	r := n.room(shortRace)
	ada, _ := n.race(r)
	n.pass(r, 2)
	patience := socket.Patience{Ping: 100 * time.Millisecond, Limit: time.Second}
	ada.Conn.SetPatience(patience)
	// Her client reads nothing, and so answers no ping.
	if _, err := ada.Conn.Read(); err == nil {
		t.Fatal("a message came")
	}
	ada.Leave()
	view := n.view(r)
	away := time.Minute - time.Duration(view.Players[0].ForfeitsAt-n.Store.Now())*time.Millisecond
	if view.Players[0].Online || away < patience.Limit-time.Millisecond || away >= time.Minute {
		t.Errorf("a racer who was silent for %s has been away for %s, as %+v", patience.Limit, away, view.Players[0])
	}
}

func TestOnlyAReleaseExcusesAGap(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name            string
		drains, release bool
		want            protocol.Phase
	}{
		{"its racers leave and the node lets go", false, true, protocol.Finished},
		{"its racers leave and the node dies", false, false, protocol.Playing},
		{"the node sends its racers away", true, true, protocol.Playing},
	} {
		n := newNode(t, "")
		key := n.create(room.Format, shortRace)
		before := n.open(key)
		ada, bob := n.race(before)
		n.Draining.Store(c.drains)
		ada.Leave()
		bob.Leave()
		if c.release {
			before.Release()
		}
		must(t, before.Sync(t.Context()))
		letGo(before)
		n.offset.Store(int64(time.Hour))
		if view := n.view(n.open(key)); view.Phase != c.want {
			t.Errorf("an hour after %s, the race is %s, want %s", c.name, view.Phase, c.want)
		}
	}
}

func TestARoundsResultIsInASnapshotOnceItIsStored(t *testing.T) {
	onBothStores(t, func(t *testing.T, n *testNode) {
		key := n.create(room.Format, protocol.Settings{})
		r := n.open(key)
		n.join(r, "ada").press(0, 0)
		n.nextRecord()
		rig.Eventually(t, "a snapshot", func() (stored bool) {
			must(t, r.locked(func() { stored = r.history.snapshotBytes > 0 }))
			return stored
		})
		letGo(r)
		reopened := n.open(key)
		if view := n.view(reopened); view.Replay == "" || reopened.history.snapshotBytes == 0 {
			t.Errorf("the room opens with a snapshot of %d bytes, as %+v", reopened.history.snapshotBytes, view)
		}
	})
}
