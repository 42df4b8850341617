package socket

import (
	"bytes"
	"context"
	"io"
	"net"
	"sync"

	"github.com/lightsout/lightsout/protocol"
)

// maxWaitingMessages is more than a peer that keeps to its rate can have sent while the reader waits for the store.
const maxWaitingMessages = 3 * protocol.MessageBurst

// Post is what a stream's peer sends in one request.
type Post struct {
	// N counts the stream's posts from 1.
	N        uint64
	Messages [][]byte
	// Pong answers a ping.
	Pong bool
}

// posts holds the messages that wait for a stream's reader.
type posts struct {
	arrived, ponged chan struct{}

	mu      sync.Mutex
	taken   uint64
	waiting [][]byte
	bytes   int
}

var errPostOrder = protocol.Errorf(protocol.OutOfOrder, "a stream's posts count from 1, and each must wait for the answer to the last")

// Take queues a post's messages for the reader, and does nothing for a post that it has had before. It never waits.
func (s *Stream) Take(post Post) *protocol.Error {
	isNew, refusal := s.posts.add(post)
	switch {
	case refusal != nil:
		s.Conn.Close(refusal)
		return refusal
	case !isNew:
	case post.Pong:
		s.Conn.admitPong()
		nudge(s.posts.ponged)
	case len(post.Messages) == 0:
		s.Conn.admit()
	}
	return nil
}

func (p *posts) add(post Post) (isNew bool, refusal *protocol.Error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case post.N == 0 || post.N > p.taken+1:
		return false, errPostOrder
	case post.N <= p.taken:
		return false, nil
	case len(p.waiting) > maxWaitingMessages || p.bytes > MaxBacklogBytes:
		return false, errRateLimited
	}
	p.taken++
	p.waiting = append(p.waiting, post.Messages...)
	for _, message := range post.Messages {
		p.bytes += len(message)
	}
	nudge(p.arrived)
	return true, nil
}

func (p *posts) first() (message []byte, found bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.waiting) == 0 {
		p.waiting = nil
		return nil, false
	}
	message, p.waiting = p.waiting[0], p.waiting[1:]
	p.bytes -= len(message)
	return message, true
}

func (s *Stream) next() (text bool, message io.Reader, err error) {
	for {
		if data, found := s.posts.first(); found {
			return true, bytes.NewReader(data), nil
		}
		select {
		case <-s.posts.arrived:
		case <-s.severed.Done():
			return false, nil, net.ErrClosed
		}
	}
}

func (s *Stream) awaitPong(ctx context.Context) error {
	select {
	case <-s.posts.ponged: // It answered an earlier ping.
	default:
	}
	s.ping()
	select {
	case <-s.posts.ponged:
		return nil
	case <-s.severed.Done():
		return net.ErrClosed
	case <-ctx.Done():
		return ctx.Err()
	}
}

func nudge(wake chan<- struct{}) {
	select {
	case wake <- struct{}{}:
	default:
	}
}
