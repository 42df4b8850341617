//go:build linux

package main

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"sync"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
)

// A game is what both peers share: co-op rooms in memory, and as much of our HTTP API as the load
// needs. It stores nothing, limits nobody and takes any token, all of which is in the peers' favour.
type game struct {
	rooms sync.Map // id → *gameRoom
}

type gameRoom struct {
	mu      sync.Mutex
	id      string
	version uint64
	board   *board.Board
	players []protocol.Player
	acked   []uint64
	sockets []*plainSocket // the plain peer's
}

func (g *game) routes(socket http.Handler) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /ws/{id}", socket)
	mux.HandleFunc("GET /readyz", func(http.ResponseWriter, *http.Request) {})
	mux.HandleFunc("POST /api/v1/players", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write(mustJSON(protocol.Guest{Token: rand.Text()}))
	})
	mux.HandleFunc("POST /api/v1/rooms", func(w http.ResponseWriter, r *http.Request) {
		room, err := g.create(r.Context(), json.NewDecoder(r.Body))
		reply(w, room, err)
	})
	mux.HandleFunc("GET /api/v1/rooms/{id}", func(w http.ResponseWriter, r *http.Request) {
		room, err := g.find(r.PathValue("id"))
		reply(w, room, err)
	})
	return mux
}

func reply(w http.ResponseWriter, room *gameRoom, err error) {
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	room.mu.Lock()
	view := room.view()
	room.mu.Unlock()
	_, _ = w.Write(mustJSON(view))
}

func mustJSON(value any) []byte {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return data
}

func (g *game) create(ctx context.Context, body *json.Decoder) (*gameRoom, error) {
	var settings struct{ Width, Height, Par int }
	if err := body.Decode(&settings); err != nil {
		return nil, err
	}
	puzzle, err := board.Generate(ctx, board.Cross, settings.Width, settings.Height, settings.Par, 1)
	if err != nil {
		return nil, err
	}
	room := &gameRoom{id: rand.Text()[:16], board: puzzle.Board}
	g.rooms.Store(room.id, room)
	return room, nil
}

func (g *game) find(id string) (*gameRoom, error) {
	value, _ := g.rooms.Load(id)
	if room, ok := value.(*gameRoom); ok {
		return room, nil
	}
	return nil, errors.New("no such room")
}

// The caller of view, join and press holds the room's lock.

func (r *gameRoom) view() *protocol.Room {
	return &protocol.Room{ID: r.id, V: r.version, Round: 1, Board: r.board.Rows(), Players: slices.Clone(r.players)}
}

// join returns the newcomer's seat, which is -1 for a spectator, and its welcome.
func (r *gameRoom) join(role protocol.Role) (int, []byte) {
	if role != protocol.RolePlayer {
		return -1, mustJSON(protocol.Message{T: protocol.TypeWelcome, Room: r.view()})
	}
	seat := len(r.players)
	r.players, r.acked = append(r.players, protocol.Player{Seat: seat, Online: true}), append(r.acked, 0)
	return seat, mustJSON(protocol.Message{T: protocol.TypeWelcome, Room: r.view(), You: &protocol.You{Seat: seat, Link: seat + 1}})
}

type pressCommand struct {
	T string `json:"t"`
	N uint64 `json:"n"`
	X int    `json:"x"`
	Y int    `json:"y"`
}

// press returns the delta for the whole room, encoded once, or nil if the command does not apply.
func (r *gameRoom) press(seat int, c pressCommand) []byte {
	if seat < 0 || c.T != protocol.TypePress || c.N != r.acked[seat]+1 || !r.board.Contains(c.X, c.Y) {
		return nil
	}
	r.board.Press(board.Cross, c.X, c.Y)
	r.acked[seat] = c.N
	r.players[seat].Presses++
	r.version++
	delta := strconv.AppendUint(append(make([]byte, 0, 64), `{"t":"delta","v":`...), r.version, 10)
	delta = append(delta, `,"presses":[[`...)
	for _, number := range [...]int{seat, c.X, c.Y, seat + 1, int(c.N)} {
		delta = append(strconv.AppendInt(delta, int64(number), 10), ',')
	}
	return append(delta[:len(delta)-1], "]]}"...)
}
