package server_test

import (
	"slices"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/protocol/client"
	"github.com/lightsout/lightsout/server"
)

// So many spectators get each frame in slices, and each departure moves one of them to another slice.
func TestALargeAudienceMissesNothingAsPeopleLeave(t *testing.T) {
	const audience, presses = 600, 80
	g := newGame(t, server.Config{NoAddressLimits: true})
	host := g.guest()
	room := g.room(host, `{"width":16,"height":16,"par":100}`)
	player := g.join(room.ID, client.Options{Token: host.Token})
	spectators := make([]*client.Client, audience)
	var joins errgroup.Group
	joins.SetLimit(64)
	for i := range spectators {
		joins.Go(func() (err error) {
			spectators[i], err = (client.Server{URLs: []string{g.url()}}).Join(t.Context(), room.ID, client.Options{})
			if err == nil {
				t.Cleanup(spectators[i].Close)
			}
			return err
		})
	}
	if err := joins.Wait(); err != nil {
		t.Fatal(err)
	}
	for i := range presses {
		if err := player.Press(t.Context(), i%16, i/16); err != nil {
			t.Fatal(err)
		}
		spectators[i].Close()
	}
	want := player.Room()
	for i, spectator := range spectators[presses:] {
		got := g.until(spectator, func(r protocol.Room) bool { return r.V >= want.V })
		if !slices.Equal(got.Board, want.Board) || got.Players[0].Presses != presses {
			t.Fatalf("spectator %d holds %d presses and %v", i, got.Players[0].Presses, got.Board)
		}
	}
}
