package oldroom

// AbsenceMS is how long a player could stay away.
const AbsenceMS = 60_000

const (
	unusedSeatMS   = 3000
	lobbyWaitMS    = 30_000
	arrivalMS      = 8000
	intermissionMS = 6000
	collisionMS    = 2000
	waitingMS      = 600_000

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
	maxAdmitted      = 1000
	maxNonces        = 64
	maxEndedSockets  = 1024
	maxParticipants  = 2000
	maxRoundTripMS   = 10_000
	maxBots          = 15
	maxCityBots      = 64
	maxPlanPresses   = 4096
	maxSide          = 256
	maxRaceSeats     = 16
	maxTimeLimitMS   = 3_600_000

	maxEventRoundPresses  = 1_000_000
	maxRunPresses         = 4096
	maxUnsavedEventRounds = 4
)

var (
	playerChatRate = rate{everyMS: 1000, burst: 8}
	roomChatRate   = rate{everyMS: 50, burst: 60}
	heavyRate      = rate{everyMS: 500, burst: 100}
)

type rate struct{ everyMS, burst int64 }

// Bucket is a token bucket, kept as the time at which it is full again.
type Bucket int64

// take uses up a token, if there is one.
func (b *Bucket) take(now int64, limit rate) bool {
	next := max(int64(*b), now) + limit.everyMS
	if next-now > limit.burst*limit.everyMS {
		return false
	}
	*b = Bucket(next)
	return true
}
