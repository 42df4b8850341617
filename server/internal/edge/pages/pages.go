// Package pages says which paths are pages of the browser client, and what a link to each one shows.
package pages

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/compete/challenge"
	"github.com/lightsout/lightsout/server/internal/edge/flight"
	"github.com/lightsout/lightsout/server/internal/edge/gate"
	"github.com/lightsout/lightsout/server/internal/edge/replays"
	"github.com/lightsout/lightsout/server/internal/play"
	"github.com/lightsout/lightsout/server/internal/play/registry"
	"github.com/lightsout/lightsout/web"
)

const (
	// lookupTimeout is how long a page waits for its preview before it goes out without one.
	lookupTimeout = 2 * time.Second
	// pictureTimeout covers reading a picture's subject and waiting for a painter.
	pictureTimeout = 10 * time.Second
	// maxPainters bounds the pictures being made at once.
	maxPainters = 2
)

// Pages holds what the pages work with.
type Pages struct {
	Rooms      *registry.Registry
	Replays    *replays.Reader
	Challenges *challenge.Service
	Gate       *gate.Gate
	// BaseURL gives the base of links that others are to open.
	BaseURL func(*http.Request) string
	// Base is the path that the game lies under.
	Base string
	Site web.Site
	// Now is the store's time.
	Now func() int64

	painters chan struct{}
	pictures flight.Group[[]byte]
}

// joinPreview says nothing of the event, so that a page is no way to try codes.
var joinPreview = preview{title: "Join a Lights Out event", description: "One host, many racers, one winner."}

// plainPages have the same preview whatever their path holds.
var plainPages = map[string]preview{
	"/{$}":      {},
	"/r/hidden": {},
	"/w/hidden": {},
	"/live":     {title: "Watch Lights Out live", description: "The liveliest public game, and then the next."},
	"/learn":    {title: "Learn Lights Out", description: "The three rules, and a method that clears any board that can be cleared."},
	"/levels": {
		title: "Lights Out levels", description: "From one press to boards with a wiring of their own. They play offline too.",
	},
	"/levels/{n}":   {title: "Lights Out levels", description: "Turn off every light, in as few presses as you can."},
	"/offline":      {},
	"/match":        {title: "Quick match", description: "A race against a player of your strength."},
	"/daily":        {title: "The daily board", description: "One puzzle a day, the same for everyone, and one attempt at it."},
	"/daily/{date}": {title: "The daily board", description: "One puzzle a day, the same for everyone, and one attempt at it."},
	"/leaderboards": {title: "Lights Out leaderboards"},
	"/p/{id}":       {},
	"/j":            joinPreview,
	"/j/{code}":     joinPreview,
	"/challenge":    {title: "Send a challenge", description: "The same boards for everyone, one attempt each, whenever they like."},
	"/host":         {title: "Host an event", description: "Run a class or a club through a list of boards, with one winner."},
	"/group":        {title: "Start a group", description: "A lasting link for a class, a club or a few friends, with a table."},
	"/g/{id}":       {title: "A Lights Out group", description: "Its games and its table are for its members."},
	"/why":          {title: "Why Lights Out works", description: "Four short lessons, each on a board to press."},
	"/not-you":      {},
	"/operator":     {},
	"/legal":        {title: "Legal notice"},
	"/privacy":      {title: "Privacy"},
	"/follow/{id}":  {},
	"/me":           {},
}

// A describer finds the preview for the id in a path.
type describer func(ctx context.Context, id string) (preview, error)

// Mount adds the pages, their assets and their pictures to a mux.
func (p *Pages) Mount(mux *http.ServeMux) {
	p.painters = make(chan struct{}, maxPainters)
	mux.Handle("GET /assets/", web.Assets())
	mux.Handle("GET /sw.js", web.Assets())
	page := func(pattern string, serve http.HandlerFunc) { mux.Handle(pattern, forgivingTypos(mux, serve)) }
	for path, fixed := range plainPages {
		page("GET "+path, func(w http.ResponseWriter, r *http.Request) { p.page(w, r, http.StatusOK, fixed) })
	}
	page("GET /r/{id}", p.described(gate.Request, p.invitation))
	page("GET /w/{id}", p.described(gate.Request, p.broadcast))
	page("GET /overlay/{id}", p.described(gate.Request, p.broadcast))
	page("GET /replay/{id}", p.described(gate.Preview, p.replay))
	page("GET /ghost/{id}", p.described(gate.Preview, p.ghost))
	page("GET /c/{id}", p.described(gate.Preview, p.challenge))
	page("GET /standings/{id}", p.described(gate.Preview, p.standings))
	page("GET /b/{id}", p.described(gate.Request, puzzle))
	if !p.Site.MembersOnly {
		mux.Handle("GET /preview/w/{id}", p.pictured(p.broadcast))
		mux.Handle("GET /preview/replay/{id}", p.pictured(p.replay))
	}
	mux.Handle("GET /preview/b/{id}", p.pictured(puzzle))
	page("/", func(w http.ResponseWriter, r *http.Request) {
		web.Page(w, r, http.StatusNotFound, web.Meta{Base: p.Base, Site: p.Site})
	})
}

func (p *Pages) page(w http.ResponseWriter, r *http.Request, status int, shown preview) {
	meta := web.Meta{
		Title: shown.title, Description: shown.description, URL: p.previewURL(r, shown),
		Image: p.BaseURL(r) + shown.picturePath(), ImageWidth: pictureWidth, ImageHeight: pictureHeight,
		Base: p.Base, Site: p.Site,
	}
	if shown.room != nil {
		p.giveHeadStart(&meta, r.URL.Path, shown.room)
	}
	web.Page(w, r, status, meta)
}

// previewURL is where a preview leads. Chat services store it, so it never holds the way to a seat: without one they
// use the link as it was sent.
func (p *Pages) previewURL(r *http.Request, shown preview) string {
	switch kind, _, _ := strings.Cut(r.URL.Path[1:], "/"); {
	case kind == "w" && shown.source != "":
		return p.BaseURL(r) + shown.source
	case kind == "r", kind == "j", kind == "g", kind == "w", kind == "overlay":
		return ""
	default:
		return p.BaseURL(r) + r.URL.RequestURI()
	}
}

func (p *Pages) lookUp(r *http.Request, cost gate.Cost, describe describer) (preview, *protocol.Error) {
	if p.Site.MembersOnly {
		// A page's request has no token.
		return preview{}, nil
	}
	if refusal := p.Gate.SourceOf(r).Pay(cost); refusal != nil {
		return preview{}, refusal
	}
	ctx, cancel := context.WithTimeout(r.Context(), lookupTimeout)
	defer cancel()
	shown, err := describe(ctx, r.PathValue("id"))
	if err != nil {
		return preview{}, play.Explain(err)
	}
	return shown, nil
}

func statusOf(refusal *protocol.Error) int {
	switch refusal.Code {
	case protocol.NotFound, protocol.RoomNotFound:
		return http.StatusNotFound
	case protocol.Forbidden:
		return http.StatusForbidden
	case protocol.RateLimited:
		return http.StatusTooManyRequests
	default:
		return http.StatusServiceUnavailable
	}
}

func refuse(w http.ResponseWriter, refusal *protocol.Error) {
	status := statusOf(refusal)
	if status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable {
		gate.SetRetryAfter(w.Header(), refusal)
	}
	http.Error(w, refusal.Message, status)
}

// described serves the page even when its subject cannot be read just now, since the page tries by itself.
func (p *Pages) described(cost gate.Cost, describe describer) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		status := http.StatusOK
		shown, refusal := p.lookUp(r, cost, describe)
		if refusal != nil && statusOf(refusal) == http.StatusNotFound {
			status = http.StatusNotFound
		}
		p.page(w, r, status, shown)
	}
}

// pictured serves a preview's picture. Requests for the same one at the same time share the work.
func (p *Pages) pictured(describe describer) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if refusal := p.Gate.SourceOf(r).Pay(gate.Preview); refusal != nil {
			refuse(w, refusal)
			return
		}
		ctx, cancel := context.WithTimeout(r.Context(), pictureTimeout)
		defer cancel()
		picture, err := p.pictures.Do(ctx, r.URL.Path, func() ([]byte, error) { return p.picture(ctx, describe, r.PathValue("id")) })
		if err != nil {
			refuse(w, play.Explain(err))
			return
		}
		w.Header().Set("Content-Type", "image/png")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "public, max-age=60")
		_, _ = w.Write(picture) // fails only if the client has gone
	}
}

func (p *Pages) picture(ctx context.Context, describe describer, id string) ([]byte, error) {
	shown, err := describe(ctx, id)
	if err != nil {
		return nil, err
	}
	select {
	case p.painters <- struct{}{}:
		defer func() { <-p.painters }()
		return paint(shown.lights()), nil
	case <-ctx.Done():
		return nil, protocol.Errorf(protocol.Busy, "too many pictures are being made; try again")
	}
}
