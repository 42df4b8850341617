package protocol

// The types of a client's messages that carry no n.
const (
	TypeHello  = "hello"
	TypePing   = "ping"
	TypeCursor = "cursor"
	TypeMark   = "mark"
	TypeSay    = "say"
	TypePage   = "page"
)

// The types of commands, which carry n and are processed exactly once.
const (
	TypePress      = "press"
	TypeReady      = "ready"
	TypeStart      = "start"
	TypeLeave      = "leave"
	TypeUndo       = "undo"
	TypeHint       = "hint"
	TypeResign     = "resign"
	TypeChat       = "chat"
	TypeEdit       = "edit"
	TypeRestart    = "restart"
	TypeConfigure  = "configure"
	TypeLock       = "lock"
	TypeMute       = "mute"
	TypeKick       = "kick"
	TypeRevert     = "revert"
	TypeAddBot     = "add_bot"
	TypePause      = "pause"
	TypeResume     = "resume"
	TypeAddTime    = "add_time"
	TypeEndRound   = "end_round"
	TypeRename     = "rename"
	TypeTeam       = "team"
	TypeModerate   = "moderate"
	TypeDeleteLine = "delete_line"
	TypeAppoint    = "appoint"
	TypeAdmit      = "admit"
	TypeShow       = "show"
)

// Role is what a socket joins as.
type Role string

// The roles.
const (
	RolePlayer    Role = "player"
	RoleSpectator Role = "spectator"
)

// Hello is a socket's first message. A spectator needs a token only to talk.
type Hello struct {
	T      string `json:"t"`
	Role   Role   `json:"role"`
	Token  string `json:"token,omitempty"`
	Client string `json:"client,omitempty"`
	// Format is the newest version of the protocol that the client understands. Zero means the newest of all.
	Format int `json:"format,omitempty"`
}

// EditOp changes the editor's whole board.
type EditOp string

// The edit operations.
const (
	EditFill   EditOp = "fill"
	EditClear  EditOp = "clear"
	EditInvert EditOp = "invert"
)

// Command is any of a player's commands. T says which of the other fields count.
type Command struct {
	T string `json:"t"`
	N uint64 `json:"n"`
	// Round is for press, undo, hint, resign, restart, add_time and end_round.
	Round int `json:"round,omitempty"`
	// X, Y and Seen are for press. With districts, X and Y also say which one a hint is for, unless they are off the board.
	X    int     `json:"x"`
	Y    int     `json:"y"`
	Seen *uint64 `json:"seen,omitempty"`
	// Text is for chat.
	Text string `json:"text,omitempty"`
	// Op is for edit.
	Op EditOp `json:"op,omitempty"`
	// Fresh makes restart take a new board.
	Fresh bool `json:"fresh,omitempty"`
	// Settings is for configure and moderate.
	Settings *Settings `json:"settings,omitempty"`
	// Player is the id of the target of mute, kick, revert, rename, team, appoint and admit.
	Player string `json:"player,omitempty"`
	// On is for lock, mute, appoint and admit.
	On bool `json:"on,omitempty"`
	// Revert makes kick take back the player's presses too.
	Revert bool `json:"revert,omitempty"`
	// Level is for add_bot.
	Level BotLevel `json:"level,omitempty"`
	// MS is for add_time, Name for rename, and Team for team.
	MS   int    `json:"ms,omitempty"`
	Name string `json:"name,omitempty"`
	Team int    `json:"team,omitempty"`
	// Line is the id of the line for delete_line.
	Line uint64 `json:"line,omitempty"`
}
