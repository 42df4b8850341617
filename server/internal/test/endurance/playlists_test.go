//go:build slow && linux

package endurance

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/protocol/client"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

const soakPar = 4

func anyPlaylist(random *rand.Rand, rounds int) (playlist []protocol.PlaylistItem) {
	for range rounds {
		playlist = append(playlist, protocol.PlaylistItem{Rule: []string{"cross", "diagonal", "wired"}[random.IntN(3)], Par: new(soakPar)})
	}
	return playlist
}

// race waits for a round, and clears the player's own board.
func race(ctx context.Context, player *client.Client, round int, pause func()) error {
	room, err := player.Wait(ctx, func(r protocol.Room) bool { return r.Phase == protocol.Playing && r.Round == round })
	if err != nil {
		return err
	}
	own := slices.IndexFunc(room.Players, func(p protocol.Player) bool { return p.Seat == player.You().Seat })
	_, err = clearBoard(ctx, player, room, room.Players[own].Board, pause)
	return err
}

// holdEvent has three racers play two rounds before a big screen, and the host download the standings.
func holdEvent(ctx context.Context, server client.Server, random *rand.Rand, pause func()) error {
	const racers, rounds = 3, 2
	event, err := sitDown(ctx, server, protocol.Settings{
		Mode: protocol.Event, Teams: new(2), CountdownMS: new(0), Playlist: anyPlaylist(random, rounds),
	}, 1+racers)
	defer event.close()
	if err != nil {
		return err
	}
	screen, err := server.Join(ctx, event.id, client.Options{})
	if err != nil {
		return err
	}
	defer screen.Close()
	for round := 1; round <= rounds; round++ {
		err := event.players[0].Do(ctx, protocol.Command{T: protocol.TypeStart})
		for i := 1; err == nil && i <= racers; i++ {
			err = race(ctx, event.players[i], round, pause)
		}
		if err == nil {
			_, err = event.players[1].Wait(ctx, func(r protocol.Room) bool { return r.Round == round && r.Replay != "" })
		}
		if err != nil {
			return fmt.Errorf("round %d of %s: %w", round, event.id, err)
		}
	}
	return wantAllAtPar(ctx, server.URLs[0]+"/api/v1/rooms/"+event.id+"/standings", event.hostToken, racers, rounds)
}

// playChallenge has a maker and three friends play one board at once, and the maker download the table.
func playChallenge(ctx context.Context, server client.Server, random *rand.Rand, pause func()) (err error) {
	guests := make([]protocol.Guest, 4)
	for i := range guests {
		guests[i], err = server.NewGuest(ctx, "")
		if err != nil {
			return err
		}
	}
	var made struct{ ID string }
	url, maker := server.URLs[0]+"/api/v1/challenges", guests[0].Token
	body := map[string]any{"playlist": anyPlaylist(random, 1)}
	if err := rig.Call(ctx, http.DefaultClient, http.MethodPost, url, maker, body, &made); err != nil {
		return err
	}
	url += "/" + made.ID
	var group errgroup.Group
	for _, guest := range guests {
		group.Go(func() error { return attempt(ctx, server, url, guest.Token, pause) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return wantAllAtPar(ctx, url, maker, len(guests), 1)
}

func attempt(ctx context.Context, server client.Server, challengeURL, token string, pause func()) error {
	var next struct{ Room string }
	if err := rig.Call(ctx, http.DefaultClient, http.MethodPost, challengeURL+"/play", token, nil, &next); err != nil {
		return err
	}
	player, err := server.Join(ctx, next.Room, client.Options{Token: token})
	if err != nil {
		return err
	}
	defer player.Close()
	err = player.Do(ctx, protocol.Command{T: protocol.TypeReady})
	if err == nil {
		err = race(ctx, player, 1, func() {
			time.Sleep(150 * time.Millisecond) // A challenge counts no clear that is too fast for a person.
			pause()
		})
	}
	if err == nil {
		_, err = player.Wait(ctx, func(r protocol.Room) bool { return r.Replay != "" })
	}
	return err
}

// wantAllAtPar reads standings as CSV.
func wantAllAtPar(ctx context.Context, url, token string, players, rounds int) error {
	var file string
	if err := rig.Call(ctx, http.DefaultClient, http.MethodGet, url+"?format=csv", token, nil, &file); err != nil {
		return err
	}
	lines, err := csv.NewReader(strings.NewReader(file)).ReadAll()
	if err != nil || len(lines) != 1+players {
		return errors.Join(err, fmt.Errorf("%d players have the standings %q", players, file))
	}
	for _, line := range lines[1:] {
		for round := range rounds {
			cell := func(name string) string {
				return line[slices.Index(lines[0], fmt.Sprintf("round_%d_%s", round+1, name))]
			}
			if cell("cleared") != "1" || cell("presses") != strconv.Itoa(soakPar) {
				return fmt.Errorf("everyone cleared at par, and the standings are %q", file)
			}
		}
	}
	return nil
}
