//go:build linux

package endurance

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/protocol/client"
	"github.com/lightsout/lightsout/server/internal/test/redistest"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// These measure what one room or one visitor costs the others. Run them with make neighbours.

const (
	crowdSeats = 1000
	// The crowd presses this often between them, and one of them leaves and comes back this often.
	crowdPressesASecond = 2000
	crowdRejoinsASecond = 5
	measureFor          = 30 * time.Second
)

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

		ctx, stop := context.WithCancel(b.Context())
		var crowd sync.WaitGroup
		presses := gatherCrowd(ctx, b, server, &crowd)
		beside := confirmations(b, small)
		stop()
		crowd.Wait()

		p99 := func(sorted []time.Duration) float64 { return milliseconds(sorted[len(sorted)*99/100]) }
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(p99(alone), "alone-p99-ms")
		b.ReportMetric(p99(beside), "beside-p99-ms")
		b.ReportMetric(milliseconds(beside[len(beside)-1]), "beside-max-ms")
		b.ReportMetric(float64(presses.Load())/measureFor.Seconds(), "crowd-presses/s")
		if extra := p99(beside) - p99(alone); extra > 20 {
			b.Errorf("the crowd adds %.1f ms to the p99, and the aim is 20", extra)
		}
	}
	b.Run("embedded", func(b *testing.B) { measure(b, "--data", b.TempDir()) })
	b.Run("redis", func(b *testing.B) { measure(b, "--redis", redistest.Start(b).URL()) })
}

// confirmations presses on a schedule, and gives the sorted times from each press's turn to its answer.
func confirmations(b *testing.B, small *table) (took []time.Duration) {
	const every = 25 * time.Millisecond
	began := time.Now()
	for i := range int(measureFor / every) {
		due := began.Add(time.Duration(i) * every)
		time.Sleep(time.Until(due))
		// A cell of each player's own, so that nothing collides. No board of the usual par is cleared by two.
		rig.Must(b, small.players[i%2].Press(b.Context(), i%2*4, 0))
		took = append(took, time.Since(due))
	}
	slices.Sort(took)
	return took
}

// gatherCrowd returns once all are seated and playing. They read without parsing, since they share the server's cores.
func gatherCrowd(ctx context.Context, b *testing.B, server client.Server, crowd *sync.WaitGroup) (presses *atomic.Int64) {
	presses, playing := new(atomic.Int64), make(chan struct{})
	defer close(playing)
	var room protocol.Room
	for i := range crowdSeats {
		guest, err := server.NewGuest(ctx, "")
		rig.Must(b, err)
		if i == 0 {
			room, err = server.CreateRoom(ctx, guest.Token, protocol.Settings{Width: new(256), Height: new(256), Seats: new(crowdSeats)})
			rig.Must(b, err)
		}
		visits := 0
		join := func() *websocket.Conn {
			visits++
			ws, _, err := websocket.Dial(ctx, server.URLs[0]+"/ws/"+room.ID, nil) //nolint:bodyclose // the library owns the body
			if err != nil {
				return nil
			}
			ws.SetReadLimit(protocol.MaxServerMessageBytes)
			_ = ws.Write(ctx, websocket.MessageText, fmt.Appendf(nil, `{"t":"hello","role":"player","format":2,"token":%q,"client":"%d"}`, guest.Token, visits))
			discard(ws)
			go func() {
				for discard(ws) {
				}
			}()
			return ws
		}
		ws := join()
		crowd.Go(func() {
			<-playing
			random := rand.New(rand.NewPCG(1, uint64(i)))
			const every = time.Second * crowdSeats / crowdPressesASecond
			time.Sleep(time.Duration(random.Int64N(int64(every))))
			for n, tick := 1, time.Tick(every); ws != nil; n++ {
				message := fmt.Appendf(nil, `{"t":"press","n":%d,"round":1,"x":%d,"y":%d}`, n, random.IntN(256), random.IntN(256))
				if err := ws.Write(context.Background(), websocket.MessageText, message); err != nil {
					b.Errorf("one of the crowd was dropped: %v", err)
					return
				}
				presses.Add(1)
				select {
				case <-ctx.Done():
					_ = ws.CloseNow()
					return
				case <-tick:
				}
				if random.IntN(crowdPressesASecond) < crowdRejoinsASecond {
					_ = ws.CloseNow()
					ws, n = join(), 0
				}
			}
		})
	}
	return presses
}

// discard reads one message, and reports whether there was one.
func discard(ws *websocket.Conn) bool {
	_, message, err := ws.Reader(context.Background())
	if err == nil {
		_, err = io.Copy(io.Discard, message)
	}
	return err == nil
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
		if b.ReportMetric(milliseconds(longest), "longest-wait-ms"); longest > time.Second {
			b.Errorf("the other address waited %s, and the aim is a second", longest)
		}
	}
	b.Run("hard boards", func(b *testing.B) {
		measure(b, protocol.Settings{}, func(server client.Server, guest protocol.Guest, flood *sync.WaitGroup) {
			for range 190 {
				flood.Go(func() {
					_, _ = server.CreateRoom(b.Context(), guest.Token, protocol.Settings{Rule: "torus", Width: new(12), Height: new(12), Par: new(60)})
				})
			}
		})
	})
	b.Run("bots", func(b *testing.B) {
		// A board of 20×20 waits in the same lane as the bots' plans.
		measure(b, protocol.Settings{Width: new(20), Height: new(20)}, func(server client.Server, _ protocol.Guest, _ *sync.WaitGroup) {
			for range 25 {
				bots := slices.Repeat([]protocol.BotLevel{protocol.BotPerfect}, 15)
				if room, err := sitDown(b.Context(), server, protocol.Settings{Width: new(256), Height: new(256), Bots: bots}, 1); err == nil {
					b.Cleanup(room.close)
					rig.Must(b, room.players[0].Press(b.Context(), 0, 0))
				}
			}
		})
	})
}
