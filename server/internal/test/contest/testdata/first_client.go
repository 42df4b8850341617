// This program is built against the first release. Given a server and a room, it reads, watches and plays that
// room. Given the host's token too, it changes the rule to diagonal, and says how its client ended.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/coder/websocket"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/protocol/client"
	"github.com/lightsout/lightsout/room/board"
)

func main() {
	ctx, server, id := context.Background(), client.Server{URLs: os.Args[1:2]}, os.Args[2]
	if len(os.Args) > 3 {
		host := must(server.Join(ctx, id, client.Options{Token: os.Args[3]}))
		must(host.Send(ctx, protocol.Command{T: protocol.TypeConfigure, Settings: &protocol.Settings{Rule: "diagonal"}}))
		room, err := host.Wait(ctx, func(room protocol.Room) bool { return room.Rule != "cross" })
		fmt.Print(room.Rule, " ", err)
		return
	}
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
	if refusal, ok := errors.AsType[*protocol.Error](err); ok {
		return string(refusal.Code)
	}
	// This release passes on the close frame where it does not know the error's code.
	if closed, ok := errors.AsType[websocket.CloseError](err); ok {
		return closed.Reason
	}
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
