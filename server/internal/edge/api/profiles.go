package api

import (
	"errors"
	"net/http"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/compete/profiles"
	"github.com/lightsout/lightsout/server/internal/compete/records"
	"github.com/lightsout/lightsout/server/internal/edge/gate"
)

func (a *API) profileRoutes() []route {
	return []route{
		{pattern: "GET /api/v1/players/{id}", access: anyoneNamed, handle: a.viewProfile},
		{
			pattern: "POST /api/v1/players/me/transfer", access: guestsOnly, cost: gate.NewGuest,
			status: http.StatusCreated, handle: a.offerTransfer,
		},
		{pattern: "POST /api/v1/players/transfer", cost: gate.Guess, handle: a.redeemTransfer},
		{pattern: "GET /api/v1/players/me/recovery", access: playersOnly, handle: a.viewRecovery},
		{
			pattern: "POST /api/v1/players/me/recovery", access: guestsOnly, cost: gate.NewGuest,
			status: http.StatusCreated, handle: a.newRecoveryCode,
		},
		{pattern: "POST /api/v1/players/recovery", cost: gate.Guess, handle: a.recoverPlayer},
		// It checks the token itself, since it also takes one that has just been signed out.
		{pattern: "POST /api/v1/players/me/sign-out-others", cost: gate.NewGuest, handle: a.signOutOthers},
		{pattern: "GET /api/v1/players/me/export", access: playersOnly, cost: gate.NewGuest, handle: a.exportPlayer},
		{pattern: "GET /api/v1/players/me/stars", access: playersOnly, handle: a.viewStars},
		{pattern: "PATCH /api/v1/players/me/stars", access: playersOnly, handle: a.mergeStars},
		{pattern: "DELETE /api/v1/players/me", access: playersOnly, status: http.StatusNoContent, handle: a.deletePlayer},
	}
}

func (a *API) viewProfile(c *call) (any, error) {
	id := c.id()
	page, err := a.Records.Profiles.Page(c.ctx, id)
	if _, unknown := errors.AsType[*protocol.Error](err); unknown && id == c.player.ID {
		return profiles.BlankPage(id, c.player.Name), nil
	}
	if err == nil {
		err = a.Challenges.WithholdHidden(c.ctx, &page)
	}
	if id == c.player.ID {
		page.Name = c.player.Name // Their last round may have been under a made-up one.
	} else if err == nil {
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

func (a *API) newRecoveryCode(c *call) (any, error) {
	if err := c.decode(&struct{}{}); err != nil {
		return nil, err
	}
	code, err := a.Identity.NewRecoveryCode(c.ctx, c.player)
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
	export, err := a.Records.Export(c.ctx, c.player.ID, c.player.Name)
	if err != nil {
		return nil, err
	}
	account, err := a.Identity.Account(c.ctx, c.player.ID)
	return struct {
		records.Export
		Member string   `json:"member,omitempty"`
		Guests []string `json:"guests,omitempty"`
	}{export, account.SiteID, account.Guests}, err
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

// deletePlayer first deletes the guests whom a member has brought along, since their replays are the same person's.
func (a *API) deletePlayer(c *call) (any, error) {
	account, err := a.Identity.Account(c.ctx, c.player.ID)
	if err != nil {
		return nil, err
	}
	if err := compete.InParallel(account.Guests, func(guest string) error { return a.Erasures.Delete(c.ctx, guest) }); err != nil {
		return nil, err
	}
	return nil, a.Erasures.Delete(c.ctx, c.player.ID)
}

func (a *API) signOutOthers(c *call) (any, error) {
	var body struct {
		Secret string `json:"secret"`
	}
	if err := c.decode(&body); err != nil {
		return nil, err
	}
	return a.Identity.SignOutOthers(c.ctx, c.token(), body.Secret)
}
