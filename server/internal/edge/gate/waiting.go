package gate

import (
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// Waiting bounds connections that have yet to say what they want. When it is full it turns out the one
// that has waited longest, so a flood of silent ones cannot keep out a prompt newcomer.
type Waiting[T comparable] struct {
	limit   int
	turnOut func(T)

	mu sync.Mutex
	// queue holds the time at which each was last added.
	queue *simplelru.LRU[T, time.Time]
}

// NewWaiting makes a queue of at most limit connections.
func NewWaiting[T comparable](limit int, turnOut func(T)) *Waiting[T] {
	queue, _ := simplelru.NewLRU[T, time.Time](limit+1, nil) // fails only for a size below 1
	return &Waiting[T]{limit: limit, turnOut: turnOut, queue: queue}
}

// Add puts a connection at the end of the queue, or moves it there.
func (w *Waiting[T]) Add(conn T) {
	w.mu.Lock()
	w.queue.Add(conn, time.Now())
	full := w.queue.Len() > w.limit
	if full {
		conn, _, _ = w.queue.RemoveOldest()
	}
	w.mu.Unlock()
	if full {
		w.turnOut(conn)
	}
}

// Full reports whether adding another connection would turn one out.
func (w *Waiting[T]) Full() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.queue.Len() >= w.limit
}

// AwaitRoom returns once an Add would turn out nobody who has had less than the grace to speak. It keeps a
// crowd that arrives at once, as after a restart, from turning out its own first comers.
func (w *Waiting[T]) AwaitRoom(grace time.Duration) {
	for {
		w.mu.Lock()
		_, since, _ := w.queue.GetOldest()
		crowded := w.queue.Len() >= w.limit && time.Since(since) < grace
		w.mu.Unlock()
		if !crowded {
			return
		}
		time.Sleep(5 * time.Millisecond)
	}
}

// TurnOutOldest makes room, and reports whether anybody was waiting.
func (w *Waiting[T]) TurnOutOldest() bool {
	w.mu.Lock()
	conn, _, found := w.queue.RemoveOldest()
	w.mu.Unlock()
	if found {
		w.turnOut(conn)
	}
	return found
}

// Remove takes a connection out of the queue, if it is there.
func (w *Waiting[T]) Remove(conn T) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.queue.Remove(conn)
}
