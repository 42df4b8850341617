package records_test

import (
	"fmt"
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/room/board"
)

// coop plays a round of par 2 in a real room, a second an entry. The host has socket 1, and a friend socket 2.
func (w *world) coop(host string, entries []room.Entry) room.Record {
	config := must(room.Resolve(protocol.Settings{Board: []string{"11011"}}))
	puzzle := &room.Puzzle{Board: must(board.FromRows([]string{"11011"})), Par: 2, Exact: true}
	r := new(room.Room)
	for _, entry := range append([]room.Entry{
		&room.Opening{Format: room.Format, ID: host, Secret: host, Host: host, Config: config, Puzzle: puzzle},
		&room.Join{Socket: 1, Node: 1, Player: host, Name: "Host", Client: "tab"},
		&room.Join{Socket: 2, Node: 1, Player: "friend", Name: "Friend", Client: "tab"},
	}, entries...) {
		ok(r.Apply(w.clock.Add(1000), room.Encode(entry), nil))
	}
	return r.Needs().Records[0]
}

func TestABestTimeInCoopNeedsEveryPressToBeOnesOwn(t *testing.T) {
	press := func(socket, n uint64, x int) room.Entry {
		return &room.Command{Socket: socket, Command: protocol.Command{T: protocol.TypePress, N: n, Round: 1, X: x}}
	}
	leave := func(n uint64) room.Entry {
		return &room.Command{Socket: 2, Command: protocol.Command{T: protocol.TypeLeave, N: n}}
	}
	kick := func(revert bool) room.Entry {
		return &room.Command{Socket: 1, Command: protocol.Command{T: protocol.TypeKick, N: 1, Player: "friend", Revert: revert}}
	}
	undo := &room.Command{Socket: 1, Command: protocol.Command{T: protocol.TypeUndo, N: 2, Round: 1}}
	w := newWorld(t, openEmbedded(t))
	for i, c := range []struct {
		friend  string
		entries []room.Entry
		bests   int
	}{
		{"watches a press be undone", []room.Entry{press(1, 1, 1), undo, leave(1), press(1, 3, 0), press(1, 4, 4)}, 1},
		{"leaves without a press", []room.Entry{leave(1), press(1, 1, 0), press(1, 2, 4)}, 1},
		{"presses and leaves", []room.Entry{press(2, 1, 0), leave(2), press(1, 1, 4)}, 0},
		{"presses and is removed", []room.Entry{press(2, 1, 0), kick(false), press(1, 2, 4)}, 0},
		{"is removed with their presses", []room.Entry{press(2, 1, 0), kick(true), press(1, 2, 0), press(1, 3, 4)}, 0},
	} {
		host := fmt.Sprint("host", i)
		w.count(w.coop(host, c.entries))
		page := w.page(host)
		w.same("why the round is unranked when a friend "+c.friend, string(page.Recent[0].Unranked), "")
		w.same("best times when a friend "+c.friend, len(page.Bests), c.bests)
	}
}
