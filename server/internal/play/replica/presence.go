package replica

import (
	"encoding/binary"
	"maps"
	"math"
	"time"

	"golang.org/x/time/rate"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/socket"
)

// A signal is its kind and then its body. None is stored, and any may be lost.
const (
	// signalFrame carries a message for everyone in a co-op room.
	signalFrame = 'F'
	// signalCount carries a node's id and its number of spectators.
	signalCount = 'S'
	// signalCalls carries a list of calls for help.
	signalCalls = 'C'
	// signalAskForCalls has each node send those that it knows.
	signalAskForCalls = 'A'
)

const (
	// A node sends at most maxCursors at a time, ever less often as its share of the room grows.
	maxCursors        = 32
	cursorWait        = 100 * time.Millisecond
	cursorWaitAPlayer = 400 * time.Microsecond

	countPeriod = 2 * time.Second
	countExpiry = 3 * countPeriod
)

// presence shares what need not last, and so stays out of the log: cursors, marks and the number of spectators.
type presence struct {
	replica  *Replica
	cursors  map[int][2]float64
	markRate *rate.Limiter

	remoteCounts map[uint64]remoteCount
	// sharedCount was told to other nodes at sharedAt, and announcedCount to the sockets here.
	sharedCount, announcedCount int
	sharedAt                    time.Time
}

type remoteCount struct {
	count int
	at    time.Time
}

// allowsPointing is true on a shared board, where a pointer gives nothing away.
func (p *presence) allowsPointing() bool {
	return p.replica.history.live.Config().Mode == protocol.Coop
}

// Cursor passes on a player's pointer.
func (m *Member) Cursor(x, y float64) {
	r, p := m.replica, &m.replica.presence
	_ = r.locked(func() {
		seat, admitted := m.recipient.Seat()
		if !admitted || !p.allowsPointing() {
			return
		}
		if p.cursors == nil {
			p.cursors = map[int][2]float64{}
			r.after(cursorWait+cursorWaitAPlayer*time.Duration(r.fanout.LocalPlayers()), p.shareCursors)
		}
		p.cursors[seat] = [2]float64{math.Round(x*100) / 100, math.Round(y*100) / 100}
	})
}

func (p *presence) shareCursors() {
	message := protocol.Message{T: protocol.TypeCursors}
	// The map's order is random, which gives everyone in a crowd a turn.
	for seat, at := range p.cursors {
		message.Cursors = append(message.Cursors, [3]float64{float64(seat), at[0], at[1]})
		if len(message.Cursors) == maxCursors {
			break
		}
	}
	p.cursors = nil
	p.share(message)
}

// Mark passes on a player's "look here". One past the limits is dropped, like any signal.
func (m *Member) Mark(x, y int) {
	r, p := m.replica, &m.replica.presence
	_ = r.locked(func() {
		if p.markRate == nil {
			p.markRate = roomMarks.limiter()
		}
		live := r.history.live
		seat, admitted := m.recipient.Seat()
		onBoard := x >= 0 && x < live.Config().Width && y >= 0 && y < live.Config().Height
		if !admitted || !p.allowsPointing() || !onBoard || live.Player(seat, seat).Muted || !m.allowChatter() || !p.markRate.Allow() {
			return
		}
		if mark := (protocol.Mark{Seat: seat, X: x, Y: y}); r.calls.inCity() {
			r.calls.raise(mark)
		} else {
			p.share(protocol.Message{T: protocol.TypeMark, Mark: &mark})
		}
	})
}

func (p *presence) share(message protocol.Message) {
	p.replica.log.Signal(append([]byte{signalFrame}, socket.Encode(message).Body...))
}

func (p *presence) hear(signal []byte) {
	switch {
	case len(signal) == 0:
	case signal[0] == signalFrame && p.allowsPointing():
		p.replica.fanout.Broadcast(socket.Frame{Body: signal[1:]})
	case signal[0] == signalCalls:
		p.replica.calls.hear(signal[1:])
	case signal[0] == signalAskForCalls:
		p.replica.calls.share(p.replica.calls.current())
	case signal[0] == signalCount && len(signal) == 13:
		if node := binary.LittleEndian.Uint64(signal[1:]); node != p.replica.node.ID {
			if p.remoteCounts == nil {
				p.remoteCounts = map[uint64]remoteCount{}
			}
			p.remoteCounts[node] = remoteCount{int(binary.LittleEndian.Uint32(signal[9:])), time.Now()}
		}
	}
}

func (p *presence) spectatorsElsewhere() (count int) {
	for _, remote := range p.remoteCounts {
		count += remote.count
	}
	return count
}

// shareCount tells other nodes of the spectators here, and the sockets here of the total.
func (p *presence) shareCount(now time.Time) {
	r := p.replica
	if local := r.fanout.LocalSpectators(); local != p.sharedCount || local > 0 && now.Sub(p.sharedAt) >= countPeriod {
		p.sharedCount, p.sharedAt = local, now
		r.log.Signal(binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint64([]byte{signalCount}, r.node.ID), uint32(local)))
	}
	maps.DeleteFunc(p.remoteCounts, func(_ uint64, remote remoteCount) bool { return now.Sub(remote.at) > countExpiry })
	if total := r.fanout.Spectators(); total != p.announcedCount {
		p.announcedCount = total
		r.fanout.AnnounceSpectators()
	}
}
