package gate

import (
	"log/slog"
	"net"
	"net/http"
	"time"
)

// maxPlainConnections bounds the connections that are not sockets. One may be closed to make room for
// another once it has had plainGrace.
const (
	maxPlainConnections = 2048
	plainGrace          = time.Second
)

// NewHTTPServer makes a server that bounds its connections in number and in time. A socket leaves those
// bounds when it is upgraded, and a handler may set deadlines of its own.
func NewHTTPServer(handler http.Handler, logger *slog.Logger) *http.Server {
	plain := NewWaiting(maxPlainConnections, func(conn net.Conn) { _ = conn.Close() })
	return &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       25 * time.Second,
		WriteTimeout:      time.Minute,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    16 << 10,
		ErrorLog:          slog.NewLogLogger(logger.Handler(), slog.LevelWarn),
		ConnState: func(conn net.Conn, state http.ConnState) {
			switch state {
			case http.StateNew:
				// This runs in the accepting loop, so later arrivals wait in the kernel's queue.
				plain.AwaitRoom(plainGrace)
				plain.Add(conn)
			case http.StateActive, http.StateIdle:
				plain.Add(conn)
			default:
				plain.Remove(conn)
			}
		},
	}
}
