package rooms

import "github.com/lightsout/lightsout/server/internal/migrate/oldroom"

// These are the stored shapes of format 3, without the fields that a converted room leaves empty. Where a shape is the
// same as in format 2, it is oldroom's.

const format = 3

type state struct {
	Format            int
	ID, Watch, Secret string
	Config            oldroom.Config
	Origin            oldroom.Origin
	Options           options `json:",omitzero"`
	Waits             waits
	V                 uint64
	Now               int64

	Host    string
	Seats   []*seat
	Serial  int
	Round   round
	Next    *oldroom.Puzzle `json:",omitempty"`
	Deals   int
	Unsaved []oldroom.Record `json:",omitempty"`

	Coop    *coop          `json:",omitempty"`
	Race    *race          `json:",omitempty"`
	Event   *event         `json:",omitempty"`
	Drawing *oldroom.Board `json:",omitempty"`

	Released, Locked                            bool `json:",omitempty"`
	UsedAt, HostAwaySince                       int64
	Creator                                     string             `json:",omitempty"`
	Moderators, Guests, Kicked, Muted, Admitted []string           `json:",omitempty"`
	Waiting                                     []oldroom.Newcomer `json:",omitempty"`
	Chat                                        chat
	Nonces, EndedSockets                        []uint64 `json:",omitempty"`
}

type options struct {
	Binding, Attempt, SameBoard, HideProgress, Unlisted bool `json:",omitempty"`
}

type waits struct{ AbsenceMS, ArrivalMS, IntermissionMS, LobbyMS, OutageMS int64 }

type seat struct {
	Number, Order           int
	ID, Name                string
	OwnName                 string          `json:",omitempty"`
	Links                   []*oldroom.Link `json:",omitempty"`
	SeenAt                  int64
	Ready, Deputy           bool           `json:",omitempty"`
	Bot                     *oldroom.Bot   `json:",omitempty"`
	Undo                    []oldroom.Cell `json:",omitempty"`
	RoundTripMS             int            `json:",omitempty"`
	ChatBucket, HeavyBucket oldroom.Bucket `json:",omitempty"`
}

type round struct {
	Number                                           int
	Phase                                            string
	Puzzle                                           oldroom.Puzzle
	StartsAt, FinishedAt, NextAt, PausedAt, OutageMS int64            `json:",omitempty"`
	Assisted, Truncated, Abandoned                   bool             `json:",omitempty"`
	Timeline                                         oldroom.Timeline `json:",omitempty"`
	Winner                                           *int             `json:",omitempty"`
	Ending, ReplayID                                 string           `json:",omitempty"`
	Results                                          []oldroom.Result `json:",omitempty"`
}

type chat struct {
	LastID           uint64
	Room, Spectators channel
	Speakers         []oldroom.Speaker `json:",omitempty"`
}

type channel struct {
	Lines   []oldroom.Line `json:",omitempty"`
	Bucket  oldroom.Bucket `json:",omitempty"`
	Evicted uint64         `json:",omitempty"`
}

type coop struct {
	Board        *oldroom.Board        `json:",omitempty"`
	Participants []participant         `json:",omitempty"`
	Renumbered   int                   `json:",omitempty"`
	Recent       []oldroom.RecentPress `json:",omitempty"`
	Credit       oldroom.Credit        `json:",omitzero"`
}

type participant struct {
	Number, Presses int
	ID              string
	Bot, Name       string          `json:",omitempty"`
	Departed        bool            `json:",omitempty"`
	Undo            []oldroom.Cell  `json:",omitempty"`
	Districts       int             `json:",omitempty"`
	Odd, Claims     oldroom.CellSet `json:",omitempty"`
	LastAt          int64           `json:",omitempty"`
}

type heat struct {
	Runs      []run `json:",omitempty"`
	Stops     int   `json:",omitempty"`
	DecidedAt int64 `json:",omitempty"`
}

type run struct {
	Status   string `json:"status,omitempty"`
	Presses  int    `json:"presses"`
	TimeMS   int64  `json:"time_ms,omitempty"`
	CreditMS int    `json:"credit_ms,omitempty"`
	ToGo     int    `json:"to_go,omitempty"`
	Progress share  `json:"progress,omitzero"`
	Order    int    `json:"order,omitempty"`

	Player           string
	Board            *oldroom.Board
	Unranked, CutOff bool      `json:",omitempty"`
	Tracking         *tracking `json:",omitempty"`
}

type share struct {
	Done int `json:"done"`
	Of   int `json:"of"`
}

type tracking struct {
	// Solution is rows of 0 and 1, as a board is.
	Solution            []string
	Progress            progress
	GainedMS, PressedMS int64
}

// progress has no chase, so a round that is under way goes on counting presses to go.
type progress struct {
	Fewest               bool `json:",omitempty"`
	Start, ToGo, Nearest int
}

type race struct {
	Heat   heat
	Racers []racer `json:",omitempty"`
	Series oldroom.Series
}

type racer struct {
	Seat int
	Name string
	Bot  string `json:",omitempty"`
	Left bool   `json:",omitempty"`
}

type event struct {
	Playlist                           []oldroom.Stage
	Code                               string
	HostName                           string `json:",omitempty"`
	Entrants                           []entrant
	Heat                               heat
	Arrivals, Scored, Revision, Stored int
	ScoredAt                           int64                  `json:",omitempty"`
	PressesKept                        int                    `json:",omitempty"`
	Unsaved                            []*oldroom.ScoredRound `json:",omitempty"`
}

// entrant is the old one, whose Run has moved to the heat and left its Timeline here.
type entrant struct {
	oldroom.Entrant
	Timeline oldroom.Timeline `json:",omitempty"`
}
