package socket

import "github.com/lightsout/lightsout/protocol"

// MaxBacklogBytes bounds what may wait for a socket, its one largest message aside.
const MaxBacklogBytes = 256 << 10

// Resyncer replaces a dropped backlog.
type Resyncer interface {
	// Resync is called, with no lock held, once the peer has caught up. It must call Resume.
	Resync()
}

type outbox struct {
	frames, spare    []Frame
	backlog, largest int
	resyncer         Resyncer
	// flushing is set while some goroutine is responsible for the queue.
	flushing bool
	// lagging is set from a dropped backlog until Resume.
	lagging bool
}

// OnBacklog names who replaces a backlog that outgrows its bound. Without one, the socket is closed.
func (c *Conn) OnBacklog(resyncer Resyncer) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.resyncer = resyncer
}

// Queue adds frames to what the next Flush sends. It does no I/O, so it may be called under a lock.
func (c *Conn) Queue(frames ...Frame) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.lagging || c.Ended() {
		return
	}
	c.frames = append(c.frames, frames...)
	for _, frame := range frames {
		c.backlog += frame.size()
		c.largest = max(c.largest, frame.size())
	}
	// What is queued while nothing is in flight has had no chance to leave, so it is no backlog yet.
	if c.backlog-c.largest <= MaxBacklogBytes || !c.flushing && c.backlog <= 2*protocol.MaxServerMessageBytes {
		return
	}
	c.frames, c.backlog, c.largest = nil, 0, 0
	c.lagging = true
	if c.resyncer == nil {
		c.abort(string(protocol.Slow))
	}
}

// Resume lets frames be queued again after a dropped backlog.
func (c *Conn) Resume() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lagging = false
}

// Send queues a frame and flushes.
func (c *Conn) Send(frame Frame) {
	c.Queue(frame)
	c.Flush()
}

// Flush writes what is queued, in one system call, and leaves to a goroutine what the peer is not ready
// for. The caller must hold no lock that Resync takes.
func (c *Conn) Flush() {
	c.mu.Lock()
	if c.flushing {
		c.mu.Unlock()
		return
	}
	c.flushing = true
	c.flushLocked()
}

// flushLocked is entered with the lock held and flushing set, and releases the lock.
func (c *Conn) flushLocked() {
	for {
		switch {
		case len(c.frames) > 0:
			batch := c.frames
			c.liveness.sent += c.backlog
			c.frames, c.spare = c.spare, nil
			c.backlog, c.largest = 0, 0
			c.mu.Unlock()
			if !c.transport.send(batch) {
				go c.flushSlowly()
				return
			}
			c.mu.Lock()
			clear(batch)
			if cap(batch) <= maxSpareFrames {
				c.spare = batch[:0]
			}
		case c.closeStatus != 0:
			// flushing stays set, so that this happens once.
			go c.shakeHands(c.closeStatus)
			c.mu.Unlock()
			return
		case c.lagging && !c.Ended():
			resyncer := c.resyncer
			c.mu.Unlock()
			resyncer.Resync()
			c.mu.Lock()
		default:
			c.flushing = false
			c.mu.Unlock()
			return
		}
	}
}

const maxSpareFrames = 4

func (c *Conn) flushSlowly() {
	c.transport.drain()
	c.mu.Lock()
	c.flushLocked()
}
