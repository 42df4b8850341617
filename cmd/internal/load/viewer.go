package load

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
)

// A room is the clients of one of the server's rooms.
type room struct {
	id, hostToken string
	viewers       []*viewer                // the players, then the spectators
	seats         []atomic.Pointer[viewer] // the players by seat
	decoded       atomic.Pointer[decoded]  // the last message, which a whole audience gets alike
}

type decoded struct {
	data    []byte
	message protocol.Message
	board   *board.Board
}

func newRoom(r *run, index int) *room {
	w := r.Workload
	rm := &room{viewers: make([]*viewer, w.Players+w.Spectators), seats: make([]atomic.Pointer[viewer], w.Players)}
	for i := range rm.viewers {
		rm.viewers[i] = rm.newViewer(r, index*w.Players+i)
	}
	return rm
}

func (rm *room) newViewer(r *run, number int) *viewer {
	return &viewer{run: r, room: rm, number: number, seat: -1, seen: make([]int, len(rm.seats))}
}

func (rm *room) players() []*viewer { return rm.viewers[:len(rm.seats)] }

func (rm *room) decode(data []byte) (*decoded, error) {
	if last := rm.decoded.Load(); last != nil && bytes.Equal(last.data, data) {
		return last, nil
	}
	d := &decoded{data: bytes.Clone(data)}
	err := json.Unmarshal(data, &d.message)
	if m := &d.message; err == nil && m.Room != nil {
		if rows := boardOf(m.Room, cmp.Or(m.You, &protocol.You{Seat: -1}).Seat); rows != nil {
			d.board, err = board.FromRows(rows)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("unreadable message %.80q: %w", data, err)
	}
	rm.decoded.Store(d)
	return d, nil
}

// A viewer is one socket. Unlike the full client it never reconnects, and reads deltas without
// decoding them as JSON, so that one core can stand in for thousands of people.
type viewer struct {
	run    *run
	room   *room
	token  string // empty for a spectator
	number int    // a player's number in the schedule
	conn   *websocket.Conn

	mu      sync.Mutex
	seat    int
	shown   *protocol.Room // as last sent whole
	board   *board.Board
	seen    []int // how many presses of each seat the board holds
	closed  bool
	frozen  bool // the run is over, and what still arrives does not count
	failure error
}

// connect returns once the server has welcomed the viewer, which then reads on until life ends.
func (v *viewer) connect(ctx, life context.Context, base string) error {
	if err := v.open(ctx, base, "load"); err != nil {
		return err
	}
	context.AfterFunc(life, func() { _ = v.conn.CloseNow() })
	v.run.sockets.Add(1)
	v.run.readers.Go(func() { v.readAll(life) })
	return nil
}

// open reads up to the welcome. Unless it fails, the caller must close the socket.
func (v *viewer) open(ctx context.Context, base, client string) error {
	hello := protocol.Hello{T: protocol.TypeHello, Role: protocol.RoleSpectator}
	if v.token != "" {
		hello.Role = protocol.RolePlayer
		hello.Token = v.token
		hello.Client = client
	}
	frame, err := json.Marshal(hello)
	if err != nil {
		return err
	}
	if v.run.Dialect != nil {
		frame = v.run.Dialect.Hello(v.room.id, frame)
	}
	address := strings.TrimSuffix(base, "/") + "/ws/" + v.room.id
	options := &websocket.DialOptions{HTTPClient: v.run.server.HTTP}
	v.conn, _, err = websocket.Dial(ctx, address, options) //nolint:bodyclose // Dial closes it
	if err != nil {
		return err
	}
	v.conn.SetReadLimit(protocol.MaxServerMessageBytes)
	err = v.conn.Write(ctx, websocket.MessageText, frame)
	for buffer := new(bytes.Buffer); err == nil && v.shown == nil; {
		err = v.read(ctx, buffer)
	}
	if err != nil {
		_ = v.conn.CloseNow()
	}
	return err
}

func (v *viewer) readAll(life context.Context) {
	// A context that can end costs a registration for every frame; closing the socket ends the read.
	ctx, buffer := context.WithoutCancel(life), new(bytes.Buffer)
	var err error
	for err == nil {
		err = v.read(ctx, buffer)
	}
	_ = v.conn.CloseNow()
	if life.Err() == nil {
		v.run.dropped.Add(1)
		v.run.fault("a socket closed: %v", err)
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	v.closed = true
}

func (v *viewer) read(ctx context.Context, buffer *bytes.Buffer) error {
	_, reader, err := v.conn.Reader(ctx)
	if err != nil {
		return err
	}
	buffer.Reset()
	if _, err := buffer.ReadFrom(reader); err != nil {
		return err
	}
	var reply []byte
	v.mu.Lock()
	if v.run.Dialect == nil {
		v.receive(buffer.Bytes())
	} else {
		reply = v.run.Dialect.Receive(buffer.Bytes(), v.receive)
	}
	err = v.failure
	v.mu.Unlock()
	if err == nil && reply != nil {
		return v.conn.Write(ctx, websocket.MessageText, reply)
	}
	return err
}

func (v *viewer) receive(data []byte) {
	switch {
	case v.failure != nil:
	case v.frozen:
		if d, err := v.room.decode(data); err == nil && d.message.Room != nil {
			v.shown = d.message.Room
		} else if err == nil && d.message.T == protocol.TypeError {
			v.failure = d.message.Err()
		}
	case v.board != nil && bytes.HasPrefix(data, []byte(`{"t":"delta"`)):
		v.failure = v.applyDelta(data)
	default:
		v.failure = v.applyMessage(data)
	}
}

func (v *viewer) applyDelta(data []byte) error {
	_, list, _ := bytes.Cut(data, []byte(`"presses":[`))
	var press [5]int // seat, x, y, link, n
	field := -1      // outside a press
	for _, c := range list {
		switch {
		case c == '[':
			press = [5]int{}
			field = 0
		case c == ']' && field < 0:
			return nil
		case c == ']':
			if err := v.applyPress(press[0], press[1], press[2]); err != nil {
				return err
			}
			field = -1
		case field < 0 || field >= len(press):
		case c == ',':
			field++
		case c >= '0' && c <= '9':
			press[field] = 10*press[field] + int(c-'0')
		}
	}
	return nil
}

func (v *viewer) applyPress(seat, x, y int) error {
	if seat < 0 || seat >= len(v.seen) || !v.board.Contains(x, y) {
		return fmt.Errorf("seat %d pressed (%d, %d), which nobody sent", seat, x, y)
	}
	v.board.Press(board.Cross, x, y)
	v.advance(seat, v.seen[seat]+1)
	return nil
}

func (v *viewer) applyMessage(data []byte) error {
	d, err := v.room.decode(data)
	if err != nil {
		return err
	}
	switch m := d.message; {
	case m.T == protocol.TypeError:
		return m.Err()
	case m.T == protocol.TypeRefused:
		v.run.refused.Add(1)
		v.run.fault("a press was refused: %s: %s", m.Code, m.Message)
	case m.T == protocol.TypeDelta && v.board != nil:
		for _, press := range m.Presses {
			err = errors.Join(err, v.applyPress(press.Seat, press.X, press.Y))
		}
	case m.Room != nil:
		v.shown = m.Room
		if d.board != nil {
			v.board = d.board.Clone()
		}
		if m.You != nil && m.You.Seat >= 0 && m.You.Seat < len(v.seen) {
			v.seat = m.You.Seat
			v.room.seats[v.seat].Store(v)
		}
		for _, player := range m.Room.Players {
			if player.Seat >= 0 && player.Seat < len(v.seen) {
				v.advance(player.Seat, player.Presses)
			}
		}
	}
	return err
}

// advance notes that the viewer now holds a seat's first count presses, and times the new ones.
func (v *viewer) advance(seat, count int) {
	first := v.seen[seat] + 1
	v.seen[seat] = count
	if seat == v.seat {
		v.run.confirmed.Add(int64(count - first + 1))
	}
	v.time(seat, first, count)
}

// time records the delay until now of a seat's presses first to last: a player's own, or any for a spectator.
func (v *viewer) time(seat, first, last int) {
	delays := v.run.spectate
	if v.token != "" {
		delays = v.run.confirm
		if seat != v.seat {
			return
		}
	}
	s, player := v.run.schedule.Load(), v.room.seats[seat].Load()
	if s == nil || s.slot == 0 || player == nil || first > last {
		return
	}
	now := s.now()
	for n := first; n <= last; n++ {
		if due := s.due(player.number, n); due >= s.from {
			delays.record(now - due)
		}
	}
}

// play sends a player's presses, each when it is due.
func (v *viewer) play(ctx context.Context, s *schedule) {
	timer, unending := time.NewTimer(0), context.WithoutCancel(ctx)
	side := uint64(v.run.Workload.Side)
	var command []byte
	for n, count := 1, s.count(v.number); n <= count; n++ {
		due := s.due(v.number, n)
		timer.Reset(due - s.now())
		select {
		case <-timer.C:
		case <-ctx.Done():
			return
		}
		cell := scatter(v.number, n) >> 32
		command = strconv.AppendInt(append(command[:0], `{"t":"press","n":`...), int64(n), 10)
		command = strconv.AppendUint(append(command, `,"round":1,"x":`...), cell%side, 10)
		command = strconv.AppendUint(append(command, `,"y":`...), cell/side%side, 10)
		command = append(command, '}')
		frame := command
		if v.run.Dialect != nil {
			frame = v.run.Dialect.Command(command)
		}
		if due >= s.from {
			v.run.lag.record(s.now() - due)
		}
		// The count comes first, since the answer may be read before Write returns.
		v.run.sent.Add(1)
		if v.conn.Write(unending, websocket.MessageText, frame) != nil {
			v.run.sent.Add(-1)
			return // the reader reports it
		}
	}
}
