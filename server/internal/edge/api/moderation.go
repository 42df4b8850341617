package api

import (
	"net/http"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/edge/gate"
	"github.com/lightsout/lightsout/server/internal/play"
	"github.com/lightsout/lightsout/server/internal/reports"
)

func (a *API) moderationRoutes() []route {
	return []route{
		{pattern: "GET /api/v1/rooms/{id}/waiting", access: playersOnly, handle: a.listWaiting},
		{pattern: "PUT /api/v1/rooms/{id}/overlay", access: playersOnly, cost: gate.NewGuest, handle: a.pointOverlay},
		{pattern: "GET /api/v1/overlays/{id}", handle: a.viewOverlay},
		{pattern: "POST /api/v1/reports", access: playersOnly, cost: gate.Report, status: http.StatusNoContent, handle: a.fileReport},
		{pattern: "GET /api/v1/notices/{name}", handle: a.viewNotice},
	}
}

func (a *API) listWaiting(c *call) (any, error) {
	type person struct {
		ID   string `json:"id"`
		Name string `json:"name"`
	}
	waiting, err := a.Rooms.Waiting(c.ctx, c.request.PathValue("id"), c.player.ID)
	people := make([]person, len(waiting))
	for i, guest := range waiting {
		people[i] = person(guest)
	}
	return map[string][]person{"waiting": people}, err
}

func (a *API) pointOverlay(c *call) (any, error) {
	var body struct {
		Replace bool `json:"replace"`
	}
	if err := c.decode(&body); err != nil {
		return nil, err
	}
	view, err := a.Rooms.View(c.ctx, c.request.PathValue("id"))
	if err != nil {
		return nil, err
	}
	if view.Host != c.player.ID {
		return nil, problem(protocol.NotHost, "an overlay follows its player only into rooms that they host")
	}
	id, err := a.Identity.PointOverlay(c.ctx, c.player.ID, view.Watch, body.Replace)
	return map[string]string{"id": id}, err
}

func (a *API) viewOverlay(c *call) (any, error) {
	watch, err := a.Identity.OverlaidRoom(c.ctx, c.request.PathValue("id"))
	return map[string]string{"watch": watch}, err
}

// fileReport takes the name and the words from the server's own records, so that nobody can forge them.
func (a *API) fileReport(c *call) (any, error) {
	var body struct {
		Player string `json:"player"`
		Room   string `json:"room"`
		Line   uint64 `json:"line"`
	}
	if err := c.decode(&body); err != nil {
		return nil, err
	}
	report := reports.Report{Player: body.Player, Line: body.Line}
	if body.Player == "" || body.Room == "" && body.Line != 0 {
		return nil, problem(protocol.BadRequest, "a report needs a player, and a line needs its room")
	}
	if body.Room == "" {
		page, err := a.Records.Profiles.Page(c.ctx, body.Player)
		if err != nil {
			return nil, err
		}
		report.Name = page.Name
		return nil, a.Reports.File(c.ctx, c.player.ID, report)
	}
	lines, names, err := a.Rooms.Talk(c.ctx, body.Room)
	if err != nil {
		return nil, err
	}
	report.Name = names[body.Player]
	report.Watch, _ = play.KeyOf(body.Room) // Talk has checked it
	if i := slices.IndexFunc(lines, func(line protocol.Line) bool { return line.ID == body.Line && line.Player == body.Player }); i >= 0 {
		report.Name = lines[i].Name
		report.Context = reports.Around(lines, i)
	} else if body.Line != 0 || report.Name == "" {
		return nil, problem(protocol.NotFound, "the room no longer has that line or that name").Because("reported")
	}
	return nil, a.Reports.File(c.ctx, c.player.ID, report)
}

func (a *API) viewNotice(c *call) (any, error) {
	text := a.Notices[c.request.PathValue("name")]
	if text == "" {
		return nil, problem(protocol.NotFound,
			"the operator has not published that notice (--legal-notice, --privacy-notice)").Because("notice")
	}
	return map[string]string{"text": text}, nil
}

// listedName is what the public lists call a player.
func (a *API) listedName(player, name string) string {
	if a.HideNames && name != "" {
		return room.MadeUpName(player)
	}
	return name
}
