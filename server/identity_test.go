//go:build unix

package server_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server"
)

func (g *game) transferCode(from protocol.Guest) string {
	g.t.Helper()
	return decoded[struct{ Code string }](g.t, g.request("POST /api/v1/players/me/transfer", from.Token, ""), http.StatusCreated).Code
}

func (g *game) redeem(code string) protocol.Guest {
	g.t.Helper()
	return decoded[protocol.Guest](g.t, g.request("POST /api/v1/players/transfer", "", fmt.Sprintf(`{"code":%q}`, code)), http.StatusOK)
}

func (g *game) rename(guest protocol.Guest, name string) protocol.Guest {
	g.t.Helper()
	return decoded[protocol.Guest](g.t, g.request("PATCH /api/v1/players/me", guest.Token, fmt.Sprintf(`{"name":%q}`, name)), http.StatusOK)
}

func (g *game) me(guest protocol.Guest) protocol.Guest {
	g.t.Helper()
	return decoded[protocol.Guest](g.t, g.request("GET /api/v1/players/me", guest.Token, ""), http.StatusOK)
}

func TestARenameReachesTheOtherDevice(t *testing.T) {
	onBothStores(t, server.Config{}, func(t *testing.T, g *game) {
		laptop := g.guest()
		code := g.transferCode(laptop)
		laptop = g.rename(laptop, "Before the code was used")
		phone := g.redeem(code)
		equal(t, "the name that the code brings", phone.Name, laptop.Name)

		g.rename(laptop, "On the laptop")
		equal(t, "the name on the phone", g.me(phone).Name, "On the laptop")
		g.rename(phone, "On the phone")
		g.transferCode(laptop)
		equal(t, "the name on the laptop", g.me(laptop).Name, "On the phone")

		id := g.room(laptop, `{}`).ID
		g.play(id, laptop, "tab")
		equal(t, "the name of a seat taken with the old token", g.view(id).Players[0].Name, "On the phone")
	})
}

func TestADeletionIsNotABan(t *testing.T) {
	onBothStores(t, server.Config{}, func(t *testing.T, g *game) {
		laptop, outlaw := g.guest(), g.guest()
		phone, id := g.redeem(g.transferCode(laptop)), g.room(laptop, `{}`).ID
		playing, watching, banned := g.play(id, phone, "tab"), g.watch(id, phone.Token), g.play(id, outlaw, "tab")
		equal(t, "the deletion", g.request("DELETE /api/v1/players/me", laptop.Token, "").status, http.StatusNoContent)
		g.request("PUT /api/v1/admin/bans/"+outlaw.ID, operatorToken, "")

		returning := g.dial(id)
		returning.send(hello(phone, "tab"))
		for what, p := range map[string]*peer{"a player": playing, "a spectator": watching, "a hello": returning} {
			last, _ := p.closed()
			equal(t, what, last.Reason, "player_deleted")
		}
		equal(t, "a request", g.request("GET /api/v1/players/me", phone.Token, "").failure().Reason, "player_deleted")
		if last, _ := banned.closed(); last.Code != protocol.Banned || last.Reason != "" {
			t.Errorf("a ban closed the socket with %+v", last.Err())
		}
	})
}
