//go:build unix

package rig

import (
	"bytes"
	"net"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// maxBacklog is how long a slow link's queue may be before a connection stops adding to it.
const maxBacklog = 100 * time.Millisecond

// Fault is what a link does to its traffic. The zero value is a healthy link.
type Fault struct {
	// Down closes every connection, and each new one at once.
	Down bool
	// Stalled holds all bytes and closes nothing, as a pulled cable does.
	Stalled bool
	// NoAnswers holds only the bytes from the target, so that requests take effect unbeknown.
	NoAnswers bool
	// NoMessages holds the bytes from the target on connections that have sent Redis's SUBSCRIBE.
	NoMessages bool
	// LoseAnswer is shown the bytes of each request. If it says yes, the request reaches the target, and
	// the connection is closed in place of the answer.
	LoseAnswer func(request []byte) bool
	// BytesPerSecond, unless zero, is what all connections share in each direction, first come first served.
	// As under TCP, a sender slows down when the queue grows long.
	BytesPerSecond int
	// Delay is added to each direction.
	Delay time.Duration
}

// Link is a TCP relay that a test can break.
type Link struct {
	// Addr leads to the target.
	Addr string

	target string
	group  sync.WaitGroup

	mu      sync.Mutex
	changed *sync.Cond
	fault   Fault
	pairs   map[*pair]struct{}
	// requestsDone and answersDone are when each direction will have carried all that it was given.
	requestsDone, answersDone time.Time
	// A request's depth is one more than that of the deepest answer before it, and its answer has the same.
	deepestRequest, deepestAnswer int
}

type pair struct {
	near, far               net.Conn
	subscribed, losesAnswer atomic.Bool
	// depth is that of the last request, under the link's lock.
	depth int
}

type packet struct {
	data []byte
	sent time.Time
}

// NewLink relays to a target until the test ends.
func NewLink(t testing.TB, target string) *Link {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", FreeAddr(t))
	Must(t, err)
	l := &Link{Addr: listener.Addr().String(), target: target, pairs: map[*pair]struct{}{}}
	l.changed = sync.NewCond(&l.mu)
	l.group.Go(func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			l.group.Go(func() { l.relay(near) })
		}
	})
	t.Cleanup(func() {
		_ = listener.Close()
		l.Set(Fault{Down: true})
		l.group.Wait()
	})
	return l
}

// Set replaces the link's fault. Bytes that were held go on, unless it is down.
func (l *Link) Set(fault Fault) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.fault = fault
	if fault.Down {
		for p := range l.pairs {
			l.drop(p)
		}
	}
	l.changed.Broadcast()
}

// Cut closes every connection, loses the bytes that were held, and leaves the link healthy.
func (l *Link) Cut() {
	l.Set(Fault{Down: true})
	l.Set(Fault{})
}

// RoundTrips is the length of the longest chain of requests so far, in which each was sent after the answer to
// the one before. Over any stretch it grows by at least the round trips that anyone has waited on in series.
// Other traffic can add to that.
func (l *Link) RoundTrips() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.deepestAnswer
}

func (l *Link) countRequest(p *pair) {
	l.mu.Lock()
	defer l.mu.Unlock()
	p.depth = l.deepestAnswer + 1
	l.deepestRequest = l.deepestAnswer + 1
}

func (l *Link) countAnswer(p *pair) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.deepestAnswer = max(l.deepestAnswer, p.depth)
	if p.subscribed.Load() {
		l.deepestAnswer = l.deepestRequest // A message may stem from a request on any connection.
	}
}

// drop needs l.mu held.
func (l *Link) drop(p *pair) {
	_ = p.near.Close()
	_ = p.far.Close()
	delete(l.pairs, p)
	l.changed.Broadcast()
}

func (l *Link) relay(near net.Conn) {
	far, err := net.Dial("tcp", l.target)
	if err != nil {
		_ = near.Close()
		return
	}
	p := &pair{near: near, far: far}
	l.mu.Lock()
	l.pairs[p] = struct{}{}
	if l.fault.Down {
		l.drop(p)
	}
	l.mu.Unlock()
	l.group.Go(func() { l.carry(p, near, far) })
	l.carry(p, far, near)
}

// carry moves bytes one way. The end of one side reaches the other behind them.
func (l *Link) carry(p *pair, from, to net.Conn) {
	packets := make(chan packet, 1024)
	l.group.Go(func() {
		defer close(packets)
		buffer := make([]byte, 16<<10)
		for size, err := from.Read(buffer); err == nil; size, err = from.Read(buffer) {
			if from == p.far && p.losesAnswer.Load() {
				return
			}
			if from == p.near {
				l.countRequest(p)
			}
			data := bytes.Clone(buffer[:size])
			through := l.admit(p, from, data)
			packets <- packet{data, through}
			time.Sleep(time.Until(through) - maxBacklog)
		}
	})
	for packet := range packets {
		time.Sleep(time.Until(packet.sent.Add(l.pass(p, from))))
		if from == p.far {
			l.countAnswer(p)
		}
		_, _ = to.Write(packet.data) // The other direction's reader sees a broken connection too.
	}
	l.pass(p, from)
	l.mu.Lock()
	defer l.mu.Unlock()
	l.drop(p)
}

// admit notes what a request means for its connection, and gives the time at which the link's rate lets
// the bytes through.
func (l *Link) admit(p *pair, from net.Conn, data []byte) time.Time {
	l.mu.Lock()
	defer l.mu.Unlock()
	done := &l.answersDone
	if from == p.near {
		done = &l.requestsDone
		if bytes.Contains(data, []byte("\r\nsubscribe\r\n")) {
			p.subscribed.Store(true)
		}
		if l.fault.LoseAnswer != nil && !p.subscribed.Load() && l.fault.LoseAnswer(data) {
			p.losesAnswer.Store(true)
		}
	}
	now := time.Now()
	if l.fault.BytesPerSecond == 0 {
		return now
	}
	if done.Before(now) {
		*done = now
	}
	*done = done.Add(time.Duration(len(data)) * time.Second / time.Duration(l.fault.BytesPerSecond))
	return *done
}

// pass waits while bytes are held, and gives their delay.
func (l *Link) pass(p *pair, from net.Conn) time.Duration {
	l.mu.Lock()
	defer l.mu.Unlock()
	for ; ; l.changed.Wait() {
		if _, open := l.pairs[p]; !open {
			return 0
		}
		if f := l.fault; !f.Stalled && (from == p.near || !f.NoAnswers && (!f.NoMessages || !p.subscribed.Load())) {
			return f.Delay
		}
	}
}
