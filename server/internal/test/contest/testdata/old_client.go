// This program is built against an earlier release. Given a server and a room, it reads, watches and plays that room.
package main

import (
	"context"
	"fmt"
	"os"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/protocol/client"
	"github.com/lightsout/lightsout/room/board"
)

func main() {
	ctx, server, id := context.Background(), client.Server{URLs: os.Args[1:2]}, os.Args[2]
	_, read := server.Room(ctx, id)
	_, watch := server.Join(ctx, id, client.Options{})
	fmt.Printf("read: %s, watch: %s, play: %s", outcome(read), outcome(watch), outcome(play(ctx, server, id)))
}

func play(ctx context.Context, server client.Server, id string) error {
	c, err := server.Join(ctx, id, client.Options{Token: must(server.NewGuest(ctx, "")).Token})
	if err != nil {
		return err
	}
	for _, cell := range must(board.Solve(ctx, board.Rule(c.Room().Rule), must(board.FromRows(c.Room().Board)))).Presses {
		if err := c.Press(ctx, cell.X, cell.Y); err != nil {
			return err
		}
	}
	_, err = c.Wait(ctx, func(room protocol.Room) bool { return room.Replay != "" })
	return err
}

func outcome(err error) string {
	if err != nil {
		return err.Error()
	}
	return "ok"
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
