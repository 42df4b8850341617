package api

import (
	"net/http"

	"github.com/lightsout/lightsout/server/internal/edge/gate"
	"github.com/lightsout/lightsout/server/internal/text"
)

func (a *API) playerRoutes() []route {
	return []route{
		{pattern: "POST /api/v1/players", access: outsidersToo, cost: gate.NewGuest, status: http.StatusCreated, handle: a.newGuest},
		{pattern: "GET /api/v1/players/me", access: playersOnly, handle: a.refreshGuest},
		{pattern: "PATCH /api/v1/players/me", access: guestsOnly, handle: a.renameGuest},
	}
}

type naming struct {
	Name string `json:"name"`
}

func (a *API) newGuest(c *call) (any, error) {
	var body naming
	if err := c.decode(&body); err != nil {
		return nil, err
	}
	return a.Identity.NewGuest(body.Name)
}

func (a *API) refreshGuest(c *call) (any, error) {
	// The token is good whether or not this succeeds, and the next visit tries again.
	_ = a.Identity.RenewRecoveryCode(c.ctx, c.player)
	return a.Identity.Issue(c.player), nil
}

func (a *API) renameGuest(c *call) (any, error) {
	var body naming
	err := c.decode(&body)
	if err != nil {
		return nil, err
	}
	c.player.Name, err = text.Name(body.Name)
	if err != nil {
		return nil, err
	}
	hasPage, err := a.Records.Rename(c.ctx, c.guest())
	if err != nil {
		return nil, err
	}
	return a.Identity.Issue(c.player), a.Identity.Rename(c.ctx, c.player, hasPage)
}
