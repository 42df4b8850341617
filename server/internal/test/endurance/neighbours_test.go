//go:build slow && linux

package endurance

import (
	"os"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/protocol/client"
	"github.com/lightsout/lightsout/server/internal/test/redistest"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// These measure what one room or one visitor costs the others. Run them with make neighbours.

const measureFor = 30 * time.Second

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

// BenchmarkSmallRoomBesideACrowd gives the time to confirm a press in a room of two, alone and then beside a
// 256×256 room of 1,000 players that presses, takes snapshots and is joined.
func BenchmarkSmallRoomBesideACrowd(b *testing.B) {
	measure := func(b *testing.B, flags ...string) {
		node := rig.StartNode(b, rig.Program(b), append(flags, "--ip-limits=false")...)
		server := client.Server{URLs: []string{node.URL()}}
		small, err := sitDown(b.Context(), server, protocol.Settings{}, 2)
		rig.Must(b, err)
		defer small.close()
		alone := confirmations(b, small)

		// A real crowd is on other machines. In this process, its thousand readers would delay the small room's own.
		crowd := rig.NewProcess(b, "nice", "-n", "19", os.Args[0], "-test.run", "TestBeACrowd", "-crowd", node.URL())
		crowd.Start()
		applied := func() float64 { return node.Metric(`lightsout_commands_total{outcome="applied"}`) }
		seated := applied()
		for applied() == seated && crowd.Running() {
			time.Sleep(100 * time.Millisecond)
		}
		before := applied()
		beside := confirmations(b, small)
		pressRate := (applied() - before - float64(len(beside))) / measureFor.Seconds()
		if !crowd.Running() || pressRate < 0.95*crowdPressesASecond || node.Metric("lightsout_resyncs_total") > 0 {
			b.Errorf("the crowd did not keep up: it made %.0f presses a second", pressRate)
		}

		p99 := func(sorted []time.Duration) float64 { return milliseconds(sorted[len(sorted)*99/100]) }
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(p99(alone), "alone-p99-ms")
		b.ReportMetric(p99(beside), "beside-p99-ms")
		b.ReportMetric(milliseconds(beside[len(beside)-1]), "beside-max-ms")
		b.ReportMetric(pressRate, "crowd-presses/s")
		if extra := p99(beside) - p99(alone); extra > 20 {
			b.Errorf("the crowd adds %.1f ms to the p99, and the aim is 20", extra)
		}
	}
	b.Run("embedded", func(b *testing.B) { measure(b, "--data", b.TempDir()) })
	b.Run("redis", func(b *testing.B) { measure(b, "--redis", redistest.Start(b).URL()) })
}

// confirmations presses on a schedule, and gives the sorted times from each press's turn to its answer.
func confirmations(b *testing.B, small *table) []time.Duration {
	const every = 25 * time.Millisecond
	took, began := make([]time.Duration, measureFor/every), time.Now()
	var presses sync.WaitGroup
	for i := range took {
		due := began.Add(time.Duration(i) * every)
		time.Sleep(time.Until(due))
		presses.Go(func() {
			// A cell of each player's own, so that nothing collides. No board of the usual par is cleared by two.
			if err := small.players[i%2].Press(b.Context(), i%2*4, 0); err != nil {
				b.Error(err)
			}
			took[i] = time.Since(due)
		})
	}
	presses.Wait()
	slices.Sort(took)
	return took
}

// BenchmarkNewRoomBesideAGreedyAddress gives the longest that one address waits for a room while another keeps the
// solver busy.
func BenchmarkNewRoomBesideAGreedyAddress(b *testing.B) {
	measure := func(b *testing.B, wanted protocol.Settings, greed func(client.Server, protocol.Guest, *sync.WaitGroup)) {
		node := rig.StartNode(b, rig.Program(b), "--data", b.TempDir(), "--trusted-proxies=127.0.0.0/8")
		greedy, other := visitorAt(node, "192.0.2.1"), visitorAt(node, "192.0.2.2")
		guest, err := other.NewGuest(b.Context(), "")
		rig.Must(b, err)
		var flood sync.WaitGroup
		greed(greedy, guest, &flood)
		var longest time.Duration
		for range 20 {
			time.Sleep(200 * time.Millisecond)
			began := time.Now()
			_, err := other.CreateRoom(b.Context(), guest.Token, wanted)
			rig.Must(b, err)
			longest = max(longest, time.Since(began))
		}
		flood.Wait()
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(milliseconds(longest), "longest-wait-ms")
		if longest > time.Second {
			b.Errorf("the other address waited %s, and the aim is a second", longest)
		}
	}
	b.Run("hard boards", func(b *testing.B) {
		measure(b, protocol.Settings{}, func(server client.Server, guest protocol.Guest, flood *sync.WaitGroup) {
			for range 190 {
				flood.Go(func() {
					_, _ = server.CreateRoom(b.Context(), guest.Token,
						protocol.Settings{Rule: "torus", Width: new(12), Height: new(12), Par: new(60)})
				})
			}
		})
	})
	b.Run("bots", func(b *testing.B) {
		// A board of 20×20 waits in the same lane as the bots' plans.
		measure(b, protocol.Settings{Width: new(20), Height: new(20)}, func(server client.Server, _ protocol.Guest, _ *sync.WaitGroup) {
			for range 25 {
				bots := slices.Repeat([]protocol.BotLevel{protocol.BotPerfect}, 15)
				settings := protocol.Settings{Width: new(256), Height: new(256), Bots: bots}
				if room, err := sitDown(b.Context(), server, settings, 1); err == nil {
					b.Cleanup(room.close)
					rig.Must(b, room.players[0].Press(b.Context(), 0, 0))
				}
			}
		})
	})
}
