package site

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// Origins is a list of sites, in the form of a content security policy: https://example.com is that site,
// https://*.example.com is every one below it, and * is any.
type Origins []string

const anyOrigin, subdomains = "*", "://*."

// ParseOrigins reads a list of sites as people write them.
func ParseOrigins(texts []string) (origins Origins, err error) {
	for _, text := range texts {
		text = strings.TrimSpace(text)
		switch text {
		case "":
			continue
		case anyOrigin:
			origins = append(origins, anyOrigin)
			continue
		}
		address, err := Parse(strings.Replace(text, subdomains, "://", 1))
		if err != nil || address.Base != "" {
			return nil, fmt.Errorf("%q is not a site's address: "+
				"write it as https://example.com, with no path, or as https://*.example.com or *", text)
		}
		if strings.Contains(text, subdomains) {
			address.Origin = strings.Replace(address.Origin, "://", subdomains, 1)
		}
		origins = append(origins, address.Origin)
	}
	return origins, nil
}

// Allow reports whether the list has the site that an Origin header names.
func (o Origins) Allow(origin string) bool {
	origin = strings.ToLower(origin)
	return origin != "" && slices.ContainsFunc(o, func(allowed string) bool {
		if before, after, wild := strings.Cut(allowed, "*"); wild {
			return strings.HasPrefix(origin, before) && strings.HasSuffix(origin, after)
		}
		return origin == allowed
	})
}

// Named is the list without *.
func (o Origins) Named() Origins {
	return slices.DeleteFunc(slices.Clone(o), func(allowed string) bool { return allowed == anyOrigin })
}

// Admit reports whether a request comes from one of these sites, from the game's own pages or from no page at all.
// Only a browser sends an origin, and only a browser can be made to ask against its user's will.
func (o Origins) Admit(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	if origin == "" || o.Allow(origin) {
		return true
	}
	parsed, err := url.Parse(origin)
	return err == nil && strings.EqualFold(parsed.Host, r.Host)
}

// OpenAPI lets pages of these sites call the API, by CORS. The operator's routes stay closed to them.
func (o Origins) OpenAPI(next http.Handler) http.Handler {
	if len(o) == 0 {
		return next
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasPrefix(r.URL.Path, "/api/") || strings.HasPrefix(r.URL.Path, "/api/v1/admin/") {
			next.ServeHTTP(w, r)
			return
		}
		header, origin := w.Header(), r.Header.Get("Origin")
		header.Add("Vary", "Origin")
		if o.Allow(origin) {
			header.Set("Access-Control-Allow-Origin", origin)
			if r.Method == http.MethodOptions && r.Header.Get("Access-Control-Request-Method") != "" {
				header.Set("Access-Control-Allow-Methods", "GET, POST, PUT, PATCH, DELETE")
				header.Set("Access-Control-Allow-Headers", "Authorization, Content-Type")
				header.Set("Access-Control-Max-Age", "600")
				w.WriteHeader(http.StatusNoContent)
				return
			}
			header.Set("Access-Control-Expose-Headers", "Retry-After, Content-Disposition")
		}
		next.ServeHTTP(w, r)
	})
}

// IsWebURL reports whether the server could make a request to an address of the site's.
func IsWebURL(address string) bool {
	parsed, err := url.Parse(address)
	return err == nil && parsed.Host != "" && (parsed.Scheme == "https" || parsed.Scheme == "http")
}
