package protocol

// EventView is what a [Room] adds in the mode [Event].
type EventView struct {
	// Code lets racers in. Only the host is shown it.
	Code     string `json:"code,omitempty"`
	HostName string `json:"host_name,omitempty"`
	// Rounds is the length of the playlist. Playlist, which has no boards, is not sent to racers.
	Rounds   int            `json:"rounds,omitempty"`
	Playlist []PlaylistItem `json:"playlist,omitempty"`
	// PausedAt is when the host stopped the clocks, while they are stopped.
	PausedAt int64    `json:"paused_at,omitempty"`
	Over     bool     `json:"over,omitempty"`
	Summary  *Summary `json:"summary,omitempty"`

	// Solution, as [x, y], Leaders and TeamStandings are set while the phase is finished.
	Solution      [][2]int       `json:"solution,omitempty"`
	Leaders       []Standing     `json:"leaders,omitempty"`
	TeamStandings []TeamStanding `json:"team_standings,omitempty"`
	// StandingsID is the public id of the stored standings.
	StandingsID string `json:"standings_id,omitempty"`
}

// Summary is an event's field in a few numbers.
type Summary struct {
	Round int `json:"round"`
	// Racers counts those who have a seat, and Online those of them who are connected.
	Racers int `json:"racers"`
	Online int `json:"online"`
	// Ranked counts the racers whose round counts. Cleared and Going are among those.
	Ranked  int `json:"ranked"`
	Cleared int `json:"cleared"`
	Going   int `json:"going"`
	// Advancing is how many stay in a knock-out after this round.
	Advancing int `json:"advancing,omitempty"`
	// Winners counts those who share the first place, once the event is over.
	Winners int `json:"winners,omitempty"`
	// TeamSizes is given in the lobby.
	TeamSizes []int `json:"team_sizes,omitempty"`
	// Place is the viewer's own among those who have cleared this round.
	Place int `json:"place,omitempty"`
}

// Field changes the big screen's list of racers, or with Whole replaces it.
type Field struct {
	Round  int          `json:"round"`
	Whole  bool         `json:"whole,omitempty"`
	Racers []FieldRacer `json:"racers"`
	// Gone has the numbers of racers who are no longer in the list.
	Gone []int `json:"gone,omitempty"`
}

// FieldRacer is a racer on the big screen.
type FieldRacer struct {
	Racer    int    `json:"racer"`
	Name     string `json:"name"`
	Team     int    `json:"team,omitempty"`
	Offline  bool   `json:"offline,omitempty"`
	Unranked bool   `json:"unranked,omitempty"`
	OutIn    int    `json:"out_in,omitempty"`
	// Percent is their progress, in steps of 20. It is not given under the goal fewest.
	Percent int    `json:"percent,omitempty"`
	Status  Status `json:"status,omitempty"`
	// Place is among those who have cleared this round.
	Place  int   `json:"place,omitempty"`
	TimeMS int64 `json:"time_ms,omitempty"`
}

// Boards is one page of the host's own view, which has the stuck first.
type Boards struct {
	Round int `json:"round"`
	// Page counts from 1.
	Page  int `json:"page"`
	Pages int `json:"pages"`
	// Stuck and Idle count the racers on all pages who are so.
	Stuck int `json:"stuck"`
	Idle  int `json:"idle"`
	// Exact is false where the presses to go are upper bounds.
	Exact  bool         `json:"exact"`
	Racers []RacerBoard `json:"racers"`
}

// RacerBoard is a racer as the host sees them.
type RacerBoard struct {
	FieldRacer
	ID      string   `json:"id"`
	Muted   bool     `json:"muted,omitempty"`
	Points  int      `json:"points"`
	Board   []string `json:"board,omitempty"`
	Presses int      `json:"presses"`
	ToGo    int      `json:"to_go"`
	// Progress is Percent without its steps.
	Progress int `json:"progress,omitempty"`
	// Stuck says that they have made no progress for a while, and Idle that they have not pressed at all.
	Stuck   bool `json:"stuck,omitempty"`
	Idle    bool `json:"idle,omitempty"`
	TooFast bool `json:"too_fast,omitempty"`
}
