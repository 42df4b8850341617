package oldroom

// EventState is what an event adds to a room's state.
type EventState struct {
	Playlist []Stage
	Code     string
	HostName string `json:",omitempty"`
	// Entrants are in order of arrival. Arrivals hands out their numbers, and Stops the order in which runs end.
	Entrants        []*Entrant
	Arrivals, Stops int
	// Scored counts the rounds that are over.
	Scored   int
	ScoredAt int64 `json:",omitempty"`
	PausedAt int64 `json:",omitempty"`
	// PressesKept bounds each racer's timeline in this round.
	PressesKept int `json:",omitempty"`
	// Revision grows when the standings need storing, and Stored is the latest that is.
	Revision, Stored int
	Unsaved          []*ScoredRound `json:",omitempty"`
}

// Stage is one round of a playlist, with its board dealt.
type Stage struct {
	Rule        string
	Goal        string
	TimeLimitMS int
	Puzzle      Puzzle
	Solution    [][2]int
}

// Entrant is a racer of an event. One who has raced outlasts their seat.
type Entrant struct {
	Number int
	ID     string
	// Seat is -1 while they have none.
	Seat int
	// OwnName is the player's, Alias is made up, and GivenName is from the host.
	OwnName, Alias string
	GivenName      string `json:",omitempty"`
	Deleted        bool   `json:",omitempty"`
	Team           int    `json:",omitempty"`
	// Placed says that somebody chose the team.
	Placed bool `json:",omitempty"`
	// Entered says that they have been ranked in a round that has begun.
	Entered       bool `json:",omitempty"`
	Rounds        []RoundScore
	PreviousPlace int `json:",omitempty"`
	// OutIn is the round of a knock-out in which they dropped out, and OutPlace their place in that round's field.
	OutIn, OutPlace int `json:",omitempty"`
	// Presses counts those of all rounds.
	Presses int  `json:",omitempty"`
	Run     *Run `json:",omitempty"`
}

// Run is one entrant's part in the current round. Its times count from the round's start.
type Run struct {
	Ranked bool
	Board  *Board
	// Solution clears Board. ToGo is the size of its shortest form, and Nearest the least that has been.
	Solution             SmallSet
	ToGo, Nearest        int
	Presses              int
	PressedMS, NearestMS int64
	Status               string   `json:",omitempty"`
	TimeMS               int64    `json:",omitempty"`
	Stopped              int      `json:",omitempty"`
	Timeline             Timeline `json:",omitempty"`
}

// RoundScore is how an entrant did in one scored round.
type RoundScore struct {
	Absent  bool   `json:"absent,omitempty"`
	Cleared bool   `json:"cleared"`
	Presses int    `json:"presses"`
	TimeMS  int64  `json:"time_ms,omitempty"`
	ToGo    int    `json:"to_go,omitempty"`
	Place   int    `json:"place,omitempty"`
	Points  int    `json:"points"`
	TooFast bool   `json:"too_fast,omitempty"`
	Replay  string `json:"replay,omitempty"`
}

// ScoredRound is a round whose replays are yet to be stored.
type ScoredRound struct {
	// Revision is that of the first standings to show the round.
	Revision int
	// Replay has what the racers' replays share.
	Replay Replay
	Runs   []ScoredRun
}

// ScoredRun is one racer's replay of a ScoredRound.
type ScoredRun struct {
	Replay   string
	Result   Result
	Timeline Timeline
}
