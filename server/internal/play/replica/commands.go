package replica

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/play"
	"github.com/lightsout/lightsout/server/internal/socket"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/text"
)

// Command appends a player's command. It waits while the room or the store is overloaded, which slows the
// sender. After an error the socket must be closed with it.
func (m *Member) Command(command *protocol.Command) error {
	now := time.Now()
	if !m.rates.commands.AllowN(now, 1) {
		return playerCommands.exceeded()
	}
	if !m.replica.rates.commands.AllowN(now, 1) {
		time.Sleep(m.replica.rates.commands.Reserve().Delay())
	}
	var entry []byte
	var deadline time.Time
	if command.T == protocol.TypePress {
		deadline = m.replica.fanout.PressDeadline(now)
		m.recipient.NotePress(command.N, now)
		entry = room.EncodePress(m.recipient.Socket, command)
	} else {
		var err error
		m.replica.unlocked(func() { entry, err = m.prepare(*command) })
		if entry == nil {
			return cmp.Or(err, m.replica.Err())
		}
		now = time.Now()
	}
	m.lastSent = max(m.lastSent, command.N)
	return m.appendOrWait(entry, now, deadline)
}

// bulkBytes is more than any command needs that carries neither a board nor a line of chat.
const bulkBytes = 512

// encode strips a long command that comes too soon down to its refusal. The room would refuse it as well, but
// only after it was stored, and under a delay every node keeps two minutes of entries in memory.
func (m *Member) encode(entry *room.Command) []byte {
	data := room.Encode(entry)
	if len(data) <= bulkBytes || m.rates.bulk.Allow() {
		return data
	}
	return room.Encode(&room.Command{
		Socket:  m.recipient.Socket,
		Command: protocol.Command{T: entry.Command.T, N: entry.Command.N, Round: entry.Command.Round},
		Refusal: &protocol.Error{Code: protocol.TooFast, Message: playerBulk.exceeded().Message},
	})
}

// appendOrWait tries again while the store's queue is full.
func (m *Member) appendOrWait(entry []byte, now, deadline time.Time) error {
	const pause = 20 * time.Millisecond
	for waited := time.Duration(0); ; waited += pause {
		err := m.replica.log.addBy(entry, now, deadline)
		if !errors.Is(err, store.ErrBusy) || waited >= play.StoreTimeout || m.recipient.Conn.Ended() {
			return err
		}
		time.Sleep(pause)
	}
}

// prepare adds what the room cannot work out. A refusal travels in the entry too, so that it uses up its n
// and keeps its place among the answers.
func (m *Member) prepare(command protocol.Command) ([]byte, error) {
	entry := &room.Command{Socket: m.recipient.Socket, Command: command}
	var err error
	switch command.T {
	case protocol.TypeChat:
		entry.Command.Text, err = text.Chat(command.Text)
	case protocol.TypeHint:
		err = m.allowSolving()
	case protocol.TypeRestart:
		if command.Fresh {
			// The board that replaces the one thrown away is made in the background, at the room's cost.
			err = m.allowSolving()
		}
	case protocol.TypeRename:
		entry.Command.Name, err = text.Name(command.Name)
	case protocol.TypeStart, protocol.TypeConfigure:
		if m.inEvent {
			// Its boards were all dealt when it opened.
			break
		}
		if err := m.awaitOwnCommands(); err != nil {
			return nil, err
		}
		if command.T == protocol.TypeStart {
			err = m.prepareStart(entry)
		} else {
			err = m.prepareSettings(entry)
		}
	}
	if refusal, ok := errors.AsType[*protocol.Error](err); ok {
		entry.Refusal = refusal
	} else if err != nil {
		return nil, err
	}
	return m.encode(entry), nil
}

// awaitOwnCommands returns once the room shows all that this socket has sent.
func (m *Member) awaitOwnCommands() error {
	r := m.replica
	ctx, cancel := context.WithTimeout(r.node.Workers.Context, 2*play.StoreTimeout)
	defer cancel()
	return r.await(ctx, func() bool {
		you, seated := r.history.live.You(m.recipient.Socket)
		return !seated || you.Acked >= m.lastSent
	})
}

func (m *Member) allowSolving() error {
	if refusal := m.Payer.AllowSolving(); refusal != nil {
		return (&protocol.Error{Code: protocol.TooFast, Message: refusal.Message}).Because("solver")
	}
	return nil
}

// Say appends a spectator's line, or tells the socket why not.
func (m *Member) Say(raw string) error {
	line, err := text.Chat(raw)
	switch {
	case m.Role != protocol.RoleSpectator:
		err = &protocol.Error{Code: protocol.Forbidden, Message: "say is for spectators; players send chat"}
	case m.Player.ID == "":
		err = &protocol.Error{Code: protocol.Forbidden, Message: "to talk, a spectator gives a token in the hello"}
	case !m.allowChatter():
		err = (&protocol.Error{Code: protocol.TooFast, Message: socketChatter.exceeded().Message}).Because("chat")
	}
	if err != nil {
		m.recipient.Conn.Send(socket.ErrorFrame(play.Explain(err)))
		return nil
	}
	entry := &room.Say{Nonce: play.NewID(), Socket: m.recipient.Socket, Player: m.Player.ID, Name: m.Player.Name, Text: line}
	return m.appendOrWait(room.Encode(entry), time.Now(), time.Time{})
}

func (m *Member) allowChatter() bool {
	if m.chatter == nil {
		m.chatter = socketChatter.limiter()
	}
	return m.chatter.Allow()
}
