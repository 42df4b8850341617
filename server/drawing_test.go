package server_test

import (
	"fmt"
	"testing"

	"github.com/lightsout/lightsout/server"
)

func TestARoomKeepsItsDrawingForAnyClientOfItsHost(t *testing.T) {
	const drawing = "[11000 10000 00000 00011 00001]"
	g := newGame(t, server.Config{})
	host := g.guest()
	id := g.room(host, `{"mode":"race","edit":true,"board":["11000","10000","00000","00011","00001"],"rule":"rect"}`).ID
	g.play(id, host, "first tab").must(`"t":"start"`)

	tab := g.play(id, host, "second tab")
	after := func(settings string) string {
		tab.must(`"t":"configure","settings":{` + settings + `}`)
		view := g.play(id, host, "third tab").welcome.Room
		return fmt.Sprint(view.Board, view.Drawn)
	}
	equal(t, "the hidden board", after(`"best_of":3`), "[] true")
	equal(t, "the shared board", after(`"mode":"coop"`), drawing+" true")
	equal(t, "the editor's, cut to size", after(`"edit":true,"width":3,"height":2`), "[110 100] false")
	tab.must(`"t":"start"`)
	if dealt := after(`"width":5,"height":5`); dealt[len(dealt)-5:] != "false" {
		t.Errorf("another size has %s", dealt)
	}
	equal(t, "the editor's, once the drawing has gone", after(`"edit":true,"width":2,"height":1`), "[00] false")
}
