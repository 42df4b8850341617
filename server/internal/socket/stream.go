package socket

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/lightsout/lightsout/protocol"
)

// Stream is the transport for a network without WebSockets: server-sent events one way, and posts the other.
// Its request's handler must not return before the Conn is released.
type Stream struct {
	Conn *Conn

	response http.ResponseWriter
	control  *http.ResponseController
	stall    time.Duration
	// severed is done once the stream has ended, on either side.
	severed context.Context //nolint:containedctx // it is the stream's own life
	cancel  context.CancelFunc
	posts   posts

	// draining is held for the whole of a drain, so that two never interleave their bytes.
	draining sync.Mutex
	mu       sync.Mutex
	unsent   []byte
	// writing is set while a write may be waiting for the peer.
	writing bool
}

// NewStream makes the stream that is to answer a request.
func NewStream(w http.ResponseWriter, r *http.Request, timing Timing) *Stream {
	s := &Stream{response: w, control: http.NewResponseController(w), stall: cmp.Or(timing.Stall, defaultStall)}
	s.severed, s.cancel = context.WithCancel(r.Context())
	s.posts.arrived, s.posts.ponged = make(chan struct{}, 1), make(chan struct{}, 1)
	s.Conn = newConn(s)
	s.Conn.watch(timing)
	return s
}

// Open sends the first event, which gives the handle for the stream's posts.
func (s *Stream) Open(handle string) {
	header := s.response.Header()
	header.Set("Content-Type", "text/event-stream")
	header.Set("X-Content-Type-Options", "nosniff")
	// A proxy that compresses or buffers would hold the events back.
	header.Set("Cache-Control", "no-store, no-transform")
	header.Set("X-Accel-Buffering", "no")
	s.queueEvent(protocol.EventHandle, handle)
	s.drain()
}

func (s *Stream) queueEvent(name, data string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.unsent = fmt.Appendf(s.unsent, "event: %s\ndata: %s\n\n", name, data)
}

// send leaves all writing to drain, since a response has no write that does not wait.
func (s *Stream) send(frames []Frame) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, frame := range frames {
		s.unsent = fmt.Appendf(s.unsent, "data: %s%s\n\n", frame.Head, frame.Body)
	}
	return false
}

func (s *Stream) drain() {
	s.draining.Lock()
	defer s.draining.Unlock()
	for chunk := s.nextChunk(); chunk != nil; chunk = s.nextChunk() {
		_, err := s.response.Write(chunk)
		if err == nil {
			err = s.control.Flush()
		}
		if errors.Is(err, os.ErrDeadlineExceeded) {
			s.Conn.abort(string(protocol.Slow))
		} else if err != nil {
			s.Conn.abort(EndedByPeer)
		}
	}
}

// nextChunk gives what to write next, and sets its deadline. It gives nil if there is nothing, or nobody to take it.
func (s *Stream) nextChunk() []byte {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.writing = len(s.unsent) > 0 && s.severed.Err() == nil
	if !s.writing {
		s.unsent = nil
		return nil
	}
	s.writeBy(time.Now().Add(s.stall))
	chunk := s.unsent[:min(len(s.unsent), drainChunkBytes)]
	s.unsent = s.unsent[len(chunk):]
	return chunk
}

func (s *Stream) writeBy(deadline time.Time) {
	_ = s.control.SetWriteDeadline(deadline) // a writer without deadlines has its owner's
}

func (s *Stream) ping() {
	s.queueEvent(protocol.EventPing, "{}")
	go s.drain()
}

func (s *Stream) close(status websocket.StatusCode, reason string) {
	ending, _ := json.Marshal(protocol.Closing{Code: int(status), Reason: reason}) // a number and a string always encode
	s.queueEvent(protocol.EventClose, string(ending))
	s.drain()
	s.sever()
}

func (s *Stream) sever() {
	s.cancel()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.writing {
		s.writeBy(time.Now())
	}
}

// release waits for the last write, since none may follow the handler's return, and leaves time for the response's end.
func (s *Stream) release() {
	s.draining.Lock()
	defer s.draining.Unlock()
	s.writeBy(time.Now().Add(closeGrace))
}
