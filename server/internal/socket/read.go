package socket

import (
	"errors"
	"fmt"
	"io"
	"net"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/coder/websocket"

	"github.com/lightsout/lightsout/protocol"
)

// Message is one message from the peer, in a buffer that Free gives back.
type Message struct {
	Text bool
	Data []byte

	buffer [protocol.MaxMessageBytes + 1]byte
}

var messages = sync.Pool{New: func() any { return new(Message) }}

// Free ends the use of the message and its Data.
func (m *Message) Free() { messages.Put(m) }

var errRateLimited = &protocol.Error{
	Code:    protocol.RateLimited,
	Message: fmt.Sprintf("a socket may send %d messages a second, in bursts of %d", protocol.MessagesPerSecond, protocol.MessageBurst),
}

// admit counts a message or a control frame against the socket's rate.
func (c *Conn) admit() bool {
	now := time.Now()
	c.noteLife(now)
	if !c.limiter.AllowN(now, 1) {
		c.Close(errRateLimited)
		return false
	}
	return true
}

// admitPong lets a pong that we asked for in free, or a peer that keeps to its rate would slowly run dry.
func (c *Conn) admitPong() {
	if c.pongsOwed.Load() == 0 {
		c.admit()
		return
	}
	c.pongsOwed.Add(-1)
	c.noteLife(time.Now())
}

func (c *Conn) noteLife(now time.Time) { c.liveness.heardAt.Store(int64(now.Sub(epoch))) }

// Read waits for the next message. After an error the caller calls Release.
func (c *Conn) Read() (*Message, error) {
	if c.Ended() {
		return nil, net.ErrClosed
	}
	c.liveness.listening.Store(true)
	defer c.liveness.listening.Store(false)
	text, reader, err := c.transport.next()
	if err != nil {
		return nil, err
	}
	// Only now is a buffer taken, so that an idle socket holds none.
	m := messages.Get().(*Message)
	size := 0
	for err == nil && size < len(m.buffer) {
		var n int
		n, err = reader.Read(m.buffer[size:])
		size += n
	}
	switch {
	case size > protocol.MaxMessageBytes:
		c.closeWith(EndedTooLarge, websocket.StatusMessageTooBig, nil)
	case !errors.Is(err, io.EOF):
	case text && !utf8.Valid(m.buffer[:size]):
		c.closeWith(EndedBadText, websocket.StatusInvalidFramePayloadData, nil)
	case c.admit() && !c.Ended():
		m.Text, m.Data = text, m.buffer[:size]
		return m, nil
	}
	m.Free()
	return nil, net.ErrClosed
}
