// Package seat holds a room's seats: who sits in each, and by which clients they are connected.
package seat

import (
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/internal/bound"
	"github.com/lightsout/lightsout/room/internal/cells"
)

// Seat is a player's place in a room.
type Seat struct {
	Number   int
	ID, Name string
	// OwnName is set while Name is a made-up one.
	OwnName string `json:",omitempty"`
	// Order is lower for those who sat down earlier.
	Order int
	// Links are the seat's clients, the one that joined last at the end.
	Links []*Link `json:",omitempty"`
	// SeenAt is when the player was last known to be there. While they are offline, their absence counts from it.
	SeenAt int64
	Ready  bool `json:",omitempty"`
	// Deputy says that the player stands in for a host who is away.
	Deputy bool `json:",omitempty"`
	Bot    *Bot `json:",omitempty"`
	// Undo holds the latest presses of this round that are not yet undone.
	Undo []cells.Cell `json:",omitempty"`
	// RoundTripMS is the latest measured. It outlasts a socket, so that a clear just after reconnecting is credited.
	RoundTripMS int          `json:",omitempty"`
	ChatBucket  bound.Bucket `json:",omitempty"`
	HeavyBucket bound.Bucket `json:",omitempty"`
}

// Link is one client of a player. Its socket is zero while it has none.
type Link struct {
	Client       string
	Number       int
	Acked        uint64
	Socket, Node uint64
	// Remote says that it is the client of a device that steers for the seat's player.
	Remote bool `json:",omitempty"`
	// RoundTripMS is the least that its socket has shown.
	RoundTripMS int `json:",omitempty"`
}

// Bot keeps its coming presses in the room, so that it plays on whichever node survives.
type Bot struct {
	Level protocol.BotLevel
	// Script is a ghost's presses for every round, as [ms from the start, x, y].
	Script [][3]int       `json:",omitempty"`
	Plan   []PlannedPress `json:",omitempty"`
	// Serial names the one plan that the bot would take now.
	Serial int
	// District is the top left cell of the one that the bot works in.
	District *cells.Cell `json:",omitempty"`
}

// PlannedPress is one that a bot will make.
type PlannedPress struct {
	At   int64
	Cell cells.Cell
}

// Online reports whether the seat has a socket or a bot.
func (s *Seat) Online() bool {
	return s.Bot != nil || slices.ContainsFunc(s.Links, func(l *Link) bool { return l.Socket != 0 })
}

// Present reports whether the seat's player is a person, and online.
func (s *Seat) Present() bool { return s.Bot == nil && s.Online() }

// IsBot reports whether the server plays the seat.
func (s *Seat) IsBot() bool { return s.Bot != nil }

// IsGhost reports whether the seat repeats the presses of a replay.
func (s *Seat) IsGhost() bool { return s.BotLevel() == protocol.BotGhost }

// BotLevel is empty for a person.
func (s *Seat) BotLevel() protocol.BotLevel {
	if s.Bot == nil {
		return ""
	}
	return s.Bot.Level
}

func (s Seat) clone() *Seat {
	s.Links = slices.Clone(s.Links)
	for i, l := range s.Links {
		s.Links[i] = new(*l)
	}
	s.Undo = slices.Clone(s.Undo)
	if s.Bot != nil {
		s.Bot = new(*s.Bot)
		s.Bot.Plan = slices.Clone(s.Bot.Plan)
	}
	return &s
}
