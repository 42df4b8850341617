package web

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"

	esbuild "github.com/evanw/esbuild/pkg/api"
)

// workerName is the service worker's address beside the front page. It is fixed, since a browser looks there for a new release.
const workerName = "sw.js"

// compileWorker writes the release's hash into the worker, so that its bytes change whenever the client does.
func compileWorker(hash string) (outputs, error) {
	pages, err := json.Marshal(slices.Sorted(maps.Keys(routes)))
	if err != nil {
		return nil, err
	}
	main := fmt.Sprintf(`import { work } from "./offline/worker.js"; work(%q, %s);`, hash, pages)
	return compile(workerName, main, esbuild.BuildOptions{Format: esbuild.FormatIIFE, Engines: oldestEngines})
}

func (b *bundle) serveWorker(w http.ResponseWriter, r *http.Request) {
	file, err := b.files[workerName]()
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	header := w.Header()
	header.Set("Content-Type", contentTypes[".js"])
	header.Set("Content-Security-Policy", "default-src 'none'; connect-src 'self'")
	header.Set("Cache-Control", "no-cache")
	header.Set("X-Content-Type-Options", "nosniff")
	_, _ = w.Write(file.encodedFor(r, header)) // fails only if the client has gone
}
