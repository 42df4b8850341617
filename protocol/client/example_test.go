package client_test

import (
	"context"
	"fmt"
	"log"
	"log/slog"
	"net/http/httptest"
	"os"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/protocol/client"
	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/server"
)

// A bot opens a room and clears its board in the fewest presses.
func Example_bot() {
	url, stop := serveExample() // or the URL that `lightsout` prints
	defer stop()
	if err := playOneRound(context.Background(), url); err != nil {
		fmt.Println(err)
	}
	// Output: Robo cleared a board of par 9 in 9 presses
}

func playOneRound(ctx context.Context, url string) error {
	game := client.Server{URLs: []string{url}}
	guest, err := game.NewGuest(ctx, "Robo")
	if err != nil {
		return err
	}
	room, err := game.CreateRoom(ctx, guest.Token, protocol.Settings{Par: new(9)})
	if err != nil {
		return err
	}
	bot, err := game.Join(ctx, room.ID, client.Options{Token: guest.Token})
	if err != nil {
		return err
	}
	defer bot.Close()

	// Solving again before each press lets the bot cope with teammates.
	for room = bot.Room(); room.Phase == protocol.Playing; room = bot.Room() {
		lights, err := board.FromRows(room.Board)
		if err != nil {
			return err
		}
		solution, err := board.Solve(ctx, board.Rule(room.Rule), lights)
		if err != nil {
			return err
		}
		if len(solution.Presses) == 0 {
			break
		}
		if err := bot.Press(ctx, solution.Presses[0].X, solution.Presses[0].Y); err != nil {
			return err
		}
	}
	fmt.Printf("%s cleared a board of par %d in %d presses\n", guest.Name, room.Par, room.Players[bot.You().Seat].Presses)
	return nil
}

func serveExample() (url string, stop func()) {
	dir, err := os.MkdirTemp("", "lightsout")
	if err != nil {
		log.Fatal(err)
	}
	game, err := server.New(context.Background(), server.Config{Data: dir, Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		log.Fatal(err)
	}
	listener := httptest.NewServer(game)
	return listener.URL, func() {
		_ = game.Shutdown(context.Background())
		listener.Close()
		_ = os.RemoveAll(dir)
	}
}
