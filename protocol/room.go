// Package protocol holds the messages, codes and limits of the game's HTTP API and socket, which
// docs/developing/protocol.md describes. Times are Unix ms on the server's clock.
package protocol

// Mode says how a room's players share its puzzle.
type Mode string

// The modes.
const (
	Coop Mode = "coop"
	Race Mode = "race"
	// Event is one host and many racers, who go through a playlist.
	Event Mode = "event"
)

// Phase is where a room stands in its round.
type Phase string

// The phases.
const (
	Editing   Phase = "editing"
	Lobby     Phase = "lobby"
	Countdown Phase = "countdown"
	Playing   Phase = "playing"
	Finished  Phase = "finished"
)

// Goal says what wins a race.
type Goal string

// The goals.
const (
	FirstToClear  Goal = "first"
	FewestPresses Goal = "fewest"
)

// Kind marks a room whose settings and players the server chose. An ordinary room has none.
type Kind string

// The kinds.
const (
	KindMatch Kind = "match"
	KindDaily Kind = "daily"
	KindGhost Kind = "ghost"
	// KindChallenge is one player's attempt at one board of a challenge.
	KindChallenge Kind = "challenge"
)

// Status says how a racer's round ended. A racer who is still going, or was when it ended, has none.
type Status string

// The statuses.
const (
	Cleared   Status = "cleared"
	Forfeited Status = "forfeited"
)

// Ending says why a round is over.
type Ending string

// The endings.
const (
	// EndedByClear is for any round in which a board was cleared.
	EndedByClear Ending = "cleared"
	EndedByTime  Ending = "time"
	// EndedByForfeit says that racers resigned or left until at most one remained.
	EndedByForfeit Ending = "forfeit"
	// EndedByHost says that the host of an event ended a round that nobody had cleared.
	EndedByHost Ending = "host"
)

// BotLevel is the strength of a player that the server plays.
type BotLevel string

// The bot levels, weakest first, and the label of a replayed player.
const (
	BotBeginner BotLevel = "beginner"
	BotEasy     BotLevel = "easy"
	BotMedium   BotLevel = "medium"
	BotHard     BotLevel = "hard"
	BotPerfect  BotLevel = "perfect"
	BotGhost    BotLevel = "ghost"
)

// Room is a room as one viewer may see it.
type Room struct {
	// ID is the id that the viewer came by: the room's own, or its watch id.
	ID string `json:"id,omitempty"`
	// Watch is an id for the same room that gives no way to a seat.
	Watch string `json:"watch"`
	V     uint64 `json:"v"`
	Config
	Phase Phase  `json:"phase"`
	Round int    `json:"round"`
	Host  string `json:"host"`
	// StartsAt is when the round's clock starts or started, and zero before that is known.
	StartsAt   int64 `json:"starts_at"`
	FinishedAt int64 `json:"finished_at,omitempty"`
	// NextAt is when a lobby stops waiting, or a series goes on to its next round.
	NextAt int64 `json:"next_at,omitempty"`
	// OutageMS is how long the round's clock has stood still because the server was away. StartsAt has moved by as much.
	OutageMS int64 `json:"outage_ms,omitempty"`
	// StoppedAt is set while the clock still stands after an outage, until the first racer is back.
	StoppedAt int64 `json:"stopped_at,omitempty"`
	// Board is nil while a race has not begun or where the viewer may not see it.
	Board []string `json:"board"`
	// Wiring is the round's, if the rule is wired.
	Wiring     []int    `json:"wiring,omitempty"`
	Par        int      `json:"par"`
	ParExact   bool     `json:"par_exact"`
	Winner     *int     `json:"winner"`
	Spectators int      `json:"spectators"`
	Players    []Player `json:"players"`
	Locked     bool     `json:"locked,omitempty"`
	Assisted   bool     `json:"assisted,omitempty"`
	Ending     Ending   `json:"ending,omitempty"`
	// Waiting counts those in the waiting room.
	Waiting int `json:"waiting,omitempty"`
	// Results lists everyone who took part in a finished round, a race's in finishing order. Only its names can change.
	Results []Result `json:"results,omitempty"`
	// Replay is the id of the finished round's replay, once that is stored.
	Replay string  `json:"replay,omitempty"`
	Series *Series `json:"series,omitempty"`
	// LastRound is set in the lobby that follows a round of a race.
	LastRound *LastRound `json:"last_round,omitempty"`
	// Abandoned says that a match ended unplayed because somebody never arrived.
	Abandoned bool `json:"abandoned,omitempty"`
	// Drawn says that the round is on a board that a person gave, and is not over.
	Drawn bool `json:"drawn,omitempty"`
	// Game counts how often the host has changed the game.
	Game int `json:"game,omitempty"`
	Origin
	SharesView
	EventView
}

// LastRound is a race's finished round, for those who come back while the next one waits in its lobby. Its fields
// are as the [Room]'s were.
type LastRound struct {
	Round      int      `json:"round"`
	StartsAt   int64    `json:"starts_at"`
	FinishedAt int64    `json:"finished_at"`
	OutageMS   int64    `json:"outage_ms,omitempty"`
	Board      []string `json:"board"`
	Wiring     []int    `json:"wiring,omitempty"`
	Par        int      `json:"par"`
	ParExact   bool     `json:"par_exact"`
	Winner     *int     `json:"winner"`
	Assisted   bool     `json:"assisted,omitempty"`
	Ending     Ending   `json:"ending"`
	Results    []Result `json:"results"`
	// Boards has each racer's board as the round left it, in the order of Results.
	Boards [][]string `json:"boards"`
	Replay string     `json:"replay,omitempty"`
	Series *Series    `json:"series,omitempty"`
	// Rule and Goal are set in a party, whose rounds differ in them.
	Rule string `json:"rule,omitempty"`
	Goal Goal   `json:"goal,omitempty"`
}

// Origin describes a room that the server arranged.
type Origin struct {
	Kind  Kind   `json:"kind,omitempty"`
	Pool  string `json:"pool,omitempty"`
	Rated bool   `json:"rated,omitempty"`
	// Daily is the UTC date, as 2006-01-02, of a daily board.
	Daily string `json:"daily,omitempty"`
	// Challenge is a challenge's id, and ChallengeBoard the number of one of its ChallengeBoards, from 1.
	Challenge       string `json:"challenge,omitempty"`
	ChallengeBoard  int    `json:"challenge_board,omitempty"`
	ChallengeBoards int    `json:"challenge_boards,omitempty"`
	// GhostOf is the id of the player whose presses a room's ghost repeats. A stored replay leaves it out.
	GhostOf string `json:"ghost_of,omitempty"`
	// Practice marks a board of a challenge that is homework.
	Practice bool `json:"practice,omitempty"`
	// Group is the id of the group whose members alone may see it, and GroupGame that of a room's game in that group.
	Group     string `json:"group,omitempty"`
	GroupGame string `json:"group_game,omitempty"`
	// Title is an event's or a party's. A replay leaves it out.
	Title string `json:"title,omitempty"`
}

// Player is one seat.
type Player struct {
	Seat    int      `json:"seat"`
	ID      string   `json:"id"`
	Name    string   `json:"name"`
	Online  bool     `json:"online"`
	Ready   bool     `json:"ready"`
	Presses int      `json:"presses"`
	Board   []string `json:"board,omitempty"`
	// Racing says that the player is one of this round's racers.
	Racing bool `json:"racing,omitempty"`
	// Hidden says that Board and Presses are withheld from this viewer.
	Hidden bool   `json:"hidden,omitempty"`
	Status Status `json:"status,omitempty"`
	// TimeMS is how long a racer took to clear.
	TimeMS int64    `json:"time_ms,omitempty"`
	Wins   int      `json:"wins,omitempty"`
	Bot    BotLevel `json:"bot,omitempty"`
	Muted  bool     `json:"muted,omitempty"`
	// Moderator is named by the host. A Deputy may run the rounds just now, since the host is away.
	Moderator bool `json:"moderator,omitempty"`
	Deputy    bool `json:"deputy,omitempty"`
	// ForfeitsAt is when an offline player forfeits, if somebody is waiting for them.
	ForfeitsAt int64 `json:"forfeits_at,omitempty"`
	// PingMS is the round trip that the server measured, in a race that credits lag.
	PingMS int `json:"ping_ms,omitempty"`

	// The rest is for a racer of an event. Racer is their number, and Unranked says that they only play along.
	Racer    int       `json:"racer,omitempty"`
	Team     int       `json:"team,omitempty"`
	Unranked bool      `json:"unranked,omitempty"`
	Standing *Standing `json:"standing,omitempty"`

	// HandicapMS is how long after the round's start this racer is shown the board, and Waits says that this is yet to come.
	HandicapMS int  `json:"handicap_ms,omitempty"`
	Waits      bool `json:"waits,omitempty"`
	// Hints says that this racer may take hints, though the race allows none.
	Hints bool `json:"hints,omitempty"`
}

// Result is how one player did in a finished round. Seat is their number in that round, which in co-op is a
// fresh one if they took over the seat of somebody who had pressed.
type Result struct {
	Seat    int      `json:"seat"`
	ID      string   `json:"id"`
	Name    string   `json:"name"`
	Bot     BotLevel `json:"bot,omitempty"`
	Presses int      `json:"presses"`
	Status  Status   `json:"status,omitempty"`
	TimeMS  int64    `json:"time_ms,omitempty"`
	// CreditMS is taken off TimeMS to decide the place.
	CreditMS int `json:"credit_ms,omitempty"`
	// Place counts from 1, and racers who tie share one. Co-op has none.
	Place int `json:"place,omitempty"`
	// Helped counts the player's presses that went toward clearing a shared board, and Districts those that their
	// press cleared.
	Helped    int `json:"helped,omitempty"`
	Districts int `json:"districts,omitempty"`
	// Points, ToGo and Percent are for a round of an event or a party, as in a [RoundScore].
	Points  int `json:"points,omitempty"`
	ToGo    int `json:"to_go,omitempty"`
	Percent int `json:"percent,omitempty"`
	// HandicapMS is the racer's, and part of their time.
	HandicapMS int `json:"handicap_ms,omitempty"`
}

// Listing is a public room in the lobby.
type Listing struct {
	ID         string `json:"id"`
	Watch      string `json:"watch"`
	Mode       Mode   `json:"mode"`
	Rule       string `json:"rule"`
	Width      int    `json:"width"`
	Height     int    `json:"height"`
	District   int    `json:"district,omitempty"`
	Phase      Phase  `json:"phase"`
	HostName   string `json:"host_name"`
	Online     int    `json:"online"`
	Seats      int    `json:"seats"`
	Spectators int    `json:"spectators"`
	Locked     bool   `json:"locked,omitempty"`
}

// Listings is one page of the lobby, the liveliest room first.
type Listings struct {
	Rooms []Listing `json:"rooms"`
	// Next is the cursor of the following page, if there is one.
	Next string `json:"next,omitempty"`
}

// Guest is a player's identity. The token is secret.
type Guest struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Token string `json:"token"`
}
