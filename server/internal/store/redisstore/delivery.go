package redisstore

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/lightsout/lightsout/server/internal/store"
)

const (
	// recentChunks is how many delivered chunks a log can tell from a rewritten history without asking Redis.
	recentChunks = 32
	// firstReadBytes is where a read stops. Most find nothing, so a small limit lets many share a round.
	// A log that turns out to be further behind goes on with roundBytes at a time.
	firstReadBytes = 512
)

// onMessage takes a message from the room's channel.
func (l *roomLog) onMessage(message string) {
	switch {
	case l.ended.Load():
	case strings.HasPrefix(message, signalMessage):
		l.follower.Signal([]byte(message[len(signalMessage):]))
	case strings.HasPrefix(message, chunkMessage):
		l.receive(message, false)
	default:
		l.requestRead(nil)
	}
}

// receive takes a chunk from the fast path: the channel, or the answer to this log's own append. One that
// is neither next nor just delivered means a gap or another history, and only the stream can tell which.
func (l *roomLog) receive(text string, own bool) {
	c, err := parseChunk(text)
	l.delivering.Lock()
	defer l.delivering.Unlock()
	switch {
	case err == nil && c.continues(l.head):
		l.deliver(c)
	case err == nil && slices.Contains(l.recent[:], c.last()):
	default:
		if own && c.last().Seq > l.head.Seq {
			l.expected = append(l.expected, c.last())
		}
		l.requestRead(nil)
	}
}

// expect takes the end of an own chunk that Redis stored earlier. The log reads up to it, or fails.
func (l *roomLog) expect(end store.Position) {
	l.delivering.Lock()
	defer l.delivering.Unlock()
	if end.Seq > l.head.Seq {
		l.expected = append(l.expected, end)
	}
	l.requestRead(nil)
}

// deliver applies a chunk that continues the head. The caller holds l.delivering.
func (l *roomLog) deliver(c chunk) {
	entries, err := c.appendAfter(make([]store.Entry, 0, c.count), l.head.Seq)
	if err != nil {
		l.end(err)
	}
	if !l.ended.Load() {
		l.advance(c)
		l.follower.Apply(entries)
	}
}

func (l *roomLog) advance(c chunk) {
	l.setHead(c.last())
	l.recent[l.chunks%recentChunks] = l.head
	l.chunks++
	l.expected = slices.DeleteFunc(l.expected, func(own store.Position) bool { return own == l.head })
	l.advanced.Store(true)
}

func (l *roomLog) setHead(head store.Position) {
	l.head = head
	l.delivered.Store(&head)
}

// requestRead has the next round read the stream, and then answer the waiter if there is one.
func (l *roomLog) requestRead(w *waiter) {
	q := l.lane
	q.mu.Lock()
	defer q.mu.Unlock()
	if w != nil {
		l.syncs = append(l.syncs, w)
	}
	if !l.reading {
		l.reading = true
		q.readers = append(q.readers, l)
		nudge(q.wake)
	}
}

// readCall makes the call that requestRead asked for. The caller holds the queue's lock.
func (l *roomLog) readCall() *call {
	from, syncs, limit := *l.delivered.Load(), l.syncs, firstReadBytes
	if l.behind {
		limit = roundBytes
	}
	l.syncs = nil
	l.reading = false
	return &call{
		script: readScript, keys: l.keys, args: []any{l.born, from.Seq, from.Mark, limit}, replyBytes: limit,
		finish: func(reply any, err error) {
			var chunks []string
			if texts := textsOf(reply); len(texts) > 0 {
				chunks = texts[1:]
				l.behind = texts[0] == "more"
			}
			again, err := l.finishRead(from, chunks, err, len(syncs) > 0)
			for _, w := range syncs {
				if again && (err == nil || w.call.retry(err)) {
					l.requestRead(w)
				} else {
					w.call.finish(nil, err)
				}
			}
			if again {
				l.requestRead(nil)
			}
		},
	}
}

// finishRead delivers what the stream holds after a position, which the fast path may have passed meanwhile.
func (l *roomLog) finishRead(from store.Position, texts []string, err error, asked bool) (again bool, _ error) {
	l.delivering.Lock()
	defer l.delivering.Unlock()
	if err == nil {
		before := l.head
		err = l.catchUp(from, texts)
		if l.head != before && !asked {
			l.store.observer.GapRepaired()
		}
	}
	switch {
	case errors.Is(err, store.ErrDiverged) && l.head != from && !l.ended.Load():
		return true, nil // The verdict may be about a position that was only trimmed.
	case errors.Is(err, store.ErrDiverged), errors.Is(err, store.ErrNotFound), errors.Is(err, errDamaged):
		l.end(err)
		return false, err
	case l.ended.Load():
		return false, errEnded
	case err == nil:
		l.unreadSince = time.Time{}
	case l.unreadSince.IsZero():
		l.unreadSince = time.Now()
	case time.Since(l.unreadSince) > l.store.config.Patience: // As when only this room's shard is away.
		l.end(unavailable(err))
		return false, err
	}
	return err != nil || l.behind, err
}

func (l *roomLog) catchUp(from store.Position, texts []string) error {
	for _, text := range texts {
		c, err := parseChunk(text)
		if err != nil {
			return err
		}
		if !c.continues(from) || c.last().Seq == l.head.Seq && c.last() != l.head {
			return store.ErrDiverged
		}
		from = c.last()
		if from.Seq > l.head.Seq && !l.ended.Load() {
			if !c.continues(l.head) {
				return store.ErrDiverged
			}
			l.deliver(c)
		}
	}
	// Every append that was answered before this read is in it or in its sequel, unless the log was rewound.
	if len(l.expected) > 0 && !l.behind {
		return store.ErrDiverged
	}
	return nil
}

func (l *roomLog) fail(err error) {
	l.delivering.Lock()
	defer l.delivering.Unlock()
	l.end(err)
}

// end is fail for a caller that holds l.delivering.
func (l *roomLog) end(err error) {
	if !l.ended.Swap(true) {
		l.store.unregister(l)
		l.follower.Fail(err)
	}
}
