package protocol

// Series is the standing of a best-of-n. A seated player's score is also in their Wins.
type Series struct {
	Played int  `json:"played"`
	Over   bool `json:"over"`
	// Winner is a player's id. It is empty until the series is over, and after a draw.
	Winner string `json:"winner,omitempty"`
	// Left is the player who ended the series by leaving or staying away, if one did.
	Left SeriesPlayer `json:"left,omitzero"`
	// Wins has everyone who has raced in the series, seated or not.
	Wins []SeriesPlayer `json:"wins,omitempty"`
	// Points are a party's, the best first.
	Points []SeriesPoints `json:"points,omitempty"`
}

// SeriesPoints is one racer's standing in a party.
type SeriesPoints struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	Points int    `json:"points"`
	Place  int    `json:"place"`
	// Gained and PreviousPlace compare with the standing before the last round.
	Gained        int `json:"gained,omitempty"`
	PreviousPlace int `json:"previous_place,omitempty"`
}

// SeriesPlayer is one player of a series, with the rounds that they have won.
type SeriesPlayer struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Wins int    `json:"wins"`
}
