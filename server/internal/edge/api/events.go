package api

import (
	"errors"
	"math"
	"net/http"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/compete/playlist"
	"github.com/lightsout/lightsout/server/internal/edge/gate"
	"github.com/lightsout/lightsout/server/internal/edge/replays"
	"github.com/lightsout/lightsout/server/internal/play"
	"github.com/lightsout/lightsout/server/internal/play/directory"
)

func (a *API) eventRoutes() []route {
	return []route{
		{pattern: "GET /api/v1/playlists", handle: listPlaylists},
		{pattern: "POST /api/v1/playlists/check", solves: true, status: http.StatusNoContent, handle: a.checkPlaylist},
		{pattern: "GET /api/v1/codes/{code}", handle: a.lookUpCode},
		{pattern: "GET /api/v1/rooms/{id}/standings", inRoom: true, access: playersOnly, handle: a.hostStandings},
		{pattern: "POST /api/v1/rooms/{id}/remote", access: playersOnly, handle: a.askToSteer},
		{
			pattern: "PUT /api/v1/rooms/{id}/remote", inRoom: true, access: playersOnly, cost: gate.Guess,
			status: http.StatusNoContent, handle: a.letSteer,
		},
		{pattern: "DELETE /api/v1/rooms/{id}/remote", access: playersOnly, status: http.StatusNoContent, handle: a.dismissRemote},
		{pattern: "GET /api/v1/standings/{id}", handle: a.storedStandings},
	}
}

func listPlaylists(*call) (any, error) {
	return map[string][]playlist.Named{"playlists": playlist.ReadyMade()}, nil
}

// checkPlaylist deals the boards, since nothing else tells whether a par can be reached.
func (a *API) checkPlaylist(c *call) (any, error) {
	type list struct {
		Playlist []protocol.PlaylistItem `json:"playlist"`
	}
	return withBody(c, func(body list) error {
		_, err := a.Pool.Deal(c.ctx, body.Playlist, play.NewID)
		return err
	})
}

func (a *API) eventOpening(c *call, settings protocol.Settings) (room.Opening, error) {
	if settings.Playlist == nil {
		settings.Playlist = playlist.Default()
	}
	config, err := room.Resolve(settings)
	if err != nil {
		return room.Opening{}, err
	}
	stages, err := a.Pool.Deal(c.ctx, settings.Playlist, play.NewID)
	return room.Opening{Host: c.player.ID, Config: config, Playlist: stages}, err
}

// lookUpCode charges only for wrong codes. An address that has used up its guesses is refused right ones too, and
// that is settled after the look-up, so that many guesses made at once learn no more than the same made in turn.
func (a *API) lookUpCode(c *call) (any, error) {
	if refusal := c.source.Check(gate.WrongCode); refusal != nil {
		return nil, refusal
	}
	target, err := a.Rooms.TargetOfCode(c.ctx, c.request.PathValue("code"))
	settle := c.source.Check
	if errors.Is(err, directory.ErrNoSuchCode) {
		settle = c.source.Pay
	}
	if refusal := settle(gate.WrongCode); refusal != nil {
		return nil, refusal
	}
	return target, err
}

func (a *API) askToSteer(c *call) (any, error) {
	if err := c.decode(&struct{}{}); err != nil {
		return nil, err
	}
	return a.Rooms.AskToSteer(c.ctx, c.id(), c.player.ID)
}

func (a *API) letSteer(c *call) (any, error) {
	var body struct {
		Code string `json:"code"`
	}
	if err := c.decode(&body); err != nil {
		return nil, err
	}
	if body.Code == "" {
		return nil, problem(protocol.BadRequest, "code must be the six digits that the other device shows")
	}
	return nil, a.Rooms.LetSteer(c.ctx, c.id(), c.player.ID, body.Code)
}

func (a *API) dismissRemote(c *call) (any, error) {
	return nil, a.Rooms.LetSteer(c.ctx, c.id(), c.player.ID, "")
}

func (a *API) hostStandings(c *call) (any, error) {
	return nil, c.sendStandings(func() (replays.Standings, error) {
		scoreboard, err := a.Rooms.Scoreboard(c.ctx, c.id(), c.player.ID)
		return replays.StandingsOf(scoreboard), err
	})
}

func (a *API) storedStandings(c *call) (any, error) {
	viewer := c.viewer()
	return nil, c.sendStandings(func() (replays.Standings, error) { return a.Replays.Standings(c.ctx, c.id(), viewer) })
}

func (c *call) sendStandings(load func() (replays.Standings, error)) error {
	separator, err := c.separator()
	if err != nil {
		return err
	}
	return c.api.Replays.SendStandings(c.ctx, load, separator, func(encoded []byte) {
		if separator == "" {
			startJSON(c.w, http.StatusOK)
		} else {
			startCSV(c.w)
		}
		_, _ = c.w.Write(encoded) // fails only if the client has gone
	})
}

func startCSV(w http.ResponseWriter) {
	w.Header().Set("Content-Disposition", `attachment; filename="standings.csv"`)
	startBody(w, http.StatusOK, "text/csv; charset=utf-8")
}

// separator is that of the CSV which the query asks for, or empty for JSON. Every route takes a number as the
// format, and ignores it.
func (c *call) separator() (string, error) {
	query := c.request.URL.Query()
	if format := query.Get("format"); format != "csv" {
		if _, err := c.queryInt("format", 0, 1, math.MaxInt32); err != nil && format != "json" {
			return "", problem(protocol.BadRequest, "format must be csv or json")
		}
		return "", nil
	}
	separator, known := map[string]string{"": ",", "comma": ",", "semicolon": ";"}[query.Get("sep")]
	if !known {
		return "", problem(protocol.BadRequest, "sep must be comma or semicolon")
	}
	return separator, nil
}
