//go:build unix

package contest

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"reflect"
	"testing"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/protocol/client"
	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/server/internal/compete/leaderboards"
	"github.com/lightsout/lightsout/server/internal/compete/match"
	"github.com/lightsout/lightsout/server/internal/compete/profiles"
	"github.com/lightsout/lightsout/server/internal/test/redistest"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

const (
	operatorToken = "the-operator-of-this-test"
	patience      = 3 * time.Minute
)

func TestMain(m *testing.M) { rig.Main(m) }

// A game is the nodes of one store.
type game struct {
	*testing.T
	ctx    context.Context
	nodes  []*rig.Node
	http   *http.Client
	guests int
}

func start(t *testing.T, nodes int, flags ...string) *game {
	transport := &http.Transport{MaxIdleConnsPerHost: 256}
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	t.Cleanup(transport.CloseIdleConnections)
	g := &game{T: t, ctx: ctx, http: &http.Client{Transport: transport}}
	for range nodes {
		g.nodes = append(g.nodes,
			rig.StartNode(t, rig.Program(t), append(flags, "--ip-limits=false", "--operator-token", operatorToken)...))
	}
	return g
}

func onTwoNodes(t *testing.T) *game { return start(t, 2, "--redis", redistest.Start(t).URL()) }

func (g *game) same(what string, got, want any) {
	g.Helper()
	if !reflect.DeepEqual(got, want) {
		g.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

// A player prefers one node, and goes to another when that does not answer.
type player struct {
	*game
	protocol.Guest
	server client.Server
}

// player makes a guest, on each node in turn.
func (g *game) player() *player {
	p := &player{game: g, server: client.Server{HTTP: g.http}}
	g.guests++
	for i := range g.nodes {
		p.server.URLs = append(p.server.URLs, g.nodes[(g.guests+i)%len(g.nodes)].URL())
	}
	p.must("POST", "/players", nil, &p.Guest)
	return p
}

// call gives a *protocol.Error for a refusal.
func (p *player) call(method, path string, body, answer any) (err error) {
	for _, url := range p.server.URLs {
		err = p.callOn(url, method, path, body, answer)
		if _, refused := errors.AsType[*protocol.Error](err); err == nil || refused {
			break
		}
	}
	return err
}

func (p *player) callOn(url, method, path string, body, answer any) error {
	var sent []byte
	if body != nil {
		sent, _ = json.Marshal(body)
	}
	request, err := http.NewRequestWithContext(p.ctx, method, url+"/api/v1"+path, bytes.NewReader(sent))
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+p.Token)
	response, err := p.http.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode < http.StatusBadRequest && answer == nil {
		return err
	}
	if response.StatusCode < http.StatusBadRequest {
		return json.Unmarshal(data, answer)
	}
	var failure struct{ Error *protocol.Error }
	if json.Unmarshal(data, &failure) != nil || failure.Error == nil {
		return fmt.Errorf("status %d: %s", response.StatusCode, data)
	}
	return failure.Error
}

func (p *player) must(method, path string, body, answer any) {
	p.Helper()
	if err := p.call(method, path, body, answer); err != nil {
		p.Fatalf("%s %s: %v", method, path, err)
	}
}

func (p *player) refused(want protocol.Code, method, path string, body any) {
	p.Helper()
	err := p.call(method, path, body, nil)
	if refusal, ok := errors.AsType[*protocol.Error](err); !ok || refusal.Code != want {
		p.Errorf("%s %s: got %v, want %s", method, path, err, want)
	}
}

type object = map[string]any

func (p *player) search(method string, body any) (status match.Status) {
	p.Helper()
	p.must(method, "/match", body, &status)
	return status
}

// meet has two players search until they are matched, and gives their room.
func meet(a, b *player, pool string) string {
	a.Helper()
	var first, second match.Status
	rig.Eventually(a.T, "both are matched", func() bool {
		first = a.search("PUT", object{"pool": pool})
		second = b.search("PUT", object{"pool": pool})
		return first.Room != "" && second.Room != ""
	})
	a.same("the two rooms", first.Room, second.Room)
	return first.Room
}

// pageOnce waits until the player's page satisfies a condition.
func (p *player) pageOnce(what string, condition func(profiles.Page) bool) (page profiles.Page) {
	p.Helper()
	rig.Eventually(p.T, what, func() bool {
		page = profiles.Page{}
		p.must("GET", "/players/"+p.ID, nil, &page)
		return condition(page)
	})
	return page
}

func (p *player) table(path string) (table leaderboards.Page) {
	p.Helper()
	p.must("GET", "/leaderboards/"+path, nil, &table)
	return table
}

// A seat is a player's socket in a room.
type seat struct {
	*player
	*client.Client
}

func (p *player) join(room string) seat {
	p.Helper()
	c, err := p.server.Join(p.ctx, room, client.Options{Token: p.Token})
	rig.Must(p.T, err)
	p.Cleanup(c.Close)
	return seat{p, c}
}

func (s seat) await(condition func(protocol.Room) bool) protocol.Room {
	s.Helper()
	room, err := s.Wait(s.ctx, condition)
	if err != nil {
		s.Fatalf("%v, in %+v", err, room)
	}
	return room
}

func (s seat) do(command string) {
	s.Helper()
	rig.Must(s.T, s.Do(s.ctx, protocol.Command{T: command}))
}

func playing(room protocol.Room) bool    { return room.Phase == protocol.Playing }
func recorded(room protocol.Room) bool   { return room.Replay != "" }
func seriesOver(room protocol.Room) bool { return room.Series != nil && room.Series.Over }

// clear solves the round, and gives the room once the round is recorded.
func (s seat) clear() protocol.Room {
	s.Helper()
	s.solve()
	return s.await(recorded)
}

// solve presses no faster than a person could.
func (s seat) solve() {
	s.Helper()
	room := s.await(playing)
	lights, err := board.FromRows(room.Board)
	rig.Must(s.T, err)
	circuit, err := board.NewCircuit(room.Rule, room.Width, room.Height, room.District, room.Wiring)
	rig.Must(s.T, err)
	solution, err := circuit.Solve(s.ctx, lights)
	rig.Must(s.T, err)
	for i, cell := range solution.Presses {
		rig.Must(s.T, s.Press(s.ctx, cell.X, cell.Y))
		if i < len(solution.Presses)-1 {
			time.Sleep(time.Second/time.Duration(len(solution.Presses)-1) + 100*time.Millisecond)
		}
	}
}
