//go:build unix

package chaos

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"net/http"
	"slices"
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
			seriesOver := room.Series != nil && room.Series.Over && room.Replay != ""
			return room.Abandoned || seriesOver || room.Phase == protocol.Playing && room.Round > played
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

// outcome is a series as it must appear on one player's page.
type outcome struct {
	// at is when its last round started.
	at    int64
	score float64
	// An outage makes a series void.
	mustBeVoid, mayBeVoid bool
}

// checkSeries requires each series to be won by whoever won more rounds, and to have moved the ratings of both its
// players exactly once, unless an outage touched it.
func (g *games) checkSeries() (findings []string) {
	rooms, outcomes := map[string][]*viewer{}, map[string][]outcome{}
	for _, c := range g.contenders {
		for id, v := range c.series {
			if !v.Room().Abandoned {
				rooms[id] = append(rooms[id], v)
			}
		}
	}
	for id, players := range rooms {
		if len(players) != 2 {
			findings = append(findings, fmt.Sprintf("result: series %s had %d players", id, len(players)))
			continue
		}
		findings = append(findings, g.checkHidden(id, players)...)
		must, may := g.voidness(players)
		if must {
			g.void++
		}
		for i, v := range players {
			room := v.Room()
			own, other := v.seat(room).Wins, players[1-i].seat(room).Wins
			// Only clears that tie after an outage leave a series without two wins.
			decided := max(own, other) == 2 || may && room.Round == 3
			if room.Series == nil || !decided || (room.Series.Winner == v.player) != (own > other) {
				findings = append(findings, fmt.Sprintf("result: series %s ended as %+v", id, room))
			}
			score := float64(1+cmp.Compare(own, other)) / 2
			outcomes[v.player] = append(outcomes[v.player], outcome{room.StartsAt, score, must, may})
		}
	}
	g.series = len(rooms)

	// Results are credited in the background, so what is missing may yet come.
	deadline := time.Now().Add(storetest.Patience)
	for player, want := range outcomes {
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

type listedMatch struct {
	At            int64
	Unranked      string
	Score, Change float64
}

func (o outcome) isListedAs(match listedMatch) bool {
	rated, void := match.Unranked == "", match.Unranked == "void" && match.Change == 0
	return match.At == o.at && match.Score == o.score && (rated && !o.mustBeVoid || void && o.mayBeVoid)
}

func (g *games) checkRating(player string, want []outcome) (finding string) {
	var page struct {
		Ratings map[string]struct {
			Wins, Draws, Losses int
			Rating              float64
		}
		Matches []listedMatch
	}
	status := g.get("/api/v1/players/"+player, &page)
	right := len(page.Matches) == len(want)
	for _, series := range want {
		right = right && slices.ContainsFunc(page.Matches, series.isListedAs)
	}
	const firstRating = 1500.0
	rating, byScore := firstRating, map[float64]int{}
	for _, match := range page.Matches {
		if match.Unranked == "" {
			rating += match.Change
			byScore[match.Score]++
		}
	}
	got := page.Ratings[pool]
	right = right && got.Wins == byScore[1] && got.Draws == byScore[0.5] && got.Losses == byScore[0]
	// Each change is rounded to a whole point.
	if !right || math.Abs(cmp.Or(got.Rating, firstRating)-rating) > float64(len(want)) {
		return fmt.Sprintf("rating: player %s played %+v, and their page is %d %+v", player, want, status, page)
	}
	return ""
}
