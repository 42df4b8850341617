//go:build slow && unix

package server_test

import (
	"fmt"
	"net/http"
	"regexp"
	"sync/atomic"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/protocol/client"
	"github.com/lightsout/lightsout/server"
)

func TestARestartUnderThousandsOfClients(t *testing.T) {
	const rooms, each = 50, 100
	g := newGame(t, server.Config{NoAddressLimits: true})
	host := g.guest()
	var welcomes atomic.Int32
	options := client.Options{Timeout: patience, OnMessage: func(m protocol.Message) {
		if m.T == protocol.TypeWelcome {
			welcomes.Add(1)
		}
	}}
	var clients [rooms][each]*client.Client
	var joining errgroup.Group
	for i := range clients {
		id := g.room(host, `{`+roomy+`}`).ID
		joining.Go(func() (err error) {
			for j := 0; j < each && err == nil; j++ {
				clients[i][j], err = (client.Server{URLs: []string{g.url()}}).Join(g.ctx, id, options)
				if err == nil {
					t.Cleanup(clients[i][j].Close)
				}
			}
			return err
		})
	}
	must(t, joining.Wait())
	g.stop()
	g.start()
	eventually(t, "every client to be back", func() bool { return welcomes.Load() >= 2*rooms*each })
	for _, audience := range clients {
		id := audience[0].Room().ID
		g.play(id, host, "a").must(press(3, 3))
		truth := g.view(id)
		for _, c := range audience {
			held := g.until(c, func(r protocol.Room) bool { return r.V >= truth.V })
			equal(t, "the board", fmt.Sprint(held.Board), fmt.Sprint(truth.Board))
		}
	}
	eventually(t, "one socket a client", func() bool { return g.metric(`lightsout_sockets{role="spectator"}`) == rooms*each })
	equal(t, "the welcomes", welcomes.Load(), 2*rooms*each)
}

func TestThreeHundredBehindOneAddressGetIntoAnEvent(t *testing.T) {
	t.Parallel()
	e := newGame(t, server.Config{}).event(1, `,"seats":300`)
	asset := regexp.MustCompile(`/assets/[^"]+\.css`).FindString(e.request("GET /j", "", "").body)
	for i := range 300 {
		if i%5 == 0 {
			equal(t, "a mistyped code", e.request("GET /api/v1/codes/012345", "", "").status, http.StatusNotFound)
		}
		guest := e.guest()
		for _, path := range []string{
			"/j/" + e.Code, asset, "/api/v1/info", "/api/v1/codes/" + e.Code,
			"/r/" + e.ID, "/api/v1/rooms/" + e.ID, "/api/v1/players/me",
		} {
			equal(t, path, e.request("GET "+path, guest.Token, "").status, http.StatusOK)
		}
		equal(t, "naming", e.request("PATCH /api/v1/players/me", guest.Token, `{"name":"Moth"}`).status, http.StatusOK)
		equal(t, "the racers", e.enter(guest, "a").welcome.Room.Summary.Racers, i+1)
	}
}
