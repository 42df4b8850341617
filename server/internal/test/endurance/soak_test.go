//go:build linux

package endurance

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/protocol/client"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

const (
	soakTables  = 40
	soakSamples = 80
	// levelRatio is how far the last quarter of a soak may lie above its second, by when all has begun to expire.
	levelRatio = 1.15
)

var soakGames = []protocol.Settings{
	{},
	{Public: new(true), Width: new(12), Height: new(9), Rule: "torus"},
	{Mode: protocol.Race, Public: new(true), CountdownMS: new(500)},
	{Mode: protocol.Race, CountdownMS: new(0), HideBoards: new(true), Rule: "rect"},
	{Mode: protocol.Race, CountdownMS: new(0), SpectatorDelayMS: new(1000)},
	{Mode: protocol.Race, CountdownMS: new(0), Bots: []protocol.BotLevel{protocol.BotEasy}, Par: new(8)},
}

// TestSoak keeps rooms opening and expiring, with everything kept so briefly that the store turns over many times.
func TestSoak(t *testing.T) {
	if *soakFor == 0 {
		t.Skip("make soak runs this")
	}
	data, kept := t.TempDir(), max(30*time.Second, *soakFor/20).String()
	node := rig.StartNode(t, rig.Program(t), "--data", data, "--ip-limits=false", "--room-ttl", kept, "--result-ttl", kept, "--player-ttl", kept)
	var rooms, presses atomic.Int64
	end := time.Now().Add(*soakFor)
	group, ctx := errgroup.WithContext(t.Context())
	for seed := range uint64(soakTables) {
		group.Go(func() (err error) {
			for random := rand.New(rand.NewPCG(seed, 0)); err == nil && time.Now().Before(end); rooms.Add(1) {
				err = visit(ctx, client.Server{URLs: []string{node.URL()}}, random, &presses)
			}
			return err
		})
	}

	gauges := []struct {
		name string
		read func() float64
	}{
		{"resident MiB", func() float64 { return node.Metric("lightsout_process_resident_memory_bytes") / (1 << 20) }},
		{"goroutines", func() float64 { return node.Metric("lightsout_go_goroutines") }},
		{"file descriptors", func() float64 { return node.Metric("lightsout_process_open_fds") }},
		{"rooms in memory", func() float64 { return node.Metric("lightsout_rooms") }},
		{"store MiB", func() float64 { return float64(folderBytes(t, data)) / (1 << 20) }},
	}
	quarters := make([][4]float64, len(gauges))
	ticker := time.NewTicker(*soakFor / (soakSamples + 1))
	defer ticker.Stop()
	for sample := 0; sample < soakSamples && ctx.Err() == nil; sample++ {
		<-ticker.C
		for i, gauge := range gauges {
			quarters[i][sample*4/soakSamples] += gauge.read() * 4 / soakSamples
		}
	}
	rig.Must(t, group.Wait())
	t.Logf("%d rooms and %d presses in %s; the mean of each quarter:", rooms.Load(), presses.Load(), *soakFor)
	for i, gauge := range gauges {
		if t.Logf("%-17s %6.1f", gauge.name, quarters[i]); quarters[i][3] > levelRatio*quarters[i][1] {
			t.Errorf("%s did not level off", gauge.name)
		}
	}
}

// visit opens a room, plays a few rounds in it before an audience, and walks away.
func visit(ctx context.Context, server client.Server, random *rand.Rand, presses *atomic.Int64) error {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	defer cancel()
	settings := soakGames[random.IntN(len(soakGames))]
	room, err := sitDown(ctx, server, settings, 2-len(settings.Bots))
	defer room.close()
	if err != nil {
		return err
	}
	for range random.IntN(4) {
		spectator, err := server.Join(ctx, room.id, client.Options{})
		if err != nil {
			return err
		}
		defer spectator.Close()
	}
	for range 1 + random.IntN(3) {
		played, err := room.playRound(ctx, func() {
			presses.Add(1)
			time.Sleep(time.Duration(100+random.IntN(300)) * time.Millisecond)
			_ = room.players[0].Notify(ctx, map[string]any{"t": protocol.TypeCursor, "x": 1.5, "y": 2})
		})
		if refusal, ok := errors.AsType[*protocol.Error](err); ok && refusal.Code == protocol.NotPlaying && len(settings.Bots) > 0 {
			return nil // the bot won
		} else if err != nil {
			return fmt.Errorf("in %s: %w", room.id, err)
		}
		if err := room.players[0].Do(ctx, protocol.Command{T: protocol.TypeChat, Text: "see /replay/" + played.Replay}); err != nil {
			return err
		}
	}
	return nil
}
