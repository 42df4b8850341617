//go:build unix

package chaos

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
)

const (
	// pressInterval stays under a socket's limit of 30 messages a second.
	pressInterval = 42 * time.Millisecond
	// wastedPairs is how many cells each player presses twice in a round, to make it last.
	wastedPairs = 30
)

// table is one room and the people in it, who play round after round.
type table struct {
	id               string
	players, viewers []*viewer
	stopping         *atomic.Bool

	mu     sync.Mutex
	random *rand.Rand
	// plans holds each round's presses, for each player.
	plans map[int][][]board.Cell
	// done counts the players who have had a round's plan answered.
	done map[int]int
	// last is the round after which play ends, once that is decided.
	last, decided int
}

// play takes one player through the rounds.
func (t *table) play(ctx context.Context, index int) error {
	v, played := t.players[index], 0
	for {
		room, err := v.Wait(ctx, func(room protocol.Room) bool {
			return room.Phase == protocol.Lobby && !v.seat(room).Ready ||
				room.Phase == protocol.Playing && room.Round > played ||
				room.Phase == protocol.Finished && room.Replay != "" && (t.isLast(room.Round) || index == 0)
		})
		switch {
		case err != nil:
		case room.Phase == protocol.Playing:
			played = room.Round
			err = t.playRound(ctx, index, room)
		case room.Phase == protocol.Finished && t.isLast(room.Round):
			return nil
		default:
			// One player alone asks for the next round, having seen the replay's id, which the checker needs.
			err = v.Do(ctx, protocol.Command{T: protocol.TypeReady})
			if err == nil {
				time.Sleep(pressInterval)
			}
		}
		if err != nil {
			return fmt.Errorf("room %s, round %d, %s: player %d: %w", t.id, room.Round, room.Phase, index, err)
		}
	}
}

// isLast gives all players the same answer for a finished round.
func (t *table) isLast(round int) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if round > t.decided {
		t.decided = round
		if t.stopping.Load() {
			t.last = round
		}
	}
	return round == t.last
}

func (t *table) playRound(ctx context.Context, index int, room protocol.Room) error {
	v := t.players[index]
	plans, err := t.plansFor(ctx, room)
	if err != nil {
		return err
	}
	if err := v.pressAll(ctx, room.Round, plans[index], pressInterval); err != nil {
		return err
	}
	t.mu.Lock()
	t.done[room.Round]++
	shouldBeDark := room.Mode == protocol.Race || t.done[room.Round] == len(t.players)
	t.mu.Unlock()

	// Only a server that loses or doubles presses leaves lights on now. Putting them out gets the checker its replay.
	for shouldBeDark {
		patience, cancel := context.WithTimeout(ctx, time.Second)
		now, _ := v.Wait(patience, func(now protocol.Room) bool { return over(now, room.Round) })
		cancel()
		if over(now, room.Round) {
			break
		}
		rest, err := solve(ctx, now, v.ownBoard(now))
		if err != nil {
			return err
		}
		if err := v.pressAll(ctx, room.Round, rest, pressInterval); err != nil {
			return err
		}
	}
	return nil
}

// plansFor is first called on a board that nobody has pressed. Racers each get its whole solution, and
// teammates a share. Each plan ends on a press of the solution, and the boards have only one, so the
// lights go out at the very last press and no sooner.
func (t *table) plansFor(ctx context.Context, room protocol.Room) ([][]board.Cell, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if plans := t.plans[room.Round]; plans != nil {
		return plans, nil
	}
	solution, err := solve(ctx, room, room.Board)
	if err != nil {
		return nil, err
	}
	plans := make([][]board.Cell, len(t.players))
	for player := range plans {
		// A dark district takes no more presses, so each is left to one player.
		inReach := func(c board.Cell) bool {
			return room.District == 0 || c.Y/room.District*(room.Width/room.District)+c.X/room.District == player
		}
		var plan []board.Cell
		for i, cell := range solution {
			if inReach(cell) && (room.Mode == protocol.Race || room.District != 0 || i%len(plans) == player) {
				plan = append(plan, cell)
			}
		}
		for wanted := len(plan) + 2*wastedPairs; len(plan) < wanted; {
			cell := board.Cell{X: t.random.IntN(room.Width), Y: t.random.IntN(room.Height)}
			if inReach(cell) && !slices.Contains(solution, cell) {
				plan = append(plan, cell, cell)
			}
		}
		t.random.Shuffle(len(plan)-1, func(i, j int) { plan[i+1], plan[j+1] = plan[j+1], plan[i+1] })
		slices.Reverse(plan)
		plans[player] = plan
	}
	t.plans[room.Round] = plans
	return plans, nil
}
