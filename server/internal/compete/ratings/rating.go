package ratings

import (
	"math"

	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/compete/ratings/glicko"
	"github.com/lightsout/lightsout/server/internal/store"
)

// idlePeriod is the time without a match that counts as one rating period. With a shorter one, a player who has a
// match every fortnight would stay provisional for good.
const idlePeriod = 2 * compete.Day

// LapsesIndex lists settled ratings, as player/pool, by when they lapse. A rating lapses when idleness makes it
// provisional, and its row must then move down the leaderboard.
const LapsesIndex = "records:lapses"

// A rating is a player's in one pool, as it was after their last match. Each match is a rating period.
type rating struct {
	glicko.Rating
	At     int64 `json:"at"`
	Wins   int   `json:"wins"`
	Draws  int   `json:"draws"`
	Losses int   `json:"losses"`
	// Lapsed says that idleness has made it provisional, and that the leaderboard has it among those.
	Lapsed bool `json:"lapsed,omitempty"`
}

// Rating is a rating as it is shown.
type Rating struct {
	Rating      int  `json:"rating"`
	Deviation   int  `json:"deviation"`
	Provisional bool `json:"provisional"`
	Wins        int  `json:"wins"`
	Draws       int  `json:"draws"`
	Losses      int  `json:"losses"`
}

func rounded(points float64) int { return int(math.Round(points)) }

func (r *rating) tally(score float64, by int) {
	switch score {
	case 1:
		r.Wins += by
	case 0:
		r.Losses += by
	default:
		r.Draws += by
	}
}

func (r rating) listedAsSettled() bool { return !r.Provisional() && !r.Lapsed }

func (r rating) lapsesAt() int64 {
	const never = 1e4 // periods
	return r.At + int64(min(r.SettledFor(), never)*float64(idlePeriod.Milliseconds())) + 1
}

// ByPool holds one player's ratings.
type ByPool map[string]rating

// at gives a rating with the uncertainty that has grown since its last match.
func (b ByPool) at(pool string, now int64) rating {
	r, known := b[pool]
	if !known {
		return rating{Rating: glicko.Unrated()}
	}
	r.Rating = r.Idle(float64(now-r.At) / float64(idlePeriod.Milliseconds()))
	r.Lapsed = false
	return r
}

// Shown is the rating in a pool at a time, which is a newcomer's if the player has none.
func (b ByPool) Shown(pool string, now int64) Rating {
	r := b.at(pool, now)
	return Rating{
		Rating: rounded(r.Value), Deviation: rounded(r.Deviation), Provisional: r.Provisional(),
		Wins: r.Wins, Draws: r.Draws, Losses: r.Losses,
	}
}

// Lapse marks the ratings that have lapsed by now.
func (b ByPool) Lapse(now int64) {
	for pool, r := range b {
		if r.listedAsSettled() && now >= r.lapsesAt() {
			r.Lapsed = true
			b[pool] = r
		}
	}
}

// Members are the player's places in the pools' leaderboards and in LapsesIndex.
func (b ByPool) Members(player string) []store.Member {
	// One lucky match must not top a leaderboard, so provisional ratings come after all the others.
	const provisionalHandicap, precision = 1 << 32, 1000
	var members []store.Member
	for pool, r := range b {
		score := -int64(r.Value * precision)
		if r.listedAsSettled() {
			members = append(members, store.Member{Index: LapsesIndex, Name: player + "/" + pool, Score: r.lapsesAt()})
		} else {
			score += provisionalHandicap
		}
		index := compete.Leaderboard{Ranking: compete.ByRating, Name: pool}.Index()
		members = append(members, store.Member{Index: index, Name: player, Score: score})
	}
	return members
}
