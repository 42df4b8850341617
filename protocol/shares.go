package protocol

// Shares says whether the cells of a shared board are dealt out among its players.
type Shares string

// Under open shares everyone sees the whole board. Under hidden ones, each sees the lights that their own cells toggle.
const (
	NoShares     Shares = "none"
	OpenShares   Shares = "open"
	HiddenShares Shares = "hidden"
)

// The limits of a room with shares.
const (
	MaxSharesSeats = 8
	MaxSharesSide  = 16
)

// SharesView is what a room with shares adds to a [Room].
type SharesView struct {
	// Owners has the seat that may press each cell, row by row. It is absent while nobody has a share.
	Owners []int `json:"owners,omitempty"`
	// InSight has a 1 for each light that this player sees, while shares are hidden.
	InSight []string `json:"in_sight,omitempty"`
	// Shown is set for a moment after a player has sent show.
	Shown *Shown `json:"shown,omitempty"`
	// Streak counts the boards that have been cleared in a row, and BestStreak the most so far.
	Streak     int `json:"streak,omitempty"`
	BestStreak int `json:"best_streak,omitempty"`
}

// Shown is what one player sees of a board with hidden shares.
type Shown struct {
	Seat    int      `json:"seat"`
	InSight []string `json:"in_sight"`
	Board   []string `json:"board"`
}
