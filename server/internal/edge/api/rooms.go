package api

import (
	"cmp"
	"net/http"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/server/internal/compete/groups"
	"github.com/lightsout/lightsout/server/internal/edge/gate"
	"github.com/lightsout/lightsout/server/internal/play"
	"github.com/lightsout/lightsout/server/internal/text"
)

const (
	defaultLobbyPage = 50
	maxLobbyPage     = 100
	maxLobbyOffset   = 1_000_000
)

func (a *API) roomRoutes() []route {
	return []route{
		{
			pattern: "POST /api/v1/rooms", access: playersOnly, cost: gate.NewRoom, solves: true,
			status: http.StatusCreated, handle: a.createRoom,
		},
		{pattern: "GET /api/v1/rooms", handle: a.listRooms},
		{pattern: "GET /api/v1/rooms/{id}", inRoom: true, handle: a.viewRoom},
		{pattern: "GET /api/v1/rooms/{id}/board", inRoom: true, handle: a.startBoard},
		{pattern: "PUT /api/v1/rooms/{id}/board", inRoom: true, access: playersOnly, handle: a.drawBoard},
	}
}

func (a *API) createRoom(c *call) (any, error) {
	var body struct {
		protocol.Settings
		Group string `json:"group"`
		Title string `json:"title"`
	}
	if err := c.decode(&body); err != nil {
		return nil, err
	}
	title, err := text.OptionalTitle(body.Title)
	if err != nil {
		return nil, err
	}
	settings, prepare, kind := body.Settings, a.gameOpening, groups.Party
	if settings.Mode == protocol.Event {
		prepare, kind = a.eventOpening, groups.Event
	} else if body.Group != "" {
		settings.Seats = cmp.Or(settings.Seats, new(protocol.MaxRaceSeats))
	}
	opening, err := prepare(c, settings)
	if err != nil {
		return nil, err
	}
	if len(opening.Playlist) == 0 && body.Group+title != "" {
		return nil, problem(protocol.BadSettings, "group and title are for an event, or a race with a playlist")
	}
	opening.Origin.Title = title
	if body.Group != "" {
		return a.createInGroup(c, body.Group, kind, opening)
	}
	return a.Rooms.Create(c.ctx, opening)
}

func (a *API) createInGroup(c *call, group string, kind groups.Kind, opening room.Opening) (view protocol.Room, err error) {
	opening.ID = play.NewRoomID()
	game := groups.Game{ID: play.NewRoomID(), Kind: kind, Title: opening.Origin.Title, Rounds: len(opening.Playlist), Room: opening.ID}
	opening.Origin.Group, opening.Origin.GroupGame = group, game.ID
	err = a.Groups.Start(c.ctx, group, c.player.ID, game, func(string) (err error) {
		view, err = a.Rooms.Create(c.ctx, opening)
		return err
	})
	return view, err
}

// gameOpening is for co-op and for a race.
func (a *API) gameOpening(c *call, settings protocol.Settings) (room.Opening, error) {
	if settings.Seats == nil && len(settings.Bots) > 1 && settings.Mode == protocol.Race {
		settings.Seats = new(min(len(settings.Bots)+1, protocol.MaxRaceSeats))
	}
	settings.LagCreditMS = cmp.Or(settings.LagCreditMS, new(protocol.DefaultLagCreditMS))
	config, err := room.Resolve(settings)
	if err != nil {
		return room.Opening{}, err
	}
	if settings.Seats == nil && config.District != 0 {
		// A city's bots can outnumber the usual seats, so they come on top of those.
		config.Seats = min(config.Seats+len(settings.Bots), protocol.MaxCoopSeats)
	}
	opening := room.Opening{Host: c.player.ID, Config: config, Edit: settings.Edit, KeepHostOnArrival: settings.KeepHost == nil}
	for _, level := range settings.Bots {
		opening.Bots = append(opening.Bots, room.Bot{Level: level})
	}
	opening.Drawn = settings.Board != nil
	if config.Party {
		opening.Items = settings.Playlist
		opening.Playlist, err = a.Pool.Deal(c.ctx, settings.Playlist, play.NewID)
	} else {
		opening.Puzzle, err = a.Pool.ForSettings(c.ctx, settings, config, play.NewID())
	}
	return opening, err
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
	page, err := a.Directory.Lobby(c.ctx, offset, limit)
	for i, listing := range page.Rooms {
		// A listing does not say who its host is, so the name goes by the room.
		page.Rooms[i].HostName = a.listedName(listing.Watch, listing.HostName)
	}
	return page, err
}

func (a *API) viewRoom(c *call) (any, error) {
	return a.Rooms.View(c.ctx, c.id())
}

func (a *API) startBoard(c *call) (any, error) {
	rows, err := a.Rooms.StartBoard(c.ctx, c.id())
	return map[string][]string{"board": rows}, err
}

func (a *API) drawBoard(c *call) (any, error) {
	var body struct {
		Board  []string `json:"board"`
		Wiring []int    `json:"wiring"`
	}
	if err := c.decode(&body); err != nil {
		return nil, err
	}
	drawing, err := boardOf(body.Board)
	if err != nil {
		return nil, err
	}
	id, entry := c.id(), room.Draw{Player: c.player.ID, Board: drawing}
	if body.Wiring != nil {
		entry.Wiring, err = board.NewWiring(drawing.Width(), drawing.Height(), body.Wiring)
		if err != nil {
			return nil, problem(protocol.BadRequest, "wiring: %v", err).Because("wiring")
		}
	}
	if err := a.Rooms.Draw(c.ctx, id, entry); err != nil {
		return nil, err
	}
	return a.Rooms.View(c.ctx, id)
}
