package socket

import (
	"cmp"
	"context"
	"sync/atomic"
	"time"

	"github.com/lightsout/lightsout/protocol"
)

const (
	// A ping travels behind all that was sent before it. Its answer gets the time that a link of this speed would
	// need for those bytes, up to longestDownload.
	slowLinkBytesPerSecond = 8 << 10
	longestDownload        = protocol.SpectatorSilence - protocol.PlayerSilence

	roundTripTimeout = 20 * time.Second
)

// Patience says how long a peer may be silent. Any frame from it ends a silence.
type Patience struct {
	// Ping is the silence after which the peer is pinged.
	Ping time.Duration
	// Limit is the silence after which it is dropped. It must be more than twice Ping: a pong that came while this
	// process was frozen is read in the remainder.
	Limit time.Duration
}

// The protocol's periods. Others wait for a player, so a player's silence must be noticed sooner.
var (
	ForPlayers    = Patience{Ping: protocol.PlayerPingInterval, Limit: protocol.PlayerSilence}
	ForSpectators = Patience{Ping: protocol.PingInterval, Limit: protocol.SpectatorSilence}
)

var epoch = time.Now()

// uptime reads the monotonic clock, in a form that fits an atomic.
func uptime() time.Duration { return time.Since(epoch) }

// liveness decides when to ping a peer, and when to give it up. It has no timer: its owner calls check when told to.
type liveness struct {
	// heardAt is the uptime of the peer's last frame.
	heardAt atomic.Int64
	// listening is set while the reader waits for a frame. At other times a pong would lie unread.
	listening atomic.Bool

	// The rest is under the Conn's lock.
	patience Patience
	// checkedAt is the uptime of the last check, and wait the time that it asked for until the next.
	checkedAt, wait time.Duration
	// silence adds up the waits since the peer was heard. A check that comes late adds no more than its wait.
	silence time.Duration
	// answerDue is the silence at which the peer is given up, and zero while no ping is unanswered.
	answerDue time.Duration
	// sent counts the bytes of messages since the last check.
	sent int
	// download is how long a slow link would still need for what has been sent.
	download time.Duration
}

type verdict int

const (
	keepWaiting verdict = iota
	sendPing
	giveUp
)

// start begins anew, as if the peer had just been heard.
func (l *liveness) start(patience Patience, now time.Duration) {
	l.patience, l.checkedAt, l.wait = patience, now, patience.Ping
	l.silence, l.answerDue = 0, 0
}

// check says what to do now, and sets wait.
func (l *liveness) check(now time.Duration) verdict {
	l.addUpSilence(now)
	queued := time.Duration(l.sent) * time.Second / slowLinkBytesPerSecond
	l.download = min(max(l.download+queued-(now-l.checkedAt), 0), longestDownload)
	l.sent = 0
	l.checkedAt = now

	ping := l.patience.Ping
	switch {
	// Pinging a little early saves an idle socket, whose last pong took a moment, a second check for each ping.
	case l.answerDue == 0 && l.silence < ping-ping/8:
		l.wait = ping - l.silence
		return keepWaiting
	case l.answerDue == 0:
		l.answerDue = l.patience.Limit + l.download
		l.wait = ping
		return sendPing
	case l.silence < l.answerDue:
		l.wait = min(ping, l.answerDue-l.silence)
		return keepWaiting
	default:
		return giveUp
	}
}

// addUpSilence holds against the peer only the time in which it could have been heard.
func (l *liveness) addUpSilence(now time.Duration) {
	heardAt := time.Duration(l.heardAt.Load())
	frozen := now-l.checkedAt > l.wait+l.patience.Ping/2
	switch {
	case frozen || !l.listening.Load():
		l.silence, l.answerDue = 0, 0
	case heardAt >= l.checkedAt:
		l.silence, l.answerDue = min(max(now-heardAt, 0), l.wait), 0
	default:
		l.silence += l.wait
	}
}

// watch begins to check that the peer is alive.
func (c *Conn) watch(timing Timing) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.liveness.start(cmp.Or(timing.Patience, ForSpectators), uptime())
	c.timer = time.AfterFunc(c.liveness.wait, c.checkLiveness)
}

// SetPatience replaces the patience that the socket was accepted with.
func (c *Conn) SetPatience(patience Patience) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.Ended() {
		c.liveness.start(patience, uptime())
		c.timer.Reset(c.liveness.wait)
	}
}

func (c *Conn) checkLiveness() {
	c.mu.Lock()
	if c.Ended() {
		c.mu.Unlock()
		return
	}
	verdict := c.liveness.check(uptime())
	if verdict != giveUp {
		c.timer.Reset(c.liveness.wait)
	}
	c.mu.Unlock()

	switch verdict {
	case sendPing:
		c.pongsOwed.Add(1)
		c.transport.ping()
	case giveUp:
		c.abort(EndedSilent)
	case keepWaiting:
	}
}

// Silence is how long the peer had been silent when it was dropped for that, or for not reading. It is zero for a
// socket that is open or ended in any other way.
func (c *Conn) Silence() time.Duration {
	reason := c.ended.Load()
	if reason == nil || *reason != EndedSilent && *reason != string(protocol.Slow) {
		return 0
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if time.Duration(c.liveness.heardAt.Load()) >= c.liveness.checkedAt {
		return 0
	}
	return c.liveness.silence
}

// RoundTrip sends a ping and waits for its pong, which comes only while a goroutine is in Read.
func (c *Conn) RoundTrip(ctx context.Context) (time.Duration, error) {
	c.pongsOwed.Add(1)
	ctx, cancel := context.WithTimeout(ctx, roundTripTimeout)
	defer cancel()
	began := time.Now()
	err := c.transport.awaitPong(ctx)
	return time.Since(began), err
}
