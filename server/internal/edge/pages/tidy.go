package pages

import (
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"unicode"
)

// sentenceEnds is what a sentence may leave at the end of a link that it holds.
const sentenceEnds = ".,;:!?)]}>\"'…“”»« "

// isLitter reports what may cling to the end of a link: a sentence's end, or a character that does not show.
func isLitter(r rune) bool {
	return strings.ContainsRune(sentenceEnds, r) || unicode.In(r, unicode.White_Space, unicode.Cf, unicode.Variation_Selector)
}

// lastEscaped matches the last character of a query, which may be written as escapes.
var lastEscaped = regexp.MustCompile(`(?i)(?:%[0-7c-f][0-9a-f](?:%[89ab][0-9a-f])*|.)$`)

func tidyQuery(query string) string {
	const mostLitter = 16
	for range mostLitter {
		last := lastEscaped.FindString(query)
		if text, _ := url.PathUnescape(last); text == "" || strings.TrimFunc(text, isLitter) != "" {
			break
		}
		query = strings.TrimSuffix(query, last)
	}
	return query
}

// tidied undoes what people and their apps do to a link. Every id is in lower case, but for a board's lights.
func tidied(link *url.URL) *url.URL {
	path := strings.TrimRightFunc(link.Path, func(r rune) bool { return r == '/' || isLitter(r) })
	lower := strings.ToLower(path)
	if strings.HasPrefix(lower, "/b/") {
		lower = "/b/" + path[len("/b/"):]
	}
	return &url.URL{Path: "/" + strings.TrimPrefix(lower, "/"), RawQuery: tidyQuery(link.RawQuery)}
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
