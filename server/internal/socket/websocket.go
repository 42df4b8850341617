package socket

import (
	"context"
	"io"

	"github.com/coder/websocket"
)

// webSocket is the usual transport. The library reads and shakes hands, and messages are written straight to the wire.
type webSocket struct {
	wire
	library *websocket.Conn
}

var pingFrame = []byte{0x89, 0}

func (t *webSocket) next() (text bool, message io.Reader, err error) {
	t.sinceMessage.Store(0)
	kind, message, err := t.library.Reader(context.Background())
	return kind == websocket.MessageText, message, err
}

// ping does without the library's, which would keep a goroutine, a timer and a channel until the pong.
func (t *webSocket) ping() {
	_, _ = t.Write(pingFrame) // an error means that the connection is gone, which its reader learns too
}

func (t *webSocket) awaitPong(ctx context.Context) error { return t.library.Ping(ctx) }

func (t *webSocket) close(status websocket.StatusCode, reason string) {
	_ = t.library.Close(status, reason) // the socket is closed either way
}

func (t *webSocket) release() {
	_ = t.library.CloseNow() // fails only if closed already
}
