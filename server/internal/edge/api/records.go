package api

import (
	"net/http"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/compete/ghost"
	"github.com/lightsout/lightsout/server/internal/compete/match"
	"github.com/lightsout/lightsout/server/internal/compete/records"
	"github.com/lightsout/lightsout/server/internal/edge/gate"
)

const (
	defaultTablePage = 25
	maxTablePage     = 100
	maxTableOffset   = 100_000_000
)

func (a *API) recordRoutes() []route {
	return []route{
		{pattern: "GET /api/v1/replays/{id}", solves: true, handle: a.viewReplay},
		{
			pattern: "POST /api/v1/replays/{id}/ghost", access: playersOnly, cost: gate.NewRoom,
			status: http.StatusCreated, handle: a.raceGhost,
		},
		{pattern: "GET /api/v1/leaderboards/{kind}/{name}", access: anyoneNamed, handle: a.viewLeaderboard},
		{pattern: "POST /api/v1/admin/strikes/{id}", access: operatorOnly, handle: a.strike},
	}
}

func (a *API) viewReplay(c *call) (any, error) {
	// The route has always served anyone, so a token that is refused only leaves the viewer unnamed.
	viewer := ""
	if c.authorize(anyoneNamed) == nil {
		viewer = c.player.ID
	}
	return nil, a.Replays.Send(c.ctx, c.request.PathValue("id"), viewer, func(encoded []byte) {
		startJSON(c.w, http.StatusOK)
		_, _ = c.w.Write(encoded) // fails only if the client has gone
	})
}

func (a *API) raceGhost(c *call) (any, error) {
	var body struct {
		Seat *int `json:"seat"`
	}
	if err := c.decode(&body); err != nil {
		return nil, err
	}
	replay, err := a.Replays.Load(c.ctx, c.request.PathValue("id"))
	if err != nil {
		return nil, err
	}
	opening, err := ghost.Opening(replay, body.Seat, c.guest())
	if err != nil {
		return nil, err
	}
	return a.Rooms.Create(c.ctx, opening)
}

func (a *API) viewLeaderboard(c *call) (any, error) {
	table, err := a.tableNamed(records.TableKind(c.request.PathValue("kind")), c.request.PathValue("name"))
	if err != nil {
		return nil, err
	}
	offset, err := c.queryInt("offset", 0, 0, maxTableOffset)
	if err != nil {
		return nil, err
	}
	limit, err := c.queryInt("limit", defaultTablePage, 1, maxTablePage)
	if err != nil {
		return nil, err
	}
	page, err := a.Records.Leaderboard(c.ctx, table, offset, limit, c.player.ID)
	for i, row := range page.Rows {
		page.Rows[i].Name = a.listedName(row.ID, row.Name)
	}
	if you := page.You; you != nil {
		you.Name = a.listedName(you.ID, you.Name)
	}
	return page, err
}

func (a *API) tableNamed(kind records.TableKind, name string) (records.Table, error) {
	switch kind {
	case records.RatingTable, records.FastestTable:
		pool, err := match.PoolNamed(name)
		return records.Table{Kind: kind, Name: pool.Name}, err
	case records.DailyTable, records.DailyPressesTable:
		day, err := a.Daily.ParseDate(name)
		return records.Table{Kind: kind, Name: day.Format(time.DateOnly)}, err
	}
	return records.Table{}, problem(protocol.NotFound,
		"the leaderboards are rating/{pool}, fastest/{pool}, daily/{date} and daily_presses/{date}")
}

func (a *API) strike(c *call) (any, error) {
	id := c.request.PathValue("id")
	what, err := a.Records.Strike(c.ctx, id)
	_, err = a.audit(c, err, "strike", id)
	return map[string]string{"struck": what}, err
}
