// Package inbound reads what clients send over a socket, and says exactly what is wrong with what it cannot.
package inbound

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"unicode/utf8"

	"github.com/lightsout/lightsout/protocol"
)

// MaxDepth bounds the nesting of any JSON that a client sends.
const MaxDepth = 16

// Message is a client's message after its hello.
type Message struct {
	protocol.Command
	// Numbered is set for a command, as against a message without n.
	Numbered bool
	// CursorX and CursorY are for a cursor.
	CursorX, CursorY float64
	// Page is for page.
	Page int

	seen uint64
}

type field struct {
	name     string
	optional bool
}

func required(names ...string) []field {
	fields := make([]field, len(names))
	for i, name := range names {
		fields[i].name = name
	}
	return fields
}

// shapes lists the fields of each type. Any other field is ignored, whatever it holds.
var shapes = map[string][]field{
	protocol.TypePing:       nil,
	protocol.TypeCursor:     required("x", "y"),
	protocol.TypeMark:       required("x", "y"),
	protocol.TypeSay:        required("text"),
	protocol.TypePress:      append(required("n", "round", "x", "y"), field{"seen", true}),
	protocol.TypeReady:      required("n"),
	protocol.TypeStart:      required("n"),
	protocol.TypeLeave:      append(required("n"), field{"player", true}),
	protocol.TypeShow:       required("n", "round"),
	protocol.TypeUndo:       required("n", "round"),
	protocol.TypeHint:       append(required("n", "round"), field{"x", true}, field{"y", true}),
	protocol.TypeResign:     required("n", "round"),
	protocol.TypeChat:       required("n", "text"),
	protocol.TypeEdit:       required("n", "op"),
	protocol.TypeRestart:    append(required("n", "round"), field{"fresh", true}),
	protocol.TypeConfigure:  required("n", "settings"),
	protocol.TypeLock:       append(required("n"), field{"on", true}),
	protocol.TypeMute:       append(required("n", "player"), field{"on", true}),
	protocol.TypeKick:       append(required("n", "player"), field{"revert", true}),
	protocol.TypeRevert:     required("n", "player"),
	protocol.TypeAddBot:     required("n", "level"),
	protocol.TypePage:       required("page"),
	protocol.TypePause:      required("n"),
	protocol.TypeResume:     required("n"),
	protocol.TypeAddTime:    required("n", "round", "ms"),
	protocol.TypeEndRound:   required("n", "round"),
	protocol.TypeRename:     required("n", "player", "name"),
	protocol.TypeModerate:   required("n", "settings"),
	protocol.TypeDeleteLine: required("n", "line"),
	protocol.TypeAppoint:    append(required("n", "player"), field{"on", true}),
	protocol.TypeAdmit:      append(required("n"), field{"player", true}, field{"on", true}),
	protocol.TypeTeam:       append(required("n", "team"), field{"player", true}),
}

// Read fills the message from data, which it does not keep.
func (m *Message) Read(data []byte) *protocol.Error {
	if m.readPlainPress(data) {
		return nil
	}
	if err := m.readAny(data); err != nil {
		return &protocol.Error{Code: protocol.BadMessage, Message: err.Error()}
	}
	return nil
}

func (m *Message) readAny(data []byte) error {
	*m = Message{}
	fields, err := readObject(data)
	if err != nil {
		return err
	}
	if err := fields.take(field{name: "t"}, &m.T); err != nil {
		return err
	}
	shape, known := shapes[m.T]
	if !known {
		return fmt.Errorf("unknown message type %.40q", m.T)
	}
	if m.T == protocol.TypeHint {
		// A hint that names no cell is about none on the board.
		m.X = -1
		m.Y = -1
	}
	for _, f := range shape {
		if err := fields.take(f, m.target(f.name)); err != nil {
			return err
		}
		m.Numbered = m.Numbered || f.name == "n"
	}
	switch {
	case m.Numbered && m.N == 0:
		return errors.New("n counts from 1")
	case m.Page < 0:
		return errors.New("page counts from 1, and 0 is none")
	case math.Abs(m.CursorX) > 1e6 || math.Abs(m.CursorY) > 1e6:
		return errors.New("the cursor is far off any board")
	}
	return nil
}

func (m *Message) target(name string) any {
	if m.T == protocol.TypeCursor {
		return map[string]any{"x": &m.CursorX, "y": &m.CursorY}[name]
	}
	return map[string]any{
		"n": &m.N, "round": &m.Round, "x": &m.X, "y": &m.Y, "seen": &m.Seen, "text": &m.Text, "op": &m.Op, "fresh": &m.Fresh,
		"settings": &m.Settings, "player": &m.Player, "on": &m.On, "revert": &m.Revert, "level": &m.Level,
		"ms": &m.MS, "name": &m.Name, "team": &m.Team, "page": &m.Page, "line": &m.Line,
	}[name]
}

// ReadHello reads a socket's first message.
func ReadHello(data []byte) (protocol.Hello, *protocol.Error) {
	hello, err := readHello(data)
	if err != nil {
		return hello, &protocol.Error{Code: protocol.BadHello, Message: err.Error()}
	}
	return hello, nil
}

func readHello(data []byte) (hello protocol.Hello, err error) {
	fields, err := readObject(data)
	if err != nil {
		return hello, err
	}
	if fields.take(field{name: "t"}, &hello.T) != nil || hello.T != protocol.TypeHello {
		return hello, errors.New("the first message must be a hello")
	}
	err = errors.Join(
		fields.take(field{name: "role"}, &hello.Role),
		fields.take(field{"token", true}, &hello.Token),
		fields.take(field{"client", true}, &hello.Client),
		fields.take(field{"format", true}, &hello.Format))
	switch length := utf8.RuneCountInString(hello.Client); {
	case err != nil:
		return hello, err
	case hello.Role != protocol.RolePlayer && hello.Role != protocol.RoleSpectator:
		return hello, errors.New("role must be player or spectator")
	case hello.Format < 0:
		return hello, errors.New("format must be 1 or more")
	case hello.Role == protocol.RolePlayer && (length == 0 || length > protocol.MaxClientLength):
		return hello, fmt.Errorf("client must be a string of 1 to %d characters", protocol.MaxClientLength)
	}
	return hello, nil
}

type object map[string]json.RawMessage

func readObject(data []byte) (object, error) {
	if err := CheckJSON(data); err != nil {
		return nil, err
	}
	var fields object
	if err := json.Unmarshal(data, &fields); err != nil || fields == nil {
		return nil, errors.New("the message is not a JSON object")
	}
	return fields, nil
}

func (o object) take(f field, target any) error {
	raw, present := o[f.name]
	if !present || string(raw) == "null" {
		if f.optional {
			return nil
		}
		return fmt.Errorf("the field %s is missing", f.name)
	}
	if err := json.Unmarshal(raw, target); err != nil {
		return Explain(f.name, err)
	}
	return nil
}
