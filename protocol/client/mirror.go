package client

import (
	"errors"
	"fmt"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
)

// A mirror is the room as the server's messages describe it.
type mirror struct {
	room protocol.Room // its players in order of seat
	// pressed holds each board that has changed since its rows in room arrived, by seat, sharedBoard or shownBoard.
	pressed map[int]*board.Board
	// circuit is the room's, once pressed has a board.
	circuit board.Circuit
}

// These boards are no seat's.
const (
	sharedBoard = -1
	shownBoard  = -2
)

func changesRoom(kind string) bool {
	return kind == protocol.TypeWelcome || kind == protocol.TypeState || kind == protocol.TypePlayer || kind == protocol.TypeDelta ||
		kind == protocol.TypeLeft || kind == protocol.TypeSummary || kind == protocol.TypeWaiting
}

// apply fails on a message that does not fit the room; reconnecting then fetches the room whole.
func (m *mirror) apply(message protocol.Message) error {
	switch message.T {
	case protocol.TypeWelcome, protocol.TypeState:
		if message.Room == nil {
			return errors.New("client: a state without a room")
		}
		m.room, m.pressed = cloneRoom(*message.Room), map[int]*board.Board{}
		slices.SortFunc(m.room.Players, func(a, b protocol.Player) int { return a.Seat - b.Seat })
	case protocol.TypePlayer:
		if message.Player == nil {
			return errors.New("client: a player message without a player")
		}
		player := *message.Player
		player.Board = slices.Clone(player.Board)
		if i, seated := m.find(player.Seat); seated {
			m.room.Players[i] = player
		} else {
			m.room.Players = slices.Insert(m.room.Players, i, player)
		}
		delete(m.pressed, player.Seat)
		m.room.V = message.V
	case protocol.TypeLeft:
		if message.Seat == nil {
			return errors.New("client: a left message without a seat")
		}
		m.room.Players = slices.DeleteFunc(m.room.Players, func(p protocol.Player) bool { return p.Seat == *message.Seat })
		delete(m.pressed, *message.Seat)
		if message.Host != nil {
			m.room.Host = *message.Host
		}
		m.room.V = message.V
	case protocol.TypeWaiting:
		if message.Count == nil {
			return errors.New("client: a waiting message without a count")
		}
		m.room.V, m.room.Waiting = message.V, *message.Count
	case protocol.TypeDelta:
		for _, press := range message.Presses {
			if err := errors.Join(m.press(press), m.pressShown(press)); err != nil {
				return fmt.Errorf("client: the press %+v does not fit the room: %w", press, err)
			}
		}
		m.room.V = message.V
	case protocol.TypeSummary:
		m.room.Summary = message.Summary
	case protocol.TypeSpectators:
		if message.Count != nil {
			m.room.Spectators = *message.Count
		}
	}
	return nil
}

func (m *mirror) find(seat int) (int, bool) {
	return slices.BinarySearchFunc(m.room.Players, seat, func(p protocol.Player, seat int) int { return p.Seat - seat })
}

func (m *mirror) press(press protocol.Press) error {
	editing := m.room.Phase == protocol.Editing
	owner, rows := sharedBoard, m.room.Board
	i, seated := m.find(press.Seat)
	if m.room.Mode != protocol.Coop && !editing {
		if !seated {
			return errors.New("no such seat")
		}
		owner, rows = press.Seat, m.room.Players[i].Board
	}
	b, err := m.boardOf(owner, rows)
	if err != nil {
		return err
	}
	switch {
	case !b.Contains(press.X, press.Y):
		return errors.New("no such cell")
	case editing:
		b.Toggle(press.X, press.Y)
	default:
		m.circuit.Press(b, press.X, press.Y)
		if seated {
			m.room.Players[i].Presses++
		}
	}
	return nil
}

func (m *mirror) pressShown(press protocol.Press) error {
	if m.room.Shown == nil {
		return nil
	}
	b, err := m.boardOf(shownBoard, m.room.Shown.Board)
	if err == nil && b.Contains(press.X, press.Y) {
		m.circuit.Press(b, press.X, press.Y)
	}
	return err
}

// boardOf reads the rows only for the first press since they arrived.
func (m *mirror) boardOf(owner int, rows []string) (*board.Board, error) {
	if b := m.pressed[owner]; b != nil {
		return b, nil
	}
	b, err := board.FromRows(rows)
	if err != nil {
		return nil, err
	}
	m.circuit, err = board.NewCircuit(m.room.Rule, b.Width(), b.Height(), m.room.District, m.room.Wiring)
	if err != nil {
		return nil, err
	}
	m.pressed[owner] = b
	return b, nil
}

func (m *mirror) copy() protocol.Room {
	room := cloneRoom(m.room)
	for owner, b := range m.pressed {
		switch i, seated := m.find(owner); {
		case seated:
			room.Players[i].Board = b.Rows()
		case owner == shownBoard:
			room.Shown.Board = rowsInSight(b, room.Shown.InSight)
		default:
			room.Board = rowsInSight(b, room.InSight)
		}
	}
	return room
}

// rowsInSight leaves dark what is out of sight, since a press does not say whether it turned that on or off.
func rowsInSight(b *board.Board, inSight []string) []string {
	sight, err := board.FromRows(inSight)
	if err != nil || sight.Width() != b.Width() || sight.Height() != b.Height() {
		return b.Rows()
	}
	return b.Within(sight).Rows()
}

func cloneRoom(room protocol.Room) protocol.Room {
	room.Board, room.Players, room.Results = slices.Clone(room.Board), slices.Clone(room.Players), slices.Clone(room.Results)
	room.Wiring = slices.Clone(room.Wiring)
	for i := range room.Players {
		room.Players[i].Board = slices.Clone(room.Players[i].Board)
	}
	if room.Winner != nil {
		room.Winner = new(*room.Winner)
	}
	room.Playlist, room.Solution = slices.Clone(room.Playlist), slices.Clone(room.Solution)
	room.Leaders, room.TeamStandings = slices.Clone(room.Leaders), slices.Clone(room.TeamStandings)
	if room.Summary != nil {
		room.Summary = new(*room.Summary)
	}
	if room.Series != nil {
		room.Series = new(*room.Series)
		room.Series.Wins, room.Series.Points = slices.Clone(room.Series.Wins), slices.Clone(room.Series.Points)
	}
	room.Owners, room.InSight = slices.Clone(room.Owners), slices.Clone(room.InSight)
	if shown := room.Shown; shown != nil {
		room.Shown = &protocol.Shown{Seat: shown.Seat, InSight: slices.Clone(shown.InSight), Board: slices.Clone(shown.Board)}
	}
	return room
}
