package api

import (
	"net/http"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/edge/gate"
	"github.com/lightsout/lightsout/server/internal/play"
)

const (
	defaultLobbyPage = 50
	maxLobbyPage     = 100
	maxLobbyOffset   = 1_000_000
)

func (a *API) roomRoutes() []route {
	return []route{
		{pattern: "POST /api/v1/rooms", access: playersOnly, cost: gate.NewRoom, solves: true, status: http.StatusCreated, handle: a.createRoom},
		{pattern: "GET /api/v1/rooms", handle: a.listRooms},
		{pattern: "GET /api/v1/rooms/{id}", handle: a.viewRoom},
		{pattern: "PUT /api/v1/rooms/{id}/board", access: playersOnly, handle: a.drawBoard},
		{pattern: "GET /ws/{id}", handle: a.openSocket},
	}
}

func (a *API) createRoom(c *call) (any, error) {
	var settings protocol.Settings
	if err := c.decode(&settings); err != nil {
		return nil, err
	}
	if settings.Seats == nil && len(settings.Bots) > 1 && settings.Mode == protocol.Race {
		settings.Seats = new(min(len(settings.Bots)+1, protocol.MaxRaceSeats))
	}
	config, err := room.Resolve(settings)
	if err != nil {
		return nil, err
	}
	opening := room.Opening{Host: c.player.ID, Config: config, Edit: settings.Edit}
	for _, level := range settings.Bots {
		opening.Bots = append(opening.Bots, room.Bot{Level: level})
	}
	if opening.Puzzle, err = a.Pool.ForSettings(c.ctx, settings, config, play.NewID()); err != nil {
		return nil, err
	}
	return a.Rooms.Create(c.ctx, opening)
}

func (a *API) listRooms(c *call) (any, error) {
	offset, err := c.queryInt("cursor", 0, 0, maxLobbyOffset)
	if err != nil {
		return nil, err
	}
	limit, err := c.queryInt("limit", defaultLobbyPage, 1, maxLobbyPage)
	if err != nil {
		return nil, err
	}
	return a.Directory.Lobby(c.ctx, offset, limit)
}

func (a *API) viewRoom(c *call) (any, error) { return a.Rooms.View(c.ctx, c.request.PathValue("id")) }

func (a *API) drawBoard(c *call) (any, error) {
	var body struct {
		Board []string `json:"board"`
	}
	if err := c.decode(&body); err != nil {
		return nil, err
	}
	drawing, err := boardOf(body.Board)
	if err != nil {
		return nil, err
	}
	if err := a.Rooms.Draw(c.ctx, c.request.PathValue("id"), c.player.ID, drawing); err != nil {
		return nil, err
	}
	return a.viewRoom(c)
}

func (a *API) openSocket(c *call) (any, error) {
	if err := a.Door.Enter(c.w, c.request, c.request.PathValue("id"), c.source); err != nil {
		return nil, err
	}
	return nil, nil
}
