package hub

import (
	"context"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/metrics"
	"github.com/lightsout/lightsout/server/internal/puzzles"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/embedded"
)

// The hub's ordinary work is tested through real sockets, in package server. These are faults that no
// client can cause.

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newHub(t *testing.T) *Hub {
	logger := slog.New(slog.DiscardHandler)
	kept, err := embedded.Open(t.TempDir(), store.Options{Node: store.Node{ID: 1, Format: room.Format}, Logger: logger})
	must(t, err)
	h := New(Config{
		Store: kept, Node: 1, Pool: puzzles.NewPool(1), Metrics: metrics.New("test"), Logger: logger, RoomTTL: time.Hour, MaxRooms: 10, MaxStoredRooms: 10,
		RevokedSince: func(context.Context, int64) ([]string, error) { return nil, nil },
	})
	t.Cleanup(func() {
		h.Close(context.Background())
		must(t, kept.Close())
	})
	return h
}

func newRoom(t *testing.T, h *Hub) string {
	config, err := room.Resolve(protocol.Settings{})
	must(t, err)
	created, err := h.Create(t.Context(), room.Opening{Config: config})
	must(t, err)
	return created.Watch
}

func TestAPanicStopsOneRoomAlone(t *testing.T) {
	h := newHub(t)
	healthy := newRoom(t, h)
	r, err := h.acquire(t.Context(), newRoom(t, h))
	must(t, err)
	defer h.release(r)
	r.lock()
	r.listener = func(room.Event) { panic("a fault") }
	r.unlock()
	_ = r.log.Append(room.Encode(&room.Tick{})) // the room's own first entry may have set the fault off already
	if err := r.await(t.Context(), func() bool { return false }); !strings.Contains(err.Error(), "a fault") {
		t.Fatalf("the room ended with %v", err)
	}
	_, err = h.View(t.Context(), healthy)
	must(t, err)
}

func TestARoomOfANewerFormatSendsItsClientsElsewhere(t *testing.T) {
	h := newHub(t)
	id := NewRoomID()
	must(t, h.Store.Create(t.Context(), watchID(id), room.Encode(&room.Opening{Format: room.Format + 1})))
	_, err := h.View(t.Context(), id)
	if told := Explain(err); told.Code != protocol.Unavailable || !strings.Contains(told.Message, "newer server") {
		t.Fatalf("a client is told %v", told)
	}
}

func TestAFloodOfLongCommandsIsStoredShort(t *testing.T) {
	m := &Member{id: NewID(), rates: new(replica).ratesOf("ada")}
	long := &room.Command{Socket: m.id, Command: protocol.Command{T: protocol.TypeKick, N: 1, Player: strings.Repeat("<", 4000)}}
	for sent := 0; len(m.encode(long)) > bulkBytes; sent++ {
		if sent == 100*playerBulk.burst {
			t.Fatalf("%d long commands were all stored whole", sent)
		}
	}
	usual := &room.Command{Socket: m.id, Command: protocol.Command{T: protocol.TypeChat, N: 2, Text: strings.Repeat("a", protocol.MaxChatLength)}}
	if stored := string(m.encode(usual)); !strings.Contains(stored, usual.Command.Text) {
		t.Errorf("a usual command is stored as %s", stored)
	}
}

// budget allows solving until it has been charged.
type budget struct{ spent time.Duration }

func (b *budget) SpentSolving(took time.Duration) { b.spent += took }

func (b *budget) AllowSolving() *protocol.Error {
	if b.spent > 0 {
		return &protocol.Error{Code: protocol.RateLimited}
	}
	return nil
}

func TestAFreshBoardIsChargedToWhoeverAsksForIt(t *testing.T) {
	h := newHub(t)
	r, err := h.acquire(t.Context(), newRoom(t, h))
	must(t, err)
	defer h.release(r)
	must(t, r.await(t.Context(), func() bool { return r.room.Needs().Puzzle == nil }))
	m := &Member{replica: r, Visitor: Visitor{Solver: new(budget)}}
	for i, c := range []struct{ fresh, refused bool }{{true, false}, {true, true}, {false, false}} {
		entry, err := m.prepare(protocol.Command{T: protocol.TypeRestart, Fresh: c.fresh})
		if must(t, err); (entry.Refusal != nil) != c.refused {
			t.Errorf("restart %d has the refusal %v", i+1, entry.Refusal)
		}
	}
}
