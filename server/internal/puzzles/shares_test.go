package puzzles

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/room/board"
)

// patches counts the connected areas of one owner.
func patches(owners board.Owners, width int) (count int) {
	seen := make([]bool, len(owners))
	var visit func(x, y, owner int)
	visit = func(x, y, owner int) {
		if i := y*width + x; x >= 0 && x < width && y >= 0 && i < len(owners) && !seen[i] && owners[i] == owner {
			seen[i] = true
			for _, step := range [][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
				visit(x+step[0], y+step[1], owner)
			}
		}
	}
	for i, owner := range owners {
		if !seen[i] {
			count++
			visit(i%width, i/width, owner)
		}
	}
	return count
}

// A real room asks for the boards, and its players clear them, so that every rung of a streak is tried.
func TestEveryDealtBoardNeedsEveryShare(t *testing.T) {
	for _, kind := range []protocol.Shares{protocol.OpenShares, protocol.HiddenShares} {
		for players := 2; players <= protocol.MaxSharesSeats; players++ {
			t.Run(fmt.Sprint(kind, players), func(t *testing.T) { playStreak(t, kind, players) })
		}
	}
}

func playStreak(t *testing.T, kind protocol.Shares, players int) {
	const boards = 16
	pool, random, r := NewPool(1), rand.New(rand.NewPCG(uint64(players), 1)), new(room.Room)
	apply := func(entry room.Entry) { must(t, r.Apply(1, room.Encode(entry), nil)) }
	send := func(seat int, command protocol.Command) {
		you, _ := r.You(uint64(seat + 1))
		command.N = you.Acked + 1
		command.Round, _ = r.Round()
		apply(&room.Command{Socket: uint64(seat + 1), Command: command})
	}
	config, err := room.Resolve(protocol.Settings{Shares: kind})
	must(t, err)
	first, err := pool.Generate(t.Context(), config, nil, 1)
	must(t, err)
	apply(&room.Opening{Format: room.Format, Config: config, Puzzle: first})
	for seat := range players {
		apply(&room.Join{Socket: uint64(seat + 1), Node: 1, Player: fmt.Sprint(seat), Client: "a"})
	}
	rules := map[string]bool{}
	for streak := range boards {
		deal, err := pool.DealShares(t.Context(), r.Needs().Shares, random.Uint64)
		must(t, err)
		apply(deal)
		view := r.View(room.Spectator)
		rules[view.Rule] = true
		if view.Streak != streak {
			t.Fatalf("the streak is %d after %d boards", view.Streak, streak)
		}
		checkShares(t, r, players)
		solution, err := r.Circuit().Solve(t.Context(), r.Board(0))
		must(t, err)
		for _, at := range solution.Presses {
			send(view.Owners[at.Y*view.Width+at.X], protocol.Command{T: protocol.TypePress, X: at.X, Y: at.Y})
		}
		apply(&room.Saved{Key: r.Needs().Records[0].Key()})
		for seat := range players {
			send(seat, protocol.Command{T: protocol.TypeReady})
		}
	}
	if want := map[protocol.Shares]int{protocol.OpenShares: 5, protocol.HiddenShares: 4}[kind]; len(rules) != want {
		t.Errorf("the streak had the rules %v", rules)
	}
}

func checkShares(t *testing.T, r *room.Room, players int) {
	t.Helper()
	view := r.View(room.Spectator)
	name := fmt.Sprintf("%s %v with the owners %v", view.Rule, view.Board, view.Owners)
	if slices.Max(view.Owners) != players-1 || patches(view.Owners, view.Width) != players {
		t.Fatalf("%s is not one patch for each of %d", name, players)
	}
	if classic := view.Rule == "cross" && view.Width == 5; view.Par < players || !classic && view.Par > max(players, 6)+1 {
		t.Errorf("%s has par %d", name, view.Par)
	}
	for seat := range players {
		if !r.Circuit().NeedsShare(r.Board(0), view.Owners, seat) {
			t.Errorf("%s can be solved without %d", name, seat)
		}
		sight := strings.Join(r.View(seat).InSight, "")
		if view.Shares == protocol.HiddenShares && !strings.Contains(sight, "0") {
			t.Errorf("%s shows %d everything", name, seat)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
