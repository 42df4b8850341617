//go:build unix

package server_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server"
)

func TestSigningOutEndsOtherDevicesAndCodes(t *testing.T) {
	onBothStores(t, server.Config{}, func(t *testing.T, g *game) {
		const route, secret = "POST /api/v1/players/me/sign-out-others", `{"secret":"sixteen characters"}`
		laptop := g.guest()
		thief, id := g.redeem(g.transferCode(laptop)), g.room(laptop, "").ID
		sockets := []*peer{g.play(id, thief, "a"), g.watch(id, thief.Token)}
		recovery, transfer := g.recoveryCode(thief), fmt.Sprintf(`{"code":%q}`, g.transferCode(thief))

		kept := decoded[protocol.Guest](t, g.request(route, laptop.Token, secret), http.StatusOK)
		again := decoded[protocol.Guest](t, g.request(route, laptop.Token, secret), http.StatusOK)
		returning := g.dial(id)
		returning.send(hello(thief, "a"))
		for _, p := range append(sockets, returning) {
			last, _ := p.closed()
			equal(t, "why a socket closed", last.Reason, "signed_out")
		}
		for _, body := range []string{"", `{"secret":"a guess at the secret"}`} {
			equal(t, "the thief's own sign-out", g.request(route, thief.Token, body).failure().Reason, "signed_out")
		}
		equal(t, "the old token", g.request("GET /api/v1/players/me", thief.Token, "").failure().Reason, "signed_out")
		equal(t, "the recovery code", g.request("POST /api/v1/players/recovery", "", recovery).status, http.StatusNotFound)
		equal(t, "the transfer code", g.request("POST /api/v1/players/transfer", "", transfer).status, http.StatusNotFound)

		for _, device := range []protocol.Guest{kept, again, g.redeem(g.transferCode(kept))} {
			equal(t, "the player", g.me(device).ID, laptop.ID)
		}
		g.play(id, kept, "b").must(`"t":"lock","on":true`)
	})
}

func TestAPhoneSteersOnlyTheEventWhoseHostConfirmedIt(t *testing.T) {
	onBothStores(t, server.Config{}, func(t *testing.T, g *game) {
		e, phone, onlooker := g.event(2, ""), g.guest(), g.guest()
		route := " /api/v1/rooms/" + e.ID + "/remote"
		type asked struct {
			Steers bool
			Code   string
		}
		ask := func(device protocol.Guest) asked {
			return decoded[asked](t, g.request("POST"+route, device.Token, ""), http.StatusOK)
		}
		confirm := func(by, device protocol.Guest) int {
			return g.request("PUT"+route, by.Token, fmt.Sprintf(`{"code":%q}`, ask(device).Code)).status
		}
		equal(t, "an onlooker who confirms themselves", confirm(onlooker, onlooker), http.StatusForbidden)
		equal(t, "the host's word", confirm(e.owner, phone), http.StatusNoContent)
		equal(t, "who steers", fmt.Sprint(ask(phone).Steers, ask(onlooker).Steers), "true false")
		equal(t, "a phone that passes it on", confirm(phone, onlooker), http.StatusForbidden)

		equal(t, "an onlooker's start", e.enter(onlooker, "a").do(`"t":"start"`), protocol.NotHost)
		remote := e.enter(phone, "projector")
		remote.must(`"t":"start"`)
		e.host.must(`"t":"pause"`)
		equal(t, "the standings", g.request("GET /api/v1/rooms/"+e.ID+"/standings", phone.Token, "").status, http.StatusOK)

		other := g.room(e.owner, "").ID
		g.play(other, e.owner, "a")
		equal(t, "the phone in the host's other room", g.play(other, phone, "a").do(`"t":"lock","on":true`), protocol.NotHost)
		equal(t, "the phone's own player", g.me(phone).ID, phone.ID)

		g.done("DELETE"+route, e.owner)
		last, _ := remote.closed()
		equal(t, "why the phone was put out", last.Reason, "remote")
		equal(t, "its return", e.enter(phone, "projector").do(`"t":"resume"`), protocol.NotHost)
	})
}

func TestARoomMadeByTheAPIHasThePagesDefaults(t *testing.T) {
	t.Parallel()
	g := newGame(t, server.Config{})
	creator := g.guest()
	for settings, want := range map[string]string{
		`{"mode":"race"}`: "400 false true", `{"mode":"race","lag_credit_ms":0,"keep_host":false}`: "0 false false",
	} {
		made := decoded[protocol.Room](t, g.request("POST /api/v1/rooms", creator.Token, settings), http.StatusCreated)
		joined := g.play(made.ID, creator, "a").welcome.Room
		equal(t, "the credit, and the kept host before and after, for "+settings,
			fmt.Sprint(joined.LagCreditMS, made.KeepHost, joined.KeepHost), want)
	}
}
