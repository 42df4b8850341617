package coop

import (
	"cmp"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/internal/cells"
	"github.com/lightsout/lightsout/room/internal/seat"
)

const maxParticipants = 2000

var errTooManyParticipants = protocol.Errorf(protocol.NotAllowed,
	"a round has at most %d players, seated or not; wait for the next", maxParticipants).Because("round_full")

// participant is someone who has pressed in this round. Their part outlasts their seat, and is theirs again if they return.
type participant struct {
	// Number is what the round's timeline and results call them.
	Number int
	ID     string
	Bot    protocol.BotLevel `json:",omitempty"`
	// Departed says that they have no seat now. Name and Undo are then what their seat had.
	Departed bool         `json:",omitempty"`
	Name     string       `json:",omitempty"`
	Undo     []cells.Cell `json:",omitempty"`

	Presses   int
	Districts int `json:",omitempty"`
	// Odd holds the cells that they have pressed an odd number of times, whose presses are their whole effect.
	Odd cells.Set `json:",omitempty"`
	// Claims are the cells that count for them, and Chased their steps of the chase.
	Claims cells.Set `json:",omitempty"`
	Chased int       `json:",omitempty"`
	// LastAt is when they last pressed, while the room has a gap between presses.
	LastAt int64 `json:",omitempty"`
}

func (p participant) clone() *participant {
	p.Undo, p.Odd, p.Claims = slices.Clone(p.Undo), slices.Clone(p.Odd), slices.Clone(p.Claims)
	return &p
}

// enrol makes the seat's player a participant, at their first press. Their number is their seat's, unless somebody
// who sat there earlier has that.
func (c *Coop) enrol(s *seat.Seat) *participant {
	if known := c.byPlayer[s.ID]; known != nil {
		return known
	}
	p := &participant{Number: s.Number, ID: s.ID, Bot: s.BotLevel()}
	if slices.ContainsFunc(c.Participants, func(other *participant) bool { return other.Number == p.Number }) {
		// No seat can have a number this high.
		p.Number = max(c.game.Config.Seats, len(c.game.Seats)) + c.Renumbered
		c.Renumbered++
	}
	c.Participants = append(c.Participants, p)
	c.index(p)
	return p
}

func (c *Coop) index(p *participant) {
	if c.byPlayer == nil {
		c.byPlayer = map[string]*participant{}
	}
	c.byPlayer[p.ID] = p
}

// HasUsedSeat reports whether the player has pressed, or has seen a round through.
func (c *Coop) HasUsedSeat(s *seat.Seat) bool { return c.game.Round.Number > 1 || c.HasPressed(s.ID) }

// HasPressed reports whether the player is one of this round's participants.
func (c *Coop) HasPressed(player string) bool { return c.byPlayer[player] != nil }

// Leave keeps what a participant's seat held.
func (c *Coop) Leave(s *seat.Seat) {
	if p := c.byPlayer[s.ID]; p != nil {
		p.Departed = true
		p.Name, p.Undo = s.Name, s.Undo
	}
	if c.Shares != nil && c.Shares.Showing == s.ID {
		c.Shares.Showing = ""
		c.game.AnnounceState()
	}
}

// Return gives that back.
func (c *Coop) Return(s *seat.Seat) {
	if p := c.byPlayer[s.ID]; p != nil && p.Departed {
		s.Undo = p.Undo
		p.Departed = false
		p.Name, p.Undo = "", nil
	}
}

// EachName visits the names of those who have no seat now.
func (c *Coop) EachName(visit func(player string, name *string)) {
	for _, p := range c.Participants {
		if p.Departed {
			visit(p.ID, &p.Name)
		}
	}
}

// DepartedPresses counts the presses of those who have no seat now.
func (c *Coop) DepartedPresses() (presses int) {
	for _, p := range c.Participants {
		if p.Departed {
			presses += p.Presses
		}
	}
	return presses
}

// Revert takes back all that a player has done to the board, but in districts that are dark.
func (c *Coop) Revert(player string) {
	g := c.game
	if s := g.Seats.Of(player); s != nil {
		s.Undo = nil
		c.Recent = slices.DeleteFunc(c.Recent, func(press recentPress) bool { return press.Seat == s.Number })
	}
	if p := c.byPlayer[player]; p != nil {
		c.takeBack(p)
	}
	if c.Board.Dark() {
		c.Cleared(nil)
		return
	}
	g.AnnounceState()
}

// takeBack leaves a participant the presses that stand in dark districts, and their credit for those.
func (c *Coop) takeBack(p *participant) {
	standing := participant{Number: p.Number, ID: p.ID, Bot: p.Bot, Departed: p.Departed, Name: p.Name, Districts: p.Districts}
	for _, at := range p.Odd.List() {
		if c.Closed(at) {
			standing.Presses++
			standing.Odd.Flip(at)
			continue
		}
		x, y := at.XY()
		c.game.Circuit().Press(c.Board, x, y)
		c.game.NotePress(p.Number, at)
		c.Credit.Odd.Flip(at)
	}
	standing.Chased = standing.Presses
	c.Credit.release(p)
	*p = standing
}

// Departed lists those without a seat whose presses could be taken back.
func (c *Coop) Departed() (players []string) {
	for _, p := range c.Participants {
		if p.Departed && slices.ContainsFunc(p.Odd.List(), func(at cells.Cell) bool { return !c.Closed(at) }) {
			players = append(players, p.ID)
		}
	}
	return players
}

func (c *Coop) results() []protocol.Result {
	names := map[string]string{}
	for s := range c.game.Seats.All() {
		names[s.ID] = s.Name
	}
	results := make([]protocol.Result, len(c.Participants))
	for i, p := range c.Participants {
		results[i] = protocol.Result{
			Seat: p.Number, ID: p.ID, Name: cmp.Or(p.Name, names[p.ID]), Bot: p.Bot,
			Presses: p.Presses, Helped: c.Credit.helped(p), Districts: p.Districts,
		}
	}
	slices.SortFunc(results, func(a, b protocol.Result) int { return cmp.Compare(a.Seat, b.Seat) })
	return results
}
