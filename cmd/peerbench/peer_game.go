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

// A game is what the peers share: rooms in memory, and as much of our HTTP API as the load needs. It limits nobody,
// takes any token, and tells nobody how another racer is doing, all of which is in the peers' favour.
type game struct {
	rooms sync.Map // id → *gameRoom
}

type gameRoom struct {
	mu      sync.Mutex
	id      string
	mode    protocol.Mode
	version uint64
	board   *board.Board
	players []protocol.Player
	seats   []gameSeat
	seatOf  map[string]int // by token
	// audiences are the plain peer's sockets.
	audiences map[int][]*plainSocket
}

type gameSeat struct {
	acked uint64
	// board is the room's own in co-op.
	board *board.Board
}

const noSeat = -1

// audienceOf names those who hear of a seat's presses, and so the audience that its own socket belongs to.
func (r *gameRoom) audienceOf(seat int) int {
	if r.mode == "" {
		return noSeat
	}
	return seat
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
	view := room.view(noSeat)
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
	type size struct{ Width, Height, Par int }
	var settings struct {
		size
		Mode     protocol.Mode
		Playlist []size
	}
	if err := body.Decode(&settings); err != nil {
		return nil, err
	}
	first := append(settings.Playlist, settings.size)[0]
	puzzle, err := board.Generate(ctx, board.Cross, first.Width, first.Height, first.Par, 1)
	if err != nil {
		return nil, err
	}
	room := &gameRoom{
		id: rand.Text()[:16], mode: settings.Mode, board: puzzle.Board, seatOf: map[string]int{}, audiences: map[int][]*plainSocket{},
	}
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

func (r *gameRoom) view(seat int) *protocol.Room {
	view := &protocol.Room{
		ID: r.id, V: r.version, Config: protocol.Config{Mode: r.mode}, Phase: protocol.Playing, Round: 1, Board: r.board.Rows(),
	}
	if r.mode == "" {
		view.Players = slices.Clone(r.players)
	} else if seat != noSeat {
		view.Players = []protocol.Player{r.players[seat]}
		view.Players[0].Board = r.seats[seat].board.Rows()
	}
	return view
}

// join returns the newcomer's seat and its welcome.
func (r *gameRoom) join(hello protocol.Hello) (int, []byte) {
	if hello.Role != protocol.RolePlayer {
		return noSeat, mustJSON(protocol.Message{T: protocol.TypeWelcome, Room: r.view(noSeat)})
	}
	seat, seated := r.seatOf[hello.Token]
	if !seated {
		seat = len(r.players)
		own := r.board
		if r.mode != "" {
			own = own.Clone()
		}
		r.seatOf[hello.Token] = seat
		r.players = append(r.players, protocol.Player{Seat: seat, Online: true})
		r.seats = append(r.seats, gameSeat{board: own})
	}
	return seat, mustJSON(protocol.Message{T: protocol.TypeWelcome, Room: r.view(seat), You: &protocol.You{Seat: seat, Link: seat + 1}})
}

type pressCommand struct {
	T string `json:"t"`
	N uint64 `json:"n"`
	X int    `json:"x"`
	Y int    `json:"y"`
}

// press returns the delta for the seat's audience, encoded once, or nil if the command does not apply.
func (r *gameRoom) press(seat int, c pressCommand) []byte {
	if seat < 0 || c.T != protocol.TypePress || c.N != r.seats[seat].acked+1 || !r.board.Contains(c.X, c.Y) {
		return nil
	}
	r.seats[seat].board.Press(board.Cross, c.X, c.Y)
	r.seats[seat].acked = c.N
	r.players[seat].Presses++
	r.version++
	delta := strconv.AppendUint(append(make([]byte, 0, 64), `{"t":"delta","v":`...), r.version, 10)
	delta = append(delta, `,"presses":[[`...)
	for _, number := range [...]int{seat, c.X, c.Y, seat + 1, int(c.N)} {
		delta = append(strconv.AppendInt(delta, int64(number), 10), ',')
	}
	return append(delta[:len(delta)-1], "]]}"...)
}
