package ghost_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/compete/ghost"
)

func TestOpening(t *testing.T) {
	asIs := func(*protocol.Replay) {}
	coop := func(r *protocol.Replay) { r.Mode = protocol.Coop }
	for name, c := range map[string]struct {
		edit    func(*protocol.Replay)
		seat    *int
		name    string
		presses [][3]int
		refusal string
	}{
		"the winner":    {edit: asIs, name: "Amber Moth", presses: [][3]int{{900, 2, 0}, {400_000, 0, 0}}},
		"a chosen seat": {edit: asIs, seat: new(0), name: "Jade Owl", presses: [][3]int{{500, 1, 0}}},
		"a team":        {edit: coop, name: "The team", presses: [][3]int{{500, 1, 0}, {900, 2, 0}, {400_000, 0, 0}}},
		"an empty seat": {edit: asIs, seat: new(7), refusal: "nobody played"},
		"an idle seat":  {edit: asIs, seat: new(2), refusal: "no press"},
		"a cut replay":  {edit: func(r *protocol.Replay) { r.Truncated = true }, refusal: "at most 4096 presses"},
		"a huge board":  {edit: func(r *protocol.Replay) { r.Width = 33 }, refusal: "at most 32"},
	} {
		replay := protocol.Replay{
			Mode: protocol.Race, Rule: "rect", Width: 3, Height: 1, Board: []string{"011"}, Par: 2,
			Players: []protocol.Result{{Seat: 1, Name: "Amber Moth"}, {Seat: 0, Name: "Jade Owl"}, {Seat: 2}},
			Presses: [][4]int{{500, 0, 1, 0}, {900, 1, 2, 0}, {400_000, 1, 0, 0}},
		}
		c.edit(&replay)
		opening, err := ghost.Opening(replay, c.seat, room.Guest{ID: "player"})
		if err != nil || c.refusal != "" {
			if err == nil || c.refusal == "" || !strings.Contains(err.Error(), c.refusal) {
				t.Errorf("%s: got %v, want %q", name, err, c.refusal)
			}
			continue
		}
		want := []room.Bot{{Level: protocol.BotGhost, Name: c.name, Presses: c.presses}}
		if err := opening.Check(); err != nil || !reflect.DeepEqual(opening.Bots, want) ||
			opening.Config.TimeLimitMS <= c.presses[len(c.presses)-1][0] {
			t.Errorf("%s: got %+v, %v", name, opening, err)
		}
	}
}
