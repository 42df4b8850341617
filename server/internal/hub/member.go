package hub

import (
	"context"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/edge/socket"
	"github.com/lightsout/lightsout/server/internal/identity"
	"github.com/lightsout/lightsout/server/internal/puzzles"
)

// Visitor is who a socket's hello says it is.
type Visitor struct {
	Role protocol.Role
	// Player is zero for a spectator who gave no token.
	Player identity.Player
	Client string
	// Solver is the visitor's share of the solver's time.
	Solver SolverBudget
}

// SolverBudget bounds the solver's work for one source.
type SolverBudget interface {
	AllowSolving() *protocol.Error
	SpentSolving(time.Duration)
}

// Member is one socket in one room. Its exported methods are for the socket's reader alone.
type Member struct {
	replica *replica
	conn    *socket.Conn
	id      uint64
	// roomID is the id that the member came by, which may be the watch id.
	roomID string
	Visitor
	rates *playerRates
	// chatter limits marks and spectators' lines, and is made at the first.
	chatter *rate.Limiter
	// arrivals holds when each unconfirmed press came, by n. Spectators have none.
	arrivals *[protocol.MaxUnconfirmed]atomic.Uint32
	// lastSent is the highest n that this socket has appended.
	lastSent uint64

	// The rest is under the replica's lock.
	audience *audience
	index    int
	seat     int
	// heard is how many of the audience's pending items the member has been sent already.
	heard int
	// settled is closed at the welcome or the refusal, and then nil.
	settled chan struct{}
}

// Join puts a socket in a room, and returns once it has been welcomed or closed. The caller must Leave.
func (h *Hub) Join(ctx context.Context, id string, conn *socket.Conn, visitor Visitor) (*Member, error) {
	key, err := keyOf(id)
	if err != nil {
		return nil, err
	}
	if visitor.Role == protocol.RolePlayer && key == id {
		return nil, &protocol.Error{Code: protocol.Unauthorized, Message: "this link is for watching, and gives no seat"}
	}
	ctx, cancel := context.WithTimeout(ctx, 2*storeTimeout)
	defer cancel()
	r, err := h.acquire(ctx, key)
	if err != nil {
		return nil, err
	}
	settled := make(chan struct{})
	m := &Member{replica: r, conn: conn, id: NewID(), roomID: id, Visitor: visitor, settled: settled}
	conn.OnBacklog(m)
	if err = r.enter(ctx, m); err == nil {
		select {
		case <-settled:
			return m, nil
		case <-ctx.Done():
			err = ctx.Err()
		}
	}
	m.Leave()
	return nil, err
}

func (r *replica) enter(ctx context.Context, m *Member) error {
	if err := r.joinRate.Wait(ctx); err != nil {
		return roomJoins.exceeded()
	}
	if m.Role == protocol.RoleSpectator {
		return r.enterSpectator(ctx, m)
	}
	// Turning a player away here spares the log, but only a replica that is up to date may do so.
	if r.refusalOf(m) != nil {
		if err := r.sync(ctx); err != nil {
			return err
		}
		if refusal := r.refusalOf(m); refusal != nil {
			return refusal
		}
	}
	r.lock()
	defer r.unlock()
	if r.err != nil {
		return r.err
	}
	if m.rates = r.ratesOf(m.Player.ID); !m.rates.joins.Allow() {
		return playerJoins.exceeded()
	}
	m.arrivals = new([protocol.MaxUnconfirmed]atomic.Uint32)
	r.sockets[m.id], r.hadPlayers = m, true
	return r.log.Append(room.Encode(&room.Join{Socket: m.id, Node: r.hub.Node, Player: m.Player.ID, Name: m.Player.Name, Client: m.Client}))
}

func (r *replica) refusalOf(m *Member) *protocol.Error {
	r.lock()
	defer r.unlock()
	return r.room.Admits(m.Player.ID, r.hub.Store.Now())
}

func (r *replica) enterSpectator(ctx context.Context, m *Member) error {
	// One who comes from another node must not be shown an older room than they saw there.
	if err := r.sync(ctx); err != nil {
		return err
	}
	r.lock()
	defer r.unlock()
	if r.err != nil {
		return r.err
	}
	r.sockets[m.id] = m
	r.spectators.admit(m)
	r.spectators.pace()
	return nil
}

// Leave takes the member out of the room, once its socket has ended.
func (m *Member) Leave() {
	r := m.replica
	defer r.hub.release(r)
	r.lock()
	defer r.unlock()
	if r.sockets[m.id] == nil {
		return
	}
	m.detach()
	if m.Role == protocol.RolePlayer && r.err == nil {
		r.dismiss(m.id)
	}
}

func (m *Member) detach() {
	delete(m.replica.sockets, m.id)
	if m.audience != nil {
		m.audience.remove(m)
	}
	m.settle()
}

func (m *Member) settle() {
	if m.settled != nil {
		close(m.settled)
		m.settled = nil
	}
}

func (m *Member) close(reason *protocol.Error) {
	m.conn.Close(reason)
	m.detach()
}

func (m *Member) queue(frames ...socket.Frame) {
	if len(frames) == 0 {
		return
	}
	m.conn.Queue(frames...)
	if r := m.replica; len(r.unflushed) == 0 || r.unflushed[len(r.unflushed)-1] != m.conn {
		r.unflushed = append(r.unflushed, m.conn)
	}
}

func (m *Member) queueState(refused uint64) {
	m.queue(m.audience.roomFrame(m, protocol.TypeState, refused))
}

// catchUp sends the member what is pending for its audience, ahead of the others. If refused is not zero,
// that command's answer is yet to be sent.
func (m *Member) catchUp(refused uint64) {
	a := m.audience
	if a == nil || m.heard == len(a.pending) {
		return
	}
	frames, withState := a.compose(a.pending[m.heard:])
	m.heard = len(a.pending)
	m.queue(frames...)
	if withState {
		m.queueState(refused)
	}
}

// Resync is for socket.Resyncer.
func (m *Member) Resync() {
	r := m.replica
	r.lock()
	defer r.unlock()
	m.conn.Resume()
	if m.audience != nil {
		r.hub.Metrics.Resyncs.Inc()
		m.audience.introduce(m, protocol.TypeState)
	}
}

func (m *Member) metered(ctx context.Context) context.Context {
	return puzzles.Metered(ctx, m.Solver.SpentSolving)
}

// moment is a time in µs that wraps round, which is enough for the life of a press. Zero is none.
type moment uint32

var epoch = time.Now()

func momentOf(t time.Time) moment { return moment(t.Sub(epoch).Microseconds()) | 1 }

func (m moment) elapsed() time.Duration {
	return time.Duration(momentOf(time.Now())-m) * time.Microsecond
}

func (m *Member) arrivalOf(n uint64) moment {
	if m == nil {
		return 0
	}
	return moment(m.arrivals[n%protocol.MaxUnconfirmed].Load())
}
