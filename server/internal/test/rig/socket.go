//go:build unix

package rig

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/socket"
)

// Socket is both ends of a real WebSocket on loopback, for testing what lies behind the edge.
type Socket struct {
	// Conn is the server's end.
	Conn   *socket.Conn
	t      testing.TB
	client *websocket.Conn
}

// NewSockets connects that many.
func NewSockets(t testing.TB, count int) (sockets []Socket) {
	t.Helper()
	accepted := make(chan *socket.Conn, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if conn, err := socket.Accept(w, r, socket.Timing{}); err == nil {
			accepted <- conn
		}
	}))
	defer server.Close()
	for range count {
		client, _, err := websocket.Dial(t.Context(), server.URL, nil) //nolint:bodyclose // the library owns the body
		Must(t, err)
		client.SetReadLimit(protocol.MaxServerMessageBytes)
		s := Socket{Conn: <-accepted, t: t, client: client}
		t.Cleanup(func() {
			_ = client.CloseNow()
			s.Conn.Release()
		})
		sockets = append(sockets, s)
	}
	return sockets
}

// Until reads at the client's end up to a message that is wanted.
func (s Socket) Until(wanted func(protocol.Message) bool) protocol.Message {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(s.t.Context(), time.Minute)
	defer cancel()
	for {
		var message protocol.Message
		_, data, err := s.client.Read(ctx)
		Must(s.t, err)
		Must(s.t, json.Unmarshal(data, &message))
		if wanted(message) {
			return message
		}
	}
}

// Next reads up to a message of the type.
func (s Socket) Next(messageType string) protocol.Message {
	s.t.Helper()
	return s.Until(func(m protocol.Message) bool { return m.T == messageType })
}
