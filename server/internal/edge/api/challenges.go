package api

import (
	"net/http"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/compete/challenge"
	"github.com/lightsout/lightsout/server/internal/compete/groups"
	"github.com/lightsout/lightsout/server/internal/compete/playlist"
	"github.com/lightsout/lightsout/server/internal/edge/gate"
)

func (a *API) challengeRoutes() []route {
	const created, done = http.StatusCreated, http.StatusNoContent
	return []route{
		{
			pattern: "POST /api/v1/challenges", access: playersOnly, cost: gate.NewRoom, solves: true,
			status: created, handle: a.sendChallenge,
		},
		{pattern: "GET /api/v1/challenges/{id}", access: anyoneNamed, handle: a.viewChallenge},
		// A class behind one address opens a room for each pupil and board, so only joining pays for a room.
		{pattern: "POST /api/v1/challenges/{id}/play", access: playersOnly, handle: a.playChallenge},
		{
			pattern: "POST /api/v1/challenges/{id}/answer", access: playersOnly, cost: gate.NewRoom, solves: true,
			status: created, handle: a.answerChallenge,
		},
		{pattern: "POST /api/v1/challenges/{id}/look", access: playersOnly, status: done, handle: a.lookAtChallenge},
		{pattern: "POST /api/v1/challenges/{id}/seen", access: playersOnly, status: done, handle: a.markSeen},
		{pattern: "GET /api/v1/players/me/games", access: playersOnly, handle: a.listGames},
		{pattern: "DELETE /api/v1/players/me/games/{id}", access: playersOnly, status: done, handle: a.dismissGame},
		{pattern: "GET /api/v1/players/me/refused", access: playersOnly, handle: a.listRefused},
		{pattern: "PUT /api/v1/players/me/refused/{player}", access: playersOnly, status: done, handle: a.refuseChallenges},
		{pattern: "DELETE /api/v1/players/me/refused/{player}", access: playersOnly, status: done, handle: a.allowChallenges},
	}
}

func (a *API) sendChallenge(c *call) (any, error) {
	var body struct {
		challenge.Terms
		Playlist []protocol.PlaylistItem `json:"playlist"`
		Replay   string                  `json:"replay"`
		Group    string                  `json:"group"`
		Practice bool                    `json:"practice"`
	}
	if err := c.decode(&body); err != nil {
		return nil, err
	}
	if body.Replay == "" {
		draft, err := a.Challenges.Draft(c.ctx, c.guest(), body.Terms, body.Playlist)
		if err != nil {
			return nil, err
		}
		draft.Group, draft.Practice = body.Group, body.Practice
		return map[string]string{"id": draft.ID}, a.openChallenge(c, draft)
	}
	if body.Playlist != nil || body.Group != "" || body.Practice {
		return nil, problem(protocol.BadRequest, "give a replay without a playlist, a group or practice")
	}
	replay, err := a.Replays.Load(c.ctx, body.Replay)
	if err != nil {
		return nil, err
	}
	id, err := a.Challenges.SendReplay(c.ctx, c.guest(), body.Terms, replay)
	return map[string]string{"id": id}, err
}

func (a *API) openChallenge(c *call, draft challenge.Draft) error {
	if draft.Group == "" {
		return a.Challenges.Open(c.ctx, draft)
	}
	game := groups.Game{ID: draft.ID, Kind: groups.Challenge, Title: draft.Title, Rounds: len(draft.Stages), EndsAt: draft.EndsAt}
	if draft.Practice {
		game.Kind = groups.Homework
	}
	return a.Groups.Start(c.ctx, draft.Group, c.player.ID, game, func(name string) error {
		draft.Maker.Name = name
		return a.Challenges.Open(c.ctx, draft)
	})
}

func (a *API) lookAtChallenge(c *call) (any, error) {
	if err := c.decode(&struct{}{}); err != nil {
		return nil, err
	}
	return nil, a.Challenges.Look(c.ctx, c.id(), c.player.ID)
}

func (a *API) viewChallenge(c *call) (any, error) {
	separator, err := c.separator()
	if err != nil {
		return nil, err
	}
	limit, err := c.queryInt("limit", challenge.MaxPlayers, 1, challenge.MaxPlayers)
	if err != nil {
		return nil, err
	}
	return nil, a.Challenges.View(c.ctx, c.id(), c.player.ID, func(view challenge.View) error {
		if separator == "" {
			view.Rows = view.Rows[:min(limit, len(view.Rows))]
			view.Waiting = view.Waiting[:min(limit, len(view.Waiting))]
			writeJSON(c.w, http.StatusOK, view)
			return nil
		}
		if c.player.ID == "" || c.player.ID != view.Maker.ID {
			return problem(protocol.Forbidden, "only a challenge's maker can download its table").Because("challenge_maker")
		}
		startCSV(c.w)
		_, _ = c.w.Write(playlist.CSV(protocol.Scoreboard{Rows: view.Rows}, separator)) // fails only if the client has gone
		return nil
	})
}

func (a *API) playChallenge(c *call) (any, error) {
	if err := c.decode(&struct{}{}); err != nil {
		return nil, err
	}
	id, err := a.Challenges.Play(c.ctx, c.id(), c.guest(), func() error {
		if refusal := c.source.Pay(gate.NewRoom); refusal != nil {
			return refusal
		}
		return nil
	})
	return map[string]string{"room": id}, err
}

func (a *API) answerChallenge(c *call) (any, error) {
	var body struct {
		challenge.Terms
		Playlist []protocol.PlaylistItem `json:"playlist"`
	}
	if err := c.decode(&body); err != nil {
		return nil, err
	}
	id, err := a.Challenges.Answer(c.ctx, c.id(), c.guest(), body.Terms, body.Playlist)
	return map[string]string{"id": id}, err
}

func (a *API) markSeen(c *call) (any, error) {
	var body struct {
		At int64 `json:"at"`
	}
	if err := c.decode(&body); err != nil {
		return nil, err
	}
	return nil, a.Challenges.MarkSeen(c.ctx, c.player.ID, c.id(), body.At)
}

func (a *API) listGames(c *call) (any, error) { return a.Challenges.Games(c.ctx, c.player.ID) }

func (a *API) dismissGame(c *call) (any, error) {
	return nil, a.Challenges.Dismiss(c.ctx, c.player.ID, c.id())
}

func (a *API) listRefused(c *call) (any, error) {
	refused, err := a.Challenges.Refused(c.ctx, c.player.ID)
	return map[string][]challenge.Person{"refused": refused}, err
}

func (a *API) refuseChallenges(c *call) (any, error) {
	return nil, a.Challenges.Refuse(c.ctx, c.player.ID, c.request.PathValue("player"))
}

func (a *API) allowChallenges(c *call) (any, error) {
	return nil, a.Challenges.Allow(c.ctx, c.player.ID, c.request.PathValue("player"))
}
