// Package standby answers for a node that cannot serve yet, because its store is being upgraded.
package standby

import (
	"encoding/json"
	"fmt"
	"html"
	"net/http"
	"strings"

	"github.com/lightsout/lightsout/protocol"
)

const retrySeconds = "2"

const page = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="dark light">
<link rel="icon" href="data:,">
<title>Lights Out</title>
<body style="font: 1.1rem/1.5 system-ui, sans-serif; max-width: 32rem; margin: 10vh auto; padding: 0 1rem">
<h1>Back in a moment</h1>
<p>The game is being updated. Your games are kept, and this page reloads by itself.</p>
<p><small>For the operator: %s.</small></p>
`

// Handler passes /healthz and answers all else with 503, which sends a proxy to another node and has clients try again.
// It calls why for the cause, which is a clause that anyone may read.
func Handler(why func() string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/healthz" {
			_, _ = fmt.Fprintln(w, "ok")
			return
		}
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("Retry-After", retrySeconds)
		// The writes below fail only if the client has gone.
		if r.URL.Path != "/readyz" && !strings.HasPrefix(r.URL.Path, "/api/") && strings.Contains(r.Header.Get("Accept"), "text/html") {
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			w.Header().Set("Refresh", retrySeconds)
			w.WriteHeader(http.StatusServiceUnavailable)
			_, _ = fmt.Fprintf(w, page, html.EscapeString(why()))
			return
		}
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(http.StatusServiceUnavailable)
		refusal := protocol.Errorf(protocol.Unavailable, "this server is being upgraded: %s", why()).Because("upgrading")
		_ = json.NewEncoder(w).Encode(map[string]*protocol.Error{"error": refusal})
	})
}
