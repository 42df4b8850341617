package oldroom

// The modes.
const (
	Coop  = "coop"
	Race  = "race"
	Event = "event"
)

// The phases of a round.
const (
	Editing   = "editing"
	Lobby     = "lobby"
	Countdown = "countdown"
	Playing   = "playing"
	Finished  = "finished"
)

// The kinds of room that the server arranged.
const (
	KindMatch     = "match"
	KindDaily     = "daily"
	KindGhost     = "ghost"
	KindChallenge = "challenge"
)

// The statuses of a racer who has stopped.
const (
	Cleared   = "cleared"
	Forfeited = "forfeited"
)

// The endings of a round.
const (
	EndedByClear   = "cleared"
	EndedByTime    = "time"
	EndedByForfeit = "forfeit"
	EndedByHost    = "host"
)

const (
	firstToClear  = "first"
	fewestPresses = "fewest"

	byPoints   = "points"
	byKnockout = "knockout"

	ghostLevel  = "ghost"
	deletedName = "Deleted player"
)
