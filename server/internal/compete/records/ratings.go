package records

import (
	"context"
	"math"
	"time"

	"github.com/lightsout/lightsout/server/internal/compete/glicko"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// idlePeriod is the time without a match that counts as one rating period. With a shorter one, a player who has a
// match every fortnight would stay provisional for good.
const idlePeriod = 2 * day

// A standing is a player's rating in one pool, as it was after their last match. Each match is a rating period.
type standing struct {
	glicko.Rating
	At     int64 `json:"at"`
	Wins   int   `json:"wins"`
	Draws  int   `json:"draws"`
	Losses int   `json:"losses"`
	// Lapsed says that idleness has made it provisional, and that the table has it among those.
	Lapsed bool `json:"lapsed,omitempty"`
}

// Rating is a standing as it is shown.
type Rating struct {
	Rating      int  `json:"rating"`
	Deviation   int  `json:"deviation"`
	Provisional bool `json:"provisional"`
	Wins        int  `json:"wins"`
	Draws       int  `json:"draws"`
	Losses      int  `json:"losses"`
}

// Match is a quick match from one player's side.
type Match struct {
	ID string `json:"id"`
	// At is when its last round started.
	At    int64   `json:"at"`
	Pool  string  `json:"pool"`
	Score float64 `json:"score"`
	// Rating is the player's afterwards.
	Rating      int      `json:"rating"`
	Change      int      `json:"change"`
	Provisional bool     `json:"provisional"`
	Unranked    Unranked `json:"unranked,omitempty"`
}

// A ratedSeries marks a series as counted, and holds its rating changes so that Strike can undo them.
type ratedSeries struct {
	Pool    string         `json:"pool"`
	Changes []ratingChange `json:"moves,omitempty"`
}

const maxCountedSeries = 1_000_000

var countedSeries = txn.Quota{Index: "records:series"}

func (s *Service) seriesLifetime() time.Duration {
	return max(s.limits().ResultTTL, s.limits().RoomTTL)
}

type ratingChange struct {
	Player string  `json:"player"`
	Score  float64 `json:"score"`
	Points float64 `json:"points"`
}

func rounded(points float64) int { return int(math.Round(points)) }

func (st standing) shown() Rating {
	return Rating{
		Rating: rounded(st.Value), Deviation: rounded(st.Deviation), Provisional: st.Provisional(),
		Wins: st.Wins, Draws: st.Draws, Losses: st.Losses,
	}
}

func (st *standing) tally(score float64, by int) {
	switch score {
	case 1:
		st.Wins += by
	case 0:
		st.Losses += by
	default:
		st.Draws += by
	}
}

// standingAt is a player's standing with the uncertainty that has grown since their last match.
func (c *card) standingAt(pool string, now int64) standing {
	st, ok := c.Ratings[pool]
	if !ok {
		return standing{Rating: glicko.Unrated()}
	}
	st.Rating, st.Lapsed = st.Idle(float64(now-st.At)/float64(idlePeriod.Milliseconds())), false
	return st
}

// Rating is a player's rating in a pool, which is a newcomer's if they have none.
func (s *Service) Rating(ctx context.Context, player, pool string) (Rating, error) {
	c, err := txn.ReadOne[card](ctx, s.table, cardKey(player))
	if c == nil {
		c = &card{}
	}
	return c.standingAt(pool, s.now()).shown(), err
}

func (s *Service) rate(t *txn.Txn, entry *result, profiles map[string]*profile) error {
	last, series := entry.Round, entry.Series
	if len(series.Players) != 2 || len(profiles) != 2 {
		return nil
	}
	pair := [2]*profile{profiles[series.Players[0]], profiles[series.Players[1]]}
	if pair[0] == nil || pair[1] == nil {
		return nil
	}
	if counted, err := txn.Get[ratedSeries](t, seriesKey(series.ID)); counted != nil || err != nil {
		return err
	}
	// Only the winner's speed is checked. Otherwise a loser could escape the loss by playing too fast.
	suspect, err := txn.Get[bool](t, tooFastKey(series.Winner))
	if err != nil {
		return err
	}
	mark := ratedSeries{Pool: last.Pool}
	before := [2]standing{pair[0].standingAt(last.Pool, s.now()), pair[1].standingAt(last.Pool, s.now())}
	for i, p := range pair {
		match, after := Match{ID: series.ID, At: last.StartedAt, Pool: last.Pool, Score: scoreOf(p.ID, series.Winner)}, before[i]
		switch {
		case entry.VoidSeries:
			match.Unranked = Void
		case suspect != nil:
			match.Unranked = TooFast
		default:
			after.Rating, after.At = after.After(glicko.Game{Opponent: before[1-i].Rating, Score: match.Score}), s.now()
			after.tally(match.Score, 1)
			p.setStanding(last.Pool, after)
			mark.Changes = append(mark.Changes, ratingChange{Player: p.ID, Score: match.Score, Points: after.Value - before[i].Value})
		}
		match.Rating, match.Provisional = rounded(after.Value), after.Provisional()
		match.Change = match.Rating - rounded(before[i].Value)
		p.Matches = append([]Match{match}, p.Matches[:min(len(p.Matches), maxMatches-1)]...)
	}
	t.PutListed(countedSeries, seriesKey(series.ID), mark, s.now(), s.seriesLifetime())
	return nil
}

func scoreOf(player, winner string) float64 {
	switch winner {
	case player:
		return 1
	case "":
		return 0.5
	default:
		return 0
	}
}
