package api

import (
	"net/http"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/identity"
)

func (a *API) operatorRoutes() []route {
	return []route{
		{pattern: "DELETE /api/v1/admin/rooms/{id}", access: operatorOnly, status: http.StatusNoContent, handle: a.closeRoom},
		{pattern: "PUT /api/v1/admin/bans/{player}", access: operatorOnly, status: http.StatusNoContent, handle: a.setBan},
		{pattern: "DELETE /api/v1/admin/bans/{player}", access: operatorOnly, status: http.StatusNoContent, handle: a.setBan},
		{pattern: "POST /api/v1/admin/keys", access: operatorOnly, status: http.StatusNoContent, handle: a.rotateKey},
		{pattern: "GET /api/v1/admin/backup", access: operatorOnly, handle: a.backup},
	}
}

// audit logs an operator's act, if it succeeded.
func (a *API) audit(err error, act string, details ...any) (any, error) {
	if err == nil {
		a.Logger.Info("the operator "+act, details...)
	}
	return nil, err
}

func (a *API) closeRoom(c *call) (any, error) {
	return a.audit(a.Rooms.Delete(c.ctx, c.request.PathValue("id")), "closed a room")
}

func (a *API) setBan(c *call) (any, error) {
	player := c.request.PathValue("player")
	switch {
	case !identity.ValidID(player):
		return nil, problem(protocol.BadRequest, "%.40q is not a player's id; a room's JSON and a player's page give it", player)
	case c.request.Method == http.MethodDelete:
		return a.audit(a.Identity.Unban(c.ctx, player), "lifted a ban", "player", player)
	}
	return a.audit(a.Identity.Ban(c.ctx, player), "banned a player", "player", player)
}

func (a *API) rotateKey(c *call) (any, error) {
	var body struct {
		RevokeOld bool `json:"revoke_old"`
	}
	if err := c.decode(&body); err != nil {
		return nil, err
	}
	return a.audit(a.Identity.RotateKey(c.ctx, body.RevokeOld), "rotated the signing key", "revoke_old", body.RevokeOld)
}
