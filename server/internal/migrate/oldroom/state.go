package oldroom

// State is all that a snapshot holds.
type State struct {
	Format int
	ID     string
	Watch  string
	Secret string
	Config Config
	Origin Origin

	V   uint64
	Now int64

	// Seats is indexed by seat number, with nil for a free one.
	Seats []*Seat
	// Serial hands out link numbers, places in the order of seating and bots' ids.
	Serial        int
	Host          string
	HostAwaySince int64
	Guests        []string
	Locked        bool
	Kicked        []string
	Muted         []string
	Creator       string     `json:",omitempty"`
	Moderators    []string   `json:",omitempty"`
	Waiting       []Newcomer `json:",omitempty"`
	Admitted      []string   `json:",omitempty"`

	Round Round
	// Next is the following round's puzzle. Deals counts requests for it.
	Next    *Puzzle
	Deals   int
	Series  Series
	Unsaved []Record
	Event   *EventState `json:",omitempty"`

	Chat         Chat
	Nonces       []uint64
	EndedSockets []uint64 `json:",omitempty"`
}

// Origin says how the server arranged the room, if it did.
type Origin struct {
	Kind            string `json:"kind,omitempty"`
	Pool            string `json:"pool,omitempty"`
	Rated           bool   `json:"rated,omitempty"`
	Daily           string `json:"daily,omitempty"`
	Challenge       string `json:"challenge,omitempty"`
	ChallengeBoard  int    `json:"challenge_board,omitempty"`
	ChallengeBoards int    `json:"challenge_boards,omitempty"`
	GhostOf         string `json:"ghost_of,omitempty"`
}

// Puzzle is a start board with its par.
type Puzzle struct {
	Board  *Board
	Par    int
	Exact  bool
	Wiring *Wiring `json:",omitempty"`
}

// Seat is a player's place in the room.
type Seat struct {
	Number   int
	ID, Name string
	Order    int
	// Links are the seat's clients, the one that joined last at the end.
	Links        []*Link `json:",omitempty"`
	OfflineSince int64   `json:",omitempty"`
	Ready        bool    `json:",omitempty"`
	Wins         int     `json:",omitempty"`
	ChatBucket   Bucket  `json:"ChatPace,omitempty"`
	HeavyBucket  Bucket  `json:"HeavyPace,omitempty"`
	Bot          *Bot    `json:",omitempty"`
	RoundTripMS  int     `json:",omitempty"`
	Play         Play
	// OwnName is set while Name is a made-up one.
	OwnName string `json:",omitempty"`
	Deputy  bool   `json:",omitempty"`
}

// Link is one client of a player. Its socket is zero while it has none.
type Link struct {
	Client       string
	Number       int
	Acked        uint64
	Socket, Node uint64
	RoundTripMS  int `json:",omitempty"`
}

// Newcomer is someone in the waiting room.
type Newcomer struct {
	ID, Name string
	Since    int64
}

// Bot holds a bot's coming presses.
type Bot struct {
	Level string
	// Script is a ghost's presses, as [ms from the start, x, y].
	Script   [][3]int       `json:",omitempty"`
	Plan     []PlannedPress `json:",omitempty"`
	Serial   int
	District *Cell `json:",omitempty"`
}

// PlannedPress is due at a time.
type PlannedPress struct {
	At   int64
	Cell Cell
}

// Play is what one seat has done in this round.
type Play struct {
	Presses int `json:",omitempty"`
	// Number names the player in a co-op round, from their first press on.
	Number *int   `json:",omitempty"`
	Undo   []Cell `json:",omitempty"`
	// Odd holds the cells pressed an odd number of times.
	Odd CellSet `json:",omitempty"`
	// Claims are the cells that count for this seat, until the finish turns them into Helped.
	Claims            CellSet `json:",omitempty"`
	Helped, Districts int     `json:",omitempty"`
	LastAt            int64   `json:",omitempty"`
}

// Round is the current round of any mode.
type Round struct {
	Number int
	Phase  string
	Puzzle Puzzle
	// Shared is the board of a co-op round or of the editor.
	Shared *Board   `json:",omitempty"`
	Racers []*Racer `json:",omitempty"`
	// Participants counts those who have pressed in a co-op round, and Renumbered those of them who needed a fresh
	// number. Departed are those who have no seat now.
	Participants, Renumbered int            `json:",omitempty"`
	Departed                 []*Participant `json:",omitempty"`

	StartsAt, FinishedAt, NextAt int64
	Winner                       *int
	Assisted, Abandoned          bool
	// DecidedAt is set while a race waits for clears that may still be on their way.
	DecidedAt int64  `json:",omitempty"`
	Ending    string `json:",omitempty"`
	// Results is a finished co-op round's. A race's are in Racers.
	Results []Result `json:",omitempty"`
	// Interrupted says that the server was away for part of the round.
	Interrupted bool `json:",omitempty"`
	// ReplayID is set once the record is stored.
	ReplayID string `json:",omitempty"`

	Timeline  Timeline      `json:",omitempty"`
	Truncated bool          `json:",omitempty"`
	Recent    []RecentPress `json:",omitempty"`
	Credit    Credit        `json:",omitzero"`
}

// Participant has pressed in this co-op round, and then left their seat.
type Participant struct {
	ID, Name string
	Bot      string `json:",omitempty"`
	Play     Play
}

// RecentPress is kept for as long as another press could collide with it.
type RecentPress struct {
	V    uint64
	At   int64
	Seat int
	Cell Cell
}

// Racer outlasts its seat.
type Racer struct {
	Result
	Board *Board
	// Stopped is 1 for the first racer to clear or forfeit, 2 for the next, and so on.
	Stopped int  `json:",omitempty"`
	Left    bool `json:",omitempty"`
}

// Result is how one player did in a round.
type Result struct {
	Seat      int    `json:"seat"`
	ID        string `json:"id"`
	Name      string `json:"name"`
	Bot       string `json:"bot,omitempty"`
	Presses   int    `json:"presses"`
	Status    string `json:"status,omitempty"`
	TimeMS    int64  `json:"time_ms,omitempty"`
	CreditMS  int    `json:"credit_ms,omitempty"`
	Place     int    `json:"place,omitempty"`
	Helped    int    `json:"helped,omitempty"`
	Districts int    `json:"districts,omitempty"`
	Points    int    `json:"points,omitempty"`
	ToGo      int    `json:"to_go,omitempty"`
}

// Series is a race's series of rounds.
type Series struct {
	Score
	// Binding marks a match that the server made: its players race every round, and to leave is to lose.
	Binding bool `json:",omitempty"`
	// Quitter has ended the series by leaving it to Survivor. It is over once the round under way is.
	Quitter  string         `json:",omitempty"`
	Survivor string         `json:",omitempty"`
	Players  []SeriesPlayer `json:",omitempty"`
}

// Score is the part of a series whose changes viewers were told of.
type Score struct {
	Played int    `json:"played"`
	Over   bool   `json:"over"`
	Winner string `json:"winner,omitempty"`
	Left   Tally  `json:"left,omitzero"`
}

// Tally is one player's wins in a series.
type Tally struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Wins int    `json:"wins"`
}

// SeriesPlayer has raced in this series.
type SeriesPlayer struct {
	Tally
	Bot  bool `json:",omitempty"`
	Gone bool `json:",omitempty"`
	// PlacesAhead and SpareMS break a tie.
	PlacesAhead int   `json:",omitempty"`
	SpareMS     int64 `json:",omitempty"`
}

// Record is a round that is yet to be stored. If a match ended between two rounds, its Replay has no id.
type Record struct {
	Replay   Replay
	Series   *SeriesResult
	Unranked bool `json:",omitempty"`
	// Room is the id of a challenge's room.
	Room string `json:",omitempty"`
}

// SeriesResult is set on the record that ends a series.
type SeriesResult struct {
	ID      string
	Players []string
	Winner  string
}

// Replay is a finished round, press by press.
type Replay struct {
	ID         string   `json:"id"`
	Mode       string   `json:"mode"`
	Rule       string   `json:"rule"`
	Width      int      `json:"width"`
	Height     int      `json:"height"`
	District   int      `json:"district,omitempty"`
	Wiring     []int    `json:"wiring,omitempty"`
	Goal       string   `json:"goal"`
	Board      []string `json:"board"`
	Par        int      `json:"par"`
	ParExact   bool     `json:"par_exact"`
	StartedAt  int64    `json:"started_at"`
	DurationMS int64    `json:"duration_ms"`
	Winner     *int     `json:"winner"`
	Ending     string   `json:"ending,omitempty"`
	Assisted   bool     `json:"assisted,omitempty"`
	Players    []Result `json:"players"`
	Presses    [][4]int `json:"presses"`
	Truncated  bool     `json:"truncated,omitempty"`
	Origin
	StandingsID string `json:"standings_id,omitempty"`
	ToGoExact   bool   `json:"to_go_exact"`
}

// Chat is the room's two channels.
type Chat struct {
	LastID           uint64
	Room, Spectators Channel
	// Speakers are the latest to have spoken under a chat_gap_ms.
	Speakers []Speaker `json:",omitempty"`
}

// Speaker last spoke at a time.
type Speaker struct {
	ID string
	At int64
}

// Channel is the players' lines, or the spectators'.
type Channel struct {
	Lines  []Line `json:",omitempty"`
	Bucket Bucket `json:"Pace,omitempty"`
	// Forgotten is the id of the last line that newer ones evicted.
	Forgotten uint64 `json:",omitempty"`
}

// Line is one line of chat.
type Line struct {
	ID      uint64 `json:"id"`
	At      int64  `json:"at"`
	Channel string `json:"channel"`
	Player  string `json:"player"`
	Name    string `json:"name"`
	Text    string `json:"text"`
}
