package redisstore

import (
	"cmp"
	"encoding/binary"
	"errors"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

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

func (o *outbox) confirm(bytes int, count uint64) {
	o.entries = o.entries[bytes:]
	if len(o.entries) == 0 {
		o.entries = nil
	}
	o.confirmed += count
	o.since = time.Now()
	o.sentBytes -= bytes
}

func (l *roomLog) Append(entry []byte) error {
	q := l.lane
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
	q := l.lane
	q.writers = append(q.writers, l)
	nudge(q.wake)
}

// takeAppends moves the batches of waiting logs into a round, up to roundBytes. A script costs Redis more to start
// than to append to a room, so all share one call where they can. The caller holds the queue's lock.
func (q *queue) takeAppends(r *round) {
	var batches []batch
	for bytes := 0; len(batches) < len(q.writers) && bytes < roundBytes; {
		next := q.writers[len(batches)].nextBatch()
		batches = append(batches, next)
		bytes += batchFramingBytes + 2*len(next.entries)
	}
	q.writers = slices.Delete(q.writers, 0, len(batches))
	perCall := max(len(batches), 1)
	if q.sharded {
		perCall = 1 // Two rooms are hardly ever in one slot.
	}
	for together := range slices.Chunk(batches, perCall) {
		r.add(appendCall(together))
	}
}

// batch is the entries that a log sends in one round.
type batch struct {
	log     *roomLog
	entries []byte
	count   uint64
}

// batchFramingBytes is about what a batch puts on the link besides its entries, which go both ways.
const batchFramingBytes = 400

// nextBatch is the outbox's first entries, up to the one that reaches roundBytes.
func (l *roomLog) nextBatch() batch {
	o, b, end := &l.outbox, batch{log: l}, 0
	for ; end < min(len(o.entries), roundBytes); b.count++ {
		size, width := binary.Uvarint(o.entries[end:])
		end += width + int(size)
	}
	if o.sentBytes == 0 {
		o.seen = l.delivered.Load().Seq
	}
	o.sentBytes = max(o.sentBytes, end)
	b.entries = o.entries[:end]
	return b
}

func appendCall(batches []batch) *call {
	const argsPerBatch = 9
	c := &call{script: appendScript, keys: make([]string, 0, 2*len(batches)), args: make([]any, 0, 1+argsPerBatch*len(batches))}
	c.args = append(c.args, batches[0].log.lane.servers.publishCommand())
	for _, b := range batches {
		l, channel := b.log, b.log.channel
		if l.publishesItself() {
			channel = ""
		}
		c.keys = append(c.keys, l.keys...)
		c.replyBytes += len(b.entries)
		c.args = append(c.args, l.born, l.writer, l.outbox.confirmed, l.outbox.seen, b.count, newMark(), b.entries, l.EarliestStamp(),
			channel)
	}
	c.finish = func(reply any, err error) {
		answers, _ := reply.([]any)
		for i, b := range batches {
			if i < len(answers) {
				b.finish(answers[i])
			} else {
				b.log.appendFailed(cmp.Or(err, errDamaged))
			}
		}
	}
	return c
}

// publishesItself is true if nobody may hear of entries before the replicas have them.
func (l *roomLog) publishesItself() bool { return l.store.replicas.mayWait() }

func (b batch) finish(answer any) {
	if err, failed := answer.(error); failed {
		b.log.appendFailed(cmp.Or(verdictOf(err), err))
		return
	}
	b.log.deliverAnswer(answer)
	b.log.appendConfirmed(len(b.entries), b.count)
}

// deliverAnswer passes on what append.lua returned: a new chunk, or where an earlier copy of the batch ends.
func (l *roomLog) deliverAnswer(reply any) {
	message, isNew := reply.(string)
	if !isNew {
		message = rereadMessage
	}
	if l.publishesItself() {
		l.lane.publish(l.channel, message)
	}
	if isNew {
		l.receive(message, true)
	} else if texts := textsOf(reply); len(texts) == 2 {
		l.expect(parsePosition(texts[0], texts[1]))
	}
}

func (l *roomLog) appendConfirmed(bytes int, count uint64) {
	q := l.lane
	q.mu.Lock()
	defer q.mu.Unlock()
	q.entryBytes -= bytes
	l.outbox.confirm(bytes, count)
	if len(l.outbox.entries) > 0 {
		l.requestSend()
	}
}

// appendFailed has the entries sent again, or gives up on all of them and fails the follower.
func (l *roomLog) appendFailed(err error) {
	q := l.lane
	refused := errors.Is(err, store.ErrNotFound) || errors.Is(err, store.ErrDiverged)
	q.mu.Lock()
	// Some hosts hide a cluster behind one address, and this is the only sign of it.
	q.sharded = q.sharded || redis.HasErrorPrefix(err, "CROSSSLOT")
	if isUnknownScript(err) || !refused && time.Since(l.outbox.since) < l.store.config.Patience {
		l.requestSend()
		q.mu.Unlock()
		return
	}
	q.entryBytes -= len(l.outbox.entries)
	l.outbox = outbox{}
	l.abandoned = true
	q.mu.Unlock()
	if !refused {
		err = unavailable(err)
	}
	l.fail(err)
}
