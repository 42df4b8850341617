package coop

import "github.com/lightsout/lightsout/room/internal/cells"

// credit decides whose presses helped. A step of the chase helps at once. Any other press helps if its cell ends up
// pressed an odd number of times, since those cells are what cleared the board. Each counts for whoever has claimed it.
//
// A press claims its cell if nobody has. The claim lasts until that same player takes the press back, or a chaser has
// to. So pressing back and forth earns nothing, and neither earns nor costs anyone else anything.
type credit struct {
	Odd     cells.Set `json:",omitempty"`
	Claimed cells.Set `json:",omitempty"`
}

// IsZero keeps an unused credit out of snapshots.
func (c credit) IsZero() bool { return len(c.Odd)+len(c.Claimed) == 0 }

// creditPress follows a press that is already on the board and in its player's Odd.
func (c *Coop) creditPress(by *participant, at cells.Cell, chases bool) {
	c.Credit.Odd.Flip(at)
	odd := c.Credit.Odd.Has(at)
	switch {
	case !odd && by.Claims.Has(at):
		c.Credit.flipClaim(by, at)
	case chases:
		by.Chased++
		c.voidClaim(at)
	case !odd && !by.Odd.Has(at):
		// It takes back one of their own steps.
		by.Chased = max(0, by.Chased-1)
	case odd && !c.Credit.Claimed.Has(at):
		c.Credit.flipClaim(by, at)
	}
}

func (c *credit) flipClaim(by *participant, at cells.Cell) {
	c.Claimed.Flip(at)
	by.Claims.Flip(at)
}

func (c *Coop) voidClaim(at cells.Cell) {
	if !c.Credit.Claimed.Has(at) {
		return
	}
	for _, p := range c.Participants {
		if p.Claims.Has(at) {
			c.Credit.flipClaim(p, at)
		}
	}
}

// release frees the claims of a player whose presses the host has taken back.
func (c *credit) release(of *participant) {
	for _, at := range of.Claims.List() {
		c.Claimed.Flip(at)
	}
}

func (c *credit) helped(p *participant) int {
	presses := p.Chased
	for _, at := range p.Claims.List() {
		if c.Odd.Has(at) {
			presses++
		}
	}
	return presses
}
