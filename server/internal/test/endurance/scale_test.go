//go:build slow && linux

package endurance

import (
	"context"
	"fmt"
	"log/slog"
	"math"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/protocol/client"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/compete/records"
	"github.com/lightsout/lightsout/server/internal/identity"
	"github.com/lightsout/lightsout/server/internal/limits"
	"github.com/lightsout/lightsout/server/internal/metrics"
	"github.com/lightsout/lightsout/server/internal/play"
	"github.com/lightsout/lightsout/server/internal/play/directory"
	"github.com/lightsout/lightsout/server/internal/play/registry"
	"github.com/lightsout/lightsout/server/internal/puzzles"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/embedded"
	"github.com/lightsout/lightsout/server/internal/store/redisstore"
	"github.com/lightsout/lightsout/server/internal/test/redistest"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// The usual store has this many rooms, and this many rated matches between twice as many players.
const usualRooms, usualMatches = 2000, 2500

// TestScale is a measurement: it prints what a large store costs, and fails only if something does not work.
func TestScale(t *testing.T) {
	if !*scale {
		t.Skip("make scale runs this")
	}
	options := store.Options{Node: store.Node{ID: 1}, Logger: slog.New(slog.DiscardHandler)}
	for _, times := range []int{1, 10} {
		t.Run(fmt.Sprint("embedded x", times), func(t *testing.T) {
			data := t.TempDir()
			kept, err := embedded.Open(data, options)
			rig.Must(t, err)
			measure(t, fill(t, kept, times), "--data", data)
			t.Logf("store %d MiB", folderBytes(t, data)>>20)
		})
		t.Run(fmt.Sprint("redis x", times), func(t *testing.T) {
			url := redistest.Start(t).URL()
			kept, err := redisstore.Open(t.Context(), redisstore.Config{URL: url}, options)
			rig.Must(t, err)
			measure(t, fill(t, kept, times), "--redis", url)
		})
	}
}

func fill(t *testing.T, kept store.Store, times int) (roomIDs []string) {
	logger := slog.New(slog.DiscardHandler)
	instruments := metrics.New("")
	rooms := registry.New(registry.Config{
		Store: kept, Node: 1, Pool: puzzles.NewPool(1), Metrics: instruments, Logger: logger,
		Directory: &directory.Directory{Store: kept, Metrics: instruments, Limits: func() limits.Limits {
			return limits.Limits{RoomTTL: time.Hour, MaxStoredRooms: math.MaxInt}
		}},
		RevokedAmong: func(context.Context, []string) ([]identity.Revocation, error) { return nil, nil },
		RevokedSince: func(context.Context, int64) ([]identity.Revocation, error) { return nil, nil },
	})
	config, err := room.Resolve(protocol.Settings{Public: new(true)})
	rig.Must(t, err)
	var group errgroup.Group
	group.SetLimit(200)
	for range times * usualRooms {
		id := play.NewRoomID()
		roomIDs = append(roomIDs, id)
		group.Go(func() error {
			_, err := rooms.Create(t.Context(), room.Opening{ID: id, Config: config})
			return err
		})
	}
	results := records.New(kept, kept.Now, limits.Default, logger)
	for i := range times * usualMatches {
		group.Go(func() error { return results.Save(t.Context(), ratedMatch(i, kept.Now())) })
	}
	rig.Must(t, group.Wait())
	rooms.Close(t.Context())
	rig.Must(t, results.ProcessOutbox(t.Context()))
	rig.Must(t, kept.Close())
	return roomIDs
}

func ratedMatch(number int, now int64) room.Record {
	winner, loser, ms := play.NewRoomID(), play.NewRoomID(), int64(5000+number%20_000)
	return room.Record{
		Replay: protocol.Replay{
			ID: play.NewRoomID(), Mode: protocol.Race, Rule: "cross", Width: 3,
			Height: 2, Goal: protocol.FirstToClear, Board: []string{"110", "100"},
			Par: 1, ParExact: true, StartedAt: now - ms, DurationMS: ms, Winner: new(0), Presses: [][4]int{{int(ms), 0, 0, 0}},
			Origin: protocol.Origin{Kind: protocol.KindMatch, Pool: "classic", Rated: true},
			Players: []protocol.Result{
				{ID: winner, Name: "Winner", Presses: 1, Status: protocol.Cleared, TimeMS: ms, Place: 1},
				{Seat: 1, ID: loser, Name: "Loser", Place: 2},
			},
		},
		Series: &room.SeriesResult{ID: play.NewRoomID(), Players: []string{winner, loser}, Winner: winner},
	}
}

func median(count int, timed func(i int)) time.Duration {
	took := make([]time.Duration, count)
	for i := range took {
		began := time.Now()
		timed(i)
		took[i] = time.Since(began)
	}
	slices.Sort(took)
	return took[count/2].Round(10 * time.Microsecond)
}

func measure(t *testing.T, roomIDs []string, flags ...string) {
	node := rig.StartNode(t, rig.Program(t), append(flags, "--ip-limits=false")...)
	t.Log("start-up after kill -9", median(9, func(int) {
		node.Kill()
		node.Process.Start()
		for !node.Ready() {
			time.Sleep(time.Millisecond)
		}
	}))
	server := client.Server{URLs: []string{node.URL()}}
	guest, err := server.NewGuest(t.Context(), "")
	rig.Must(t, err)
	t.Log("joining a room that is not in memory", median(101, func(i int) {
		player, err := server.Join(t.Context(), roomIDs[len(roomIDs)/101*i], client.Options{Token: guest.Token})
		rig.Must(t, err)
		t.Cleanup(player.Close)
	}))
	players := len(roomIDs) / usualRooms * usualMatches * 2
	for _, page := range []struct{ path, has string }{
		{"rooms", `"watch"`},
		{"leaderboards/rating/classic", fmt.Sprintf(`"total":%d`, players)},
		{fmt.Sprint("leaderboards/rating/classic?offset=", players-25), `"Loser"`},
	} {
		t.Log(page.path, median(101, func(int) {
			if status, body := rig.Get(t, node.URL()+"/api/v1/"+page.path); status != http.StatusOK || !strings.Contains(body, page.has) {
				t.Fatalf("%s: %d %s", page.path, status, body)
			}
		}))
	}
	t.Logf("resident %.0f MiB", node.Metric("process_resident_memory_bytes")/(1<<20))
}
