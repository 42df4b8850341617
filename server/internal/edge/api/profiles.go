package api

import (
	"context"
	"errors"
	"net/http"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/compete/profiles"
	"github.com/lightsout/lightsout/server/internal/edge/gate"
)

func (a *API) profileRoutes() []route {
	return []route{
		{pattern: "GET /api/v1/players/{id}", access: anyoneNamed, handle: a.viewProfile},
		{
			pattern: "POST /api/v1/players/me/transfer", access: playersOnly, cost: gate.NewGuest,
			status: http.StatusCreated, handle: a.offerTransfer,
		},
		{pattern: "POST /api/v1/players/transfer", cost: gate.Guess, handle: a.redeemTransfer},
		{pattern: "GET /api/v1/players/me/recovery", access: playersOnly, handle: a.viewRecovery},
		{
			pattern: "POST /api/v1/players/me/recovery", access: playersOnly, cost: gate.NewGuest,
			status: http.StatusCreated, handle: a.newRecoveryCode,
		},
		{pattern: "POST /api/v1/players/recovery", cost: gate.Guess, handle: a.recoverPlayer},
		{pattern: "GET /api/v1/players/me/export", access: playersOnly, cost: gate.NewGuest, handle: a.exportPlayer},
		{pattern: "GET /api/v1/players/me/stars", access: playersOnly, handle: a.viewStars},
		{pattern: "PATCH /api/v1/players/me/stars", access: playersOnly, handle: a.mergeStars},
		{pattern: "DELETE /api/v1/players/me", access: playersOnly, status: http.StatusNoContent, handle: a.deletePlayer},
	}
}

func (a *API) viewProfile(c *call) (any, error) {
	id := c.request.PathValue("id")
	page, err := a.Records.Profiles.Page(c.ctx, id)
	if _, unknown := errors.AsType[*protocol.Error](err); unknown && id == c.player.ID {
		return profiles.BlankPage(id, c.player.Name), nil
	}
	if err == nil && id != c.player.ID {
		err = a.Challenges.WithholdSent(c.ctx, &page)
		page.Name = a.listedName(id, page.Name)
		for i := range page.Recent {
			opponent := &page.Recent[i].Opponent
			opponent.Name = a.listedName(opponent.ID, opponent.Name)
		}
	}
	return page, err
}

func (a *API) offerTransfer(c *call) (any, error) {
	if err := c.decode(&struct{}{}); err != nil {
		return nil, err
	}
	return a.Identity.OfferTransfer(c.ctx, c.player)
}

func (a *API) redeemTransfer(c *call) (any, error) {
	var body struct {
		Code string `json:"code"`
	}
	if err := c.decode(&body); err != nil {
		return nil, err
	}
	return a.Identity.RedeemTransfer(c.ctx, body.Code)
}

func (a *API) viewRecovery(c *call) (any, error) {
	has, err := a.Identity.HasRecoveryCode(c.ctx, c.player.ID)
	return map[string]bool{"has_code": has}, err
}

func (a *API) hasPage(c *call) bool {
	_, err := a.Records.Profiles.Page(c.ctx, c.player.ID)
	return err == nil
}

func (a *API) newRecoveryCode(c *call) (any, error) {
	if err := c.decode(&struct{}{}); err != nil {
		return nil, err
	}
	code, err := a.Identity.NewRecoveryCode(c.ctx, c.player, a.hasPage(c))
	return map[string]string{"code": code}, err
}

func (a *API) recoverPlayer(c *call) (any, error) {
	var body struct {
		Code string `json:"code"`
	}
	if err := c.decode(&body); err != nil {
		return nil, err
	}
	return a.Identity.Recover(c.ctx, body.Code)
}

func (a *API) exportPlayer(c *call) (any, error) {
	return a.Records.Export(c.ctx, c.player.ID, c.player.Name)
}

type levelStars struct {
	Stars []int `json:"stars"`
}

func (a *API) viewStars(c *call) (any, error) {
	stars, err := a.Records.Profiles.Stars(c.ctx, c.player.ID)
	return levelStars{stars}, err
}

func (a *API) mergeStars(c *call) (any, error) {
	var body levelStars
	if err := c.decode(&body); err != nil {
		return nil, err
	}
	stars, err := a.Records.Profiles.MergeStars(c.ctx, c.player.ID, body.Stars)
	return levelStars{stars}, err
}

// deletePlayer ends the token last, so that after a failure the player can still ask again.
func (a *API) deletePlayer(c *call) (any, error) {
	if err := a.eraseResults(c.ctx, c.player.ID); err != nil {
		return nil, err
	}
	return nil, a.Identity.Delete(c.ctx, c.player.ID)
}

// eraseResults takes a player off every leaderboard, page and replay, for their own deletion or the operator's removal.
func (a *API) eraseResults(ctx context.Context, player string) error {
	if _, err := a.Match.Cancel(ctx, player); err != nil {
		return err
	}
	return a.Records.Erase(ctx, player)
}
