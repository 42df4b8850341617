package redisstore

import (
	"encoding/binary"
	"errors"
	"time"

	"github.com/lightsout/lightsout/server/internal/store"
)

// outbox holds a log's entries until Redis confirms them. A batch is its first entries, with the number of
// those that came before, which lets append.lua skip any that it has already stored.
type outbox struct {
	entries []byte
	// confirmed counts the entries that have left the outbox.
	confirmed uint64
	// since is when the oldest entry was queued, or when Redis last confirmed one.
	since time.Time
	// seen is the newest seq that the log had been given before any of these entries was sent.
	seen uint64
	// sentBytes is the length of the longest batch that Redis may have stored.
	sentBytes int
}

// batch is the first entries, up to the one that reaches roundBytes.
func (o *outbox) batch() (entries []byte, count uint64) {
	end := 0
	for ; end < min(len(o.entries), roundBytes); count++ {
		size, width := binary.Uvarint(o.entries[end:])
		end += width + int(size)
	}
	return o.entries[:end], count
}

func (o *outbox) confirm(bytes int, count uint64) {
	if o.entries = o.entries[bytes:]; len(o.entries) == 0 {
		o.entries = nil
	}
	o.confirmed, o.since, o.sentBytes = o.confirmed+count, time.Now(), o.sentBytes-bytes
}

func (l *roomLog) Append(entry []byte) error {
	q := l.store.live
	q.mu.Lock()
	defer q.mu.Unlock()
	queued := len(l.outbox.entries)
	switch {
	case q.closed:
		return errClosed
	case l.abandoned || l.ended.Load():
		return errEnded
	case q.entryBytes >= maxQueuedBytes || queued >= maxRoomBytes:
		return store.ErrBusy
	case queued == 0:
		l.outbox.since = time.Now()
		l.requestSend()
	}
	l.outbox.entries = appendData(l.outbox.entries, entry)
	q.entryBytes += len(l.outbox.entries) - queued
	return nil
}

// AppendBy ignores the deadline, since a round trip to Redis is cheap.
func (l *roomLog) AppendBy(entry []byte, _ time.Time) error { return l.Append(entry) }

// requestSend gives the log a turn to send a batch. A log with entries is always either waiting for its
// turn or for the answer. The caller holds the queue's lock.
func (l *roomLog) requestSend() {
	q := l.store.live
	q.writers = append(q.writers, l)
	nudge(q.wake)
}

// appendCall makes the call for the next batch. The caller holds the queue's lock.
func (l *roomLog) appendCall() *call {
	o := &l.outbox
	entries, count := o.batch()
	if o.sentBytes == 0 {
		o.seen = l.delivered.Load().Seq
	}
	o.sentBytes = max(o.sentBytes, len(entries))
	channel := l.channel
	if l.store.config.WaitReplicas > 0 {
		channel = "" // Nobody may hear of the entries before the replicas have them.
	}
	return &call{
		script: appendScript, keys: l.keys, replyBytes: len(entries),
		args: []any{l.born, l.writer, o.confirmed, o.seen, count, newMark(), entries, l.EarliestStamp(), channel},
		finish: func(reply any, err error) {
			if err != nil {
				l.appendFailed(err)
				return
			}
			l.deliverAnswer(reply, channel == "")
			l.appendConfirmed(len(entries), count)
		},
	}
}

// deliverAnswer passes on what append.lua returned: a new chunk, or where an earlier copy of the batch ends.
func (l *roomLog) deliverAnswer(reply any, publish bool) {
	message, isNew := reply.(string)
	if !isNew {
		message = rereadMessage
	}
	if publish {
		l.store.live.publish(l.channel, message)
	}
	if isNew {
		l.receive(message, true)
	} else if texts := textsOf(reply); len(texts) == 2 {
		l.expect(parsePosition(texts[0], texts[1]))
	}
}

func (l *roomLog) appendConfirmed(bytes int, count uint64) {
	q := l.store.live
	q.mu.Lock()
	defer q.mu.Unlock()
	q.entryBytes -= bytes
	if l.outbox.confirm(bytes, count); len(l.outbox.entries) > 0 {
		l.requestSend()
	}
}

// appendFailed has the entries sent again, or gives up on all of them and fails the follower.
func (l *roomLog) appendFailed(err error) {
	q := l.store.live
	refused := errors.Is(err, store.ErrNotFound) || errors.Is(err, store.ErrDiverged)
	q.mu.Lock()
	if isUnknownScript(err) || !refused && time.Since(l.outbox.since) < l.store.config.Patience {
		l.requestSend()
		q.mu.Unlock()
		return
	}
	q.entryBytes -= len(l.outbox.entries)
	l.outbox, l.abandoned = outbox{}, true
	q.mu.Unlock()
	if !refused {
		err = unavailable(err)
	}
	l.fail(err)
}
