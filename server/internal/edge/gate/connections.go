package gate

import (
	"log/slog"
	"net"
	"net/http"
	"time"
)

// plainGrace is how long a plain connection is safe from being closed to make room for another.
const plainGrace = time.Second

// NewHTTPServer makes a server that bounds its plain connections in number and in time. A socket leaves
// those bounds when it is upgraded, and a handler may set deadlines of its own.
func NewHTTPServer(handler http.Handler, maxPlain int, logger *slog.Logger) *http.Server {
	plain := NewWaiting(maxPlain, func(conn net.Conn) { _ = conn.Close() })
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
			case http.StateActive:
				plain.Add(conn)
			case http.StateIdle:
				// Its answer has been sent. Kept open in a full table, it would delay the next arrival by plainGrace.
				if plain.Full() {
					_ = conn.Close()
				} else {
					plain.Add(conn)
				}
			default:
				plain.Remove(conn)
			}
		},
	}
}
