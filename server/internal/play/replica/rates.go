package replica

import (
	"fmt"
	"maps"

	"golang.org/x/time/rate"

	"github.com/lightsout/lightsout/protocol"
)

type limit struct {
	what             string
	perSecond, burst int
}

// A socket's own rate starts afresh with each connection, so players and rooms have theirs too. These hold
// on each node by itself.
var (
	playerCommands = limit{"commands from one player in a room", 240, 800}
	playerJoins    = limit{"joins by one player to a room", 10, 100}
	playerBulk     = limit{"long commands from one player in a room", 4, 120}
	roomCommands   = limit{"commands in one room", 10_000, 20_000}
	roomJoins      = limit{"joins to one room", 2000, 5000}
	socketChatter  = limit{"marks or spectator lines from one socket", 1, 8}
	roomMarks      = limit{"marks in one room", 10, 20}
)

func (l limit) limiter() *rate.Limiter { return rate.NewLimiter(rate.Limit(l.perSecond), l.burst) }

func (l limit) exceeded() *protocol.Error {
	return &protocol.Error{
		Code:    protocol.RateLimited,
		Message: fmt.Sprintf("%s are limited to %d a second, in bursts of %d", l.what, l.perSecond, l.burst),
	}
}

// roomRates holds a room's limiters. The map is under the room's lock.
type roomRates struct {
	commands, joins *rate.Limiter
	players         map[string]*playerRates
}

type playerRates struct{ commands, bulk, joins *rate.Limiter }

func newRoomRates() roomRates {
	return roomRates{commands: roomCommands.limiter(), joins: roomJoins.limiter()}
}

func (r *roomRates) of(player string) *playerRates {
	if r.players == nil {
		r.players = map[string]*playerRates{}
	}
	if r.players[player] == nil {
		r.players[player] = &playerRates{commands: playerCommands.limiter(), bulk: playerBulk.limiter(), joins: playerJoins.limiter()}
	}
	return r.players[player]
}

// prune forgets players who have no socket here and have not tried to join of late.
func (r *roomRates) prune(members map[uint64]*Member) {
	if len(r.players) <= len(members) {
		return
	}
	present := map[string]bool{}
	for _, m := range members {
		present[m.Player.ID] = true
	}
	maps.DeleteFunc(r.players, func(player string, rates *playerRates) bool {
		return !present[player] && refilled(rates.joins) && refilled(rates.commands) && refilled(rates.bulk)
	})
}

func refilled(limiter *rate.Limiter) bool { return limiter.Tokens() >= float64(limiter.Burst()) }
