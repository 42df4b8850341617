package compete

import (
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/run"
)

// Unranked says why a result is kept off the leaderboards.
type Unranked string

// The reasons.
const (
	Assisted Unranked = "assisted"
	TooFast  Unranked = "too_fast"
	Struck   Unranked = "struck"
	// Late is a daily attempt begun after its day, when the board was no longer a secret.
	Late Unranked = "late"
	// Void is a round that an outage or a step of the clock touched, a match with such a round, or a daily attempt
	// that follows one which was given back.
	Void Unranked = "void"
)

// Round is one player's part in a finished round, as it is stored and shown.
type Round struct {
	// Replay is empty while the replay is hidden, and once it has expired.
	Replay string `json:"replay,omitempty"`
	Seat   int    `json:"seat"`
	At     int64  `json:"at"`
	Course
	Kind     protocol.Kind `json:"kind,omitempty"`
	Daily    string        `json:"daily,omitempty"`
	Players  int           `json:"players"`
	Place    int           `json:"place,omitempty"`
	Won      bool          `json:"won,omitempty"`
	Cleared  bool          `json:"cleared"`
	Presses  int           `json:"presses"`
	TimeMS   int64         `json:"time_ms,omitempty"`
	Unranked Unranked      `json:"unranked,omitempty"`
	// Opponent is set on a recent round that was a race between two.
	Opponent Opponent `json:"opponent,omitzero"`
}

// Course holds the settings that two rounds must share for their times to be compared. Pool is set for rated rounds alone.
type Course struct {
	Mode     protocol.Mode `json:"mode"`
	Rule     string        `json:"rule"`
	Width    int           `json:"width"`
	Height   int           `json:"height"`
	District int           `json:"district,omitempty"`
	Par      int           `json:"par"`
	Pool     string        `json:"pool,omitempty"`
}

// Opponent is the other side of a race between two: a player, a bot, or a player's ghost.
type Opponent struct {
	ID string `json:"id,omitempty"`
	// Name is looked up for each page, and never stored. So it follows a renaming, and goes with a deleted player.
	Name string            `json:"name,omitempty"`
	Bot  protocol.BotLevel `json:"bot,omitempty"`
}

// Run is what the round is compared by. A credit for lag decides only the race in which it was given.
func (r Round) Run() run.Run {
	own := run.Run{Presses: r.Presses, TimeMS: r.TimeMS}
	if r.Cleared {
		own.Status = protocol.Cleared
	}
	return own
}

// Shown drops the link to a replay that is still hidden, or older than such replays are kept.
func (e Env) Shown(round Round, kept time.Duration) Round {
	if round.Daily != "" {
		kept += Day - time.Duration(round.At)*time.Millisecond%Day
	}
	if e.Secret(round.Daily) || e.Now()-round.At > kept.Milliseconds() {
		round.Replay = ""
	}
	return round
}
