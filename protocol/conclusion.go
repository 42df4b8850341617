package protocol

import "time"

// The types of a [Conclusion].
const (
	RoundFinished     = "round.finished"
	SeriesFinished    = "series.finished"
	EventFinished     = "event.finished"
	ChallengeFinished = "challenge.finished"
)

// Conclusion tells the site around the game that something has ended. It is a webhook's body.
type Conclusion struct {
	// ID is the same each time that this is delivered. A webhook has it in the header webhook-id too.
	ID   string `json:"id"`
	Type string `json:"type"`
	// Timestamp is when the result was stored.
	Timestamp time.Time      `json:"timestamp"`
	Data      ConclusionData `json:"data"`
}

// ConclusionData says what has ended, and how.
type ConclusionData struct {
	// Replay is a round's, or that of the round that ended a series. Standings are an event's.
	Replay    string `json:"replay,omitempty"`
	Standings string `json:"standings,omitempty"`
	// Watch is the watch id of the room, except in an event.
	Watch string `json:"watch,omitempty"`
	Mode  Mode   `json:"mode,omitempty"`
	Origin
	// Assisted says that a hint was taken, and Unranked that an outage touched the round.
	Assisted bool `json:"assisted,omitempty"`
	Unranked bool `json:"unranked,omitempty"`
	// Results have the best first.
	Results []Finisher `json:"results"`
}

// Finisher is one player's part in what has ended.
type Finisher struct {
	// ID and Name are empty for a player who has been deleted, and Name is in a group.
	ID   string `json:"id"`
	Name string `json:"name"`
	// Member is the site's own id for one of its members.
	Member string   `json:"member,omitempty"`
	Bot    BotLevel `json:"bot,omitempty"`
	// Won is set for a winner, and for everyone who shared a board.
	Won bool `json:"won"`
	// Place counts from 1, and those who tie share one.
	Place int `json:"place,omitempty"`
	// Cleared, Presses and TimeMS are for a round.
	Cleared bool  `json:"cleared,omitempty"`
	Presses int   `json:"presses,omitempty"`
	TimeMS  int64 `json:"time_ms,omitempty"`
	// Points are for a party, an event or a challenge, and Wins for a series.
	Points int `json:"points,omitempty"`
	Wins   int `json:"wins,omitempty"`
}
