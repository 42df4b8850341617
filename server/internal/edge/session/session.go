package session

import (
	"context"
	"fmt"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/edge/gate"
	"github.com/lightsout/lightsout/server/internal/edge/inbound"
	"github.com/lightsout/lightsout/server/internal/identity"
	"github.com/lightsout/lightsout/server/internal/metrics"
	"github.com/lightsout/lightsout/server/internal/play"
	"github.com/lightsout/lightsout/server/internal/play/replica"
	"github.com/lightsout/lightsout/server/internal/socket"
)

const authenticationTimeout = 5 * time.Second

var (
	errNoHello   = &protocol.Error{Code: protocol.BadHello, Message: fmt.Sprintf("no hello came within %s", protocol.HelloTimeout)}
	errSpectator = &protocol.Error{Code: protocol.Forbidden, Message: "a spectator cannot send commands"}
	errExpired   = protocol.Errorf(protocol.Unavailable, "the member's token has ended; connect again with a newer one")
	errBinary    = &protocol.Error{Code: protocol.BadMessage, Message: "messages must be text, not binary"}
)

type session struct {
	door   *Door
	conn   *socket.Conn
	source *gate.Source
	// member is nil unless the socket has joined its room.
	member  *replica.Member
	message inbound.Message
	// expiry closes a member's socket when their token ends. It is nil for anyone else.
	expiry *time.Timer
}

// greet joins the socket to its room, or closes it.
func (s *session) greet(roomID string) {
	pending := s.door.Metrics.Sockets.WithLabelValues(metrics.Pending)
	pending.Inc()
	defer pending.Dec()
	// The hello is a round trip to the client away, which is time enough to fetch the room from the store.
	s.door.Rooms.Expect(roomID, s.source)
	hello, ok := s.awaitHello()
	if !ok {
		return
	}
	if hello.Role == protocol.RolePlayer {
		s.conn.SetPatience(socket.ForPlayers)
	}
	visitor, err := s.identify(hello)
	if err == nil {
		s.member, err = s.door.Rooms.Join(context.Background(), roomID, s.conn, visitor)
	}
	if err != nil {
		s.close(err)
	} else if player := visitor.Player; player.IsMember() {
		s.expiry = time.AfterFunc(time.Until(player.VouchedAt.Add(identity.MemberTokenLifetime)), func() { s.conn.Close(errExpired) })
	}
}

func (s *session) awaitHello() (protocol.Hello, bool) {
	s.door.silent.Add(s.conn)
	defer s.door.silent.Remove(s.conn)
	timer := time.AfterFunc(protocol.HelloTimeout, func() { s.conn.Close(errNoHello) })
	defer timer.Stop()
	first, err := s.conn.Read()
	if err != nil {
		return protocol.Hello{}, false
	}
	defer first.Free()
	hello, refusal := inbound.ReadHello(first.Data)
	if refusal == nil && !first.Text {
		refusal = &protocol.Error{Code: protocol.BadHello, Message: errBinary.Message}
	}
	if refusal != nil {
		s.conn.Close(refusal)
	}
	return hello, refusal == nil
}

func (s *session) identify(hello protocol.Hello) (visitor replica.Visitor, err error) {
	visitor = replica.Visitor{Role: hello.Role, Client: hello.Client, Format: hello.Format, Payer: s.source}
	if hello.Role == protocol.RolePlayer || hello.Token != "" || s.door.Identity.MembersOnly {
		ctx, cancel := context.WithTimeout(context.Background(), authenticationTimeout)
		defer cancel()
		visitor.Player, err = s.door.Identity.Authenticate(ctx, hello.Token)
	}
	return visitor, err
}

func (s *session) close(err error) {
	reason := play.Explain(err)
	if reason.Code.CloseCode() == 0 {
		reason = &protocol.Error{Code: protocol.Unavailable, Message: reason.Message}
	}
	s.conn.Close(reason)
}

func (s *session) run() {
	if s.member != nil {
		sockets := s.door.Metrics.Sockets.WithLabelValues(string(s.member.Role))
		sockets.Inc()
		for s.next() {
		}
		sockets.Dec()
		s.member.Leave()
	}
	if s.expiry != nil {
		s.expiry.Stop()
	}
	s.door.Metrics.Closes.WithLabelValues(s.conn.Release()).Inc()
	s.door.unreserve(s.conn, s.source)
}

// next handles one message, and reports whether there may be more.
func (s *session) next() bool {
	raw, err := s.conn.Read()
	if err != nil {
		return false
	}
	refusal := errBinary
	if raw.Text {
		refusal = s.message.Read(raw.Data)
	}
	raw.Free()
	if refusal != nil {
		s.conn.Send(socket.ErrorFrame(refusal))
	} else if err := s.handle(&s.message); err != nil {
		s.close(err)
	}
	return true
}

func (s *session) handle(message *inbound.Message) error {
	switch {
	case message.T == protocol.TypePing:
		return s.pong()
	case message.T == protocol.TypeSay:
		return s.member.Say(message.Text)
	case s.member.Role != protocol.RolePlayer:
		s.conn.Send(socket.ErrorFrame(errSpectator))
	case message.Numbered:
		return s.member.Command(&message.Command)
	case message.T == protocol.TypeCursor:
		s.member.Cursor(message.CursorX, message.CursorY)
	case message.T == protocol.TypePage:
		s.member.ShowPage(message.Page)
	case message.T == protocol.TypeMark:
		s.member.Mark(message.X, message.Y)
	}
	return nil
}

func (s *session) pong() error {
	now, err := s.member.Now()
	if err == nil {
		s.conn.Send(socket.Frame{Body: fmt.Appendf(nil, `{"t":"pong","now":%d}`, now)})
	}
	return err
}
