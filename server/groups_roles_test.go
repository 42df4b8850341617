//go:build unix

package server_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server"
)

const leaderOnly = "401 403 403 403 "

// groupRoutes has the statuses for someone with no token, a stranger with one, a newcomer who waits, a member and a leader.
var groupRoutes = map[string]struct{ body, want string }{
	"GET /api/v1/groups/{id}":                     {want: "401 403 403 200 200"},
	"PATCH /api/v1/groups/{id}":                   {`{"name":"New"}`, leaderOnly + "204"},
	"DELETE /api/v1/groups/{id}":                  {want: leaderOnly + "204"},
	"POST /api/v1/groups/{id}/code":               {want: leaderOnly + "200"},
	"POST /api/v1/groups/{id}/roster":             {`{"roster":["New"]}`, leaderOnly + "204"},
	"POST /api/v1/groups/{id}/members":            {`{"name":"Ann Moth"}`, "401 202 202 202 202"},
	"POST /api/v1/groups/{id}/admit":              {want: leaderOnly + "204"},
	"POST /api/v1/groups/{id}/turn-away":          {want: leaderOnly + "204"},
	"PATCH /api/v1/groups/{id}/members/{member}":  {`{"name":"New"}`, leaderOnly + "204"},
	"DELETE /api/v1/groups/{id}/members/{member}": {want: leaderOnly + "204"},
	"POST /api/v1/groups/{id}/close-term":         {want: leaderOnly + "204"},
	"GET /api/v1/groups/{id}/games/{game}":        {want: "401 403 403 200 200"},
	"DELETE /api/v1/groups/{id}/games/{game}":     {want: leaderOnly + "204"},
	"GET /api/v1/groups/{id}/lists":               {want: leaderOnly + "200"},
	"POST /api/v1/groups/{id}/lists":              {`{"name":"A","playlist":[{}]}`, leaderOnly + "204"},
	"DELETE /api/v1/groups/{id}/lists":            {want: leaderOnly + "204"},
}

func TestEveryRouteOfAGroupForEveryRole(t *testing.T) {
	t.Parallel()
	g := newGame(t, server.Config{NoAddressLimits: true})
	check := func(pattern, body, want string) {
		c := g.class("Ann Moth", "Bo Newt")
		waiting := g.guest()
		c.ask(waiting, "Cy")
		fill := strings.NewReplacer("{id}", c.id, "{member}", "2", "{game}", c.challenge(""), "{room}", c.event(1).ID).Replace
		var statuses []any
		for _, who := range []protocol.Guest{{}, g.guest(), waiting, c.members[0], c.leader} {
			statuses = append(statuses, g.request(fill(pattern), who.Token, fill(body)).status)
		}
		equal(t, pattern+" "+body, fmt.Sprint(statuses...), want)
	}
	for pattern, row := range groupRoutes {
		check(pattern, row.body, row.want)
	}
	check("GET /api/v1/groups/{id}?format=csv", "", leaderOnly+"200")
	check("POST /api/v1/rooms", `{"mode":"event","group":"{id}"}`, leaderOnly+"201")
	check("POST /api/v1/rooms", `{"mode":"race","playlist":[{}],"group":"{id}"}`, leaderOnly+"201")
	check("POST /api/v1/challenges", `{"playlist":[{}],"group":"{id}"}`, leaderOnly+"201")
	check("GET /api/v1/rooms/{room}", "", "403 403 403 200 200")
	check("GET /api/v1/rooms/{room}/board", "", "403 403 403 200 200")
	check("GET /api/v1/rooms/{room}/standings", "", leaderOnly+"200")
	check("GET /api/v1/challenges/{game}", "", "403 403 403 200 200")
	check("POST /api/v1/challenges/{game}/play", "", "401 403 403 200 200")
	check("POST /api/v1/challenges/{game}/answer", "", "401 403 403 409 409")
	check("POST /api/v1/challenges/{game}/look", "", "401 403 403 409 204")
}
