package web

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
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
	// Sockets and Guests are the paths under which a room's page opens its socket and gets a guest. If they are set, it
	// does so while its script is still on the way.
	Sockets, Guests string
	// Glimpse is sent as JSON. It is the room as the page shows it until its socket is welcomed, or nil.
	Glimpse any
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

// contentPolicy takes the hashes of the inline script and style, and the sites that may frame the page.
const contentPolicy = "default-src 'none'; script-src 'self' 'sha256-%s'; style-src 'self' 'sha256-%s'; " +
	"img-src 'self'; connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors %s"

// inlineStyle is explained in client/app.css. Its condition leaves out WebKit, whose GTK port crashes in such a transition.
const inlineStyle = "@supports not (-webkit-hyphens:none){@view-transition{navigation:auto}}"

//go:embed shell.html
var shellSource string

var shell = template.Must(template.New("shell").Parse(shellSource))

// Page writes the HTML shell, which loads the page that belongs to the request's path.
func Page(w http.ResponseWriter, r *http.Request, status int, meta Meta) {
	meta.Title = cmp.Or(meta.Title, meta.Site.Title())
	meta.Description = cmp.Or(meta.Description, meta.Site.Welcome, "Turn off every light: alone, together or in a race.")

	b := embedded()
	boot, err := b.boot()
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	name := pageFor(r.URL.Path)
	if name == "room" && meta.NoEvent {
		name = "game"
	}
	var html bytes.Buffer
	// Nothing in this data can fail the template.
	_ = shell.Execute(&html, struct {
		Meta
		Name, Assets string
		Boot         template.JS
		Style        template.CSS
		Languages    []language
	}{meta, name, meta.Base + assetRoot + b.hash, template.JS(boot), inlineStyle, languages()}) //nolint:gosec // The script is embedded.

	header := w.Header()
	header.Set("Content-Type", "text/html; charset=utf-8")
	header.Set("Content-Security-Policy",
		fmt.Sprintf(contentPolicy, policyHash(boot), policyHash([]byte(inlineStyle)), meta.Site.frameAncestors(r.URL.Path)))
	header.Set("Cache-Control", "no-cache")
	if meta.Glimpse != nil {
		header.Set("Cache-Control", "no-store") // Back would show the room as it was.
	}
	header.Set("Referrer-Policy", "same-origin") // A room's address is its key.
	header.Set("X-Content-Type-Options", "nosniff")
	body := newAsset(html.Bytes()).encodedFor(r, header)
	w.WriteHeader(status)
	_, _ = w.Write(body) //nolint:gosec // The template has escaped it.
}

func policyHash(inline []byte) string {
	sum := sha256.Sum256(inline)
	return base64.StdEncoding.EncodeToString(sum[:])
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
