//go:build unix

package server_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server"
)

// inbox is a site that keeps every result that it is offered.
type inbox struct {
	mu      sync.Mutex
	offered []server.Result
}

func (i *inbox) take(_ context.Context, result server.Result) error {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.offered = append(i.offered, result)
	return nil
}

func (i *inbox) ofType(kind string) []server.Result {
	i.mu.Lock()
	defer i.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(i.offered), func(result server.Result) bool { return result.Type != kind })
}

func (i *inbox) await(t *testing.T, kind string, n int) []server.Result {
	t.Helper()
	eventually(t, fmt.Sprint(n, " of ", kind), func() bool { return len(i.ofType(kind)) >= n })
	return i.ofType(kind)
}

func (g *game) restartWith(onResult func(context.Context, server.Result) error) {
	g.stop()
	g.config.OnResult = onResult
	g.start()
}

func winners(result server.Result) (text string) {
	for _, each := range result.Data.Results {
		text += fmt.Sprintf("%s/%s/%t ", each.Name, each.Member, each.Won)
	}
	return text
}

func TestTheSiteIsToldOfRoundsSeriesAndEvents(t *testing.T) {
	onBothStores(t, server.Config{Identify: byWord}, func(t *testing.T, g *game) {
		var site inbox
		g.restartWith(site.take)
		ann, guest := g.member("1 Ann"), g.guest()
		id := g.room(guest, `{"mode":"race","countdown_ms":0,"best_of":3,"board":["110","100"]}`).ID
		loser, winner := g.play(id, guest, "a"), g.play(id, ann, "a")
		startRace(loser, winner)
		winner.post(press(0, 0))
		replay := winner.replay()
		want := "Ann/site-1/true " + guest.Name + "//false "
		round := site.await(t, protocol.RoundFinished, 1)[0]
		equal(t, "the round", round.Data.Replay+" "+winners(round), replay+" "+want)

		startRace(loser, winner)
		loser.must(`"t":"resign","round":2`)
		series := site.await(t, protocol.SeriesFinished, 1)[0]
		equal(t, "the series", fmt.Sprint(winners(series), series.Data.Results[0].Wins), want+"2")

		e := g.event(1, "")
		racer := e.enter(ann, "a")
		e.start(1)
		racer.phase(protocol.Playing)
		racer.must(press(0, 0))
		e.host.must(`"t":"end_round","round":1`)
		standings := e.stored(func(protocol.Scoreboard) bool { return true })
		told := site.await(t, protocol.EventFinished, 1)[0]
		equal(t, "the event", told.Data.Standings+" "+told.Data.Results[0].Member, standings.ID+" site-1")

		site.await(t, protocol.RoundFinished, 3)
		g.restartWith(nil)
		equal(t, "the deliveries", len(site.offered), 5)
	})
}

func TestAResultOutlastsASiteThatHangsAndARestart(t *testing.T) {
	onBothStores(t, server.Config{}, func(t *testing.T, g *game) {
		var hanging, site inbox
		g.restartWith(func(ctx context.Context, result server.Result) error {
			_ = hanging.take(ctx, result)
			<-ctx.Done()
			return ctx.Err()
		})
		replays := []string{g.clear(g.guest())}
		first := hanging.await(t, protocol.RoundFinished, 1)[0]
		replays = append(replays, g.clear(g.guest()))

		g.restartWith(func(context.Context, server.Result) error { return errors.New("away") })
		eventually(t, "the backlog's metric", func() bool { return g.metric("lightsout_results_waiting") == float64(2*len(g.nodes)) })
		g.restartWith(site.take)
		for _, told := range site.await(t, protocol.RoundFinished, 2) {
			equal(t, "the result's id is the first one's", told.ID == first.ID, told.Data.Replay == replays[0])
			equal(t, "its replay is known", slices.Contains(replays, told.Data.Replay), true)
		}
		eventually(t, "the backlog to be empty", func() bool { return g.metric("lightsout_results_waiting") == 0 })
	})
}

func TestTheOverviewCoversAllNodesAndOutlastsThem(t *testing.T) {
	onBothStores(t, server.Config{}, func(t *testing.T, g *game) {
		type overview struct {
			Sockets   int
			LiveRooms int `json:"live_rooms"`
			Days      []struct{ Players, Games int }
			Fill      map[string]struct{ Used, Limit int }
		}
		look := func() overview {
			return decoded[overview](t, g.request("GET /api/v1/admin/overview", operatorToken, ""), http.StatusOK)
		}
		ann, bo := g.guest(), g.guest()
		id := g.room(ann, "").ID
		g.play(id, ann, "a")
		g.play(id, bo, "a")
		for range g.nodes {
			seen := look()
			equal(t, "sockets and live rooms", fmt.Sprint(seen.Sockets, seen.LiveRooms), "2 1")
		}
		for _, player := range []protocol.Guest{ann, ann, bo} {
			g.clear(player)
		}
		g.stop()
		g.start()
		seen := look()
		// The two last days are added up, in case midnight has come.
		games, players := seen.Days[28].Games+seen.Days[29].Games, seen.Days[28].Players+seen.Days[29].Players
		equal(t, "the days, games and players", fmt.Sprint(len(seen.Days), games, players >= 2), "30 3 true")
		equal(t, "the rooms", fmt.Sprint(seen.Fill["rooms"]), "{4 200000}")
		equal(t, "the store has a size", seen.Fill["store_bytes"].Used > 0, true)
	})
}
