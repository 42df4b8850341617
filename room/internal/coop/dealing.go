package coop

import (
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/room/internal/game"
	"github.com/lightsout/lightsout/room/internal/seat"
)

// lingerMS is how long a result stays once somebody is ready for the next board and others are not.
const lingerMS = 5000

// order is a request for shares that awaits its answer.
type order struct {
	Serial  int
	Players []string
	Kind    orderKind
}

type orderKind int

const (
	// forThisBoard may get another board, if this one has too few presses for everyone.
	forThisBoard orderKind = iota
	// forTheRest is for a board that is begun.
	forTheRest
	forTheNextBoard
)

// SharesNeed asks for shares for some players, and perhaps for a board to cut them from.
type SharesNeed struct {
	Serial, Players int
	// Puzzle is nil if a new one is wanted. Otherwise it is to be kept if it can be shared, and in any case if it is Fixed.
	Puzzle *game.Puzzle
	Fixed  bool
	// Config describes a new board.
	Config protocol.Config
}

// advanceShares follows the players' coming and going, and their wish for the next board.
func (c *Coop) advanceShares() {
	g, sh := c.game, c.Shares
	if g.Round.Phase == protocol.Playing && c.handOver() {
		g.AnnounceState()
	}
	if g.Round.Phase == protocol.Finished && !sh.Streak.MovesOn && g.SomeoneIsReady() {
		c.considerNextBoard()
	}
	players := c.playersAround()
	kind, wanted := c.sharesWanted(players)
	switch {
	case !wanted || len(players) == 0:
		sh.Order = nil
	case sh.Order == nil || sh.Order.Kind != kind || !slices.Equal(sh.Order.Players, players):
		sh.Order = &order{Serial: g.NextSerial(), Players: players, Kind: kind}
	}
}

func (c *Coop) considerNextBoard() {
	g := c.game
	switch {
	case !g.Seats.Any(func(s *seat.Seat) bool { return s.Present() && !s.Ready }):
		c.Shares.Streak.MovesOn = true
	case g.Round.NextAt == 0:
		g.Round.NextAt = g.Now + lingerMS
		g.AnnounceState()
	}
}

func (c *Coop) wantNextBoard() {
	c.Shares.Streak.MovesOn = true
	c.game.Round.NextAt = 0
	c.game.AnnounceState()
}

// GiveUp ends the streak, and asks for a first board again.
func (c *Coop) GiveUp() {
	c.Shares.Streak.Length = 0
	c.wantNextBoard()
}

func (c *Coop) sharesWanted(players []string) (_ orderKind, wanted bool) {
	g, sh := c.game, c.Shares
	switch {
	case sh.Streak.MovesOn:
		return forTheNextBoard, !g.BehindWithRecords()
	case g.Round.Phase != protocol.Playing || slices.Equal(players, sh.Considered) && sh.Owners != nil:
		return 0, false
	case g.Round.StartsAt == 0:
		return forThisBoard, true
	}
	// A latecomer waits for the next board, unless this one is nobody's, or that of one player who began alone.
	return forTheRest, sh.Owners == nil || len(sh.Players) == 1 && !slices.Equal(players, sh.Players)
}

// SharesNeed gives nil unless the room waits for shares. A board that a person gave is never replaced.
func (c *Coop) SharesNeed(drawn bool) *SharesNeed {
	if c.Shares == nil || c.Shares.Order == nil {
		return nil
	}
	order, puzzle := c.Shares.Order, c.game.Round.Puzzle
	need := &SharesNeed{Serial: order.Serial, Players: len(order.Players), Config: c.game.Config}
	switch order.Kind {
	case forTheNextBoard:
		need.Config = c.Shares.Streak.nextBoard(c.game.Config, need.Players)
	case forTheRest:
		puzzle.Board = c.Board.Clone()
		need.Puzzle, need.Fixed = &puzzle, true
	case forThisBoard:
		need.Puzzle, need.Fixed = &puzzle, drawn
	}
	return need
}

// TakeShares takes the answer to a need. The puzzle is nil if the board stays.
func (c *Coop) TakeShares(need *SharesNeed, puzzle *game.Puzzle, dealt board.Owners) {
	g, sh := c.game, c.Shares
	fits := len(dealt) == need.Config.Width*need.Config.Height && slices.Min(dealt) == 0 && slices.Max(dealt) < need.Players
	if puzzle == nil && need.Puzzle == nil || puzzle != nil && (need.Fixed || !puzzle.Playable(need.Config)) || !fits {
		return
	}
	players := sh.Order.Players
	*sh = shares{Dealt: dealt, Players: players[:slices.Max(dealt)+1], Considered: players, Streak: sh.Streak}
	if puzzle == nil {
		c.handOver()
		g.AnnounceState()
		return
	}
	sh.Streak.MovesOn = false
	g.Config = need.Config
	c.BeginRound(g.Round.Number+1, *puzzle)
}
