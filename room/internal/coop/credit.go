package coop

import "github.com/lightsout/lightsout/room/internal/cells"

// credit decides whose presses helped. The cells that end up pressed an odd number of times are what cleared the
// board, and each counts for the player who has claimed it.
//
// A press claims its cell if nobody has. The claim lasts until that same player takes the cell's press back. So
// pressing back and forth earns nothing, and neither earns nor costs anyone else anything.
type credit struct {
	Odd     cells.Set `json:",omitempty"`
	Claimed cells.Set `json:",omitempty"`
}

// IsZero keeps an unused credit out of snapshots.
func (c credit) IsZero() bool { return len(c.Odd)+len(c.Claimed) == 0 }

func (c *credit) press(by *participant, at cells.Cell) {
	c.Odd.Flip(at)
	claims := c.Odd.Has(at) && !c.Claimed.Has(at)
	givesUp := !c.Odd.Has(at) && by.Claims.Has(at)
	if claims || givesUp {
		c.Claimed.Flip(at)
		by.Claims.Flip(at)
	}
}

// release frees the claims of a player whose presses the host has taken back.
func (c *credit) release(of *participant) {
	for _, at := range of.Claims.List() {
		c.Claimed.Flip(at)
	}
}

func (c *credit) helped(p *participant) (presses int) {
	for _, at := range p.Claims.List() {
		if c.Odd.Has(at) {
			presses++
		}
	}
	return presses
}
