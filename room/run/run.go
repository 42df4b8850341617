// Package run is one player's run on one board: how two runs compare, what they earn, and how that adds up to
// standings. Races, events, challenges and the daily board all place their players by [Compare].
package run

import (
	"cmp"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
)

// Run is how far one player has got on one board. Its field names are part of the stored format.
type Run struct {
	// Status is empty while the run goes on, and if time ran out on it.
	Status  protocol.Status `json:"status,omitempty"`
	Presses int             `json:"presses"`
	// TimeMS is how long a clear took. CreditMS is taken off it for the player's lag.
	TimeMS   int64 `json:"time_ms,omitempty"`
	CreditMS int   `json:"credit_ms,omitempty"`
	// ToGo is the presses that the board still needs, or zero where nobody counts them.
	ToGo int `json:"to_go,omitempty"`
	// Progress is how far the run has come, where that is counted.
	Progress board.Share `json:"progress,omitzero"`
	// Order is lower for a run that stopped earlier. Runs that are equal in this too share a place.
	Order int64 `json:"order,omitempty"`
}

// OfResult gives the run that a round's result describes.
func OfResult(result protocol.Result) Run {
	return Run{Status: result.Status, Presses: result.Presses, TimeMS: result.TimeMS, CreditMS: result.CreditMS, ToGo: result.ToGo}
}

// Cleared reports whether the board went dark.
func (r Run) Cleared() bool { return r.Status == protocol.Cleared }

// ShownPercent is the progress as players are told it. Under the goal fewest it would be a hint, and is 0.
func (r Run) ShownPercent(goal protocol.Goal) int {
	if goal == protocol.FewestPresses {
		return 0
	}
	return r.Progress.Percent()
}

// CreditedMS is the time by which a clear is placed.
func (r Run) CreditedMS() int64 { return r.TimeMS - int64(r.CreditMS) }

// A person needs at least fastestLookMS to read a board, and fastestPressMS for each press.
const (
	fastestLookMS  = 500
	fastestPressMS = 100
)

// TooFast reports whether the run is a clear that no person could have made in its time.
func (r Run) TooFast() bool {
	return r.Cleared() && r.TimeMS < fastestLookMS+fastestPressMS*int64(r.Presses)
}

// pressWeight is more than any time limit, so that under the goal fewest one press outweighs any time.
const pressWeight = 1 << 24

// Cost is lower for the better of two clears. Stored leaderboards are sorted by it.
func (r Run) Cost(goal protocol.Goal) int64 {
	if goal == protocol.FewestPresses {
		return int64(r.Presses)*pressWeight + min(r.CreditedMS(), pressWeight-1)
	}
	return r.CreditedMS()
}

// Compare is negative if a is placed before b, and zero if they share a place.
//
// Clears come first, by their cost and then the earlier. The others go by their progress, then by their presses to
// go, and then by who held out longer.
func Compare(goal protocol.Goal, a, b Run) int {
	switch {
	case a.Cleared() && b.Cleared():
		return cmp.Or(cmp.Compare(a.Cost(goal), b.Cost(goal)), cmp.Compare(a.Order, b.Order))
	case a.Cleared() || b.Cleared():
		return TrueFirst(a.Cleared(), b.Cleared())
	case a.Progress.Compare(b.Progress) != 0:
		return b.Progress.Compare(a.Progress)
	case a.ToGo != b.ToGo:
		return cmp.Compare(a.ToGo, b.ToGo)
	case a.Status == protocol.Forfeited && b.Status == protocol.Forfeited:
		return cmp.Compare(b.Order, a.Order)
	}
	return TrueFirst(a.Status == "", b.Status == "")
}

// TrueFirst compares two conditions, for a sort that puts those who meet it first.
func TrueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// Places gives each run's place, from 1. Runs that share a place use up as many.
func Places(goal protocol.Goal, runs []Run) []int {
	return places(runs, func(a, b Run) int { return Compare(goal, a, b) })
}

func places[T any](list []T, compare func(a, b T) int) []int {
	sorted := slices.SortedFunc(slices.Values(list), compare)
	found := make([]int, len(list))
	for i, element := range list {
		ahead, _ := slices.BinarySearchFunc(sorted, element, compare)
		found[i] = ahead + 1
	}
	return found
}
