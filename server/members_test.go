//go:build unix

package server_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server"
)

// byWord is a site whose JWTs are "site-" and an id, and then perhaps a space and a name.
func byWord(r *http.Request) (server.Member, bool) {
	word := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
	id, name, _ := strings.Cut(word, " ")
	return server.Member{ID: id, Name: name}, strings.HasPrefix(id, "site-")
}

// member takes an id without its "site-", and perhaps a name.
func (g *game) member(word string) protocol.Guest {
	g.t.Helper()
	body := fmt.Sprintf(`{"jwt":"site-%s"}`, word)
	return decoded[protocol.Guest](g.t, g.request("POST /api/v1/players/identify", "", body), http.StatusOK)
}

// clear plays a board alone, and gives its replay's id.
func (g *game) clear(player protocol.Guest) string {
	g.t.Helper()
	finisher := g.play(g.room(player, `{"board":["110","100"]}`).ID, player, "a")
	finisher.post(press(0, 0))
	return finisher.replay()
}

func (g *game) awaitPage(player, part string) {
	g.t.Helper()
	eventually(g.t, "a player's page to have "+part, func() bool {
		return strings.Contains(g.request("GET /api/v1/players/"+player, "", "").body, part)
	})
}

func TestAMemberIsOnePlayerUnderTheSitesName(t *testing.T) {
	onBothStores(t, server.Config{Identify: byWord, NoAddressLimits: true}, func(t *testing.T, g *game) {
		ids := make([]string, 20)
		var signIns sync.WaitGroup
		for i := range ids {
			signIns.Go(func() { ids[i] = g.member("4711 Ann").ID })
		}
		signIns.Wait()
		ann := g.member("4711 Ann")
		equal(t, "the ids of many first sign-ins", fmt.Sprint(slices.Compact(ids)), "["+ann.ID+"]")
		equal(t, "the mark", protocol.IsMember(ann.ID) && !protocol.IsMember(g.guest().ID), true)
		equal(t, "a namesake is the same", g.member("4712 Ann").ID == ann.ID, false)

		replay := g.clear(ann)
		g.awaitPage(ann.ID, replay)
		renamed := g.member(`4711 Ann\u202e with a name that is far longer than any that fits`)
		equal(t, "the renamed member", renamed.ID+" "+renamed.Name, ann.ID+" Ann with a name that is far lon…")
		g.awaitPage(ann.ID, renamed.Name)
		for _, path := range []string{"players/" + ann.ID, "replays/" + replay} {
			equal(t, path+" has the site's id", strings.Contains(g.request("GET /api/v1/"+path, "", "").body, "site-"), false)
		}
		contains(t, g.request("GET /api/v1/players/me/export", ann.Token, "").body, `"member":"site-4711"`)

		for _, route := range []string{"PATCH /api/v1/players/me", "POST /api/v1/players/me/transfer", "POST /api/v1/players/me/recovery"} {
			equal(t, route, g.request(route, ann.Token, "").failure().Reason, "site_member")
		}
		equal(t, "a deletion", g.request("DELETE /api/v1/players/me", ann.Token, "").status, http.StatusNoContent)
		eventually(t, "the member to be a new player", func() bool {
			answer := g.request("POST /api/v1/players/identify", "", `{"jwt":"site-4711"}`)
			return answer.status == http.StatusOK && !strings.Contains(answer.body, ann.ID)
		})
	})
}

func TestSigningInIsRefused(t *testing.T) {
	t.Parallel()
	g := newGame(t, server.Config{Identify: byWord, Origins: []string{"https://friend.example", "*"}})
	identify := func(jwt string, headers ...string) answer {
		return g.request("POST /api/v1/players/identify", "", fmt.Sprintf(`{"jwt":%q}`, jwt), headers...)
	}
	equal(t, "a stranger", identify("nobody").status, http.StatusUnauthorized)
	contains(t, identify("site-"+strings.Repeat("x", 256)).failure().Message, "256 bytes")
	equal(t, "from a named site", identify("site-1", "Origin", "https://friend.example").status, http.StatusOK)
	equal(t, "from any other", identify("site-1", "Origin", "https://other.example").status, http.StatusUnauthorized)

	g.request("PUT /api/v1/admin/bans/"+g.member("1").ID, operatorToken, "")
	equal(t, "a banned member", identify("site-1").failure().Code, protocol.Banned)
}

func TestAMemberBringsAGuestAlong(t *testing.T) {
	t.Parallel()
	g := newGame(t, server.Config{Identify: byWord})
	class := g.class("Ann Moth")
	guest, member := class.members[0], g.member("1 Ann")
	replay := g.clear(guest)
	g.awaitPage(guest.ID, replay)
	g.request("PATCH /api/v1/players/me/stars", guest.Token, `{"stars":[3,0]}`)
	g.request("PATCH /api/v1/players/me/stars", member.Token, `{"stars":[1,2]}`)
	bring := func(who protocol.Guest, token string) int {
		return g.request("POST /api/v1/players/me/bring", who.Token, fmt.Sprintf(`{"token":%q}`, token)).status
	}
	equal(t, "a guest's id in place of their token", bring(member, guest.ID), http.StatusNotFound)
	equal(t, "another member", bring(member, g.member("2").Token), http.StatusForbidden)
	for range 2 {
		equal(t, "the guest", bring(member, guest.Token), http.StatusNoContent)
	}

	contains(t, g.request("GET /api/v1/players/me/stars", member.Token, "").body, "[3,2]")
	page := decoded[struct{ Recent []any }](t, g.request("GET /api/v1/players/"+member.ID, "", ""), http.StatusOK)
	equal(t, "the member's rounds", len(page.Recent), 1)
	equal(t, "the member in the group", g.request("GET /api/v1/groups/"+class.id, member.Token, "").status, http.StatusOK)
	equal(t, "the guest in the group", g.request("GET /api/v1/groups/"+class.id, guest.Token, "").status, http.StatusForbidden)

	g.request("DELETE /api/v1/players/me", member.Token, "")
	equal(t, "the deleted member's guest", g.request("GET /api/v1/players/me", guest.Token, "").status, http.StatusUnauthorized)
}

func TestMembersOnlyShowsOutsidersNothing(t *testing.T) {
	t.Parallel()
	g := newGame(t, server.Config{Identify: byWord})
	guest := g.guest()
	g.stop()
	g.config.MembersOnly = true
	g.start()
	member := g.member("1 Annabel")
	room, replay := g.room(member, `{"public":true}`), g.clear(member)
	g.play(room.ID, member, "a")

	for _, token := range []string{"", guest.Token} {
		for _, role := range []string{"player", "spectator"} {
			outsider := g.dial(room.ID)
			outsider.send(fmt.Sprintf(`{"t":"hello","role":%q,"client":"a","token":%q}`, role, token))
			outsider.closedWith(protocol.Unauthorized)
			equal(t, "what a "+role+" heard", len(outsider.heard), 1)
		}
	}
	g.watch(room.Watch, g.member("2").Token)
	for _, path := range []string{"/r/" + room.ID, "/w/" + room.Watch, "/replay/" + replay, "/p/" + member.ID} {
		page := g.request("GET "+path, "", "").body
		equal(t, path+" tells of its game", strings.Contains(page, "Annabel") || strings.Contains(page, "/preview/w/"), false)
	}
	for _, path := range []string{"/preview/w/" + room.Watch, "/preview/replay/" + replay} {
		equal(t, path, g.request("GET "+path, "", "").status, http.StatusNotFound)
	}
	bring := fmt.Sprintf(`{"token":%q}`, guest.Token)
	equal(t, "bringing an old guest", g.request("POST /api/v1/players/me/bring", member.Token, bring).status, http.StatusNoContent)
}
