package api

import (
	"math"
	"net/http"
	"strconv"

	"github.com/lightsout/lightsout/server/internal/compete/groups"
	"github.com/lightsout/lightsout/server/internal/compete/groups/roster"
	"github.com/lightsout/lightsout/server/internal/edge/gate"
)

func (a *API) groupRoutes() []route {
	const done = http.StatusNoContent
	routes := []route{
		{pattern: "POST /api/v1/groups", cost: gate.NewRoom, status: http.StatusCreated, handle: a.createGroup},
		{pattern: "GET /api/v1/groups/{id}", handle: a.viewGroup},
		{pattern: "PATCH /api/v1/groups/{id}", status: done, handle: a.renameGroup},
		{pattern: "DELETE /api/v1/groups/{id}", status: done, handle: a.deleteGroup},
		{pattern: "POST /api/v1/groups/{id}/code", handle: a.groupCode},
		{pattern: "POST /api/v1/groups/{id}/roster", status: done, handle: a.addRoster},
		{pattern: "POST /api/v1/groups/{id}/members", status: http.StatusAccepted, handle: a.askToJoin},
		{pattern: "POST /api/v1/groups/{id}/admit", status: done, handle: a.admit},
		{pattern: "POST /api/v1/groups/{id}/turn-away", status: done, handle: a.turnAway},
		{pattern: "PATCH /api/v1/groups/{id}/members/{member}", status: done, handle: a.changeMember},
		{pattern: "DELETE /api/v1/groups/{id}/members/{member}", status: done, handle: a.removeMember},
		{pattern: "POST /api/v1/groups/{id}/close-term", status: done, handle: a.closeTerm},
		{pattern: "GET /api/v1/groups/{id}/games/{game}", handle: a.viewGroupGame},
		{pattern: "DELETE /api/v1/groups/{id}/games/{game}", status: done, handle: a.removeGroupGame},
		{pattern: "GET /api/v1/groups/{id}/lists", handle: a.groupLists},
		{pattern: "POST /api/v1/groups/{id}/lists", status: done, handle: a.saveGroupList},
		{pattern: "DELETE /api/v1/groups/{id}/lists", status: done, handle: a.forgetGroupList},
		{pattern: "GET /api/v1/players/me/groups", handle: a.listGroups},
		{pattern: "POST /api/v1/rosters/parse", handle: parseRoster},
	}
	for i := range routes {
		routes[i].access = playersOnly
	}
	return routes
}

// member is 0, which nobody is, unless the path has a number.
func (c *call) member() int {
	number, _ := strconv.Atoi(c.request.PathValue("member"))
	return number
}

type named struct {
	Name string `json:"name"`
}

type withRoster struct {
	Roster []string `json:"roster"`
}

func (a *API) createGroup(c *call) (any, error) {
	var body struct {
		named
		withRoster
	}
	if err := c.decode(&body); err != nil {
		return nil, err
	}
	id, err := a.Groups.Create(c.ctx, c.guest(), body.Name, body.Roster)
	return map[string]string{"id": id}, err
}

func (a *API) viewGroup(c *call) (any, error) {
	separator, err := c.separator()
	if err != nil {
		return nil, err
	}
	term, err := c.queryInt("term", 0, 1, math.MaxInt32)
	if err != nil {
		return nil, err
	}
	if separator == "" {
		return a.Groups.View(c.ctx, c.id(), c.player.ID, term)
	}
	table, err := a.Groups.CSV(c.ctx, c.id(), c.player.ID, term, separator)
	if err == nil {
		startCSV(c.w)
		_, _ = c.w.Write(table) // fails only if the client has gone
	}
	return nil, err
}

func (a *API) renameGroup(c *call) (any, error) {
	return withBody(c, func(body named) error { return a.Groups.Rename(c.ctx, c.id(), c.player.ID, body.Name) })
}

func (a *API) deleteGroup(c *call) (any, error) {
	return nil, a.Groups.Delete(c.ctx, c.id(), c.player.ID)
}

func (a *API) groupCode(c *call) (any, error) {
	draw := func() (string, error) { return a.Directory.NewGroupCode(c.ctx, c.id()) }
	code, err := a.Groups.Code(c.ctx, c.id(), c.player.ID, a.Directory.Limits().RoomTTL, draw)
	return map[string]string{"code": code}, err
}

func (a *API) addRoster(c *call) (any, error) {
	return withBody(c, func(body withRoster) error { return a.Groups.AddRoster(c.ctx, c.id(), c.player.ID, body.Roster) })
}

func (a *API) askToJoin(c *call) (any, error) {
	return withBody(c, func(body named) error { return a.Groups.Ask(c.ctx, c.id(), c.player.ID, body.Name) })
}

func (a *API) admit(c *call) (any, error) {
	return withBody(c, func(body groups.Admission) error { return a.Groups.Admit(c.ctx, c.id(), c.player.ID, body) })
}

func (a *API) turnAway(c *call) (any, error) {
	type whom struct {
		Player string `json:"player"`
	}
	return withBody(c, func(body whom) error { return a.Groups.TurnAway(c.ctx, c.id(), c.player.ID, body.Player) })
}

func (a *API) changeMember(c *call) (any, error) {
	return withBody(c, func(body groups.Change) error {
		return a.Groups.ChangeMember(c.ctx, c.id(), c.player.ID, c.member(), body)
	})
}

func (a *API) removeMember(c *call) (any, error) {
	return nil, a.Groups.RemoveMember(c.ctx, c.id(), c.player.ID, c.member())
}

func (a *API) closeTerm(c *call) (any, error) {
	return withBody(c, func(struct{}) error { return a.Groups.CloseTerm(c.ctx, c.id(), c.player.ID) })
}

func (a *API) viewGroupGame(c *call) (any, error) {
	return a.Groups.Game(c.ctx, c.id(), c.player.ID, c.request.PathValue("game"))
}

func (a *API) removeGroupGame(c *call) (any, error) {
	return nil, a.Groups.RemoveGame(c.ctx, c.id(), c.player.ID, c.request.PathValue("game"))
}

func (a *API) groupLists(c *call) (any, error) {
	lists, err := a.Groups.Lists(c.ctx, c.id(), c.player.ID)
	return map[string][]groups.List{"lists": lists}, err
}

func (a *API) saveGroupList(c *call) (any, error) {
	return withBody(c, func(body groups.List) error { return a.Groups.SaveList(c.ctx, c.id(), c.player.ID, body) })
}

func (a *API) forgetGroupList(c *call) (any, error) {
	return nil, a.Groups.ForgetList(c.ctx, c.id(), c.player.ID, c.request.URL.Query().Get("name"))
}

func (a *API) listGroups(c *call) (any, error) {
	summaries, err := a.Groups.Of(c.ctx, c.player.ID)
	return map[string][]groups.Summary{"groups": summaries}, err
}

func parseRoster(c *call) (any, error) {
	body, err := c.readBody(maxJSONBytes)
	if err != nil {
		return nil, err
	}
	names, err := roster.Names(body)
	return map[string][]string{"roster": names}, err
}
