package coop

import (
	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
)

// streak is a run of boards with shares, each a little harder than the last. A hint ends it, and so does giving up.
type streak struct {
	Length, Best int `json:",omitempty"`
	// First is what the host chose, and what each streak begins with.
	First firstBoard
	// MovesOn says that the next board is wanted.
	MovesOn bool `json:",omitempty"`
}

type firstBoard struct {
	Rule               string
	Width, Height, Par int
}

func newStreak(config protocol.Config) streak {
	return streak{First: firstBoard{Rule: config.Rule, Width: config.Width, Height: config.Height, Par: config.TargetPar}}
}

func (s *streak) count(assisted bool) {
	if assisted {
		s.Length = 0
		return
	}
	s.Length++
	s.Best = max(s.Best, s.Length)
}

// laterRules take turns after a streak's first board. The classic one comes often, since it alone can be hard.
var laterRules = []string{"cross", "torus", "cross", "diagonal", board.Wired, "cross", "rect"}

const (
	classicSide = 5
	// People can chase a classic board of any par, with the table that Learn teaches. Elsewhere they must see the presses.
	firstPar, mostClassicPar, mostParToSee = 4, 11, 6
	// crowd is how many players need a larger board, so that each still has a few cells.
	crowd = 5
)

// nextBoard gives the room's settings with those of the streak's next board in place.
func (s *streak) nextBoard(c protocol.Config, players int) protocol.Config {
	c.KeepsWiring = false
	c.Rule, c.Width, c.Height, c.TargetPar = s.First.Rule, s.First.Width, s.First.Height, s.First.Par
	if s.Length == 0 {
		return c
	}
	lap, turn := (s.Length-1)/len(laterRules), (s.Length-1)%len(laterRules)
	c.Rule = laterRules[turn]
	if c.Rule == string(board.Rect) && c.Shares == protocol.HiddenShares {
		c.Rule = string(board.Torus)
	}
	if c.Rule == string(board.Cross) && max(c.Width, c.Height) <= classicSide {
		c.Width, c.Height = classicSide, classicSide
		c.TargetPar = max(players, min(max(s.First.Par, firstPar)+s.Length, mostClassicPar))
		return c
	}
	side := classicSide + 1 + lap + players/crowd
	c.Width, c.Height = min(max(c.Width, side), protocol.MaxSharesSide), min(max(c.Height, side), protocol.MaxSharesSide)
	c.TargetPar = max(players, min(firstPar+s.Length/4, mostParToSee))
	return c
}
