package protocol

// PlaylistItem asks for one round of a playlist. What is left out takes the default of a race.
type PlaylistItem struct {
	Rule        string   `json:"rule,omitempty"`
	Width       *int     `json:"width,omitempty"`
	Height      *int     `json:"height,omitempty"`
	Par         *int     `json:"par,omitempty"`
	Board       []string `json:"board,omitempty"`
	Wiring      []int    `json:"wiring,omitempty"`
	Goal        Goal     `json:"goal,omitempty"`
	TimeLimitMS *int     `json:"time_limit_ms,omitempty"`
}

// Scoring says how a playlist is won.
type Scoring string

// The ways to win.
const (
	ByPoints   Scoring = "points"
	ByKnockout Scoring = "knockout"
)

// Scoreboard is the standings over a playlist.
type Scoreboard struct {
	// ID is the public one, once the standings are stored under it.
	ID    string `json:"id,omitempty"`
	Title string `json:"title,omitempty"`
	// Group is as in an [Origin].
	Group   string  `json:"group,omitempty"`
	Over    bool    `json:"over"`
	Scoring Scoring `json:"scoring"`
	// At is when the latest scored round ended.
	At int64 `json:"at,omitempty"`
	// Playlist has every round, without its board.
	Playlist []PlaylistItem `json:"playlist"`
	// Rows and Teams have the best first.
	Rows  []Standing     `json:"rows"`
	Teams []TeamStanding `json:"teams,omitempty"`
}

// Standing is one racer's row in the standings.
type Standing struct {
	// Place counts from 1, and racers who tie share one. PreviousPlace is the one before the latest round.
	Place         int `json:"place"`
	PreviousPlace int `json:"previous_place,omitempty"`
	// Racer is their number, which is higher for those who came later and is never used again.
	Racer int `json:"racer"`
	// ID is empty once the player is deleted.
	ID     string `json:"id"`
	Name   string `json:"name"`
	Team   int    `json:"team,omitempty"`
	Points int    `json:"points"`
	// Gained is the part of Points that the latest round brought.
	Gained int `json:"gained,omitempty"`
	// TotalMS counts a round that they did not clear at its time limit.
	TotalMS int64 `json:"total_ms"`
	// OutIn is the round of a knock-out in which they dropped out.
	OutIn int `json:"out_in,omitempty"`
	// Rounds has one for each scored round. A room's view leaves it out.
	Rounds []RoundScore `json:"rounds,omitzero"`
}

// RoundScore is how one racer did in one round.
type RoundScore struct {
	// Absent says that they were not ranked in it.
	Absent  bool  `json:"absent,omitempty"`
	Cleared bool  `json:"cleared"`
	Presses int   `json:"presses"`
	TimeMS  int64 `json:"time_ms,omitempty"`
	// ToGo is the presses that their board still needed, and Percent their progress, unless the goal was fewest.
	ToGo    int `json:"to_go,omitempty"`
	Percent int `json:"percent,omitempty"`
	Place   int `json:"place,omitempty"`
	Points  int `json:"points"`
	// TooFast marks a clear that was faster than a person can be. In an event only the host is shown it.
	TooFast bool `json:"too_fast,omitempty"`
	// Struck marks a clear in a challenge that the operator has struck. There, neither kind counts as a clear.
	Struck bool   `json:"struck,omitempty"`
	Replay string `json:"replay,omitempty"`
	// Tries and Assisted are for homework: how many attempts the clear took, and whether the last had a hint.
	Tries    int  `json:"tries,omitempty"`
	Assisted bool `json:"assisted,omitempty"`
}

// TeamStanding is one team's row in the standings. Teams count from 1.
type TeamStanding struct {
	Place   int `json:"place"`
	Team    int `json:"team"`
	Members int `json:"members"`
	// Points is the sum of its racers' average in each round.
	Points int `json:"points"`
}
