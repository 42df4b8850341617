//go:build linux

package main

import (
	"context"
	"encoding/json"
	"net/http"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/lightsout/lightsout/protocol"
)

const (
	plainQueue        = 256
	plainWriteTimeout = 10 * time.Second
)

// newPlain is the server that a good Go programmer writes in an afternoon: a lock a room, each
// message encoded once, and a queue and a writer for each socket.
func newPlain() http.Handler {
	g := &game{}
	return g.routes(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		room, err := g.find(r.PathValue("id"))
		if err != nil {
			http.NotFound(w, r)
			return
		}
		conn, err := websocket.Accept(w, r, nil)
		if err != nil {
			return
		}
		defer func() { _ = conn.CloseNow() }()
		servePlain(r.Context(), conn, room)
	}))
}

func servePlain(ctx context.Context, conn *websocket.Conn, room *gameRoom) {
	ctx, drop := context.WithCancel(ctx)
	defer drop()
	var hello protocol.Hello
	if wsjson.Read(ctx, conn, &hello) != nil {
		return
	}
	queue := make(chan []byte, plainQueue)
	room.mu.Lock()
	seat, welcome := room.join(hello.Role)
	queue <- welcome
	room.queues[queue] = drop
	room.mu.Unlock()
	defer func() {
		room.mu.Lock()
		defer room.mu.Unlock()
		delete(room.queues, queue)
	}()

	go func() {
		defer drop()
		writePlain(ctx, conn, queue)
	}()
	for {
		var command pressCommand
		if _, data, err := conn.Read(ctx); err != nil || json.Unmarshal(data, &command) != nil {
			return
		}
		room.broadcastPress(seat, command)
	}
}

func (r *gameRoom) broadcastPress(seat int, command pressCommand) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delta := r.press(seat, command)
	if delta == nil {
		return
	}
	for queue, drop := range r.queues {
		select {
		case queue <- delta:
		default:
			drop()
		}
	}
}

func writePlain(ctx context.Context, conn *websocket.Conn, queue <-chan []byte) {
	for {
		select {
		case message := <-queue:
			writeCtx, cancel := context.WithTimeout(ctx, plainWriteTimeout)
			err := conn.Write(writeCtx, websocket.MessageText, message)
			cancel()
			if err != nil {
				return
			}
		case <-ctx.Done():
			return
		}
	}
}
