package profiles

import (
	"maps"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/run"
	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/compete/ratings"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

const (
	maxRecent = 30
	// maxBests bounds the best times outside the pools. The oldest is dropped.
	maxBests = 16
)

// Profile is all that is known of a player. Their card and their places in the leaderboards change only in a
// transaction that also writes it, so watching the profile guards them too. Its lists have the newest first.
type Profile struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Since   int64  `json:"since,omitempty"`
	Expires int64  `json:"expires"`
	// Kept says that the quota never evicts it.
	Kept bool `json:"kept,omitempty"`
	ratings.History
	// Fastest has the best time in each pool, and Bests those on other courses.
	Fastest map[string]compete.Round `json:"fastest,omitempty"`
	Bests   []compete.Round          `json:"bests,omitempty"`
	Recent  []compete.Round          `json:"recent,omitempty"`
	Streak  Streak                   `json:"streak,omitzero"`
	// LastDaily is the date of the last daily attempt, which the profile must outlast.
	LastDaily string `json:"last_daily,omitempty"`
	// Erased marks what is left of a deleted player, so that rounds which end later store nothing of them.
	Erased bool `json:"erased,omitempty"`

	// listed is what members gave when the profile was read.
	listed []store.Member
}

// Card is the part of a profile that leaderboards show. It has a key of its own, so that they need not read the whole.
type Card struct {
	Name    string                   `json:"name"`
	Ratings ratings.ByPool           `json:"ratings,omitempty"`
	Fastest map[string]compete.Round `json:"fastest,omitempty"`
}

// members are the player's places in the pools' leaderboards.
func (p *Profile) members() []store.Member {
	members := p.Ratings.Members(p.ID)
	for pool, best := range p.Fastest {
		index := compete.Leaderboard{Ranking: compete.ByFastest, Name: pool}.Index()
		members = append(members, store.Member{Index: index, Name: p.ID, Score: best.Run().Cost(protocol.FirstToClear)})
	}
	return members
}

func (p *Profile) unlist(t *txn.Txn) {
	for _, member := range p.listed {
		t.Remove(member.Index, member.Name)
	}
}

// Credit adds the player's part in a result, and reports whether it is a best time.
func (p *Profile) Credit(result compete.Result, player protocol.Result) (best bool) {
	round := result.RoundOf(player)
	recent := round
	recent.Opponent = result.OpponentOf(p.ID)
	p.Recent = newestFirst(p.Recent, recent, maxRecent)
	if round.Daily != "" && result.Attempt != "" {
		p.LastDaily = max(p.LastDaily, round.Daily)
		if round.Cleared && round.Daily == compete.Date(round.At) {
			p.Streak = p.Streak.extended(round.At)
		}
	}
	// A best time is a clean clear by one person's own presses.
	timed := round.Cleared && round.Unranked == "" && round.Daily == "" && (round.Mode == protocol.Race || round.Players == 1)
	return timed && result.Round.Shares == "" && !result.HadHandicap && p.improve(round)
}

// improve keeps a round if it is the player's best on its course, and reports whether it was.
func (p *Profile) improve(round compete.Round) bool {
	stands := func(best compete.Round) bool { return run.Compare(protocol.FirstToClear, best.Run(), round.Run()) <= 0 }
	if round.Pool != "" {
		if best, known := p.Fastest[round.Pool]; known && stands(best) {
			return false
		}
		if p.Fastest == nil {
			p.Fastest = map[string]compete.Round{}
		}
		p.Fastest[round.Pool] = round
		return true
	}
	sameCourse := func(best compete.Round) bool { return best.Course == round.Course }
	if i := slices.IndexFunc(p.Bests, sameCourse); i >= 0 && stands(p.Bests[i]) {
		return false
	}
	p.Bests = newestFirst(slices.DeleteFunc(p.Bests, sameCourse), round, maxBests)
	return true
}

// StrikeRounds takes the rounds that match off the best times, and marks them among the recent ones.
func (p *Profile) StrikeRounds(struck func(compete.Round) bool) {
	p.Bests = slices.DeleteFunc(p.Bests, struck)
	maps.DeleteFunc(p.Fastest, func(_ string, best compete.Round) bool { return struck(best) })
	for i, round := range p.Recent {
		if struck(round) {
			p.Recent[i].Unranked = compete.Struck
		}
	}
}

// newestFirst inserts a round by its time, since nodes credit results in any order, and keeps a limit.
func newestFirst(rounds []compete.Round, round compete.Round, limit int) []compete.Round {
	place := slices.IndexFunc(rounds, func(other compete.Round) bool { return other.At <= round.At })
	if place < 0 {
		place = len(rounds)
	}
	rounds = slices.Insert(rounds, place, round)
	return rounds[:min(len(rounds), limit)]
}
