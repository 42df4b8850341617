// Package pages says which paths are pages of the browser client, and what a link to each one shows.
package pages

import (
	"net/http"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/gate"
	"github.com/lightsout/lightsout/server/internal/hub"
	"github.com/lightsout/lightsout/web"
)

// Pages holds what the pages work with.
type Pages struct {
	Hub  *hub.Hub
	Gate *gate.Gate
	// BaseURL gives the base of links that others are to open.
	BaseURL func(*http.Request) string
}

var plainPages = []string{
	"/{$}", "/live", "/learn", "/b/{code}", "/replay/{id}", "/match", "/ghost/{id}", "/daily", "/daily/{date}", "/p/{id}", "/me", "/leaderboards",
}

// Mount adds the pages and their assets to a mux.
func (p *Pages) Mount(mux *http.ServeMux) {
	mux.Handle("GET /assets/", web.Assets())
	for _, path := range plainPages {
		mux.HandleFunc("GET "+path, func(w http.ResponseWriter, r *http.Request) { web.Page(w, r, http.StatusOK, web.Meta{}) })
	}
	for _, path := range []string{"/r/{id}", "/w/{id}", "/overlay/{id}"} {
		mux.HandleFunc("GET "+path, p.room)
	}
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) { web.Page(w, r, http.StatusNotFound, web.Meta{}) })
}

// room serves the page even when the room cannot be read just now, since the page keeps trying by itself.
func (p *Pages) room(w http.ResponseWriter, r *http.Request) {
	status := http.StatusOK
	if p.Gate.SourceOf(r).Pay(gate.Request) == nil {
		if _, err := p.Hub.View(r.Context(), r.PathValue("id")); err != nil && hub.Explain(err).Code == protocol.RoomNotFound {
			status = http.StatusNotFound
		}
	}
	web.Page(w, r, status, web.Meta{})
}
