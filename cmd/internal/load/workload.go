package load

import (
	"errors"
	"fmt"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
)

// maxSockets bounds a run, and is about what one address has ports for.
const maxSockets = 60_000

// A Workload is a number of like rooms.
type Workload struct {
	Name  string `json:"name"`
	Rooms int    `json:"rooms"`
	// Players and Spectators are counted for each room.
	Players    int `json:"players"`
	Spectators int `json:"spectators"`
	// Rate is the presses a second of each player.
	Rate float64 `json:"rate"`
	// Side is the board's width and height.
	Side int `json:"side"`
	// Mode is empty for co-op. A race hides its boards. An event has a host on top of its sockets, and its
	// spectators are big screens.
	Mode protocol.Mode `json:"mode,omitempty"`
}

// The standard workloads. Their boards are large enough that random presses never clear them.
var (
	Duels = Workload{Name: "duels", Rooms: 500, Players: 2, Rate: 4, Side: 8}
	Crowd = Workload{Name: "crowd", Rooms: 1, Players: 200, Rate: 5, Side: 32}
	Arena = Workload{Name: "arena", Rooms: 1, Players: 8, Spectators: 2000, Rate: 4, Side: 16}
	Idle  = Workload{Name: "idle", Rooms: 50, Players: 2, Spectators: 98, Side: 8}
	Event = Workload{Name: "event", Rooms: 1, Players: 1000, Spectators: 1, Rate: 2, Side: 16, Mode: protocol.Event}
	Races = Workload{Name: "races", Rooms: 500, Players: 2, Rate: 4, Side: 8, Mode: protocol.Race}
)

// Standard lists them all.
var Standard = []Workload{Duels, Races, Crowd, Arena, Event, Idle}

// Named returns the standard workload with that name.
func Named(name string) (Workload, error) {
	for _, w := range Standard {
		if w.Name == name {
			return w, nil
		}
	}
	return Workload{}, fmt.Errorf("unknown workload %q: use duels, crowd, arena, idle, event or races", name)
}

// Scaled multiplies the size: the rooms if there are several, else a co-op room's spectators if any, else the players.
func (w Workload) Scaled(factor float64) Workload {
	size := &w.Players
	if w.Rooms > 1 {
		size = &w.Rooms
	} else if w.Spectators > 0 && !w.ownBoards() {
		size = &w.Spectators
	}
	*size = max(1, int(min(float64(*size)*factor+0.5, maxSockets+1)))
	return w
}

// ownBoards says that each player has a board, and hears of no other's presses.
func (w Workload) ownBoards() bool { return w.Mode != "" }

func (w Workload) settings() protocol.Settings {
	s := protocol.Settings{Mode: w.Mode, Seats: &w.Players}
	par, timeLimit := new(3*w.Side), new(protocol.MaxTimeLimitMS)
	switch w.Mode {
	case protocol.Event:
		s.CountdownMS = new(0)
		s.Playlist = []protocol.PlaylistItem{{Width: &w.Side, Height: &w.Side, Par: par, TimeLimitMS: timeLimit}}
	case protocol.Race:
		s.CountdownMS = new(0)
		s.TimeLimitMS = timeLimit
		s.HideBoards = new(true)
		fallthrough
	default:
		s.Width = &w.Side
		s.Height = &w.Side
		s.Par = par
	}
	return s
}

// Sockets is how many connections the workload opens.
func (w Workload) Sockets() int { return w.Rooms * (w.Players + w.Spectators) }

// Offered is how many presses it makes a second.
func (w Workload) Offered() float64 { return float64(w.Rooms*w.Players) * w.Rate }

// Check returns an error unless a server could accept the workload.
func (w Workload) Check() error {
	const minSide = 8
	switch {
	case w.Rooms < 1 || w.Spectators < 0:
		return errors.New("a workload needs at least 1 room, and 0 or more spectators")
	case w.Players < 1 || w.Players > protocol.MaxCoopSeats:
		return fmt.Errorf("a room takes 1 to %d players, not %d", protocol.MaxCoopSeats, w.Players)
	case w.Mode == protocol.Race && (w.Players < 2 || w.Players > protocol.MaxRaceSeats):
		return fmt.Errorf("a race takes 2 to %d players, not %d", protocol.MaxRaceSeats, w.Players)
	case max(w.Rooms, w.Spectators) > maxSockets || w.Sockets() > maxSockets:
		return fmt.Errorf("one run opens at most %d sockets: for more, run it on several machines", maxSockets)
	case w.Rate == 0 || w.Rate >= 0.001 && w.Rate <= protocol.MessagesPerSecond:
	default:
		return fmt.Errorf("the rate must be 0, or from 0.001 to a socket's limit of %d a second, not %v",
			protocol.MessagesPerSecond, w.Rate)
	}
	maxSide := board.MaxSide
	switch w.Mode {
	case protocol.Event:
		maxSide = protocol.MaxPlaylistSide
	case protocol.Race:
		maxSide = protocol.MaxRaceSide
	default:
	}
	if w.Side < minSide || w.Side > maxSide {
		return fmt.Errorf("the side must be from %d to %d, not %d", minSide, maxSide, w.Side)
	}
	return nil
}

// String describes the workload in one line.
func (w Workload) String() string {
	return fmt.Sprintf("%s: %d × (%d players + %d spectators), %g presses a second", w.Name, w.Rooms, w.Players, w.Spectators, w.Offered())
}
