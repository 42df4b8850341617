package hub

import (
	"context"
	"errors"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/server/internal/edge/socket"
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
	if !m.replica.commandRate.AllowN(now, 1) {
		time.Sleep(m.replica.commandRate.Reserve().Delay())
	}
	var entry []byte
	var deadline time.Time
	if command.T == protocol.TypePress {
		deadline = m.replica.players.pressDeadline(now)
		m.arrivals[command.N%protocol.MaxUnconfirmed].Store(uint32(momentOf(now)))
		entry = room.EncodePress(m.id, command)
	} else {
		prepared, err := m.prepare(*command)
		if err != nil {
			return err
		}
		entry = m.encode(prepared)
	}
	m.lastSent = max(m.lastSent, command.N)
	return m.appendPatiently(entry, deadline)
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
		Socket: m.id, Command: protocol.Command{T: entry.Command.T, N: entry.Command.N, Round: entry.Command.Round},
		Refusal: &protocol.Error{Code: protocol.TooFast, Message: playerBulk.exceeded().Message},
	})
}

func (m *Member) appendPatiently(entry []byte, deadline time.Time) error {
	const pause = 20 * time.Millisecond
	for waited := time.Duration(0); ; waited += pause {
		err := m.replica.log.AppendBy(entry, deadline)
		if !errors.Is(err, store.ErrBusy) || waited >= storeTimeout || m.conn.Ended() {
			return err
		}
		time.Sleep(pause)
	}
}

// prepare adds what the room cannot work out. A refusal travels in the entry too, so that it uses up its n
// and keeps its place among the answers.
func (m *Member) prepare(command protocol.Command) (*room.Command, error) {
	entry := &room.Command{Socket: m.id, Command: command}
	var err error
	switch command.T {
	case protocol.TypeChat:
		entry.Command.Text, err = text.Chat(command.Text)
	case protocol.TypeHint:
		err = m.allowSolving()
	case protocol.TypeRestart:
		if command.Fresh {
			err = m.payForDeal()
		}
	case protocol.TypeStart, protocol.TypeConfigure:
		if err := m.awaitOwnCommands(); err != nil {
			return nil, err
		}
		err = m.preparePuzzle(entry)
	}
	if refusal, ok := errors.AsType[*protocol.Error](err); ok {
		entry.Refusal, err = refusal, nil
	}
	return entry, err
}

// awaitOwnCommands returns once the room shows all that this socket has sent.
func (m *Member) awaitOwnCommands() error {
	r := m.replica
	ctx, cancel := context.WithTimeout(r.hub.ctx, 2*storeTimeout)
	defer cancel()
	return r.await(ctx, func() bool {
		you, seated := r.room.You(m.id)
		return !seated || you.Acked >= m.lastSent
	})
}

func (m *Member) preparePuzzle(entry *room.Command) (err error) {
	r := m.replica
	var settings protocol.Settings
	if entry.Command.Settings != nil {
		settings = *entry.Command.Settings
		// The puzzle carries the board, so the log need not keep it twice.
		entry.Command.Settings = &protocol.Settings{Edit: settings.Edit}
	}
	r.lock()
	_, phase := r.room.Round()
	mayChange := r.room.Host() == m.Player.ID && r.room.BetweenRounds()
	config, invalid := r.room.Amend(settings)
	var drawing *board.Board
	if phase == protocol.Editing {
		drawing = r.room.Board(room.Spectator)
	}
	r.unlock()

	starting := entry.Command.T == protocol.TypeStart
	switch {
	case !mayChange || starting && drawing == nil:
		return nil // the room will refuse it, and say why
	case invalid != nil:
		return invalid
	}
	if err := m.allowSolving(); err != nil {
		return err
	}
	ctx := m.metered(r.hub.ctx)
	if starting {
		entry.Puzzle, err = r.hub.Pool.Adopt(ctx, board.Rule(config.Rule), drawing)
		return err
	}
	if settings.Edit && settings.Board == nil && drawing != nil && drawing.Width() == config.Width && drawing.Height() == config.Height {
		settings.Board = drawing.Rows()
	}
	entry.Config = &config
	entry.Puzzle, err = r.hub.Pool.ForSettings(ctx, settings, config, NewID())
	return err
}

func (m *Member) allowSolving() error {
	if refusal := m.Solver.AllowSolving(); refusal != nil {
		return &protocol.Error{Code: protocol.TooFast, Message: refusal.Message}
	}
	return nil
}

// payForDeal charges for a board that is thrown away unplayed. Its successor is made in the background, on
// any node, so the price is what the last one took here.
func (m *Member) payForDeal() error {
	err := m.allowSolving()
	if err == nil {
		m.Solver.SpentSolving(time.Duration(m.replica.dealTook.Load()))
	}
	return err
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
		err = &protocol.Error{Code: protocol.TooFast, Message: socketChatter.exceeded().Message}
	}
	if err != nil {
		m.conn.Send(socket.ErrorFrame(Explain(err)))
		return nil
	}
	return m.appendPatiently(room.Encode(&room.Say{Nonce: NewID(), Socket: m.id, Player: m.Player.ID, Name: m.Player.Name, Text: line}), time.Time{})
}

func (m *Member) allowChatter() bool {
	if m.chatter == nil {
		m.chatter = socketChatter.limiter()
	}
	return m.chatter.Allow()
}

func ruleOf(r *room.Room) board.Rule { return board.Rule(r.Config().Rule) }
