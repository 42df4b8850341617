package coop

import (
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/room/internal/cells"
	"github.com/lightsout/lightsout/room/internal/game"
	"github.com/lightsout/lightsout/room/internal/seat"
)

const (
	// handOverMS is how long a player who is offline keeps their share.
	handOverMS = 10_000
	// showMS is how long the others are shown what one player sees.
	showMS = 4000
)

// shares says who owns each cell, in a room with that setting. Its lists never change once they are made.
type shares struct {
	// Dealt has an index into Players for each cell.
	Dealt   board.Owners `json:",omitempty"`
	Players []string     `json:",omitempty"`
	// Owners has the seat that may press each cell now, with the shares of those who are away handed to the others.
	Owners board.Owners `json:",omitempty"`
	// Holders are the seats of the Players that Owners was worked out for, with board.Nobody for those who are away.
	Holders []int `json:",omitempty"`

	// Considered were there at the last deal. A board may have had too few presses for all of them.
	Considered []string `json:",omitempty"`
	Order      *order   `json:",omitempty"`

	// Showing is the player whose sight the others are shown, until ShownUntil.
	Showing    string `json:",omitempty"`
	ShownUntil int64  `json:",omitempty"`

	Streak streak
}

var errNotYours = protocol.Errorf(protocol.NotYours, "that cell is in another player's share")

func (c *Coop) checkOwner(s *seat.Seat, at cells.Cell) *protocol.Error {
	x, y := at.XY()
	if c.Shares != nil && (c.Shares.Owners == nil || c.Shares.Owners[y*c.Board.Width()+x] != s.Number) {
		return errNotYours
	}
	return nil
}

// isAround reports whether the seat's player can hold a share.
func (c *Coop) isAround(s *seat.Seat) bool {
	return s != nil && (s.Present() || !s.IsBot() && c.game.Now < s.SeenAt+handOverMS)
}

func (c *Coop) playersAround() (players []string) {
	for s := range c.game.Seats.All() {
		if c.isAround(s) {
			players = append(players, s.ID)
		}
	}
	return players
}

// handOver gives the shares of those who are away to the others, or back. It reports whether that changed any.
func (c *Coop) handOver() bool {
	sh := c.Shares
	holders := make([]int, len(sh.Players))
	for i, player := range sh.Players {
		holders[i] = board.Nobody
		if s := c.game.Seats.Of(player); c.isAround(s) {
			holders[i] = s.Number
		}
	}
	if slices.Equal(holders, sh.Holders) {
		return false
	}
	sh.Holders, sh.Owners = holders, nil
	if slices.Max(holders) == board.Nobody {
		return true
	}
	for _, player := range sh.Dealt {
		sh.Owners = append(sh.Owners, holders[player])
	}
	sh.Owners.Grow(c.Board.Width())
	return true
}

func (c *Coop) shareDeadlines(next *game.Deadline) {
	g, sh := c.game, c.Shares
	if sh.Showing != "" {
		next.Consider(sh.ShownUntil, func() {
			sh.Showing = ""
			g.AnnounceState()
		})
	}
	if g.Round.NextAt != 0 {
		next.Consider(g.Round.NextAt, c.wantNextBoard)
	}
	for s := range g.Seats.All() {
		if !s.Online() && c.isAround(s) {
			// Advance follows each deadline, and does the rest.
			next.Consider(s.SeenAt+handOverMS, func() {})
		}
	}
}

// HidesLights reports whether each player sees only some of the board just now.
func (c *Coop) HidesLights() bool {
	return c.Shares != nil && c.game.Config.Shares == protocol.HiddenShares && c.game.Round.Phase == protocol.Playing
}

// Show lets the others see for a moment what the seat's player sees.
func (c *Coop) Show(s *seat.Seat) *protocol.Error {
	if !c.HidesLights() || !slices.Contains(c.Shares.Owners, s.Number) {
		return protocol.Errorf(protocol.NotAllowed, "show is for a player who has a hidden share").Because("no_share")
	}
	c.Shares.Showing, c.Shares.ShownUntil = s.ID, c.game.Now+showMS
	c.game.AnnounceState()
	return nil
}

// Owners gives the seat that may press each cell, or nil. The caller may keep it.
func (c *Coop) Owners() board.Owners {
	if c.Shares == nil {
		return nil
	}
	return c.Shares.Owners
}

func (c *Coop) completeShares(view *protocol.Room, viewer int) {
	sh := c.Shares
	view.SharesView = protocol.SharesView{Owners: sh.Owners, Streak: sh.Streak.Length, BestStreak: sh.Streak.Best}
	if !c.HidesLights() {
		return
	}
	sightOf := func(seat int) (sight, lights []string) {
		seen := c.game.Circuit().Sight(c.Board, sh.Owners, seat)
		return seen.Rows(), c.Board.Within(seen).Rows()
	}
	if viewer != game.Spectator {
		view.InSight, view.Board = sightOf(viewer)
	}
	if s := c.game.Seats.Of(sh.Showing); s != nil {
		view.Shown = &protocol.Shown{Seat: s.Number}
		view.Shown.InSight, view.Shown.Board = sightOf(s.Number)
	}
}
