package protocol

import (
	"encoding/json"
	"fmt"
)

// The types of the server's messages. TypeHint, TypeChat and TypeMark name messages of the server's too.
const (
	TypeWelcome    = "welcome"
	TypeState      = "state"
	TypeDelta      = "delta"
	TypePlayer     = "player"
	TypeLeft       = "left"
	TypeAck        = "ack"
	TypeRefused    = "refused"
	TypePong       = "pong"
	TypeError      = "error"
	TypeCursors    = "cursors"
	TypeSpectators = "spectators"
	TypeProgress   = "progress"
	TypeStandings  = "standings"
	TypeSummary    = "summary"
	TypeField      = "field"
	TypeBoards     = "boards"
	TypeWithdrawn  = "withdrawn"
	TypeWaiting    = "waiting"
	TypeRenamed    = "renamed"
)

// Message is any of the server's messages. T says which of the other fields count.
type Message struct {
	T       string  `json:"t"`
	V       uint64  `json:"v,omitempty"`
	N       uint64  `json:"n,omitempty"`
	Now     int64   `json:"now,omitempty"`
	Room    *Room   `json:"room,omitempty"`
	You     *You    `json:"you,omitempty"`
	Presses []Press `json:"presses,omitempty"`
	Player  *Player `json:"player,omitempty"`
	Code    Code    `json:"code,omitempty"`
	Message string  `json:"message,omitempty"`
	Reason  string  `json:"reason,omitempty"`
	Values  Values  `json:"values,omitempty"`

	// Seat is the one that left frees. Host is set if the room has another host now, and empty if it has none.
	Seat *int    `json:"seat,omitempty"`
	Host *string `json:"host,omitempty"`
	// Removed says that left is the host's doing.
	Removed bool `json:"removed,omitempty"`
	// DepartedPresses, in a welcome or a state, counts the presses on a shared board by those who have no seat now.
	DepartedPresses int `json:"departed_presses,omitempty"`

	Lines []Line `json:"lines,omitempty"`
	// Line or Author says what withdrawn takes out of the chat: one line, or all of a player's.
	Line   uint64 `json:"line,omitempty"`
	Author string `json:"author,omitempty"`
	// Names, in renamed, are what to call players from now on, by id.
	Names map[string]string `json:"names,omitempty"`
	// Cursors are [seat, x, y], in cells from the board's top left corner.
	Cursors   [][3]float64 `json:"cursors,omitempty"`
	Mark      *Mark        `json:"mark,omitempty"`
	Hint      *Hint        `json:"hint,omitempty"`
	Count     *int         `json:"count,omitempty"`
	Progress  *Progress    `json:"progress,omitempty"`
	Standings *Standings   `json:"standings,omitempty"`
	Summary   *Summary     `json:"summary,omitempty"`
	Field     *Field       `json:"field,omitempty"`
	Boards    *Boards      `json:"boards,omitempty"`
	// By is the id of the player whose command brought about a state, a player or a left, if it took a rank to send it.
	By string `json:"by,omitempty"`
}

// You tells a player's client where it stands.
type You struct {
	Seat  int    `json:"seat"`
	Link  int    `json:"link"`
	Acked uint64 `json:"acked"`
}

// Press is an applied press, [seat, x, y, link, n] on the wire. Bots and undo press as link 0.
type Press struct {
	Seat, X, Y, Link int
	N                uint64
}

// MarshalJSON writes the wire form.
func (p Press) MarshalJSON() ([]byte, error) {
	return fmt.Appendf(nil, "[%d,%d,%d,%d,%d]", p.Seat, p.X, p.Y, p.Link, p.N), nil
}

// UnmarshalJSON reads the wire form, and ignores any further elements.
func (p *Press) UnmarshalJSON(data []byte) error {
	var parts [5]int64
	if err := json.Unmarshal(data, &parts); err != nil {
		return err
	}
	*p = Press{Seat: int(parts[0]), X: int(parts[1]), Y: int(parts[2]), Link: int(parts[3]), N: uint64(parts[4])}
	return nil
}

// Channel says who a line of chat is for.
type Channel string

// The channels.
const (
	ChannelRoom       Channel = "room"
	ChannelSpectators Channel = "spectators"
)

// Line is a line of chat. ID grows within a room, so a client can drop lines that it already has.
type Line struct {
	ID      uint64  `json:"id"`
	At      int64   `json:"at"`
	Channel Channel `json:"channel"`
	Player  string  `json:"player"`
	Name    string  `json:"name"`
	Text    string  `json:"text"`
	// Reaction marks a quick reaction, which is shown for a moment and not kept.
	Reaction bool `json:"reaction,omitempty"`
	// Seal lets the line be reported once the room no longer has it.
	Seal string `json:"seal,omitempty"`
}

// Mark is a player's "look here".
type Mark struct {
	Seat int `json:"seat"`
	X    int `json:"x"`
	Y    int `json:"y"`
	// At is the room's time of a mark in a city, where it is a call for help and is also sent to those who come later.
	At int64 `json:"at,omitempty"`
}

// Hint is one press of a solution of ToGo presses, which is a shortest one if Exact holds. With districts, it
// is about one of them.
type Hint struct {
	Round int  `json:"round"`
	X     int  `json:"x"`
	Y     int  `json:"y"`
	ToGo  int  `json:"to_go"`
	Exact bool `json:"exact"`
}

// Progress extends a spectator's list of a race's presses, replacing all from index From on.
type Progress struct {
	Round int `json:"round"`
	From  int `json:"from"`
	// Start is the presses to go before any press.
	Start int `json:"start"`
	// Steps are [ms since the start, seat, x, y, presses to go afterwards].
	Steps [][5]int `json:"steps"`
	// Percent has, for each step, its racer's progress afterwards, from 0 to 100.
	Percent []int `json:"percent"`
	// Wasted has the index, among all of the round's, of each step that led along no way to a dark board.
	Wasted []int `json:"wasted"`
	// Exact is false where the counts are upper bounds.
	Exact bool `json:"exact"`
}

// Standings is the coarse progress that stands in for hidden boards.
type Standings struct {
	Round int `json:"round"`
	// Percent holds [seat, the furthest that the racer has come], in steps of 20.
	Percent [][2]int `json:"percent"`
}
