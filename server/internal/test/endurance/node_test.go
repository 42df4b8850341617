//go:build slow && linux

package endurance

import (
	"context"
	"flag"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/protocol/client"
	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

var (
	soakFor = flag.Duration("soak", 0, "run the soak for this long")
	scale   = flag.Bool("scale", false, "measure a usual store and one ten times as large")
)

func TestMain(m *testing.M) { rig.Main(m) }

// memoryCapKiB is enforced by the kernel on the node's heap and stacks: past it, the node dies.
const memoryCapKiB = 384 << 10

// limited gives a program that runs lightsout after some shell commands.
func limited(t *testing.T, commands string) string {
	path := filepath.Join(t.TempDir(), "limited")
	rig.Must(t, os.WriteFile(path, fmt.Appendf(nil, "#!/bin/sh -e\n%s\nexec '%s' \"$@\"\n", commands, rig.Program(t)), 0o700))
	return path
}

func underMemoryCap(t *testing.T) string {
	return limited(t, fmt.Sprintf("ulimit -d %d; export GOMEMLIMIT=%dKiB", memoryCapKiB, memoryCapKiB/2))
}

// from makes requests seem to come from an address, to a node that trusts loopback as its proxy.
type from struct {
	address   string
	transport *http.Transport
}

func (f from) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Set("X-Forwarded-For", f.address)
	return f.transport.RoundTrip(request)
}

func visitorAt(node *rig.Node, address string) client.Server {
	return client.Server{URLs: []string{node.URL()}, HTTP: &http.Client{Transport: from{address, &http.Transport{DisableKeepAlives: true}}}}
}

func folderBytes(t *testing.T, dir string) (size int64) {
	files, err := filepath.Glob(filepath.Join(dir, "*"))
	rig.Must(t, err)
	for _, file := range files {
		if info, err := os.Stat(file); err == nil {
			size += info.Size()
		}
	}
	return size
}

// table is a room with its players, the host first.
type table struct {
	id, hostToken string
	players       []*client.Client
}

func sitDown(ctx context.Context, server client.Server, settings protocol.Settings, count int) (*table, error) {
	t := new(table)
	for range count {
		guest, err := server.NewGuest(ctx, "")
		if err != nil {
			return t, fmt.Errorf("a new guest: %w", err)
		}
		if t.id == "" {
			room, err := server.CreateRoom(ctx, guest.Token, settings)
			if err != nil {
				return t, fmt.Errorf("a new room: %w", err)
			}
			t.id = room.ID
			t.hostToken = guest.Token
		}
		player, err := server.Join(ctx, t.id, client.Options{Token: guest.Token})
		if err != nil {
			return t, fmt.Errorf("joining: %w", err)
		}
		t.players = append(t.players, player)
	}
	return t, nil
}

func (t *table) close() {
	for _, player := range t.players {
		player.Close()
	}
}

// playRound has everyone get ready and the host clear the board, calling pause before each press. It returns
// once every player has seen that the round is stored.
func (t *table) playRound(ctx context.Context, pause func()) (protocol.Room, error) {
	for _, player := range t.players {
		if err := player.Do(ctx, protocol.Command{T: protocol.TypeReady}); err != nil {
			return protocol.Room{}, err
		}
	}
	room, err := t.players[0].Wait(ctx, func(r protocol.Room) bool { return r.Phase == protocol.Playing })
	if err != nil {
		return room, err
	}
	presses, err := clearBoard(ctx, t.players[0], room, room.Board, pause)
	for round, i := room.Round, 0; err == nil && i < len(t.players); i++ {
		room, err = t.players[i].Wait(ctx, func(r protocol.Room) bool { return r.Round == round && r.Replay != "" })
	}
	if err == nil && room.Players[t.players[0].You().Seat].Presses != presses {
		err = fmt.Errorf("%d presses were confirmed, and the room is %+v", presses, room)
	}
	return room, err
}

// clearBoard makes the presses that solve a board of the room, calling pause before each, and gives their number.
func clearBoard(ctx context.Context, player *client.Client, room protocol.Room, rows []string, pause func()) (int, error) {
	solution, err := solve(ctx, room, rows)
	for i := 0; err == nil && i < len(solution.Presses); i++ {
		pause()
		err = player.Press(ctx, solution.Presses[i].X, solution.Presses[i].Y)
	}
	return len(solution.Presses), err
}

func solve(ctx context.Context, room protocol.Room, rows []string) (board.Solution, error) {
	start, err := board.FromRows(rows)
	if err != nil {
		return board.Solution{}, err
	}
	circuit, err := board.NewCircuit(room.Rule, room.Width, room.Height, room.District, room.Wiring)
	if err != nil {
		return board.Solution{}, err
	}
	return circuit.Solve(ctx, start)
}
