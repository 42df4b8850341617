package api

import (
	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/edge/gate"
)

func (a *API) matchRoutes() []route {
	return []route{
		{pattern: "GET /api/v1/match/pools", handle: a.listPools},
		{pattern: "PUT /api/v1/match", access: playersOnly, cost: gate.NewRoom, handle: a.startSearch},
		{pattern: "GET /api/v1/match", access: playersOnly, handle: a.pollSearch},
		{pattern: "DELETE /api/v1/match", access: playersOnly, handle: a.cancelSearch},
		{pattern: "POST /api/v1/match/bot", access: playersOnly, cost: gate.NewRoom, handle: a.playBot},
		{pattern: "GET /api/v1/daily/{date}", access: anyoneNamed, handle: a.viewDay},
		{pattern: "POST /api/v1/daily/{date}/play", access: playersOnly, cost: gate.NewRoom, handle: a.playDay},
	}
}

// guest is the caller, as someone to keep a seat for.
func (c *call) guest() room.Guest { return room.Guest{ID: c.player.ID, Name: c.player.Name} }

func (a *API) listPools(c *call) (any, error) {
	queues, err := a.Match.Queues(c.ctx)
	return map[string]any{"pools": queues}, err
}

func (a *API) startSearch(c *call) (any, error) {
	var body struct {
		Pool string `json:"pool"`
	}
	if err := c.decode(&body); err != nil {
		return nil, err
	}
	return a.Match.Join(c.ctx, c.guest(), body.Pool)
}

func (a *API) pollSearch(c *call) (any, error) {
	switch c.request.URL.Query().Get("wait") {
	case "true":
		return a.Match.Await(c.ctx, c.player.ID)
	case "", "false":
		return a.Match.Poll(c.ctx, c.player.ID)
	}
	return nil, problem(protocol.BadRequest, "wait must be true or false")
}

func (a *API) cancelSearch(c *call) (any, error) { return a.Match.Cancel(c.ctx, c.player.ID) }

func (a *API) playBot(c *call) (any, error) {
	var body struct {
		Pool  string            `json:"pool"`
		Level protocol.BotLevel `json:"level"`
	}
	if err := c.decode(&body); err != nil {
		return nil, err
	}
	return a.Match.PlayBot(c.ctx, c.guest(), body.Pool, body.Level)
}

func (a *API) viewDay(c *call) (any, error) {
	return a.Daily.Day(c.ctx, c.request.PathValue("date"), c.player.ID)
}

func (a *API) playDay(c *call) (any, error) {
	if err := c.decode(&struct{}{}); err != nil {
		return nil, err
	}
	id, err := a.Daily.Play(c.ctx, c.request.PathValue("date"), c.guest())
	return map[string]string{"room": id}, err
}
