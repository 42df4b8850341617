package protocol

// Settings asks for a room, or for a change to one. A field that is nil or empty takes its default in a
// new room, and stays as it is in an existing one. Each field has a row in the table of room/settings.
type Settings struct {
	Mode   Mode   `json:"mode,omitempty"`
	Rule   string `json:"rule,omitempty"`
	Width  *int   `json:"width,omitempty"`
	Height *int   `json:"height,omitempty"`
	// Par is that of generated boards. In a change, zero goes back to one that suits the size.
	Par              *int  `json:"par,omitempty"`
	Seats            *int  `json:"seats,omitempty"`
	CountdownMS      *int  `json:"countdown_ms,omitempty"`
	TimeLimitMS      *int  `json:"time_limit_ms,omitempty"`
	Public           *bool `json:"public,omitempty"`
	Goal             Goal  `json:"goal,omitempty"`
	BestOf           *int  `json:"best_of,omitempty"`
	HideBoards       *bool `json:"hide_boards,omitempty"`
	Hints            *bool `json:"hints,omitempty"`
	SpectatorDelayMS *int  `json:"spectator_delay_ms,omitempty"`
	// LagCreditMS caps the round trip that each racer is credited.
	LagCreditMS *int `json:"lag_credit_ms,omitempty"`
	// District cuts a shared board into separate puzzles of this side. In a change, zero turns that off.
	District *int `json:"district,omitempty"`
	// Wiring has a pattern for each cell, as board.NewWiring takes them. It makes the rule wired, and holds until the
	// rule or the size changes. In a change, an empty one that is not nil goes back to generated wirings.
	Wiring []int `json:"wiring,omitzero"`
	// TieBreak decides a tied series by places and then total time. HostStarts makes a race wait for the host's start.
	TieBreak   *bool `json:"tie_break,omitempty"`
	HostStarts *bool `json:"host_starts,omitempty"`

	// These are for an event. The first three are set when it opens.
	Playlist []PlaylistItem `json:"playlist,omitzero"`
	Scoring  Scoring        `json:"scoring,omitempty"`
	Teams    *int           `json:"teams,omitempty"`
	// ChooseTeams lets racers change the team that they were dealt, until their first round.
	ChooseTeams *bool `json:"choose_teams,omitempty"`
	// AutoAdvanceMS is the pause after which a round follows by itself. With zero it waits for the host.
	AutoAdvanceMS *int `json:"auto_advance_ms,omitempty"`

	// These are the house rules, which the command moderate changes at any time.
	ChatOff     *bool `json:"chat_off,omitempty"`
	MadeUpNames *bool `json:"made_up_names,omitempty"`
	// ChatGapMS and PressGapMS are the least time between one player's lines, and their presses on a shared board.
	ChatGapMS  *int `json:"chat_gap_ms,omitempty"`
	PressGapMS *int `json:"press_gap_ms,omitempty"`
	// KeepHost keeps the room's creator its host until they leave.
	KeepHost *bool `json:"keep_host,omitempty"`
	// HostLeads keeps hints and the next round to the host.
	HostLeads *bool `json:"host_leads,omitempty"`
	// WaitingRoom has newcomers wait until they are admitted.
	WaitingRoom *bool `json:"waiting_room,omitempty"`

	// Board is the coming round's board, in place of a generated one.
	Board []string `json:"board,omitempty"`
	// Edit opens the editor.
	Edit bool `json:"edit,omitempty"`
	// Bots are seated in a new room.
	Bots []BotLevel `json:"bots,omitempty"`

	// Shares is for co-op, and Handicap for a race.
	Shares   Shares `json:"shares,omitempty"`
	Handicap *bool  `json:"handicap,omitempty"`
}

// Config is a room's settings, all of them decided.
type Config struct {
	Mode   Mode   `json:"mode"`
	Rule   string `json:"rule"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	// TargetPar is the par of generated boards; zero is one that suits the size.
	TargetPar        int  `json:"target_par"`
	Seats            int  `json:"seats"`
	CountdownMS      int  `json:"countdown_ms"`
	TimeLimitMS      int  `json:"time_limit_ms"`
	Public           bool `json:"public"`
	Goal             Goal `json:"goal"`
	BestOf           int  `json:"best_of"`
	HideBoards       bool `json:"hide_boards"`
	Hints            bool `json:"hints"`
	SpectatorDelayMS int  `json:"spectator_delay_ms"`
	LagCreditMS      int  `json:"lag_credit_ms,omitempty"`
	District         int  `json:"district,omitempty"`
	// KeepsWiring says that a wired room was given its wiring, and so does not get a new one each round.
	KeepsWiring bool `json:"keeps_wiring,omitempty"`
	TieBreak    bool `json:"tie_break,omitempty"`
	HostStarts  bool `json:"host_starts,omitempty"`

	Scoring       Scoring `json:"scoring,omitempty"`
	Teams         int     `json:"teams,omitempty"`
	ChooseTeams   bool    `json:"choose_teams,omitempty"`
	AutoAdvanceMS int     `json:"auto_advance_ms,omitempty"`
	ChatOff       bool    `json:"chat_off,omitempty"`
	MadeUpNames   bool    `json:"made_up_names,omitempty"`
	ChatGapMS     int     `json:"chat_gap_ms,omitempty"`
	PressGapMS    int     `json:"press_gap_ms,omitempty"`
	KeepHost      bool    `json:"keep_host,omitempty"`
	HostLeads     bool    `json:"host_leads,omitempty"`
	WaitingRoom   bool    `json:"waiting_room,omitempty"`

	// Shares is empty for a plain shared board.
	Shares Shares `json:"shares,omitempty"`
	// Party says that the race has a playlist, which sets the rule, the size, the goal and the time limit of each round.
	Party    bool `json:"party,omitempty"`
	Handicap bool `json:"handicap,omitempty"`
}
