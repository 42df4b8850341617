// Package web embeds the browser client and serves it: one HTML shell for every page, and the
// scripts and styles under a hash of their content.
package web

import (
	"net/http"
	"path"
	"strconv"
	"strings"
)

const assetRoot = "/assets/"

// reloadModule stands in for any module of another release, which would not fit the ones that a page
// has already loaded. It never finishes, so its importer does not run on without it.
const reloadModule = "setTimeout(() => location.reload(), 500);\nawait new Promise(() => {});\n"

// The system's MIME table is not asked, because Windows registries often get .js wrong.
var contentTypes = map[string]string{
	".js":          "text/javascript; charset=utf-8",
	".css":         "text/css; charset=utf-8",
	".svg":         "image/svg+xml",
	".png":         "image/png",
	".webmanifest": "application/manifest+json",
	".map":         "application/json",
}

// Assets serves the client's files. Mount it at /assets/, without stripping that prefix, and at /sw.js for play offline.
func Assets() http.Handler {
	return embedded()
}

func (b *bundle) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path == "/"+workerName {
		b.serveWorker(w, r)
		return
	}
	hash, name, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, assetRoot), "/")
	var body []byte
	header := w.Header()
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "no-store")
	switch stale := hash != b.hash; {
	case stale && path.Ext(name) == ".js":
		body = []byte(reloadModule)
	case b.files[name] == nil:
		http.NotFound(w, r)
		return
	default:
		file, err := b.files[name]()
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		body = file.plain
		if stale {
			break
		}
		header.Set("Cache-Control", "public, max-age=31536000, immutable")
		if b.files[name+".map"] != nil {
			header.Set("SourceMap", path.Base(name)+".map")
		}
		body = file.encodedFor(r, header)
	}
	header.Set("Content-Type", contentTypes[path.Ext(name)])
	header.Set("Content-Length", strconv.Itoa(len(body)))
	_, _ = w.Write(body) //nolint:gosec // The body is an embedded file or a constant.
}

// encodedFor gives the file in the smallest form that a request accepts, and says which in the answer's header.
func (a asset) encodedFor(r *http.Request, header http.Header) []byte {
	header.Set("Vary", "Accept-Encoding")
	if !acceptsGzip(r) {
		return a.plain
	}
	header.Set("Content-Encoding", "gzip")
	return a.gzipped()
}

func acceptsGzip(r *http.Request) bool {
	for coding := range strings.SplitSeq(r.Header.Get("Accept-Encoding"), ",") {
		name, weight, weighted := strings.Cut(strings.ReplaceAll(coding, " ", ""), ";q=")
		if name == "gzip" {
			return !weighted || strings.Trim(weight, "0.") != ""
		}
	}
	return false
}
