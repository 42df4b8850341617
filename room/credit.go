package room

// credit decides whose presses helped on a shared board. The cells that end up pressed an odd number of times
// are what cleared it, and each counts for the player who has claimed it.
//
// A press claims its cell if nobody has. The claim lasts until that same player takes the cell's press back. So
// pressing back and forth earns nothing, and neither earns nor costs anyone else anything.
type credit struct {
	Odd     cellSet `json:",omitempty"`
	Claimed cellSet `json:",omitempty"`
}

// IsZero keeps an unused credit out of snapshots.
func (c credit) IsZero() bool { return len(c.Odd)+len(c.Claimed) == 0 }

func (c *credit) press(by *play, at cell) {
	if c.Odd.flip(at); c.Odd.has(at) && !c.Claimed.has(at) || !c.Odd.has(at) && by.Claims.has(at) {
		c.Claimed.flip(at)
		by.Claims.flip(at)
	}
}

// release frees the claims of a player whose presses the host has taken back.
func (c *credit) release(of *play) {
	for _, at := range of.Claims.cells() {
		c.Claimed.flip(at)
	}
}

// settle is what a finished round keeps of a player's part.
func (c *credit) settle(p play) play {
	settled := play{Presses: p.Presses, Number: p.Number, Districts: p.Districts}
	for _, at := range p.Claims.cells() {
		if c.Odd.has(at) {
			settled.Helped++
		}
	}
	return settled
}
