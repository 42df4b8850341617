package socket

import (
	"encoding/json"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"github.com/lightsout/lightsout/protocol"
)

// closeGrace is how long a peer gets to take its last messages and answer the close.
const closeGrace = 3 * time.Second

// Reasons for a socket's end that are no error code of the protocol.
const (
	EndedByPeer   = "peer"
	EndedNormally = "left"
	EndedSilent   = "silent"
	EndedTooLarge = "too_large"
	EndedBadText  = "bad_utf8"
)

// Conn is one socket. One goroutine reads it; all else is safe for concurrent use and never waits.
type Conn struct {
	transport transport
	limiter   rate.Limiter
	liveness  liveness
	// pongsOwed counts the pings that no pong has followed.
	pongsOwed atomic.Int32
	// ended is set once, to the reason.
	ended atomic.Pointer[string]

	mu sync.Mutex
	// timer checks liveness, and once the socket is closing, ends the grace.
	timer *time.Timer
	outbox
	closeStatus websocket.StatusCode
	// done is closed once the close handshake is over, and nil if there is none.
	done chan struct{}
}

func newConn(t transport) *Conn {
	// The hello comes on top of the first burst.
	return &Conn{transport: t, limiter: *rate.NewLimiter(protocol.MessagesPerSecond, protocol.MessageBurst+1)}
}

// Ended reports whether the socket is closing or closed.
func (c *Conn) Ended() bool { return c.ended.Load() != nil }

func (c *Conn) end(reason string) (first bool) { return c.ended.CompareAndSwap(nil, &reason) }

// ErrorFrame is the error message for a failure.
func ErrorFrame(err *protocol.Error) Frame {
	return Encode(protocol.Message{T: protocol.TypeError, Code: err.Code, Message: err.Message, Reason: err.Reason, Values: err.Values})
}

// Encode makes a frame of a message.
func Encode(message protocol.Message) Frame {
	body, _ := json.Marshal(message) // a Message holds nothing that cannot be encoded
	return Frame{Body: body}
}

// Close sends what is queued, then the error and its close code. With a nil error it closes normally.
func (c *Conn) Close(err *protocol.Error) {
	if err == nil {
		c.closeWith(EndedNormally, websocket.StatusNormalClosure, nil)
		return
	}
	c.closeWith(string(err.Code), websocket.StatusCode(err.Code.CloseCode()), new(ErrorFrame(err)))
}

func (c *Conn) closeWith(reason string, status websocket.StatusCode, last *Frame) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.end(reason) {
		return
	}
	if last != nil {
		c.frames = append(c.frames, *last)
	}
	c.closeStatus = status
	c.done = make(chan struct{})
	c.timer.Stop()
	// The library's own close can hang on a peer that has sent half a frame.
	c.timer = time.AfterFunc(closeGrace, c.transport.sever)
	go c.Flush()
}

// shakeHands runs once everything queued before the close is written.
func (c *Conn) shakeHands(status websocket.StatusCode) {
	reason := *c.ended.Load()
	if status == websocket.StatusMessageTooBig {
		// No error message precedes this close, so its reason names the limit.
		reason = fmt.Sprintf("a message may be at most %d bytes", protocol.MaxMessageBytes)
	}
	c.transport.close(status, reason)
	close(c.done)
}

// Drop sends the error if the peer takes it at once, and gives it no time to answer.
func (c *Conn) Drop(err *protocol.Error) {
	c.Send(ErrorFrame(err))
	c.abort(string(err.Code))
}

// abort drops the connection without a word, for a peer that would not hear one.
func (c *Conn) abort(reason string) {
	c.end(reason)
	c.transport.sever()
}

// Release is the reader's last call. It waits for a close that is under way, frees the connection and
// gives the reason for its end.
func (c *Conn) Release() string {
	c.mu.Lock()
	c.end(EndedByPeer)
	done := c.done
	c.mu.Unlock()
	if done != nil {
		<-done
	}
	c.transport.sever()
	c.transport.release()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.timer.Stop()
	return *c.ended.Load()
}
