package api

import (
	"net/http"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/identity"
)

func (a *API) memberRoutes() []route {
	return []route{
		{pattern: "POST /api/v1/players/identify", access: outsidersToo, handle: a.identify},
		{pattern: "POST /api/v1/players/me/bring", access: playersOnly, status: http.StatusNoContent, handle: a.bringGuest},
	}
}

func (a *API) identify(c *call) (any, error) {
	var body struct {
		JWT string `json:"jwt"`
	}
	if err := c.decode(&body); err != nil {
		return nil, err
	}
	if a.Identify == nil {
		return nil, problem(protocol.Unauthorized, "this server has no --identity-secret, --identity-jwks-url or --identity-header")
	}
	// A site may know its members by where they are, and then any page that they visit could ask for their token.
	if !a.Origins.Admit(c.request) {
		return nil, problem(protocol.Unauthorized, "only a page of the game, or of a site that --origins names, may ask who a member is")
	}
	member, err := identity.Ask(c.ctx, a.Identify, c.request, body.JWT)
	if err != nil {
		return nil, err
	}
	return a.Identity.SignIn(c.ctx, member, func(player identity.Player) error {
		_, err := a.Records.Rename(c.ctx, room.Guest{ID: player.ID, Name: player.Name})
		return err
	})
}

func (a *API) bringGuest(c *call) (any, error) {
	type guestToken struct {
		Token string `json:"token"`
	}
	return withBody(c, func(body guestToken) error {
		guest, err := a.Identity.Adopt(c.ctx, c.player, body.Token)
		if err != nil {
			return err
		}
		return a.Records.Bring(c.ctx, guest, c.guest())
	})
}
