package room

// These are part of Format: replicas that differed in one would drift apart.
const (
	absenceMS      = 60_000
	unusedSeatMS   = 3000
	lobbyWaitMS    = 30_000
	arrivalMS      = 8000
	intermissionMS = 6000
	collisionMS    = 2000
	// waitingMS is how long a newcomer keeps their place in a full waiting room.
	waitingMS = 600_000

	newestLinks      = 8
	maxLinks         = 16
	maxUndo          = 64
	maxRecentPresses = 16_384
	maxTimeline      = 50_000
	maxUnsaved       = 8
	maxBarred        = 256
	maxChatLines     = 50
	maxSpeakers      = 1024
	maxModerators    = 16
	maxWaiting       = 100
	maxNonces        = 64
	maxEndedSockets  = 1024
	maxParticipants  = 2000
	maxRoundTripMS   = 10_000
	maxBots          = 15
	maxCityBots      = 64
	maxPlanPresses   = 4096

	// A round of an event shares maxEventRoundPresses among its racers' timelines.
	maxEventRoundPresses  = 1_000_000
	maxRunPresses         = 4096
	maxUnsavedEventRounds = 4
)

var (
	playerChatRate = rate{everyMS: 1000, burst: 8}
	roomChatRate   = rate{everyMS: 50, burst: 60}
	// heavyRate is for commands that make everyone reload the room, or put the solver to work.
	heavyRate = rate{everyMS: 500, burst: 100}
)

type rate struct{ everyMS, burst int64 }

// bucket is a token bucket on the log's clock, kept as the time at which it is full again.
type bucket int64

func (b *bucket) allow(now int64, limit rate) bool {
	next := max(int64(*b), now) + limit.everyMS
	if next-now > limit.burst*limit.everyMS {
		return false
	}
	*b = bucket(next)
	return true
}
