package api

import (
	"cmp"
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
		{pattern: "GET /api/v1/rooms/{id}/waiting", inRoom: true, access: playersOnly, handle: a.listWaiting},
		{pattern: "PUT /api/v1/rooms/{id}/overlay", inRoom: true, access: playersOnly, cost: gate.NewGuest, handle: a.pointOverlay},
		{pattern: "GET /api/v1/overlays/{id}", handle: a.viewOverlay},
		{pattern: "POST /api/v1/reports", access: playersOnly, cost: gate.Report, status: http.StatusNoContent, handle: a.fileReport},
		{pattern: "GET /api/v1/notices/{name}", access: outsidersToo, handle: a.viewNotice},
	}
}

func (a *API) listWaiting(c *call) (any, error) {
	type person struct {
		ID   string `json:"id"`
		Name string `json:"name"`
	}
	people := func(guests []room.Guest) []person {
		listed := make([]person, len(guests))
		for i, guest := range guests {
			listed[i] = person(guest)
		}
		return listed
	}
	all, err := a.Rooms.Outsiders(c.ctx, c.id(), c.player.ID)
	return map[string]any{
		"waiting": people(all.Waiting), "barred": people(all.Barred), "departed": people(all.Departed),
		"muted": append([]string{}, all.Muted...),
	}, err
}

func (a *API) pointOverlay(c *call) (any, error) {
	var body struct {
		Replace bool `json:"replace"`
	}
	if err := c.decode(&body); err != nil {
		return nil, err
	}
	view, err := a.Rooms.View(c.ctx, c.id())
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
	watch, err := a.Identity.OverlaidRoom(c.ctx, c.id())
	return map[string]string{"watch": watch}, err
}

// unknownName is in a report of a sealed line whose speaker the room has forgotten.
const unknownName = "?"

var errNotReportable = problem(protocol.NotFound, "the room no longer has that line or that name").Because("reported")

// fileReport takes the name and the words from the server's own records, or from under its seal, so that nobody can forge them.
func (a *API) fileReport(c *call) (any, error) {
	var body struct {
		Player string `json:"player"`
		Room   string `json:"room"`
		Line   uint64 `json:"line"`
		Text   string `json:"text"`
		Seal   string `json:"seal"`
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
	group, _, err := a.Rooms.Group(c.ctx, body.Room, "")
	if err == nil {
		err = a.Groups.Check(c.ctx, group, c.player.ID)
	}
	if err != nil {
		return nil, err
	}
	quoted := protocol.Line{ID: body.Line, Channel: protocol.ChannelRoom, Player: body.Player, Text: body.Text, Seal: body.Seal}
	lines, names, err := a.Rooms.Talk(c.ctx, body.Room, quoted)
	if err != nil {
		return nil, err
	}
	report.Name = names[body.Player]
	if report.Name == "" {
		// A seal must not bring back the words of someone who has been erased.
		revoked, err := a.Identity.RevokedAmong(c.ctx, []string{body.Player})
		if err != nil || len(revoked) > 0 {
			return nil, cmp.Or(err, error(errNotReportable))
		}
	}
	report.Watch, _ = play.KeyOf(body.Room) // Talk has checked it
	if i := slices.IndexFunc(lines, func(line protocol.Line) bool { return line.ID == body.Line && line.Player == body.Player }); i >= 0 {
		report.Name = cmp.Or(lines[i].Name, unknownName)
		report.Context = reports.Around(lines, i)
	} else if body.Line != 0 || report.Name == "" {
		return nil, errNotReportable
	}
	if group != "" {
		// A group's names stay in it.
		report.Name = room.MadeUpName(body.Player)
		for i, line := range report.Context {
			report.Context[i].Name = room.MadeUpName(line.Player)
		}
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
