//go:build unix

package chaos

import (
	"context"
	"fmt"
	"math"
	"net/http"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/store/storetest"
)

const (
	pool = "small"
	// A quicker win than these allow would move no rating.
	thinkingTime  = 600 * time.Millisecond
	humanInterval = 120 * time.Millisecond
)

// contender plays one rated series after another, against whoever quick match finds.
type contender struct {
	protocol.Guest
	route *route
	// series holds the contender's view of each room that it was matched into.
	series map[string]*viewer
}

// contend sets some pairs of contenders going.
func (g *games) contend(pairs int) {
	for i, guest := range g.guests(2 * pairs) {
		c := &contender{Guest: guest, route: g.route(i), series: map[string]*viewer{}}
		g.contenders = append(g.contenders, c)
		g.run(func() error {
			for {
				room, err := c.search(g.ctx, g.stopping.Load)
				if room == "" {
					return err
				}
				if err := c.playSeries(g.ctx, room); err != nil {
					return fmt.Errorf("series %s: %w", room, err)
				}
			}
		})
	}
}

// search gives a new room, or none once it is time to stop and the search is cancelled.
func (c *contender) search(ctx context.Context, stopping func() bool) (room string, err error) {
	for attempt := 0; ctx.Err() == nil; attempt++ {
		method := http.MethodPut
		if stopping() {
			method = http.MethodDelete
		}
		// Asking every node in turn, and again after any failure, is the hardest on the queue.
		var search struct{ State, Room string }
		_ = c.route.call(ctx, attempt, method, "/api/v1/match", c.Token, map[string]string{"pool": pool}, &search)
		if search.State == "matched" && c.series[search.Room] == nil {
			return search.Room, nil
		} else if search.State == "idle" && method == http.MethodDelete {
			return "", nil
		}
		time.Sleep(humanInterval)
	}
	return "", ctx.Err()
}

func (c *contender) playSeries(ctx context.Context, id string) error {
	v, err := join(ctx, c.route, id, c.Guest)
	for ; err != nil; v, err = join(ctx, c.route, id, c.Guest) {
		if ctx.Err() != nil {
			return err
		}
		time.Sleep(humanInterval)
	}
	defer v.Close()
	c.series[id] = v
	for played := 0; ; {
		room, err := v.Wait(ctx, func(room protocol.Room) bool {
			return room.Abandoned || room.Series != nil && room.Series.Over && room.Replay != "" || room.Phase == protocol.Playing && room.Round > played
		})
		if err != nil || room.Phase != protocol.Playing {
			return err
		}
		played = room.Round
		solution, err := solve(ctx, room, v.ownBoard(room))
		if err != nil {
			return err
		}
		time.Sleep(thinkingTime)
		if err := v.pressAll(ctx, room.Round, solution, humanInterval); err != nil {
			return err
		}
	}
}

// score is a player's series won and lost.
type score struct{ Wins, Losses int }

// checkSeries requires each series to have one winner, who won two rounds, and to have moved the ratings
// of both its players exactly once.
func (g *games) checkSeries() (findings []string) {
	rooms, scores := map[string][]*viewer{}, map[string]score{}
	for _, c := range g.contenders {
		for id, v := range c.series {
			if !v.Room().Abandoned {
				rooms[id] = append(rooms[id], v)
			}
		}
	}
	for id, players := range rooms {
		findings = append(findings, checkHidden(id, players, g.replay)...)
		wins := 0
		for _, v := range players {
			room, sum := v.Room(), scores[v.player]
			won := room.Series != nil && room.Series.Winner == v.player
			if won {
				sum.Wins, wins = sum.Wins+1, wins+1
			} else {
				sum.Losses++
			}
			if scores[v.player] = sum; won != (v.seat(room).Wins == 2) {
				findings = append(findings, fmt.Sprintf("result: series %s ended as %+v", id, room))
			}
		}
		if len(players) != 2 || wins != 1 {
			findings = append(findings, fmt.Sprintf("result: series %s had %d players and %d winners", id, len(players), wins))
		}
	}
	g.rated = len(rooms)

	// Results are credited in the background, so what is missing may yet come.
	deadline := time.Now().Add(storetest.Patience)
	for player, want := range scores {
		finding := g.checkRating(player, want)
		for ; finding != "" && time.Now().Before(deadline); finding = g.checkRating(player, want) {
			time.Sleep(humanInterval)
		}
		if finding != "" {
			findings = append(findings, finding)
		}
	}
	return findings
}

func (g *games) checkRating(player string, want score) (finding string) {
	var page struct {
		Ratings map[string]struct {
			score
			Rating float64
		}
		Matches []struct {
			ID, Unranked string
			Change       float64
		}
	}
	status := g.get("/api/v1/players/"+player, &page)
	matches, rating := map[string]bool{}, 1500.0
	for _, match := range page.Matches {
		matches[match.ID] = true
		rating += match.Change
	}
	// Each change is rounded to a whole point.
	got, series := page.Ratings[pool], want.Wins+want.Losses
	if got.score != want || len(page.Matches) != series || len(matches) != series || math.Abs(got.Rating-rating) > float64(series) {
		return fmt.Sprintf("rating: player %s played %+v, and their page is %d %+v", player, want, status, page)
	}
	return ""
}
