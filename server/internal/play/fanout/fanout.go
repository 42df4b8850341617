// Package fanout tells a room's sockets on this node what has changed. It encodes a frame once for an audience,
// and paces the frames of a busy room. It only queues them: its owner holds the room's lock around every call
// that does not say otherwise, and writes afterwards.
package fanout

import (
	"runtime"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/metrics"
	"github.com/lightsout/lightsout/server/internal/play/score"
	"github.com/lightsout/lightsout/server/internal/socket"
)

// Owner is what a Fanout needs of its room's replica.
type Owner interface {
	// Live is the room, and Delayed the copy that spectators see, or nil if they see it live.
	Live() *room.Room
	Delayed() *room.Room
	// SpectatorsElsewhere counts those on other nodes.
	SpectatorsElsewhere() int
	// Now is the room's time.
	Now() int64
	// NewAlarm gives an alarm that calls ring under the room's lock.
	NewAlarm(ring func()) Alarm
	// NewSpareAlarm gives one that rings only once the node has time to spare.
	NewSpareAlarm(ring func()) Alarm
	// Score runs the job without the lock, and then calls done with it.
	Score(job *score.Job, done func(error))
}

// Alarm rings once for the last Set.
type Alarm interface{ Set(wait time.Duration) }

// Fanout has a room's two audiences.
type Fanout struct {
	owner               Owner
	metrics             *metrics.Metrics
	now                 func() time.Time
	players, spectators audience
	// unwritten are the sockets that have had frames queued since the last TakeWrites.
	unwritten []*socket.Conn
	// inSpareTime says that those were queued in spare time, and so must be written in it too.
	inSpareTime bool
}

// New makes a fan-out with no recipients.
func New(owner Owner, metrics *metrics.Metrics) *Fanout {
	f := &Fanout{owner: owner, metrics: metrics, now: time.Now}
	f.players.fanout, f.players.pacing = f, playerPacing
	f.spectators.fanout, f.spectators.pacing, f.spectators.watching = f, spectatorPacing, true
	return f
}

// AdmitPlayer sends the welcome, and from then on every change.
func (f *Fanout) AdmitPlayer(r *Recipient, seat int) {
	r.seat = seat
	f.players.admit(r)
}

// AdmitSpectator is AdmitPlayer for someone without a seat.
func (f *Fanout) AdmitSpectator(r *Recipient) {
	r.seat = room.Spectator
	f.spectators.admit(r)
	f.spectators.pace()
}

// Remove sends the recipient nothing more.
func (f *Fanout) Remove(r *Recipient) {
	if r.audience != nil {
		r.audience.remove(r)
	}
}

// Hear takes in a change of the live room. For a press, sender is its socket if that is on this node.
func (f *Fanout) Hear(change room.Change, sender *Recipient) {
	f.players.hear(change, sender)
	// Spectators talk among themselves as they go, whatever the delay, and no withdrawal or new name waits for it.
	if f.owner.Delayed() == nil || isSpectatorLine(change) || change.Kind == room.Withdrawn || change.Kind == room.Renamed {
		f.spectators.hear(change, nil)
	}
}

// HearDelayed takes in a change of what delayed spectators are shown.
func (f *Fanout) HearDelayed(change room.Change) {
	if !isSpectatorLine(change) && (change.Kind != room.Said || !f.owner.Live().Withdrew(*change.Line)) {
		f.spectators.hear(change, nil)
	}
}

func isSpectatorLine(change room.Change) bool {
	return change.Kind == room.Said && change.Line.Channel == protocol.ChannelSpectators
}

// Broadcast sends both audiences a frame that is no change of the room.
func (f *Fanout) Broadcast(frame socket.Frame) {
	f.players.publish(frame)
	f.spectators.publish(frame)
	f.Pace()
}

// AnnounceSpectators tells everyone how many are watching.
func (f *Fanout) AnnounceSpectators() {
	f.players.body.data, f.spectators.body.data = nil, nil
	f.Broadcast(socket.Encode(protocol.Message{T: protocol.TypeSpectators, Count: new(f.Spectators())}))
}

// Committed says that the store has delivered entries, so no frame need wait for them any longer.
func (f *Fanout) Committed() { f.players.commitAwaited.Store(false) }

// Pace sends what has been heard, now or when the next frame is due.
func (f *Fanout) Pace() {
	f.players.pace()
	f.spectators.pace()
}

// SendAll sends what has been heard without waiting for the next frame.
func (f *Fanout) SendAll() {
	f.players.sendAll()
	f.spectators.sendAll()
}

// PressDeadline is when a press made now must be stored, so as not to miss its frame. It needs no lock.
func (f *Fanout) PressDeadline(now time.Time) time.Time { return f.players.pressDeadline(now) }

// LocalPlayers counts the players' sockets on this node.
func (f *Fanout) LocalPlayers() int { return len(f.players.recipients) }

// LocalSpectators counts the spectators on this node.
func (f *Fanout) LocalSpectators() int { return len(f.spectators.recipients) }

// Spectators counts those on all nodes.
func (f *Fanout) Spectators() int { return f.LocalSpectators() + f.owner.SpectatorsElsewhere() }

// CountElsewhere gives the number of players' sockets on other nodes. They and the spectators there count toward
// the pace, so that spreading a room over nodes does not multiply its frames.
func (f *Fanout) CountElsewhere(players int) {
	f.players.elsewhere, f.spectators.elsewhere = players, f.owner.SpectatorsElsewhere()
}

// SpectatorView is the room as a spectator sees it now.
func (f *Fanout) SpectatorView() protocol.Room { return f.spectators.view(room.Spectator) }

// fewWrites is how many sockets are written on the goroutine that queued for them, which may be one that every
// room shares.
const fewWrites = 16

// Writes are sockets with queued frames. The queueing has fixed their order, so two Writes may race.
type Writes struct {
	few  [fewWrites]*socket.Conn
	many []*socket.Conn
	// here says that even many are written on the caller's goroutine.
	here bool
}

// TakeWrites moves the sockets that await a write into the zero value w.
func (f *Fanout) TakeWrites(w *Writes) {
	w.here, f.inSpareTime = f.inSpareTime, false
	if len(f.unwritten) > fewWrites {
		w.many, f.unwritten = f.unwritten, nil
		return
	}
	copy(w.few[:], f.unwritten)
	clear(f.unwritten)
	f.unwritten = f.unwritten[:0]
}

// Flush writes to the sockets. The caller must not hold the room's lock.
func (w *Writes) Flush() {
	if w.here {
		flushMany(w.many)
	} else if w.many != nil {
		go flushMany(w.many)
	}
	for _, conn := range &w.few {
		if conn == nil {
			return
		}
		conn.Flush()
	}
}

func flushMany(conns []*socket.Conn) {
	for i, conn := range conns {
		conn.Flush()
		// Yield, so that a large audience does not keep a core from other rooms.
		if i%64 == 63 {
			runtime.Gosched()
		}
	}
}
