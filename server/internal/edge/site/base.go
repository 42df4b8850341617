package site

import (
	"net/http"
	"net/url"
	"strings"
)

// Under serves a handler at a base path, whether or not a proxy or a router has taken that off the request. The
// handler sees paths without it, and its redirects get it back.
func Under(base string, next http.Handler) http.Handler {
	if base == "" {
		return next
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		inner := *r.URL
		if rest, found := strings.CutPrefix(inner.Path, base); found && (rest == "" || rest[0] == '/') {
			inner.Path = rest
			inner.RawPath = strings.TrimPrefix(inner.RawPath, base)
		}
		// The front page ends in a slash, or the offline copy would not cover it. A router may have taken that too.
		if asked, _, _ := strings.Cut(r.RequestURI, "?"); inner.Path == "" && !strings.HasSuffix(asked, "/") {
			http.Redirect(w, r, (&url.URL{Path: base + "/", RawQuery: inner.RawQuery}).String(), http.StatusFound)
			return
		}
		if !strings.HasPrefix(inner.Path, "/") {
			inner.Path = "/" + inner.Path
			inner.RawPath = ""
		}
		r = r.WithContext(r.Context())
		r.URL = &inner
		next.ServeHTTP(based{w, base}, r)
	})
}

type based struct {
	http.ResponseWriter
	base string
}

func (b based) Unwrap() http.ResponseWriter { return b.ResponseWriter }

func (b based) WriteHeader(status int) {
	if target := b.Header().Get("Location"); strings.HasPrefix(target, "/") {
		b.Header().Set("Location", b.base+target)
	}
	b.ResponseWriter.WriteHeader(status)
}
