package api

import (
	"net/http"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/edge/gate"
)

// smallPostBytes fits a handful of presses. A larger post pays as any request does.
const smallPostBytes = 1 << 10

// A socket's hello says who it is, so these routes ask for no token.
func (a *API) socketRoutes() []route {
	return []route{
		{pattern: "GET /ws/{id}", access: outsidersToo, handle: a.openSocket},
		{pattern: "GET /api/v1/rooms/{id}/stream", access: outsidersToo, handle: a.openStream},
		{pattern: "POST /api/v1/stream", access: outsidersToo, cost: gate.Post, status: http.StatusNoContent, handle: a.postToStream},
	}
}

func (a *API) openSocket(c *call) (any, error) {
	if err := a.Door.Enter(c.w, c.request, c.id(), c.source); err != nil {
		return nil, err
	}
	return nil, nil
}

func (a *API) openStream(c *call) (any, error) {
	if err := a.Door.Stream(c.w, c.request, c.id(), c.source); err != nil {
		return nil, err
	}
	return nil, nil
}

func (a *API) postToStream(c *call) (any, error) {
	var post protocol.Post
	if err := c.decodeWithin(protocol.MaxPostBytes, &post); err != nil {
		return nil, err
	}
	return nil, a.Door.Post(c.ctx, post)
}

// isSmallPost spares an address's requests, which a class that plays over streams would use up.
func (c *call) isSmallPost(r route) bool {
	return r.cost == gate.Post && c.request.ContentLength >= 0 && c.request.ContentLength <= smallPostBytes
}
