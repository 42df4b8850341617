//go:build slow && linux

package endurance

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"sync"
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/server/internal/compete/records"
	"github.com/lightsout/lightsout/server/internal/limits"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/embedded"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

const (
	largestReplay = 50_000
	crowdOf       = 150
)

// nodeWithReplays serves, under the cap on memory, replays of the largest size whose ids are large0, large1 and so on.
func nodeWithReplays(t *testing.T, count int) *rig.Node {
	const side = 256
	start, random := board.New(side, side), rand.New(rand.NewPCG(1, 1))
	replay := protocol.Replay{
		Mode: protocol.Coop, Rule: string(board.Cross), Width: side, Height: side, Players: []protocol.Result{{Bot: protocol.BotEasy}},
	}
	for i := range largestReplay {
		x, y := random.IntN(side), random.IntN(side)
		start.Press(board.Cross, x, y)
		replay.Presses = append(replay.Presses, [4]int{i * 20, 0, x, y})
	}
	replay.Board = start.Rows()

	data, logger := t.TempDir(), slog.New(slog.DiscardHandler)
	kept, err := embedded.Open(data, store.Options{Logger: logger})
	rig.Must(t, err)
	results := records.New(kept, kept.Now, limits.Default, logger)
	for i := range count {
		replay.ID = fmt.Sprint("large", i)
		rig.Must(t, results.Save(t.Context(), room.Record{Replay: replay}))
	}
	rig.Must(t, kept.Close())
	return rig.StartNode(t, underMemoryCap(t), "--data", data, "--trusted-proxies", "127.0.0.1")
}

// askAtOnce sends a request from each of a crowd of addresses, and checks each answer.
func askAtOnce(t *testing.T, node *rig.Node, method, token string, path func(i int) string, check func(i, status int, body []byte) bool) {
	var asking sync.WaitGroup
	var failure sync.Once
	for i := range crowdOf {
		asking.Go(func() {
			request, _ := http.NewRequestWithContext(t.Context(), method, node.URL()+path(i), nil)
			request.Header.Set("Authorization", "Bearer "+token)
			response, err := visitorAt(node, fmt.Sprint("192.0.2.", i)).HTTP.Do(request)
			if err != nil {
				failure.Do(func() { t.Error(err) })
				return
			}
			defer response.Body.Close()
			if body, err := io.ReadAll(response.Body); err != nil || !check(i, response.StatusCode, body) {
				failure.Do(func() { t.Errorf("%s %s: %s, %v, %.200q", method, path(i), response.Status, err, body) })
			}
		})
	}
	asking.Wait()
	if t.Failed() {
		t.FailNow()
	}
	t.Logf("%s: %.0f MiB resident, %.1f s of CPU so far", path(0),
		node.Metric("process_resident_memory_bytes")/(1<<20), node.Metric("process_cpu_seconds_total"))
}

func TestACrowdIsServedTheLargestReplay(t *testing.T) {
	node := nodeWithReplays(t, 1)
	guest, err := visitorAt(node, "192.0.2.1").NewGuest(t.Context(), "")
	rig.Must(t, err)
	for _, route := range []struct {
		method, path string
		status       int
		holds        string
	}{
		{"GET", "/api/v1/replays/large0", http.StatusOK, `"to_go_exact":`},
		{"GET", "/replay/large0", http.StatusOK, "256×256 Cross"},
		{"GET", "/ghost/large0", http.StatusOK, "256×256 Cross"},
		{"GET", "/preview/replay/large0", http.StatusOK, "IEND"},
		{"POST", "/api/v1/replays/large0/ghost", http.StatusBadRequest, "256 by 256"},
	} {
		askAtOnce(t, node, route.method, guest.Token, func(int) string { return route.path }, func(_, status int, body []byte) bool {
			return status == route.status && bytes.Contains(body, []byte(route.holds))
		})
	}
	var replay protocol.Replay
	_, body := rig.Get(t, node.URL()+"/api/v1/replays/large0")
	rig.Must(t, json.Unmarshal([]byte(body), &replay))
	if len(replay.Presses) != largestReplay || len(replay.Solution) == 0 {
		t.Errorf("the replay has %d presses and a solution of %d", len(replay.Presses), len(replay.Solution))
	}
}

// A request that has waited too long may be told to try again, as on a slow machine. None may end the node.
func TestACrowdAsksForManyLargeReplays(t *testing.T) {
	const replays = 15
	node := nodeWithReplays(t, replays)
	served := make(chan struct{}, crowdOf)
	path := func(i int) string { return fmt.Sprint("/api/v1/replays/large", i%replays) }
	askAtOnce(t, node, "GET", "", path, func(i, status int, body []byte) bool {
		if status != http.StatusOK {
			return status == http.StatusServiceUnavailable
		}
		served <- struct{}{}
		return bytes.HasPrefix(body, fmt.Appendf(nil, `{"id":"large%d"`, i%replays)) && bytes.HasSuffix(body, []byte("}\n"))
	})
	t.Logf("%d of %d were served", len(served), crowdOf)
	if len(served) == 0 {
		t.Error("every request was refused")
	}
}
