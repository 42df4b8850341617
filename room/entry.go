package room

import (
	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
)

// Entry is one element of a room's log. Every entry is safe to apply late, or twice in a row. If a whole
// stretch of the log comes again, no command in it counts twice.
type Entry interface {
	tag() byte
	applyTo(*Room)
}

// Join seats a player, or adds a socket to their seat. Socket and Node are never zero and never reused.
type Join struct {
	Socket, Node         uint64
	Player, Name, Client string
	// Alias is a made-up name, for an event.
	Alias string `json:",omitempty"`
}

// Gone says that one socket has closed, or that a node has died with all of its sockets.
type Gone struct {
	Socket, Node uint64 `json:",omitempty"`
	// SilentMS is how long the socket's peer had not been heard from. Its player has been away for that long already.
	SilentMS int64 `json:",omitempty"`
}

// RoundTrip is the time that a ping on a socket took.
type RoundTrip struct {
	Socket uint64
	MS     int
}

// Command is a player's command. For start and configure it also carries what the node worked out: the
// new settings and the puzzle, or why there are none.
type Command struct {
	Socket  uint64
	Command protocol.Command
	Config  *protocol.Config `json:",omitempty"`
	Puzzle  *Puzzle          `json:",omitempty"`
	// Drawn says that a person gave the puzzle.
	Drawn bool `json:",omitempty"`
	// Stages are a party's, which has no Puzzle. Its playlist is in the command.
	Stages  []Stage         `json:",omitempty"`
	Refusal *protocol.Error `json:",omitempty"`
}

// Tick only lets time pass. A node appends one at each deadline, and whenever the room WantsBeat.
type Tick struct{}

// Release says that a node is letting go of the room. If no player is connected, nobody is kept waiting from then
// until the next joins, and so no gap in that time is an outage.
type Release struct{}

// DealShares answers a SharesNeed. Its Puzzle is nil if the board stays.
type DealShares struct {
	Serial int
	Puzzle *Puzzle `json:",omitempty"`
	Owners board.Owners
}

// DealStages answers a StagesNeed.
type DealStages struct {
	Serial int
	Stages []Stage
}

// Deal answers a PuzzleNeed.
type Deal struct {
	Serial int
	Puzzle Puzzle
}

// Plan answers a PlanNeed with [ms from this entry, x, y] for each press.
type Plan struct {
	Seat, Serial int
	Presses      [][3]int
}

// Saved says that the Record or EventRecord with this Key is stored.
type Saved struct{ Key string }

// Say is a spectator's line of chat.
type Say struct {
	Nonce, Socket      uint64
	Player, Name, Text string
}

// Draw replaces the editor's board, if Player is the host.
type Draw struct {
	Nonce  uint64
	Player string
	Board  *board.Board
	// Wiring makes the rule wired. Without one, a wired room keeps its own.
	Wiring *board.Wiring `json:",omitempty"`
}

// Evict takes the seat of a player who is no longer allowed on the server.
type Evict struct {
	Player string
	// Deleted says that the player asked for it, and was not banned.
	Deleted bool `json:",omitempty"`
}

// Shelve empties the chat of a room that is kept although nobody has used it for long.
type Shelve struct{}

// HideNames says whether the server keeps players' own names from strangers. A room that strangers can enter, from the
// list of rooms or by a quick match, then gives everyone a made-up name.
type HideNames struct{ On bool }

// Expel sends away a player who is no longer in the room's group. Their results stay.
type Expel struct{ Player string }

// Steer lets a player's device into the host's seat of an event, in place of the last. An empty Player lets in none.
type Steer struct{ Player string }
