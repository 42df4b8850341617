//go:build unix

package server_test

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server"
	"github.com/lightsout/lightsout/server/internal/edge/api"
)

var roles = []string{"stranger", "spectator", "player", "host", "operator"}

// cast is a room with somebody in each role. A stranger has no token; a spectator has one, and no seat.
type cast struct {
	id     string
	guests map[string]protocol.Guest
	peers  map[string]*peer
}

func newCast(g *game, settings string) cast {
	c := cast{guests: map[string]protocol.Guest{
		"spectator": g.guest(), "player": g.guest(), "host": g.guest(), "target": g.guest(), "operator": {Token: operatorToken},
	}}
	c.id = g.room(c.guests["host"], settings).ID
	c.peers = map[string]*peer{}
	for _, role := range roles[:2] {
		c.peers[role] = g.dial(c.id).greet(fmt.Sprintf(`{"t":"hello","role":"spectator","token":%q}`, c.guests[role].Token))
	}
	for _, role := range []string{"host", "player", "target"} {
		c.peers[role] = g.dial(c.id).greet(hello(c.guests[role], "a"))
	}
	if strings.Contains(settings, "shares") {
		c.peers["target"].sharedBy(3)
	}
	return c
}

type routeRow struct{ path, body, want string }

// routeTable has what each role gets from each route, but for those of groups.
func routeTable(g *game) map[string]routeRow {
	solver := g.guest()
	replay := g.clear(solver)

	e := g.event(2, "")
	e.enter(solver, "a")
	e.start(1)
	e.host.must(`"t":"end_round","round":1`)
	standings := e.stored(func(protocol.Scoreboard) bool { return true })

	challenge := g.challenge(solver, `{"playlist":[{}]}`)

	// The statuses are in the order of roles. An operator's token names no player.
	const open, named, operator = "200 200 200 200 200", "200 200 200 200 401", "401 401 401 401 "
	guests := func(status int) string { return fmt.Sprint(401, status, status, status, 401) }
	table := map[string]routeRow{
		"GET /api/v1/info":                           {want: open},
		"GET /api/v1/qr":                             {"/api/v1/qr?path=/", "", open},
		"POST /api/v1/boards/analyze":                {body: `{"board":["1"]}`, want: open},
		"POST /api/v1/boards/parse":                  {body: "10\n01", want: open},
		"GET /api/v1/rooms":                          {want: open},
		"GET /api/v1/rooms/{id}":                     {want: open},
		"POST /api/v1/rooms":                         {want: guests(201)},
		"GET /api/v1/rooms/{id}/board":               {want: open},
		"PUT /api/v1/rooms/{id}/board":               {body: `{"board":["1"]}`, want: "401 403 403 200 401"},
		"POST /api/v1/playlists/check":               {body: `{"playlist":[{}]}`, want: "204 204 204 204 204"},
		"POST /api/v1/challenges/{id}/look":          {challengesURL + challenge + "/look", "", guests(409)},
		"POST /api/v1/groups":                        {body: `{"name":"Tuesdays"}`, want: guests(201)},
		"GET /api/v1/players/me/groups":              {want: guests(200)},
		"POST /api/v1/rosters/parse":                 {body: "Ann", want: guests(200)},
		"GET /api/v1/playlists":                      {want: open},
		"GET /api/v1/codes/{code}":                   {"/api/v1/codes/" + e.Code, "", open},
		"GET /api/v1/rooms/{id}/standings":           {want: "401 403 403 200 401"},
		"POST /api/v1/rooms/{id}/remote":             {want: guests(200)},
		"PUT /api/v1/rooms/{id}/remote":              {body: `{"code":"123456"}`, want: "401 403 403 404 401"},
		"DELETE /api/v1/rooms/{id}/remote":           {want: "401 403 403 204 401"},
		"POST /api/v1/players/me/sign-out-others":    {want: guests(200)},
		"GET /api/v1/standings/{id}":                 {"/api/v1/standings/" + standings.ID, "", open},
		"GET /ws/{id}":                               {want: "400 400 400 400 400"},
		"POST /api/v1/players":                       {want: "201 201 201 201 201"},
		"GET /api/v1/rooms/{id}/stream":              {want: "400 400 400 400 400"},
		"POST /api/v1/stream":                        {body: `{"handle":"?","n":1}`, want: "404 404 404 404 404"},
		"POST /api/v1/players/identify":              {want: "401 401 401 401 401"},
		"POST /api/v1/players/me/bring":              {body: fmt.Sprintf(`{"token":%q}`, solver.Token), want: guests(403)},
		"GET /api/v1/players/me":                     {want: guests(200)},
		"PATCH /api/v1/players/me":                   {body: `{"name":"Moth"}`, want: guests(200)},
		"DELETE /api/v1/players/me":                  {want: guests(204)},
		"GET /api/v1/players/me/export":              {want: guests(200)},
		"GET /api/v1/players/me/stars":               {want: guests(200)},
		"PATCH /api/v1/players/me/stars":             {body: `{"stars":[3]}`, want: guests(200)},
		"POST /api/v1/players/me/transfer":           {want: guests(201)},
		"POST /api/v1/players/transfer":              {body: `{"code":"AAAA-AAAA"}`, want: "404 404 404 404 404"},
		"GET /api/v1/players/{id}":                   {"/api/v1/players/" + solver.ID, "", named},
		"GET /api/v1/replays/{id}":                   {"/api/v1/replays/" + replay, "", open},
		"POST /api/v1/replays/{id}/ghost":            {"/api/v1/replays/" + replay + "/ghost", "", guests(201)},
		"GET /api/v1/leaderboards/{kind}/{name}":     {"/api/v1/leaderboards/rating/classic", "", named},
		"POST /api/v1/challenges":                    {body: `{"playlist":[{}]}`, want: guests(201)},
		"GET /api/v1/challenges/{id}":                {challengesURL + challenge, "", named},
		"POST /api/v1/challenges/{id}/play":          {challengesURL + challenge + "/play", "", guests(200)},
		"POST /api/v1/challenges/{id}/answer":        {challengesURL + challenge + "/answer", "", guests(409)},
		"POST /api/v1/challenges/{id}/seen":          {challengesURL + challenge + "/seen", "", guests(204)},
		"GET /api/v1/players/me/games":               {want: guests(200)},
		"DELETE /api/v1/players/me/games/{id}":       {want: guests(204)},
		"GET /api/v1/players/me/refused":             {want: guests(200)},
		"PUT /api/v1/players/me/refused/{player}":    {want: guests(204)},
		"DELETE /api/v1/players/me/refused/{player}": {want: guests(204)},
		"GET /api/v1/match/pools":                    {want: open},
		"PUT /api/v1/match":                          {body: `{"pool":"small"}`, want: guests(200)},
		"GET /api/v1/match":                          {want: guests(200)},
		"DELETE /api/v1/match":                       {want: guests(200)},
		"POST /api/v1/match/bot":                     {body: `{"pool":"rect"}`, want: guests(200)},
		"GET /api/v1/daily/{date}":                   {"/api/v1/daily/today", "", named},
		"POST /api/v1/daily/{date}/play":             {"/api/v1/daily/today/play", "", guests(200)},
		"DELETE /api/v1/admin/rooms/{id}":            {want: operator + "204"},
		"PUT /api/v1/admin/bans/{player}":            {want: operator + "204"},
		"DELETE /api/v1/admin/bans/{player}":         {want: operator + "204"},
		"POST /api/v1/admin/keys":                    {want: operator + "204"},
		"POST /api/v1/admin/strikes/{id}":            {"/api/v1/admin/strikes/" + replay, "", operator + "200"},
		"GET /api/v1/admin/backup":                   {want: operator + "200"},
		"GET /api/v1/admin/overview":                 {want: operator + "200"},
		"DELETE /api/v1/admin/reports/{id}":          {"/api/v1/admin/reports/" + strings.Repeat("a", 20), "", operator + "204"},
		"PUT /api/v1/admin/removals/{player}":        {want: operator + "204"},
		"POST /api/v1/reports":                       {body: fmt.Sprintf(`{"player":%q}`, solver.ID), want: guests(204)},
		"GET /api/v1/notices/{name}":                 {"/api/v1/notices/legal", "", open},
		"GET /api/v1/rooms/{id}/waiting":             {want: "401 403 403 200 401"},
		"PUT /api/v1/rooms/{id}/overlay":             {want: "401 403 403 200 401"},
		"GET /api/v1/overlays/{id}":                  {"/api/v1/overlays/" + g.pointOverlay(solver, g.room(solver, "").ID, ""), "", open},
		"GET /api/v1/players/me/recovery":            {want: guests(200)},
		"POST /api/v1/players/me/recovery":           {want: guests(201)},
		"POST /api/v1/players/recovery":              {body: g.recoveryCode(solver), want: open},
	}
	g.eventuallyOK("GET /api/v1/players/" + solver.ID)
	return table
}

// route casts a room for the row, and gives its method and path.
func (row routeRow) route(g *game, pattern string) (cast, string) {
	settings := `{"edit":true}`
	if strings.HasSuffix(pattern, "/standings") || strings.HasSuffix(pattern, "/remote") {
		settings = `{"mode":"event"}`
	}
	c := newCast(g, settings)
	if method, _, _ := strings.Cut(pattern, " "); row.path != "" {
		return c, method + " " + row.path
	}
	return c, strings.NewReplacer("{id}", c.id, "{player}", c.guests["target"].ID).Replace(pattern)
}

func TestEveryRouteForEveryRole(t *testing.T) {
	t.Parallel()
	g := newGame(t, server.Config{NoAddressLimits: true, LegalNotice: "Ours."})
	table := routeTable(g)
	for _, pattern := range api.Patterns() {
		row, listed := table[pattern]
		if _, ofGroup := groupRoutes[pattern]; ofGroup {
			continue
		} else if !listed {
			t.Errorf("%s is not in the table", pattern)
			continue
		}
		c, route := row.route(g, pattern)
		var statuses []any
		for _, role := range roles {
			statuses = append(statuses, g.request(route, c.guests[role].Token, row.body).status)
		}
		if got := fmt.Sprint(statuses...); got != row.want {
			t.Errorf("%s answers %v with %s, want %s", pattern, roles, got, row.want)
		}
	}
}

// Guests fill the store, and the server then starts again for members only.
func TestEveryRouteForMembersOnly(t *testing.T) {
	t.Parallel()
	g := newGame(t, server.Config{NoAddressLimits: true, LegalNotice: "Ours.", Identify: byWord})
	table, class := routeTable(g), g.class("Ann Moth")
	type trial struct {
		route, body string
		guest       protocol.Guest
	}
	trials := map[string]trial{}
	for _, pattern := range api.Patterns() {
		if row, ofGroup := groupRoutes[pattern]; ofGroup {
			route := strings.NewReplacer("{id}", class.id, "{member}", "1", "{game}", "a").Replace(pattern)
			trials[pattern] = trial{route, row.body, class.leader}
		} else {
			c, route := table[pattern].route(g, pattern)
			trials[pattern] = trial{route, table[pattern].body, c.guests["host"]}
		}
	}
	g.stop()
	g.config.MembersOnly = true
	g.start()

	// A socket is refused at its hello. The other exceptions say nothing of a game or a player.
	outsiders := map[string]int{
		"GET /ws/{id}": 400, "GET /api/v1/rooms/{id}/stream": 400, "POST /api/v1/stream": 404, "POST /api/v1/players": 403,
		"GET /api/v1/info": 200, "GET /api/v1/notices/{name}": 200, "GET /api/v1/qr": 200,
	}
	members := map[string]int{
		"POST /api/v1/players": 403, "PATCH /api/v1/players/me": 403, "POST /api/v1/players/me/transfer": 403,
		"POST /api/v1/players/me/recovery": 403, "POST /api/v1/players/recovery": 401, "POST /api/v1/players/identify": 401,
		"POST /api/v1/players/me/sign-out-others": 403,
	}
	for i, pattern := range api.Patterns() {
		each := trials[pattern]
		for _, token := range []string{"", each.guest.Token} {
			if got, want := g.request(each.route, token, each.body), cmp.Or(outsiders[pattern], 401); got.status != want {
				t.Errorf("%s answers an outsider with %d, want %d: %s", pattern, got.status, want, got.body)
			}
		}
		if row, listed := table[pattern]; listed && !strings.Contains(pattern, "/me/bring") {
			// Elsewhere a member gets what a guest without a seat gets on an open server.
			want := strings.Fields(row.want)[1]
			if status, differs := members[pattern]; differs {
				want = fmt.Sprint(status)
			}
			if got := g.request(each.route, g.member(fmt.Sprint("m", i)).Token, each.body); fmt.Sprint(got.status) != want {
				t.Errorf("%s answers a member with %d, want %s: %s", pattern, got.status, want, got.body)
			}
		}
	}
}

func (g *game) eventuallyOK(route string) {
	eventually(g.t, route+" to succeed", func() bool { return g.request(route, "", "").status == http.StatusOK })
}

func TestEveryCommandForEveryRole(t *testing.T) {
	t.Parallel()
	g := newGame(t, server.Config{NoAddressLimits: true})
	const editor, fresh = `{"edit":true,"board":["11"]}`, `{` + roomy + `}`
	const event, teams = `{"mode":"event"}`, `{"mode":"event","teams":2,"choose_teams":true}`
	// The outcomes are for a stranger, a spectator, a player and the host. A dash is success.
	const anyPlayer, hostOnly = "forbidden forbidden - -", "forbidden forbidden not_host -"
	for _, row := range []struct{ settings, fields, want string }{
		{fresh, press(0, 0), anyPlayer},
		{editor, press(0, 0), hostOnly},
		{fresh, `"t":"ready"`, anyPlayer},
		{fresh, `"t":"leave"`, anyPlayer},
		{fresh, `"t":"hint","round":1`, anyPlayer},
		{fresh, `"t":"chat","text":"hello"`, anyPlayer},
		{fresh, `"t":"undo","round":1`, "forbidden forbidden nothing_to_undo nothing_to_undo"},
		{`{"mode":"race","seats":3}`, `"t":"resign","round":1`, "forbidden forbidden not_playing not_playing"},
		{editor, `"t":"edit","op":"fill"`, hostOnly},
		{editor, `"t":"start"`, hostOnly},
		{fresh, `"t":"restart","round":1`, hostOnly},
		{fresh, `"t":"configure","settings":{"width":6}`, hostOnly},
		{fresh, `"t":"lock","on":true`, hostOnly},
		{fresh, `"t":"mute","player":"TARGET","on":true`, hostOnly},
		{fresh, `"t":"kick","player":"TARGET"`, hostOnly},
		{fresh, `"t":"revert","player":"TARGET"`, hostOnly},
		{fresh, `"t":"moderate","settings":{"chat_off":true}`, hostOnly},
		{fresh, `"t":"delete_line","line":1`, "forbidden forbidden not_host not_allowed"},
		{fresh, `"t":"appoint","player":"TARGET","on":true`, hostOnly},
		{fresh, `"t":"admit","on":true`, hostOnly},
		{fresh, `"t":"leave","player":"TARGET"`, anyPlayer},
		{fresh, `"t":"show","round":1`, "forbidden forbidden not_allowed not_allowed"},
		{`{"shares":"hidden"}`, `"t":"show","round":ROUND`, anyPlayer},
		{`{"shares":"open"}`, `"t":"add_bot","level":"easy"`, "forbidden forbidden not_host not_allowed"},
		{fresh, `"t":"configure","settings":{"shares":"open","seats":8}`, hostOnly},
		{fresh, `"t":"configure","settings":{"mode":"race","playlist":[{}],"handicap":true}`, hostOnly},
		{`{"host_leads":true}`, `"t":"hint","round":1`, hostOnly},
		{event, `"t":"moderate","settings":{"chat_gap_ms":5000}`, hostOnly},
		{event, `"t":"moderate","settings":{"waiting_room":true}`, "forbidden forbidden not_host bad_settings"},
		{event, `"t":"delete_line","line":1`, "forbidden forbidden not_host not_allowed"},
		{fresh, `"t":"add_bot","level":"easy"`, hostOnly},
		{`{"mode":"race","seats":3,"host_starts":true}`, `"t":"start"`, "forbidden forbidden not_host not_allowed"},
		{fresh, `"t":"pause"`, "forbidden forbidden not_allowed not_allowed"},
		{event, `"t":"start"`, hostOnly},
		{event, `"t":"pause"`, hostOnly},
		{event, `"t":"resume"`, hostOnly},
		{event, `"t":"add_time","round":1,"ms":1000`, "forbidden forbidden not_host not_playing"},
		{event, `"t":"end_round","round":1`, "forbidden forbidden not_host not_playing"},
		{event, `"t":"configure","settings":{"chat_off":true}`, hostOnly},
		{event, `"t":"configure","settings":{"mode":"race"}`, "forbidden forbidden not_host bad_settings"},
		{event, `"t":"lock","on":true`, hostOnly},
		{event, `"t":"rename","player":"TARGET","name":"Moth"`, hostOnly},
		{event, `"t":"rename","player":"TARGET","name":" "`, "forbidden forbidden not_host bad_text"},
		{event, `"t":"mute","player":"TARGET","on":true`, hostOnly},
		{event, `"t":"kick","player":"TARGET"`, hostOnly},
		{event, `"t":"add_bot","level":"easy"`, "forbidden forbidden not_allowed not_allowed"},
		{teams, `"t":"team","team":2,"player":"TARGET"`, hostOnly},
		{teams, `"t":"team","team":2`, "forbidden forbidden - no_such_player"},
		{teams, `"t":"team","team":3`, "forbidden forbidden not_allowed no_such_player"},
	} {
		c := newCast(g, row.settings)
		fields := strings.NewReplacer("TARGET", c.guests["target"].ID, "ROUND", fmt.Sprint(g.view(c.id).Round)).Replace(row.fields)
		var outcomes []string
		for _, role := range roles[:4] {
			code := c.peers[role].do(fields)
			outcomes = append(outcomes, max(string(code), "-"))
		}
		equal(t, row.fields, strings.Join(outcomes, " "), row.want)
	}

	c := newCast(g, fresh)
	for _, message := range []string{`{"t":"cursor","x":1,"y":1}`, `{"t":"mark","x":1,"y":1}`} {
		for _, role := range roles[:2] {
			c.peers[role].send(message)
			equal(t, role+" "+message, c.peers[role].next(protocol.TypeError).Code, protocol.Forbidden)
		}
	}
	for _, role := range []string{"stranger", "player", "host"} {
		c.peers[role].send(`{"t":"say","text":"hello"}`)
		equal(t, role+"'s say", c.peers[role].next(protocol.TypeError).Code, protocol.Forbidden)
	}
	operator := g.dial(c.id)
	operator.send(hello(c.guests["operator"], "a"))
	operator.closedWith(protocol.Unauthorized)
}

func TestTheOperatorReachesEveryNode(t *testing.T) {
	onBothStores(t, server.Config{}, func(t *testing.T, g *game) {
		c := newCast(g, ``)
		act := func(route, body string) {
			equal(t, route, g.request(route, operatorToken, body).status, http.StatusNoContent)
		}
		for _, role := range []string{"target", "spectator"} {
			act("PUT /api/v1/admin/bans/"+c.guests[role].ID, "")
		}
		c.peers["target"].closedWith(protocol.Banned)
		c.peers["spectator"].closedWith(protocol.Banned)
		equal(t, "the seats left", len(g.view(c.id).Players), 2)
		equal(t, "a banned player's request", g.request("POST /api/v1/rooms", c.guests["target"].Token, "").failure().Code, protocol.Banned)
		act("DELETE /api/v1/admin/bans/"+c.guests["target"].ID, "")
		g.room(c.guests["target"], ``)

		act("POST /api/v1/admin/keys", "")
		g.room(c.guests["player"], ``)
		act("POST /api/v1/admin/keys", `{"revoke_old":true}`)
		eventually(t, "both nodes to refuse old tokens", func() bool {
			return g.request("GET /api/v1/players/me", c.guests["player"].Token, "").status+
				g.request("GET /api/v1/players/me", c.guests["player"].Token, "").status == 2*http.StatusUnauthorized
		})

		act("DELETE /api/v1/admin/rooms/"+c.id, "")
		for _, role := range []string{"stranger", "player", "host"} {
			c.peers[role].closedWith(protocol.RoomNotFound)
		}
		for _, guest := range c.guests {
			if strings.Contains(g.log.String(), guest.Token) {
				t.Errorf("a token is in the log:\n%s", g.log.String())
			}
		}
	})
}
