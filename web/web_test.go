package web_test

import (
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/lightsout/lightsout/web"
)

func page(t *testing.T, path string, meta web.Meta) *httptest.ResponseRecorder {
	t.Helper()
	w := httptest.NewRecorder()
	web.Page(w, httptest.NewRequestWithContext(t.Context(), http.MethodGet, path, nil), http.StatusOK, meta)
	return w
}

func asset(t *testing.T, path, encodings string) *httptest.ResponseRecorder {
	t.Helper()
	w, r := httptest.NewRecorder(), httptest.NewRequestWithContext(t.Context(), http.MethodGet, path, nil)
	r.Header.Set("Accept-Encoding", encodings)
	web.Assets().ServeHTTP(w, r)
	return w
}

var assetLink = regexp.MustCompile(`/assets/\w+/[^"]+`)

func TestPathsChoosePagesWhoseFilesExist(t *testing.T) {
	for path, name := range map[string]string{
		"/": "home", "/r/abc": "room", "/w/abc": "room", "/b/cross-1x1-gA": "puzzle",
		"/levels": "levels", "/levels/7": "level",
		"/r/": "missing", "/r/a/b": "missing", "/nothing": "missing",
	} {
		html := page(t, path, web.Meta{}).Body.String()
		for _, want := range []string{`data-page="` + name + `"`, "/pages/" + name + ".js", "/pages/" + name + ".css"} {
			if !strings.Contains(html, want) {
				t.Errorf("%s lacks %s", path, want)
			}
		}
		for _, link := range assetLink.FindAllString(html, -1) {
			got := asset(t, link, "")
			if got.Code != http.StatusOK || !strings.Contains(got.Header().Get("Cache-Control"), "immutable") {
				t.Errorf("%s: status %d, headers %v", link, got.Code, got.Header())
			}
		}
	}
}

func TestMetaStaysText(t *testing.T) {
	const hostile = `"></title><script>alert(1)</script>`
	got := page(t, "/", web.Meta{Title: hostile, Description: hostile, Image: hostile, URL: hostile})
	if html := got.Body.String(); strings.Contains(html, "<script>alert") || strings.Count(html, "&lt;script&gt;") != 6 {
		t.Errorf("meta is not escaped in each of its six places:\n%s", html)
	}
	glimpsed := page(t, "/r/abc", web.Meta{Glimpse: map[string]string{"name": hostile}})
	if html := glimpsed.Body.String(); strings.Contains(html, "<script>alert") || !strings.Contains(html, `\u003cscript\u003ealert`) {
		t.Errorf("the glimpse is not escaped:\n%s", html)
	}
	policy := got.Header().Get("Content-Security-Policy")
	if !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
		t.Errorf("policy %q is not strict", policy)
	}
}

func TestGzipOnlyWhenAccepted(t *testing.T) {
	link := assetLink.FindString(page(t, "/", web.Meta{}).Body.String())
	plain := asset(t, link, "gzip;q=0, br").Body.String()
	zip, err := gzip.NewReader(asset(t, link, "br, gzip;q=0.5").Body)
	if err != nil {
		t.Fatal(err)
	}
	if unzipped, err := io.ReadAll(zip); err != nil || string(unzipped) != plain {
		t.Errorf("unzipped %q, %v; want %q", unzipped, err, plain)
	}
}

func TestTheWorkerNamesItsReleaseAndIsNeverStale(t *testing.T) {
	hash := strings.Split(assetLink.FindString(page(t, "/", web.Meta{}).Body.String()), "/")[2]
	got := asset(t, "/sw.js", "")
	if !strings.Contains(got.Body.String(), hash) || got.Header().Get("Cache-Control") != "no-cache" {
		t.Errorf("headers %v, body %s; want no-cache and %s", got.Header(), got.Body, hash)
	}
}

func TestAnotherReleasesScriptsReloadThePage(t *testing.T) {
	for name, want := range map[string]string{
		"since/removed.js": "location.reload", "pages/home.css": ":root",
	} {
		got := asset(t, "/assets/0123456789ab/"+name, "gzip")
		if !strings.Contains(got.Body.String(), want) || got.Header().Get("Cache-Control") != "no-store" {
			t.Errorf("%s: headers %v, body %.80q", name, got.Header(), got.Body)
		}
	}
	if got := asset(t, "/assets/0123456789ab/../web.go", ""); got.Code != http.StatusNotFound {
		t.Errorf("a file outside the client: status %d", got.Code)
	}
}
