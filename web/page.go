package web

import (
	"cmp"
	_ "embed"
	"html/template"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Meta is what a page says of itself to a tab and to a link preview. It is plain text, which Page
// escapes. An empty Title or Description takes the game's own; Image and URL are absolute, or empty.
type Meta struct {
	Title, Description, Image, URL string
}

// routes names the module under client/pages for each path. A star is any one segment.
var routes = map[string]string{
	"/":             "home",
	"/r/*":          "room",
	"/w/*":          "room",
	"/b/*":          "puzzle",
	"/overlay/*":    "overlay",
	"/live":         "live",
	"/learn":        "learn",
	"/replay/*":     "replay",
	"/ghost/*":      "ghost",
	"/match":        "match",
	"/daily":        "daily",
	"/daily/*":      "daily",
	"/p/*":          "player",
	"/me":           "me",
	"/leaderboards": "leaderboards",
}

const missingPage = "missing"

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; " +
	"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

//go:embed shell.html
var shellSource string

var shell = template.Must(template.New("shell").Parse(shellSource))

// Page writes the HTML shell, which loads the page that belongs to the request's path.
func Page(w http.ResponseWriter, r *http.Request, status int, meta Meta) {
	meta.Title = cmp.Or(meta.Title, "Lights Out")
	meta.Description = cmp.Or(meta.Description, "Turn off every light: alone, together or in a race.")

	header := w.Header()
	header.Set("Content-Type", "text/html; charset=utf-8")
	header.Set("Content-Security-Policy", contentPolicy)
	header.Set("Cache-Control", "no-cache")
	header.Set("Referrer-Policy", "same-origin") // A room's address is its key.
	header.Set("X-Content-Type-Options", "nosniff")
	w.WriteHeader(status)
	// With this data, only a client that has gone can fail the template.
	_ = shell.Execute(w, struct {
		Meta
		pageFiles
	}{meta, pageFor(r.URL.Path)})
}

// pageFiles is what the shell loads for one page. Naming every module at once spares the browser a
// round trip for each level of imports.
type pageFiles struct {
	Name, Base      string
	Styles, Modules []string
}

var pages = sync.OnceValue(func() map[string]pageFiles {
	b := embedded()
	all := map[string]pageFiles{}
	for file := range b.files {
		name, isModule := strings.CutSuffix(path.Base(file), ".js")
		if !isModule || path.Dir(file) != "pages" {
			continue
		}
		page := pageFiles{Name: name, Base: assetRoot + b.hash, Styles: []string{"app.css"}}
		page.Modules = b.withImports(b.withImports(nil, "main.js"), file)
		for _, module := range page.Modules {
			style := strings.TrimSuffix(module, ".js") + ".css"
			if _, found := b.files[style]; found {
				page.Styles = append(page.Styles, style)
			}
		}
		all[name] = page
	}
	return all
})

func pageFor(urlPath string) pageFiles {
	name := routes[urlPath]
	if dir, last := path.Split(urlPath); name == "" && last != "" {
		name = routes[dir+"*"]
	}
	if page, found := pages()[name]; found {
		return page
	}
	return pages()[missingPage]
}

var staticImport = regexp.MustCompile(`(?m)^(?:import|export|\})(?: [^"\n]*from)? "(\.[^"]+)";`)

// withImports adds a module to the list, after all that it imports, so that a page's style comes after
// those of its parts.
func (b *bundle) withImports(list []string, module string, importers ...string) []string {
	if slices.Contains(list, module) || slices.Contains(importers, module) {
		return list
	}
	for _, match := range staticImport.FindAllSubmatch(b.files[module].plain, -1) {
		list = b.withImports(list, path.Join(path.Dir(module), string(match[1])), append(importers, module)...)
	}
	return append(list, module)
}
