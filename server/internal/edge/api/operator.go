package api

import (
	"context"
	"net/http"

	"github.com/lightsout/lightsout/server/internal/play"
)

func (a *API) operatorRoutes() []route {
	return []route{
		{pattern: "DELETE /api/v1/admin/rooms/{id}", access: operatorOnly, status: http.StatusNoContent, handle: a.closeRoom},
		{pattern: "PUT /api/v1/admin/bans/{player}", access: operatorOnly, status: http.StatusNoContent, handle: a.setBan},
		{pattern: "DELETE /api/v1/admin/bans/{player}", access: operatorOnly, status: http.StatusNoContent, handle: a.setBan},
		{pattern: "POST /api/v1/admin/keys", access: operatorOnly, status: http.StatusNoContent, handle: a.rotateKey},
		{pattern: "GET /api/v1/admin/backup", access: operatorOnly, handle: a.backup},
		{pattern: "GET /api/v1/admin/overview", access: operatorOnly, handle: a.viewOverview},
		{pattern: "DELETE /api/v1/admin/reports/{id}", access: operatorOnly, status: http.StatusNoContent, handle: a.dismissReport},
		{pattern: "PUT /api/v1/admin/removals/{player}", access: operatorOnly, status: http.StatusNoContent, handle: a.removePlayer},
	}
}

// audit notes an operator's act, if it succeeded, in the node's log and in the one that all nodes share.
func (a *API) audit(c *call, err error, act, target string) (any, error) {
	if err != nil {
		return nil, err
	}
	a.Logger.Info("the operator acted", "act", act, "target", target)
	// A full store must not keep the operator from closing rooms.
	if err := a.Reports.Log(c.ctx, act, target); err != nil {
		a.Logger.Warn("the operator's act is missing from the stored log", "error", err)
	}
	return nil, nil
}

func (a *API) closeRoom(c *call) (any, error) {
	id := c.id()
	watch, _ := play.KeyOf(id) // Delete refuses an id that has none
	return a.audit(c, a.Rooms.Delete(c.ctx, id), "close_room", watch)
}

func (a *API) setBan(c *call) (any, error) {
	player := c.request.PathValue("player")
	if c.request.Method == http.MethodDelete {
		return a.audit(c, a.unban(c.ctx, player), "unban", player)
	}
	return a.audit(c, a.Erasures.Ban(c.ctx, player), "ban", player)
}

// unban also lets a player who was erased begin anew, unless they have deleted themselves.
func (a *API) unban(ctx context.Context, player string) error {
	if err := a.Identity.Unban(ctx, player); err != nil {
		return err
	}
	if revoked, err := a.Identity.RevokedAmong(ctx, []string{player}); err != nil || len(revoked) > 0 {
		return err
	}
	return a.Records.Readmit(ctx, player)
}

func (a *API) rotateKey(c *call) (any, error) {
	var body struct {
		RevokeOld bool `json:"revoke_old"`
	}
	if err := c.decode(&body); err != nil {
		return nil, err
	}
	act := "rotate_key"
	if body.RevokeOld {
		act = "revoke_keys"
	}
	return a.audit(c, a.Identity.RotateKey(c.ctx, body.RevokeOld), act, "")
}
