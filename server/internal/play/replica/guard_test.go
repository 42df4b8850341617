//go:build unix

package replica

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/server/internal/play"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

func TestAPanicStopsOneRoomAloneFromEveryEntryPoint(t *testing.T) {
	t.Parallel()
	n := newNode(t, "")
	healthy := n.join(n.room(protocol.Settings{}), "ada")
	view := func(r *Replica) { r.fanout.SpectatorView() }
	for name, enter := range map[string]func(*Replica, *player){
		"an entry":     func(_ *Replica, p *player) { p.press(1, 1) },
		"a command":    func(_ *Replica, p *player) { _ = p.Command(&protocol.Command{T: protocol.TypeStart, N: 1}) },
		"a signal":     func(r *Replica, _ *player) { r.log.Signal([]byte{signalFrame}) },
		"a cursor":     func(_ *Replica, p *player) { p.Cursor(1, 1) },
		"a mark":       func(_ *Replica, p *player) { p.Mark(1, 1) },
		"a resync":     func(_ *Replica, p *player) { p.Resync() },
		"a view":       func(r *Replica, _ *player) { _, _ = r.View(t.Context()) },
		"a drawing":    func(r *Replica, _ *player) { _ = r.Draw(t.Context(), room.Draw{Player: "ada", Board: board.New(2, 2)}) },
		"upkeep":       func(r *Replica, _ *player) { _, _ = r.Tend(time.Now()) },
		"the sweeper":  func(r *Replica, _ *player) { _, _ = r.Status() },
		"a dead node":  func(r *Replica, _ *player) { r.DismissNode(2) },
		"a checkpoint": func(r *Replica, _ *player) { r.Checkpoint(t.Context()) },
		"a timer":      func(r *Replica, _ *player) { r.after(0, func() { view(r) }) },
		"an alarm":     func(r *Replica, _ *player) { _ = r.locked(func() { r.newAlarm(func() { view(r) }).Set(0) }) },
		"spare time":   func(r *Replica, _ *player) { _ = r.locked(func() { r.newSpareAlarm(func() { view(r) }).Set(0) }) },
		"a job": func(r *Replica, _ *player) {
			_ = r.locked(func() { r.spawn(func(context.Context) { panic("a fault") }) })
		},
		"a join": func(r *Replica, _ *player) {
			_, _ = r.Join(t.Context(), rig.NewSockets(t, 1)[0].Conn, "id", Visitor{Role: protocol.RoleSpectator}, func() {})
		},
	} {
		r := n.room(protocol.Settings{})
		ada, bob := n.join(r, "ada"), n.join(r, "bob")
		must(t, r.await(t.Context(), func() bool { return r.history.live.Needs().Puzzle == nil }))
		must(t, r.locked(func() {
			// With a state still to be sent, the clean-up after the first panic would meet the fault again.
			r.fanout.Hear(room.Change{Kind: room.StateChanged}, nil)
			r.history.live = nil
		}))
		enter(r, ada)
		for _, p := range []*player{ada, bob} {
			if told := p.Next(protocol.TypeError); told.Code != protocol.Unavailable || !strings.Contains(told.Message, "fault") {
				t.Errorf("after a panic in %s, a player is told %+v", name, told)
			}
		}
		healthy.press(2, 2)
		healthy.Next(protocol.TypeDelta)
	}
}

// holdLock takes the room's lock, as a long piece of work would, until release is called.
func holdLock(r *Replica) (release func()) {
	held, released := make(chan struct{}), make(chan struct{})
	go func() {
		_ = r.locked(func() {
			close(held)
			<-released
		})
	}()
	<-held
	return func() { close(released) }
}

func TestNoRoomWaitsOnAnothersLock(t *testing.T) {
	onBothStores(t, func(t *testing.T, n *testNode) {
		busy := n.room(protocol.Settings{})
		inBusy, elsewhere := n.join(busy, "ada"), n.join(n.room(protocol.Settings{}), "bob")
		release := holdLock(busy)
		for range 20 {
			inBusy.press(2, 2)
			busy.log.Signal([]byte{signalFrame, '{', '}'})
			elsewhere.press(2, 2)
			elsewhere.Next(protocol.TypeDelta)
		}
		release()
		for next := uint64(1); next <= 20; {
			for _, press := range inBusy.Next(protocol.TypeDelta).Presses {
				if press.N != next {
					t.Fatalf("press %d came in place of %d", press.N, next)
				}
				next++
			}
		}
	})
}

func TestNoRoomsSpectatorsWaitOnAnothersLock(t *testing.T) {
	t.Parallel()
	n := newNode(t, "")
	rung := make(chan string, 1)
	alarmFor := func(r *Replica, name string) (a spareAlarm) {
		must(t, r.locked(func() { a = r.newSpareAlarm(func() { rung <- name }) }))
		return a
	}
	busy := n.room(protocol.Settings{})
	// There are more of these than spare time has workers.
	var held []spareAlarm
	for range runtime.GOMAXPROCS(0) + 1 {
		held = append(held, alarmFor(busy, "busy"))
	}
	release := holdLock(busy)
	for _, a := range held {
		a.Set(0)
	}
	alarmFor(n.room(protocol.Settings{}), "other").Set(0)
	if first := <-rung; first != "other" {
		t.Fatalf("the %s room's alarm rang first", first)
	}
	release()
	for range held {
		<-rung
	}
}

func TestARoomThatFallsTooFarBehindIsOpenedAnew(t *testing.T) {
	t.Parallel()
	r := newNode(t, "").room(protocol.Settings{})
	release := holdLock(r)
	entry := store.Entry{Data: append(room.Encode(&room.Tick{}), strings.Repeat(" ", 1<<20)...)}
	for range 100 {
		follower{r}.Apply([]store.Entry{entry})
	}
	if kept := r.inbox.bytes; kept > maxInboxBytes+2*len(entry.Data) {
		t.Errorf("the inbox holds %d bytes", kept)
	}
	release()
	if err := r.await(t.Context(), func() bool { return false }); !errors.Is(err, store.ErrBusy) {
		t.Errorf("the room ended with %v", err)
	}
}

func TestARoomOfANewerFormatSendsItsClientsElsewhere(t *testing.T) {
	t.Parallel()
	n := newNode(t, "")
	told := play.Explain(n.open(n.create(room.Format+1, protocol.Settings{})).Err())
	if told.Code != protocol.Unavailable || !strings.Contains(told.Message, "another version") {
		t.Fatalf("a client is told %v", told)
	}
}
