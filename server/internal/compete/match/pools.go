package match

import (
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
)

// Pool is a kind of quick match, with a queue and ratings of its own.
type Pool struct {
	Name        string `json:"name"`
	Rule        string `json:"rule"`
	Side        int    `json:"side"`
	Par         int    `json:"par"`
	TimeLimitMS int    `json:"time_limit_ms"`
	// Goal is empty where the first to clear wins.
	Goal protocol.Goal `json:"goal,omitempty"`
}

var pools = []Pool{
	{Name: "small", Rule: "cross", Side: 4, Par: 4, TimeLimitMS: 90_000},
	{Name: "classic", Rule: "cross", Side: 5, Par: 6, TimeLimitMS: 180_000},
	{Name: "large", Rule: "cross", Side: 7, Par: 10, TimeLimitMS: 300_000},
	{Name: "rect", Rule: "rect", Side: 6, Par: 8, TimeLimitMS: 120_000},
	{Name: "fewest", Rule: "cross", Side: 5, Par: 7, TimeLimitMS: 180_000, Goal: protocol.FewestPresses},
	{Name: "wired", Rule: "wired", Side: 4, Par: 5, TimeLimitMS: 180_000},
}

// PoolNamed gives a *protocol.Error for a name that is no pool's.
func PoolNamed(name string) (Pool, error) {
	i := slices.IndexFunc(pools, func(p Pool) bool { return p.Name == name })
	if i < 0 {
		return Pool{}, protocol.Errorf(protocol.BadRequest, "pool: %.32q is not small, classic, large, rect, fewest or wired", name).
			Because("pool")
	}
	return pools[i], nil
}

// lagCreditMS covers a round trip to the other side of the world.
const lagCreditMS = 400

// opening is a best of three with hidden boards, for the caller to seat.
func (p Pool) opening() (room.Opening, error) {
	config, err := room.Resolve(protocol.Settings{
		Mode: protocol.Race, Rule: p.Rule, Goal: p.Goal, Width: &p.Side, Height: &p.Side, Par: &p.Par,
		TimeLimitMS: &p.TimeLimitMS, BestOf: new(3), HideBoards: new(true), LagCreditMS: new(lagCreditMS),
	})
	origin := protocol.Origin{Kind: protocol.KindMatch, Pool: p.Name}
	return room.Opening{Config: config, Origin: origin, Options: room.Options{Binding: true}}, err
}

var botLevels = []protocol.BotLevel{protocol.BotBeginner, protocol.BotEasy, protocol.BotMedium, protocol.BotHard, protocol.BotPerfect}

// beginnerPar is what a newcomer can see at a glance. However slow the bot, they could not win on a board that they cannot clear.
const beginnerPar = 3

// botFor is the level to offer a player of some rating.
func botFor(rating int) protocol.BotLevel {
	switch {
	case rating <= 1550:
		return protocol.BotEasy
	case rating <= 1800:
		return protocol.BotMedium
	case rating <= 2100:
		return protocol.BotHard
	default:
		return protocol.BotPerfect
	}
}
