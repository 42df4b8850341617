package replica

import (
	"context"

	"golang.org/x/time/rate"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/identity"
	"github.com/lightsout/lightsout/server/internal/play"
	"github.com/lightsout/lightsout/server/internal/play/fanout"
	"github.com/lightsout/lightsout/server/internal/puzzles"
	"github.com/lightsout/lightsout/server/internal/socket"
)

// Visitor is who a socket's hello says it is.
type Visitor struct {
	Role protocol.Role
	// Player is zero for a spectator who gave no token.
	Player identity.Player
	Client string
	// Format is the newest version of the protocol that the client understands, or zero if it did not say.
	Format int
	// Payer is charged for the solving that the visitor causes.
	Payer puzzles.Payer
}

// Member is one socket in one room. Its exported methods are for the socket's reader alone.
type Member struct {
	Visitor
	replica *Replica
	onLeave func()
	rates   *playerRates
	// chatter limits marks and spectators' lines, and is made at the first.
	chatter *rate.Limiter
	// lastSent is the highest n that this socket has appended.
	lastSent uint64
	inEvent  bool

	// The rest is under the replica's lock.
	recipient fanout.Recipient
	// pinged says that the measuring of its round trip has begun.
	pinged bool
	// joining is closed at the welcome or the refusal, and then nil.
	joining chan struct{}
}

// Join puts a socket in the room, and returns once it has been welcomed or closed. The caller must then Leave.
// roomID is the id that the socket came by. onLeave is called once, even if Join fails.
func (r *Replica) Join(ctx context.Context, conn *socket.Conn, roomID string, visitor Visitor, onLeave func()) (*Member, error) {
	joining := make(chan struct{})
	m := &Member{
		Visitor: visitor, replica: r, onLeave: onLeave, joining: joining,
		recipient: fanout.Recipient{Conn: conn, Socket: play.NewID(), RoomID: roomID},
	}
	conn.OnBacklog(m)
	err := m.enter(ctx)
	if err == nil {
		select {
		case <-joining:
			return m, nil
		case <-ctx.Done():
			err = ctx.Err()
		}
	}
	m.Leave()
	return nil, err
}

func (m *Member) enter(ctx context.Context) error {
	r := m.replica
	if err := r.rates.joins.Wait(ctx); err != nil {
		return roomJoins.exceeded()
	}
	if err := m.checkGroup(ctx); err != nil {
		return err
	}
	if err := m.checkFormat(); err != nil {
		return err
	}
	if m.Role == protocol.RolePlayer {
		// Turning a player away here spares the log, but only a replica that is up to date may do so.
		if turnedAway, err := m.askForSeat(); !turnedAway {
			return err
		}
	}
	// A spectator who comes from another node must not be shown an older room than they saw there.
	if err := r.Sync(ctx); err != nil {
		return err
	}
	if m.Role == protocol.RolePlayer {
		_, err := m.askForSeat()
		return err
	}
	return r.locked(func() {
		r.roster.add(m, r.history.live)
		r.fanout.AdmitSpectator(&m.recipient)
		r.calls.introduce(&m.recipient)
		m.endJoining()
	})
}

// checkFormat refuses a client that says it is older than the settings that it would be shown.
func (m *Member) checkFormat() error {
	var needed int
	err := m.replica.locked(func() {
		h := &m.replica.history
		needed = h.live.Config().ClientFormat()
		if h.delayed != nil && m.Role == protocol.RoleSpectator {
			needed = max(needed, h.delayed.Config().ClientFormat())
		}
	})
	if m.Format != 0 && m.Format < needed {
		return protocol.Errorf(protocol.UpgradeNeeded, "this room needs a client of format %d, and the hello states %d", needed, m.Format)
	}
	return err
}

// askForSeat appends the Join, unless the room as this node has it would turn the player away.
func (m *Member) askForSeat() (turnedAway bool, err error) {
	r := m.replica
	failure := r.locked(func() {
		if refusal := r.history.live.Admits(room.Guest{ID: m.Player.ID, Name: m.Player.Name}, r.clock.Now()); refusal != nil {
			turnedAway, err = true, refusal
			return
		}
		m.rates = r.rates.of(m.Player.ID)
		if !m.rates.joins.Allow() {
			err = playerJoins.exceeded()
			return
		}
		m.recipient.ExpectPresses()
		r.roster.add(m, r.history.live)
		join := &room.Join{Socket: m.recipient.Socket, Node: r.node.ID, Player: m.Player.ID, Name: m.Player.Name, Client: m.Client}
		m.inEvent = r.history.live.Config().Mode == protocol.Event
		if m.inEvent {
			join.Alias = identity.MadeUpName()
		}
		err = r.log.add(join)
	})
	if failure != nil {
		return false, failure
	}
	return turnedAway, err
}

// Leave takes the member out of the room, once its socket has ended.
func (m *Member) Leave() {
	r := m.replica
	defer m.onLeave()
	_ = r.locked(func() {
		if r.roster.members[m.recipient.Socket] == nil {
			return
		}
		m.detach()
		// Those whom a draining node sends away have not left. If they cannot get back in, that is an outage.
		if m.Role == protocol.RolePlayer && !r.node.Draining.Load() {
			r.roster.dismiss(m.recipient.Socket, m.recipient.Conn.Silence())
		}
	})
}

func (m *Member) detach() {
	delete(m.replica.roster.members, m.recipient.Socket)
	m.replica.fanout.Remove(&m.recipient)
	m.endJoining()
}

func (m *Member) endJoining() {
	if m.joining != nil {
		close(m.joining)
		m.joining = nil
	}
}

func (m *Member) close(reason *protocol.Error) {
	m.recipient.Conn.Close(reason)
	m.detach()
}

// Resync is for socket.Resyncer.
func (m *Member) Resync() {
	r, conn := m.replica, m.recipient.Conn
	err := r.locked(func() {
		conn.Resume()
		r.fanout.Resync(&m.recipient)
	})
	if err != nil {
		conn.Resume()
	}
}

// Now is the room's time, by which the client sets its clock.
func (m *Member) Now() (now int64, err error) {
	err = m.replica.locked(func() { now = m.replica.clock.Now() })
	return now, err
}
