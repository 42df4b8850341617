//go:build linux

package main

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"sync"

	"github.com/coder/websocket"

	"github.com/lightsout/lightsout/protocol"
)

// plainQueue bounds the messages that wait for a socket. One more drops it.
const plainQueue = 256

// newPlain is the server that a good Go programmer writes in an afternoon, and then profiles: a lock a room,
// each message encoded once, and a queue for each socket with a writer that runs while the queue has messages.
//
// Reads and writes take context.Background(), because coder/websocket registers a callback on every call
// whose context can be cancelled. Closing the connection ends them instead.
//
// With a journal, a press is on disk before anyone hears of it.
func newPlain(j *journal) http.Handler {
	g := &game{}
	return g.routes(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		room, err := g.find(r.PathValue("id"))
		if err != nil {
			http.NotFound(w, r)
			return
		}
		s := new(plainSocket)
		s.ws, err = websocket.Accept(plainHijacker{w, &s.conn}, r, nil)
		if err == nil {
			// Returning lets net/http free the request and its buffers.
			go s.serve(room, j)
		}
	}))
}

type plainSocket struct {
	ws   *websocket.Conn
	conn plainConn

	mu      sync.Mutex
	queue   [][]byte
	writing bool
	// batch is the writer's. It changes places with queue, so that neither is allocated again.
	batch [][]byte
}

func (s *plainSocket) serve(room *gameRoom, j *journal) {
	defer func() { _ = s.ws.CloseNow() }()
	var buffer bytes.Buffer
	var hello protocol.Hello
	if s.read(new(bytes.Buffer), &hello) != nil {
		return
	}
	room.mu.Lock()
	seat, welcome := room.join(hello)
	s.send(welcome)
	audience := room.audienceOf(seat)
	room.audiences[audience] = append(room.audiences[audience], s)
	room.mu.Unlock()
	for command := new(pressCommand); s.read(&buffer, command) == nil; *command = (pressCommand{}) {
		room.takePress(seat, *command, j)
	}
	room.mu.Lock()
	defer room.mu.Unlock()
	room.audiences[audience] = slices.DeleteFunc(room.audiences[audience], func(other *plainSocket) bool { return other == s })
}

func (s *plainSocket) read(buffer *bytes.Buffer, message any) error {
	_, reader, err := s.ws.Reader(context.Background())
	if err != nil {
		return err
	}
	buffer.Reset()
	if _, err := buffer.ReadFrom(reader); err != nil {
		return err
	}
	return json.Unmarshal(buffer.Bytes(), message)
}

func (r *gameRoom) takePress(seat int, command pressCommand, j *journal) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch delta := r.press(seat, command); {
	case delta == nil:
	case j != nil:
		j.add(r, seat, delta)
	default:
		r.broadcast(seat, delta)
	}
}

// broadcast is called under the room's lock.
func (r *gameRoom) broadcast(seat int, delta []byte) {
	for _, s := range r.audiences[r.audienceOf(seat)] {
		s.send(delta)
	}
}

// send never waits for the socket.
func (s *plainSocket) send(message []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.queue) >= plainQueue {
		_ = s.conn.Close()
		return
	}
	s.queue = append(s.queue, message)
	if !s.writing {
		s.writing = true
		go s.write()
	}
}

func (s *plainSocket) write() {
	for s.takeBatch() {
		for i, message := range s.batch {
			s.conn.more.Store(i < len(s.batch)-1)
			if s.ws.Write(context.Background(), websocket.MessageText, message) != nil {
				_ = s.conn.Close()
				return
			}
		}
		clear(s.batch)
	}
}

func (s *plainSocket) takeBatch() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.batch, s.queue = s.queue, s.batch[:0]
	s.writing = len(s.batch) > 0
	return s.writing
}
