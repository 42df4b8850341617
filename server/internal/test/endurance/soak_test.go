//go:build slow && linux

package endurance

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/protocol/client"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

const (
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
	{Width: new(9), Height: new(6), District: new(3)},
	{Rule: "wired", Public: new(true)},
	{Mode: protocol.Race, CountdownMS: new(0), Rule: "wired"},
	{Mode: protocol.Race, CountdownMS: new(0), Rule: "diagonal"},
}

// A pastime is what a table does next. It calls pause before each press.
type pastime struct {
	name string
	// odds is how often it is drawn, against the others.
	odds int
	play func(ctx context.Context, server client.Server, random *rand.Rand, pause func()) error
	// fillsQuota says that it must come to be refused for lack of room.
	fillsQuota      bool
	played, refused atomic.Int64
}

func draw(pastimes []*pastime, random *rand.Rand) *pastime {
	var lots []*pastime
	for _, p := range pastimes {
		lots = append(lots, slices.Repeat([]*pastime{p}, p.odds)...)
	}
	return lots[random.IntN(len(lots))]
}

// TestSoak keeps rooms opening and expiring, with everything kept so briefly that the store turns over many times.
func TestSoak(t *testing.T) {
	if *soakFor == 0 {
		t.Skip("make soak runs this")
	}
	t.Run("rooms and events", func(t *testing.T) {
		soak(t, 40, []*pastime{
			{name: "rooms", odds: 12, play: visit},
			{name: "boards with shares", odds: 2, play: shareBoard},
			{name: "events", odds: 1, play: holdEvent},
		})
	})
	// A challenge is kept for a day at least, so those fill their quota, and are then refused while rooms play on. On
	// the other node, so small a quota would hide whatever fails to expire.
	t.Run("a full quota", func(t *testing.T) {
		soak(t, 6, []*pastime{
			{name: "challenges", odds: 1, play: playChallenge, fillsQuota: true},
			{name: "rooms", odds: 1, play: visit},
		}, "--max-replay-mib", "1")
	})
}

func soak(t *testing.T, tables uint64, pastimes []*pastime, flags ...string) {
	t.Parallel()
	data, kept := t.TempDir(), max(30*time.Second, *soakFor/20).String()
	node := rig.StartNode(t, rig.Program(t),
		append(flags, "--data", data, "--ip-limits=false", "--room-ttl", kept, "--result-ttl", kept, "--player-ttl", kept)...)
	var presses atomic.Int64
	end := time.Now().Add(*soakFor)
	group, ctx := errgroup.WithContext(t.Context())
	for seed := range tables {
		group.Go(func() error {
			for random := rand.New(rand.NewPCG(seed, 0)); time.Now().Before(end); {
				next := draw(pastimes, random)
				bounded, cancel := context.WithTimeout(ctx, 2*time.Minute)
				err := next.play(bounded, client.Server{URLs: []string{node.URL()}}, random, func() {
					// From 100 to 400 ms, with no dice, since a table's players may press at once.
					time.Sleep(time.Duration(100+presses.Add(1)*37%300) * time.Millisecond)
				})
				cancel()
				switch refusal, ok := errors.AsType[*protocol.Error](err); {
				case err == nil:
					next.played.Add(1)
				case ok && refusal.Reason == "quota_full" && next.fillsQuota:
					next.refused.Add(1)
				default:
					return fmt.Errorf("%s: %w", next.name, err)
				}
			}
			return nil
		})
	}

	gauges := []struct {
		name string
		read func() float64
	}{
		{"resident MiB", func() float64 { return node.Metric("process_resident_memory_bytes") / (1 << 20) }},
		{"goroutines", func() float64 { return node.Metric("go_goroutines") }},
		{"file descriptors", func() float64 { return node.Metric("process_open_fds") }},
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
	for _, p := range pastimes {
		t.Logf("%d %s, and %d refused", p.played.Load(), p.name, p.refused.Load())
		if p.played.Load() == 0 || p.fillsQuota && p.refused.Load() == 0 {
			t.Errorf("the soak had too few %s", p.name)
		}
	}
	t.Logf("%d presses in %s; the mean of each quarter:", presses.Load(), *soakFor)
	for i, gauge := range gauges {
		t.Logf("%-17s %6.1f", gauge.name, quarters[i])
		if quarters[i][3] > levelRatio*quarters[i][1] {
			t.Errorf("%s did not level off", gauge.name)
		}
	}
}

// visit opens a room, plays a few rounds in it before an audience, and walks away.
func visit(ctx context.Context, server client.Server, random *rand.Rand, pause func()) error {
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
			pause()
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

// shareBoard has three players clear a board, each in their own share.
func shareBoard(ctx context.Context, server client.Server, _ *rand.Rand, pause func()) error {
	const players = 3
	friends, err := sitDown(ctx, server, protocol.Settings{Shares: protocol.OpenShares}, players)
	defer friends.close()
	if err != nil {
		return err
	}
	var room protocol.Room
	for _, player := range friends.players {
		// Seats count from 0, in the order of arrival, so this is the last deal.
		room, err = player.Wait(ctx, func(r protocol.Room) bool { return slices.Contains(r.Owners, players-1) })
		if err != nil {
			return err
		}
	}
	solution, err := solve(ctx, room, room.Board)
	for i := 0; err == nil && i < len(solution.Presses); i++ {
		pause()
		at := solution.Presses[i]
		err = friends.players[room.Owners[at.Y*room.Width+at.X]].Press(ctx, at.X, at.Y)
	}
	if err == nil {
		_, err = friends.players[0].Wait(ctx, func(r protocol.Room) bool { return r.Replay != "" })
	}
	return err
}
