package api

import (
	"net/http"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/compete/ghost"
	"github.com/lightsout/lightsout/server/internal/compete/match"
	"github.com/lightsout/lightsout/server/internal/edge/gate"
)

const (
	defaultPageRows = 25
	maxPageRows     = 100
	maxPageOffset   = 100_000_000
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
	return nil, a.Replays.Send(c.ctx, c.id(), c.viewer(), func(encoded []byte) {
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
	replay, err := a.Replays.Load(c.ctx, c.id())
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
	leaderboard, err := a.leaderboardNamed(compete.Ranking(c.request.PathValue("kind")), c.request.PathValue("name"))
	if err != nil {
		return nil, err
	}
	offset, err := c.queryInt("offset", 0, 0, maxPageOffset)
	if err != nil {
		return nil, err
	}
	limit, err := c.queryInt("limit", defaultPageRows, 1, maxPageRows)
	if err != nil {
		return nil, err
	}
	page, err := a.Records.Leaderboards.Page(c.ctx, leaderboard, offset, limit, c.player.ID)
	for i, row := range page.Rows {
		page.Rows[i].Name = a.listedName(row.ID, row.Name)
	}
	if you := page.You; you != nil {
		you.Name = a.listedName(you.ID, you.Name)
	}
	return page, err
}

func (a *API) leaderboardNamed(ranking compete.Ranking, name string) (compete.Leaderboard, error) {
	switch ranking {
	case compete.ByRating, compete.ByFastest:
		pool, err := match.PoolNamed(name)
		return compete.Leaderboard{Ranking: ranking, Name: pool.Name}, err
	case compete.DailyByTime, compete.DailyByPresses:
		day, err := a.Daily.ParseDate(name)
		return compete.Leaderboard{Ranking: ranking, Name: day.Format(time.DateOnly)}, err
	}
	return compete.Leaderboard{}, problem(protocol.NotFound,
		"the leaderboards are rating/{pool}, fastest/{pool}, daily/{date} and daily_presses/{date}")
}

func (a *API) strike(c *call) (any, error) {
	id := c.id()
	what, err := a.Records.Strike(c.ctx, id)
	_, err = a.audit(c, err, "strike", id)
	return map[string]string{"struck": what}, err
}
