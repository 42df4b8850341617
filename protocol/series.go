package protocol

import (
	"encoding/json"
	"slices"
)

// Series is the standing of a best-of-n. A seated player's score is also in their Wins.
type Series struct {
	Played int  `json:"played"`
	Over   bool `json:"over"`
	// Winner is a player's id. It is empty until the series is over, and after a draw.
	Winner string `json:"winner,omitempty"`
	// Left is the player who ended the series by leaving or staying away, if one did.
	Left SeriesPlayer `json:"left,omitzero"`
	// Wins has everyone who has raced in the series, seated or not.
	Wins SeriesPlayers `json:"wins,omitzero"`
}

// SeriesPlayer is one player of a series, with the rounds that they have won.
type SeriesPlayer struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Wins int    `json:"wins"`
}

// SeriesPlayers is a list that ends at its first zero element. It is an array so that a Series can be compared with ==.
type SeriesPlayers [MaxRaceSeats]SeriesPlayer

// MarshalJSON leaves out the unused elements.
func (p SeriesPlayers) MarshalJSON() ([]byte, error) {
	return json.Marshal(slices.DeleteFunc(p[:], func(player SeriesPlayer) bool { return player == SeriesPlayer{} }))
}
