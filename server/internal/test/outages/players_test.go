//go:build unix && slow

package outages

import (
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/protocol/client"
	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// player is a guest, with a network of their own in front of each node.
type player struct {
	*game
	protocol.Guest
	links  []*rig.Link
	server client.Server
}

// player makes a guest who knows the nodes that have started so far.
func (g *game) player() *player {
	g.Helper()
	// Releases up to 95f10fc keep a client that states no format out of events.
	p := &player{game: g, server: client.Server{Format: 2}}
	for _, node := range g.nodes {
		link := rig.NewLink(g.T, node.Addr)
		p.links = append(p.links, link)
		p.server.URLs = append(p.server.URLs, "http://"+link.Addr)
	}
	guest, err := p.server.NewGuest(g.ctx, "")
	rig.Must(g.T, err)
	p.Guest = guest
	return p
}

func (p *player) setNetwork(fault rig.Fault) {
	for _, link := range p.links {
		link.Set(fault)
	}
}

// call asks the newest node that runs.
func (p *player) call(method, path string, body, answer any) error {
	node := p.nodes[0]
	for _, later := range p.nodes {
		if later.Running() {
			node = later
		}
	}
	return rig.Call(p.ctx, http.DefaultClient, method, node.URL()+"/api/v1"+path, p.Token, body, answer)
}

// seat is a player's client in a room.
type seat struct {
	*player
	*client.Client
	// welcomes counts its connections.
	welcomes atomic.Int32
}

// join gives a client that, like a hidden tab, says nothing unasked and never gives a quiet server up.
func (p *player) join(room string) *seat {
	p.Helper()
	s := &seat{player: p}
	joined, err := p.server.Join(p.ctx, room, client.Options{Token: p.Token, Timeout: time.Hour, OnMessage: func(m protocol.Message) {
		if m.T == protocol.TypeWelcome {
			s.welcomes.Add(1)
		}
	}})
	rig.Must(p.T, err)
	p.Cleanup(joined.Close)
	s.Client = joined
	return s
}

func (s *seat) await(what string, condition func(protocol.Room) bool) protocol.Room {
	s.Helper()
	room, err := s.Wait(s.ctx, condition)
	if err != nil {
		s.Fatalf("waiting until %s: %v, in %+v", what, err, room)
	}
	return room
}

func (s *seat) do(command string) {
	s.Helper()
	rig.Must(s.T, s.Do(s.ctx, protocol.Command{T: command}))
}

func playing(room protocol.Room) bool  { return room.Phase == protocol.Playing }
func finished(room protocol.Room) bool { return room.Phase == protocol.Finished }

// in gives the player as a room shows them.
func (p *player) in(room protocol.Room) protocol.Player {
	p.Helper()
	i := slices.IndexFunc(room.Players, func(shown protocol.Player) bool { return shown.ID == p.ID })
	if i < 0 {
		p.Fatalf("the player has no seat in %+v", room)
	}
	return room.Players[i]
}

// resultIn gives the player's result in a finished round.
func (p *player) resultIn(room protocol.Room) protocol.Result {
	p.Helper()
	i := slices.IndexFunc(room.Results, func(result protocol.Result) bool { return result.ID == p.ID })
	if i < 0 {
		p.Fatalf("the player has no result in %+v", room)
	}
	return room.Results[i]
}

// solution gives the presses that clear the round's board from its start.
func (s *seat) solution() []board.Cell {
	s.Helper()
	room := s.Room()
	lights, err := board.FromRows(room.Board)
	rig.Must(s.T, err)
	circuit, err := board.NewCircuit(room.Rule, room.Width, room.Height, room.District, room.Wiring)
	rig.Must(s.T, err)
	solution, err := circuit.Solve(s.ctx, lights)
	rig.Must(s.T, err)
	return solution.Presses
}

// send presses in the first round, and gives the last press without waiting for an answer.
func (s *seat) send(cells ...board.Cell) (last *client.Pending) {
	s.Helper()
	for _, cell := range cells {
		pending, err := s.Send(s.ctx, protocol.Command{T: protocol.TypePress, Round: 1, X: cell.X, Y: cell.Y})
		rig.Must(s.T, err)
		last = pending
	}
	return last
}

// press sends presses and waits for their answers. The last took effect within the span that it gives.
func (s *seat) press(cells ...board.Cell) span {
	s.Helper()
	sent := time.Now()
	if err := s.send(cells...).Wait(s.ctx); err != nil {
		s.Fatalf("a press failed: %v, in %+v", err, s.Room())
	}
	return since(sent)
}

// playedRound is a round on a player's page.
type playedRound struct {
	Cleared  bool
	TimeMS   int64 `json:"time_ms"`
	Unranked string
}

// onlyRound waits until the player's page has their round.
func (p *player) onlyRound() playedRound {
	p.Helper()
	var page struct{ Recent []playedRound }
	rig.Eventually(p.T, "the round is on the player's page", func() bool {
		return p.call(http.MethodGet, "/players/"+p.ID, nil, &page) == nil && len(page.Recent) > 0
	})
	return page.Recent[0]
}
