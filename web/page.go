package web

import (
	"cmp"
	_ "embed"
	"html/template"
	"net/http"
	"path"
)

// Meta is what a page says of itself to a tab and to a link preview. It is plain text, which Page
// escapes. An empty Title or Description takes the game's own; Image and URL are absolute, or empty.
type Meta struct {
	Title, Description, Image, URL string
	// ImageWidth and ImageHeight are in pixels, or zero.
	ImageWidth, ImageHeight int
	// Base is the path that the game lies under, such as /games/lights. The request's path must be without it.
	Base string
	Site Site
	// NoEvent lets a room's page do without the screens of an event.
	NoEvent bool
}

// routes names the module under client/pages for each path. A star is any one segment.
var routes = map[string]string{
	"/":             "home",
	"/r/*":          "room",
	"/w/*":          "room",
	"/b/*":          "puzzle",
	"/overlay/*":    "overlay",
	"/follow/*":     "overlay",
	"/operator":     "operator",
	"/legal":        "notice",
	"/privacy":      "notice",
	"/live":         "live",
	"/learn":        "learn",
	"/levels":       "levels",
	"/levels/*":     "level",
	"/offline":      "offline",
	"/replay/*":     "replay",
	"/ghost/*":      "ghost",
	"/match":        "match",
	"/daily":        "daily",
	"/daily/*":      "daily",
	"/p/*":          "player",
	"/me":           "me",
	"/host":         "host",
	"/j":            "join",
	"/j/*":          "join",
	"/standings/*":  "standings",
	"/challenge":    "send",
	"/c/*":          "challenge",
	"/leaderboards": "leaderboards",
	"/group":        "found",
	"/g/*":          "group",
	"/not-you":      "handover",
	"/why":          "why",
}

const missingPage = "missing"

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; " +
	"connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors "

//go:embed shell.html
var shellSource string

var shell = template.Must(template.New("shell").Parse(shellSource))

// Page writes the HTML shell, which loads the page that belongs to the request's path.
func Page(w http.ResponseWriter, r *http.Request, status int, meta Meta) {
	meta.Title = cmp.Or(meta.Title, meta.Site.Title())
	meta.Description = cmp.Or(meta.Description, meta.Site.Welcome, "Turn off every light: alone, together or in a race.")

	header := w.Header()
	header.Set("Content-Type", "text/html; charset=utf-8")
	header.Set("Content-Security-Policy", contentPolicy+meta.Site.frameAncestors(r.URL.Path))
	header.Set("Cache-Control", "no-cache")
	header.Set("Referrer-Policy", "same-origin") // A room's address is its key.
	header.Set("X-Content-Type-Options", "nosniff")
	w.WriteHeader(status)
	b := embedded()
	name := pageFor(r.URL.Path)
	if name == "room" && meta.NoEvent {
		name = "game"
	}
	// With this data, only a client that has gone can fail the template.
	_ = shell.Execute(w, struct {
		Meta
		Name, Assets string
		Languages    []language
	}{meta, name, meta.Base + assetRoot + b.hash, languages()})
}

func pageFor(urlPath string) string {
	name := routes[urlPath]
	if dir, last := path.Split(urlPath); name == "" && last != "" {
		name = routes[dir+"*"]
	}
	if !embedded().hasPage(name) {
		return missingPage
	}
	return name
}
