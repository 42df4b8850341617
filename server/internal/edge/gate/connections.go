package gate

import (
	"context"
	"crypto/tls"
	"log"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"time"
)

// plainGrace is how long a plain connection is safe from being closed to make room for another.
const plainGrace = time.Second

// NewHTTPServer makes a server that bounds its plain connections in number and in time. A socket leaves
// those bounds when it is upgraded, and a handler may set deadlines of its own.
func NewHTTPServer(handler http.Handler, maxPlain int, logger *slog.Logger) *http.Server {
	plain := NewWaiting(maxPlain, sever)
	return &http.Server{
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if own, ok := r.Context().Value(handlerKey{}).(http.Handler); ok {
				own.ServeHTTP(w, r)
			} else {
				handler.ServeHTTP(w, r)
			}
		}),
		BaseContext: func(listener net.Listener) context.Context {
			if handled, ok := listener.(*handledListener); ok {
				return context.WithValue(context.Background(), handlerKey{}, handled.handler)
			}
			return context.Background()
		},
		ConnContext: func(ctx context.Context, conn net.Conn) context.Context {
			return context.WithValue(ctx, leaveKey{}, func() { plain.Remove(conn) })
		},
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       25 * time.Second,
		WriteTimeout:      time.Minute,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    16 << 10,
		ErrorLog:          log.New(errorLog{logger}, "", 0),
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
					sever(conn)
				} else {
					plain.Add(conn)
				}
			default:
				plain.Remove(conn)
			}
		},
	}
}

type leaveKey struct{}

// CountAsSocket takes a request's connection out of the plain ones until it is answered, so that it makes room for none.
func CountAsSocket(r *http.Request) {
	if leave, ok := r.Context().Value(leaveKey{}).(func()); ok {
		leave()
	}
}

// HandledBy gives a listener's requests a handler of their own, within the bounds of the server that serves it.
func HandledBy(listener net.Listener, handler http.Handler) net.Listener {
	return &handledListener{listener, handler}
}

type handledListener struct {
	net.Listener
	handler http.Handler
}

type handlerKey struct{}

// sever closes at once. Closing TLS itself would wait to write a last record.
func sever(conn net.Conn) {
	if secure, ok := conn.(*tls.Conn); ok {
		conn = secure.NetConn()
	}
	_ = conn.Close()
}

// errorLog takes net/http's complaints. Any scanner can fail a handshake, so those are only detail.
type errorLog struct{ logger *slog.Logger }

func (l errorLog) Write(line []byte) (int, error) {
	level, text := slog.LevelWarn, strings.TrimSpace(string(line))
	if strings.HasPrefix(text, "http: TLS handshake error") {
		level = slog.LevelDebug
	}
	l.logger.Log(context.Background(), level, text)
	return len(line), nil
}
