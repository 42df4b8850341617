package game

import "cmp"

// Options are the ways in which a race that the server arranges differs from one that a player opens.
type Options struct {
	// Binding makes the first series a match: it starts once its guests have arrived, they race every round, and to
	// leave is to lose.
	Binding bool `json:",omitempty"`
	// Attempt makes the room one player's single try at a board that others have yet to see.
	Attempt bool `json:",omitempty"`
	// SameBoard has every round played on the first one's board.
	SameBoard bool `json:",omitempty"`
	// HideProgress withholds even the coarse progress that stands in for hidden boards.
	HideProgress bool `json:",omitempty"`
	// Unlisted keeps the room out of its players' lists of games.
	Unlisted bool `json:",omitempty"`
}

// Waits are how long a room waits for things, in ms. In an opening, zero is the default.
type Waits struct {
	// AbsenceMS is how long an offline player keeps their race, their seat and the host's rights.
	AbsenceMS int64 `json:",omitempty"`
	// ArrivalMS is how long a match waits for its guests. A slow phone must be able to load the room's page in it.
	ArrivalMS int64 `json:",omitempty"`
	// IntermissionMS is the pause between the rounds of a series.
	IntermissionMS int64 `json:",omitempty"`
	// LobbyMS is how long those who are ready wait for those who are not.
	LobbyMS int64 `json:",omitempty"`
	// OutageMS is the longest gap between two entries that is no outage.
	OutageMS int64 `json:",omitempty"`
}

// WithDefaults fills in the waits that are zero.
func (w Waits) WithDefaults() Waits {
	return Waits{
		AbsenceMS:      cmp.Or(w.AbsenceMS, 60_000),
		ArrivalMS:      cmp.Or(w.ArrivalMS, 30_000),
		IntermissionMS: cmp.Or(w.IntermissionMS, 6000),
		LobbyMS:        cmp.Or(w.LobbyMS, 30_000),
		OutageMS:       cmp.Or(w.OutageMS, 3000),
	}
}
