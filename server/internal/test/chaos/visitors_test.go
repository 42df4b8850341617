//go:build unix

package chaos

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// visitedRoom is a co-op round in which players join, press once and leave. A room forgets the commands
// of a player who has left, so only the store can keep theirs from counting twice.
type visitedRoom struct {
	id   string
	host *viewer

	mu sync.Mutex
	// sent and confirmed count the presses of each cell.
	sent, confirmed map[board.Cell]int
}

// openForVisits makes a room with seats to spare for visitors whom a fault keeps from leaving.
func (c *cluster) openForVisits(way *route) *visitedRoom {
	c.t.Helper()
	settings, host := coop, c.guests(1)[0]
	settings.Seats = new(200)
	room, err := c.direct().CreateRoom(c.t.Context(), host.Token, settings)
	rig.Must(c.t, err)
	return &visitedRoom{id: room.ID, host: c.join(way, room.ID, host), sent: map[board.Cell]int{}, confirmed: map[board.Cell]int{}}
}

// visit sends a stream of visitors through each node, until play stops.
func (g *games) visit() {
	g.t.Helper()
	room := g.openForVisits(g.route(0))
	g.visits = append(g.visits, room)
	for i, guest := range g.guests(len(g.nodes)) {
		way := g.route(i)
		g.run(func() error {
			for x := 0; !g.stopping.Load() && g.ctx.Err() == nil; x++ {
				// A fault may end a visit at any step, and the counts allow for that.
				_ = room.visit(g.ctx, way, guest, board.Cell{X: x % 4, Y: i})
				time.Sleep(byLength(pressInterval, humanInterval))
			}
			return nil
		})
	}
}

func (r *visitedRoom) visit(ctx context.Context, way *route, guest protocol.Guest, cell board.Cell) error {
	v, err := join(ctx, way, r.id, guest)
	if err != nil {
		return err
	}
	defer v.Close()
	if err := r.press(ctx, v, cell); err != nil {
		return err
	}
	return v.Do(ctx, protocol.Command{T: protocol.TypeLeave})
}

func (r *visitedRoom) press(ctx context.Context, v *viewer, cell board.Cell) error {
	err := v.Press(ctx, cell.X, cell.Y)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.sent[cell]++
	if err == nil {
		r.confirmed[cell]++
	}
	return err
}

// visited counts the visitors' confirmed presses, once the visits are over.
func (g *games) visited() (total int) {
	for _, room := range g.visits {
		for _, count := range room.confirmed {
			total += count
		}
	}
	return total
}

// checkVisits has the host clear the board, and holds the visitors' presses against the replay.
func (c *cluster) checkVisits(r *visitedRoom) (findings []string) {
	c.t.Helper()
	ctx, cancel := context.WithTimeout(c.t.Context(), lastRoundsTimeout)
	defer cancel()
	room := r.host.Room()
	// Presses that arrive late may spoil a solution, and the host then solves what is left.
	for room.Phase == protocol.Playing {
		solution, err := solve(ctx, room, room.Board)
		rig.Must(c.t, err)
		rig.Must(c.t, r.host.pressAll(ctx, room.Round, solution, pressInterval))
		room = r.host.Room()
	}
	room, err := r.host.Wait(ctx, func(room protocol.Room) bool { return room.Replay != "" })
	rig.Must(c.t, err)

	stored := map[board.Cell]int{}
	for _, press := range c.replay(room.Replay).Presses {
		if press[1] != r.host.You().Seat {
			stored[board.Cell{X: press[2], Y: press[3]}]++
		}
	}
	for cell, count := range stored {
		if count > r.sent[cell] {
			findings = append(findings,
				fmt.Sprintf("extra: room %s: visitors pressed %v %d times, and %d are stored", r.id, cell, r.sent[cell], count))
		}
	}
	for cell, count := range r.confirmed {
		if count > stored[cell] {
			findings = append(findings,
				fmt.Sprintf("lost: room %s: visitors had %d presses of %v confirmed, and %d are stored", r.id, count, cell, stored[cell]))
		}
	}
	return findings
}

func TestVisitWhileAnswersAreLost(t *testing.T) {
	t.Parallel()
	c := startCluster(t, rig.Program(t), 1)
	n, guest := c.nodes[0], c.guests(1)[0]
	room := c.openForVisits(routeThrough(n))

	c.redis.Await("the node has subscribed", func() bool { return c.redis.Says(":room:", "pubsub", "channels") })

	// The limit keeps a visit on a slow machine from outlasting the store's patience.
	const limit = 30
	var toLose atomic.Int32
	toLose.Store(limit)
	n.back.Set(rig.Fault{LoseAnswer: func(request []byte) bool { return isAppend(request) && toLose.Add(-1) >= 0 }})
	rig.Must(t, room.visit(t.Context(), routeThrough(n), guest, board.Cell{X: 1, Y: 1}))
	if left := toLose.Load(); left > 0 {
		rig.Eventually(t, "three more answers are lost", func() bool { return toLose.Load() <= max(0, left-3) })
	}
	n.back.Set(rig.Fault{})
	for _, finding := range c.checkVisits(room) {
		t.Error(finding)
	}
}
