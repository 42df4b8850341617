// Package coop is the mode in which everyone clears one board together, perhaps each with a share of its cells.
package coop

import (
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/room/internal/bound"
	"github.com/lightsout/lightsout/room/internal/cells"
	"github.com/lightsout/lightsout/room/internal/game"
	"github.com/lightsout/lightsout/room/internal/seat"
)

const (
	// collisionMS is how long a press is protected from a teammate who has not seen it yet.
	collisionMS      = 2000
	maxRecentPresses = 16_384
	// attentionMS is how long after the last press the round's clock is still worth protecting from an outage.
	attentionMS = 300_000
)

// Coop is a shared board, and what each player has done to it.
type Coop struct {
	// Board is nil while the room is in the editor.
	Board *board.Board `json:",omitempty"`
	// Participants have pressed in this round, and are in that order. Renumbered counts those who needed a fresh number.
	Participants []*participant `json:",omitempty"`
	Renumbered   int            `json:",omitempty"`
	// Recent has the presses that another could still collide with, and always the latest.
	Recent []recentPress `json:",omitempty"`
	Credit credit        `json:",omitzero"`
	Shares *shares       `json:",omitempty"`

	game     *game.Game
	byPlayer map[string]*participant
}

type recentPress struct {
	V    uint64
	At   int64
	Seat int
	Cell cells.Cell
}

// New gives the mode for a game that has yet to begin a round.
func New(g *game.Game) *Coop {
	c := &Coop{game: g}
	if g.Config.Shares != "" {
		c.Shares = &shares{Streak: newStreak(g.Config)}
	}
	return c
}

// Bind hands a restored mode its game.
func (c *Coop) Bind(g *game.Game) {
	c.game = g
	c.byPlayer = nil
	for _, p := range c.Participants {
		c.index(p)
	}
}

// Clone gives a copy that changes to either leave alone. It must be bound.
func (c *Coop) Clone() *Coop {
	copied := *c
	if c.Board != nil {
		copied.Board = c.Board.Clone()
	}
	if c.Shares != nil {
		copied.Shares = new(*c.Shares)
	}
	copied.Participants = slices.Clone(c.Participants)
	for i, p := range c.Participants {
		copied.Participants[i] = p.clone()
	}
	copied.Recent = slices.Clone(c.Recent)
	copied.Credit = credit{Odd: slices.Clone(c.Credit.Odd), Claimed: slices.Clone(c.Credit.Claimed)}
	return &copied
}

// BeginRound puts a board in play. Its clock starts at the first press.
func (c *Coop) BeginRound(number int, puzzle game.Puzzle) {
	c.game.BeginRound(number, puzzle, protocol.Playing)
	*c = Coop{game: c.game, Board: puzzle.Board.Clone(), Shares: c.Shares}
	if c.Shares != nil {
		c.handOver()
	}
	c.game.AnnounceState()
}

// Advance begins the next round if somebody wants it, and keeps a city's bots at work.
func (c *Coop) Advance() {
	g := c.game
	if c.Shares != nil {
		c.advanceShares()
		return
	}
	if g.Round.Phase == protocol.Finished && g.SomeoneIsReady() && g.CanDeal() {
		c.BeginRound(g.Round.Number+1, g.TakeNext())
	}
	if g.Config.District != 0 && g.Round.Phase == protocol.Playing && c.BotsMayPlay() {
		c.spreadBots()
	}
}

// Deadlines offers those of shares. No clock runs out on a shared board.
func (c *Coop) Deadlines(next *game.Deadline) {
	if c.Shares != nil {
		c.shareDeadlines(next)
	}
}

// BeingTimed reports whether the round's clock runs, and somebody has pressed of late.
func (c *Coop) BeingTimed() bool {
	return len(c.Recent) > 0 && c.game.Now-c.Recent[len(c.Recent)-1].At < attentionMS
}

// BotsMayPlay lets a bot help only once a person has begun, and only while one is there. Bots get no shares.
func (c *Coop) BotsMayPlay() bool {
	return c.Shares == nil && c.game.Round.StartsAt != 0 && c.game.Seats.Any((*seat.Seat).Present)
}

// BoardOf gives the shared board, unless the round is full.
func (c *Coop) BoardOf(s *seat.Seat) (*board.Board, *protocol.Error) {
	if len(c.Participants) >= maxParticipants && c.byPlayer[s.ID] == nil {
		return nil, errTooManyParticipants
	}
	return c.Board, nil
}

var (
	errDistrictDone = protocol.Errorf(protocol.DistrictDone, "that district is dark, and stays so")
	errCollision    = protocol.Errorf(protocol.Collision, "a teammate has just pressed that light, and your press would undo theirs")
)

// CheckPress refuses a person's press in a dark district or another's share, too soon after their last, or on a light
// that a teammate has pressed since the version that they had seen.
func (c *Coop) CheckPress(s *seat.Seat, at cells.Cell, seen uint64) *protocol.Error {
	if c.Closed(at) {
		return errDistrictDone
	}
	if err := c.checkOwner(s, at); err != nil {
		return err
	}
	if gap := int64(c.game.Config.PressGapMS); gap > 0 {
		if p := c.byPlayer[s.ID]; p != nil && p.LastAt != 0 && p.LastAt+gap > c.game.Now {
			return protocol.Errorf(protocol.TooFast, "this room allows each player one press every %d ms", gap).
				Because("press_gap", "n", bound.WholeSeconds(p.LastAt+gap-c.game.Now))
		}
	}
	if c.Collides(s, at, seen) {
		return errCollision
	}
	return nil
}

// Collides reports whether a teammate has just pressed the cell, at a later version than seen.
func (c *Coop) Collides(s *seat.Seat, at cells.Cell, seen uint64) bool {
	for _, earlier := range slices.Backward(c.Recent) {
		if earlier.V <= seen || c.game.Now-earlier.At > collisionMS {
			break
		}
		if earlier.Cell == at && earlier.Seat != s.Number {
			return true
		}
	}
	return false
}

// CountPress follows a press on the board, and reports whether it began the clock or cleared a district.
func (c *Coop) CountPress(s *seat.Seat, at cells.Cell) (eventful bool) {
	g, p := c.game, c.enrol(s)
	if g.Round.StartsAt == 0 {
		g.Round.StartsAt = g.Now
		eventful = true
	}
	if c.Closed(at) {
		p.Districts++
		eventful = true
	}
	if g.Config.PressGapMS > 0 {
		p.LastAt = g.Now
	}
	p.Presses++
	p.Odd.Flip(at)
	x, y := at.XY()
	c.creditPress(p, at, g.Circuit().ChasedDown(c.Board, board.Cell{X: x, Y: y}))
	c.noteRecentPress(s, at)
	g.NotePress(p.Number, at)
	return eventful
}

func (c *Coop) noteRecentPress(s *seat.Seat, at cells.Cell) {
	now := c.game.Now
	for len(c.Recent) > 0 && (len(c.Recent) >= maxRecentPresses || now-c.Recent[0].At > collisionMS) {
		c.Recent = c.Recent[1:]
	}
	c.Recent = append(c.Recent, recentPress{V: c.game.V, At: now, Seat: s.Number, Cell: at})
}

// Cleared finishes the round.
func (c *Coop) Cleared(*seat.Seat) {
	g := c.game
	g.FinishRound(protocol.EndedByClear, c.results())
	if c.Shares != nil {
		c.Shares.Streak.count(g.Round.Assisted)
		c.Shares.Showing = ""
	}
	// The results have all that is still wanted of these.
	c.Recent, c.Credit = nil, credit{}
	for _, p := range c.Participants {
		p.Odd, p.Claims, p.Undo = nil, nil, nil
	}
	record := g.NewRecord()
	if g.Round.DealtAt != 0 {
		record.Replay.LeadInMS = new(g.Round.StartsAt - g.Round.OutageMS - g.Round.DealtAt)
	}
	g.Keep(record)
	g.AnnounceState()
}

// CompleteView adds the board, as far as the viewer may see it.
func (c *Coop) CompleteView(view *protocol.Room, viewer int) {
	if c.Board != nil {
		view.Board = c.Board.Rows()
	}
	if c.Shares != nil {
		c.completeShares(view, viewer)
	}
}

// CompletePlayer adds the player's presses.
func (c *Coop) CompletePlayer(player *protocol.Player, _ int) {
	if p := c.byPlayer[player.ID]; p != nil {
		player.Presses = p.Presses
	}
}

// Concealed is false: everyone sees every press.
func (*Coop) Concealed() bool { return false }

// ConcealedPresses is zero, since none is.
func (*Coop) ConcealedPresses(int) int { return 0 }
