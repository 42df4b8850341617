package pages

import (
	"net/http"
	"net/url"
	"strings"
)

// sentenceEnds is what a sentence may leave at the end of a link that it holds.
const sentenceEnds = ".,;:!?)]}>\"'…“”»« "

// tidied undoes what people and their apps do to a link. Every id is in lower case, but for a board's lights.
func tidied(link *url.URL) *url.URL {
	path := strings.TrimRight(link.Path, sentenceEnds+"/")
	lower := strings.ToLower(path)
	if strings.HasPrefix(lower, "/b/") {
		lower = "/b/" + path[len("/b/"):]
	}
	return &url.URL{Path: "/" + strings.TrimPrefix(lower, "/"), RawQuery: strings.TrimRight(link.RawQuery, sentenceEnds)}
}

// forgivingTypos redirects a link in capitals, or with a full stop at its end, if its tidy form leads anywhere.
func forgivingTypos(mux *http.ServeMux, serve http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if tidy := tidied(r.URL); tidy.Path != r.URL.Path || tidy.RawQuery != r.URL.RawQuery {
			if _, pattern := mux.Handler(&http.Request{Method: r.Method, URL: tidy}); pattern != "/" {
				http.Redirect(w, r, tidy.String(), http.StatusFound)
				return
			}
		}
		serve(w, r)
	}
}
