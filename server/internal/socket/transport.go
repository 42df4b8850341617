// Package socket carries messages to and from one client so that no sender ever waits for it. It bounds what a peer may
// send and what may pile up for it, and drops a peer that has gone silent. A socket is a WebSocket, or where a network
// allows none, a stream of events with posts in the other direction.
package socket

import (
	"context"
	"io"
	"time"

	"github.com/coder/websocket"
)

// A transport moves a socket's bytes. Queues, limits and liveness belong to the Conn, and so are the same for each.
type transport interface {
	// next waits for a message. One goroutine calls it.
	next() (text bool, message io.Reader, err error)
	// send takes messages without waiting, and reports whether they have all left. If not, the caller must drain.
	send([]Frame) bool
	// drain waits until the peer has taken everything, or drops it if it stalls.
	drain()
	// ping asks for a pong, without waiting.
	ping()
	// awaitPong pings, and waits for the answer.
	awaitPong(context.Context) error
	// close tells the peer why the socket ends.
	close(status websocket.StatusCode, reason string)
	// sever drops the connection without waiting.
	sever()
	// release frees what is left after sever.
	release()
}

const defaultStall = 15 * time.Second

// Timing holds a socket's periods. A zero field is the protocol's value.
type Timing struct {
	// Patience is a spectator's by default.
	Patience Patience
	// Stall is how long a peer may take none of what waits for it.
	Stall time.Duration
}
