package hub

import (
	"encoding/binary"
	"maps"
	"math"
	"time"

	"golang.org/x/time/rate"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/edge/socket"
)

// A signal is its kind and then its body. None is stored, and any may be lost.
const (
	// signalFrame carries a message for everyone in a co-op room.
	signalFrame = 'F'
	// signalCount carries a node's id and its number of spectators.
	signalCount = 'S'
)

const (
	// A node sends at most maxCursors at a time, ever less often as its share of the room grows.
	maxCursors         = 32
	cursorPause        = 100 * time.Millisecond
	cursorPauseAMember = 400 * time.Microsecond

	countPeriod = 2 * time.Second
	countExpiry = 3 * countPeriod
)

// presence is what need not last: cursors, marks and the number of spectators.
type presence struct {
	cursors     map[int][2]float64
	cursorTimer *time.Timer
	markRate    *rate.Limiter

	remoteCounts                map[uint64]remoteCount
	sharedCount, announcedCount int
	sharedAt                    time.Time
}

type remoteCount struct {
	count int
	at    time.Time
}

// pointing is true where a pointer gives nothing away: on a shared board.
func (m *Member) pointing() bool {
	return m.audience != nil && m.replica.room.Config().Mode == protocol.Coop
}

// Cursor passes on a player's pointer.
func (m *Member) Cursor(x, y float64) {
	r := m.replica
	r.lock()
	defer r.unlock()
	if !m.pointing() {
		return
	}
	if r.cursors == nil {
		r.cursors = map[int][2]float64{}
		r.cursorTimer = r.after(cursorPause+cursorPauseAMember*time.Duration(len(r.players.members)), r.shareCursors)
	}
	r.cursors[m.seat] = [2]float64{math.Round(x*100) / 100, math.Round(y*100) / 100}
}

func (r *replica) shareCursors() {
	message := protocol.Message{T: protocol.TypeCursors}
	// The map's order is random, which gives everyone in a crowd a turn.
	for seat, at := range r.cursors {
		if message.Cursors = append(message.Cursors, [3]float64{float64(seat), at[0], at[1]}); len(message.Cursors) == maxCursors {
			break
		}
	}
	r.cursors = nil
	r.signalFrame(message)
}

// Mark passes on a player's "look here". One past the limits is dropped, like any signal.
func (m *Member) Mark(x, y int) {
	r := m.replica
	r.lock()
	defer r.unlock()
	if r.markRate == nil {
		r.markRate = roomMarks.limiter()
	}
	config := r.room.Config()
	onBoard := x >= 0 && x < config.Width && y >= 0 && y < config.Height
	if m.pointing() && onBoard && !r.room.Player(m.seat, m.seat).Muted && m.allowChatter() && r.markRate.Allow() {
		r.signalFrame(protocol.Message{T: protocol.TypeMark, Mark: &protocol.Mark{Seat: m.seat, X: x, Y: y}})
	}
}

func (r *replica) signalFrame(message protocol.Message) {
	r.log.Signal(append([]byte{signalFrame}, socket.Encode(message).Body...))
}

// Signal is for store.Follower.
func (r *replica) Signal(data []byte) {
	r.lock()
	defer r.unlock()
	switch {
	case r.err != nil || len(data) == 0:
	case data[0] == signalFrame && r.room.Config().Mode == protocol.Coop:
		r.tellEveryone(socket.Frame{Body: data[1:]})
	case data[0] == signalCount && len(data) == 13:
		if node := binary.LittleEndian.Uint64(data[1:]); node != r.hub.Node {
			if r.remoteCounts == nil {
				r.remoteCounts = map[uint64]remoteCount{}
			}
			r.remoteCounts[node] = remoteCount{int(binary.LittleEndian.Uint32(data[9:])), time.Now()}
		}
	}
}

func (r *replica) tellEveryone(frame socket.Frame) {
	for _, a := range []*audience{&r.players, &r.spectators} {
		a.publish(frame)
		a.pace()
	}
}

func (r *replica) spectatorCount() int {
	count := len(r.spectators.members)
	for _, remote := range r.remoteCounts {
		count += remote.count
	}
	return count
}

// shareCount tells other nodes of the spectators here, and the sockets here of the total.
func (r *replica) shareCount(now time.Time) {
	if local := len(r.spectators.members); local != r.sharedCount || local > 0 && now.Sub(r.sharedAt) >= countPeriod {
		r.sharedCount, r.sharedAt = local, now
		r.log.Signal(binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint64([]byte{signalCount}, r.hub.Node), uint32(local)))
	}
	maps.DeleteFunc(r.remoteCounts, func(_ uint64, remote remoteCount) bool { return now.Sub(remote.at) > countExpiry })
	if total := r.spectatorCount(); total != r.announcedCount {
		r.announcedCount, r.players.body, r.spectators.body = total, nil, nil
		r.tellEveryone(socket.Encode(protocol.Message{T: protocol.TypeSpectators, Count: &total}))
	}
}
