package server_test

import (
	"context"
	"fmt"
	"log"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/protocol/client"
	"github.com/lightsout/lightsout/server"
)

// A program mounts the game under a path of its own site, and a player joins a room there.
func Example_underAPath() {
	check := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	ctx := context.Background()
	data, err := os.MkdirTemp("", "lightsout")
	check(err)
	defer os.RemoveAll(data)

	game, err := server.New(ctx, server.Config{
		Data: data, PublicURL: "https://example.com/games/lights", Logger: slog.New(slog.DiscardHandler),
	})
	check(err)
	defer func() { check(game.Shutdown(ctx)) }()
	mux := http.NewServeMux()
	mux.Handle("/games/lights/", game)
	site := httptest.NewServer(mux) // a real program has its own http.Server
	defer site.Close()

	visitor := client.Server{URLs: []string{site.URL + "/games/lights"}}
	guest, err := visitor.NewGuest(ctx, "Amber")
	check(err)
	room, err := visitor.CreateRoom(ctx, guest.Token, protocol.Settings{})
	check(err)
	player, err := visitor.Join(ctx, room.ID, client.Options{Token: guest.Token})
	check(err)
	defer player.Close()
	fmt.Println(player.Room().Players[0].Name, "is", player.Room().Phase)
	// Output: Amber is playing
}
