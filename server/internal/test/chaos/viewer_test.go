//go:build unix

package chaos

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/protocol/client"
	"github.com/lightsout/lightsout/room/board"
)

// clientTimeout makes a client give up on a silent node in twice this time.
const clientTimeout = 1500 * time.Millisecond

// press is one that a player sent, and what became of it.
type press struct {
	round, x, y    int
	sent, answered time.Time
	// answer is nil for a press that was confirmed.
	answer error
}

// sight is a message that bears on the room's history.
type sight struct {
	at      time.Time
	room    *protocol.Room
	v       uint64
	presses []protocol.Press
}

// viewer is a player or a spectator who records everything.
type viewer struct {
	*client.Client
	// player is empty for a spectator.
	player string
	route  *route

	confirmed atomic.Int64
	answers   sync.WaitGroup

	mu      sync.Mutex
	presses []*press
	sights  []sight
	closes  []protocol.Code
}

// joins makes every third client one that uses a stream in place of a WebSocket.
var joins atomic.Int64

func join(ctx context.Context, way *route, room string, guest protocol.Guest) (*viewer, error) {
	v := &viewer{player: guest.ID, route: way}
	var err error
	options := client.Options{Token: guest.Token, Timeout: clientTimeout, OnMessage: v.see, Stream: joins.Add(1)%3 == 0}
	v.Client, err = way.Join(ctx, room, options)
	return v, err
}

func (v *viewer) see(message protocol.Message) {
	v.mu.Lock()
	defer v.mu.Unlock()
	switch message.T {
	case protocol.TypeWelcome, protocol.TypeState:
		v.sights = append(v.sights, sight{at: time.Now(), room: message.Room, v: message.Room.V})
	case protocol.TypeDelta:
		v.sights = append(v.sights, sight{at: time.Now(), v: message.V, presses: message.Presses})
	case protocol.TypeError:
		v.closes = append(v.closes, message.Code)
	}
}

// send presses without waiting for the answer.
func (v *viewer) send(ctx context.Context, round int, cell board.Cell) error {
	pending, err := v.Send(ctx, protocol.Command{T: protocol.TypePress, Round: round, X: cell.X, Y: cell.Y})
	if err != nil {
		return err
	}
	p := &press{round: round, x: cell.X, y: cell.Y, sent: time.Now()}
	v.mu.Lock()
	v.presses = append(v.presses, p)
	v.mu.Unlock()
	v.answers.Go(func() {
		p.answer = pending.Wait(ctx)
		p.answered = time.Now()
		if p.answer == nil {
			v.confirmed.Add(1)
		}
	})
	return nil
}

// pressAll sends presses at an interval for as long as the round lasts, and waits for their answers.
func (v *viewer) pressAll(ctx context.Context, round int, cells []board.Cell, interval time.Duration) error {
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for _, cell := range cells {
		<-ticker.C
		if over(v.Room(), round) {
			break
		}
		if err := v.send(ctx, round, cell); err != nil {
			return err
		}
	}
	v.answers.Wait()
	return nil
}

// pressesIn gives those that the player sent in a round.
func (v *viewer) pressesIn(round int) []*press {
	return slices.DeleteFunc(slices.Clone(v.presses), func(p *press) bool { return p.round != round })
}

func over(room protocol.Room, round int) bool {
	return room.Round != round || room.Phase == protocol.Finished
}

func (v *viewer) seat(room protocol.Room) protocol.Player {
	for _, player := range room.Players {
		if player.ID == v.player {
			return player
		}
	}
	return protocol.Player{}
}

// ownBoard is the board that the player presses.
func (v *viewer) ownBoard(room protocol.Room) []string {
	if room.Mode != protocol.Coop {
		return v.seat(room).Board
	}
	return room.Board
}

func solve(ctx context.Context, room protocol.Room, rows []string) ([]board.Cell, error) {
	b, err := board.FromRows(rows)
	if err != nil {
		return nil, err
	}
	circuit, err := board.NewCircuit(room.Rule, room.Width, room.Height, room.District, room.Wiring)
	if err != nil {
		return nil, err
	}
	solution, err := circuit.Solve(ctx, b)
	return solution.Presses, err
}
