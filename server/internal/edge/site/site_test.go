package site_test

import (
	"strings"
	"testing"

	"github.com/lightsout/lightsout/server/internal/edge/site"
)

func TestAddressesAreWrittenAsABrowserWritesThem(t *testing.T) {
	for text, want := range map[string]string{
		"https://example.com/":              "https://example.com",
		"HTTPS://Example.COM:443":           "https://example.com",
		"http://example.com:80":             "http://example.com",
		"http://example.com:443":            "http://example.com:443",
		"https://example.com:08443/":        "https://example.com:8443",
		"https://Bücher.example":            "https://xn--bcher-kva.example",
		"https://straße.example":            "https://xn--strae-oqa.example",
		"http://my_host:8080":               "http://my_host:8080",
		"http://[0:0::1]:80":                "http://[::1]",
		"https://example.com/Games/lights/": "https://example.com/Games/lights",
		"https://example.com/~ann/v1.2":     "https://example.com/~ann/v1.2",
	} {
		if got, err := site.Parse(text); err != nil || got.String() != want {
			t.Errorf("%q gave %q, %v; want %q", text, got, err, want)
		}
	}
	for _, text := range []string{
		"example.com", "ftp://example.com", "https://", "https://a@example.com", "https://example.com?a", "https://example.com/#a",
		"https://example.com:70000", "https://*.example.com", "https://a;b",
		"https://example.com//a", "https://example.com/a/../b", "https://example.com/a b",
	} {
		if got, err := site.Parse(text); err == nil || !strings.Contains(err.Error(), text) {
			t.Errorf("%q gave %q, %v; want an error that quotes it", text, got, err)
		}
	}
}

func TestOriginsAllowTheirSitesAndNoOthers(t *testing.T) {
	origins, err := site.ParseOrigins([]string{"https://a.example:443/", "", " https://*.Bücher.example", "http://*.b.example:8080"})
	if err != nil {
		t.Fatal(err)
	}
	for origin, want := range map[string]bool{
		"https://a.example": true, "https://x.y.xn--bcher-kva.example": true, "http://x.b.example:8080": true,
		"": false, "null": false, "http://a.example": false, "https://a.example:8443": false, "https://x.a.example": false,
		"https://xn--bcher-kva.example": false, "http://xb.example:8080": false, "http://x.b.example": false,
		"https://x.xn--bcher-kva.example.org": false,
	} {
		if origins.Allow(origin) != want {
			t.Errorf("it is %t that %q is allowed", !want, origin)
		}
	}
	if all, err := site.ParseOrigins([]string{"*"}); err != nil || !all.Allow("https://any.example") {
		t.Errorf("* allows no site: %v", err)
	}
	for _, text := range []string{"https://*", "https://a*.example", "https://a.*.example", "*.example", "https://a.example/path"} {
		if _, err := site.ParseOrigins([]string{text}); err == nil {
			t.Errorf("%q was taken", text)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("https://Bücher.example:443/games/lights/")
	f.Fuzz(func(t *testing.T, text string) {
		address, err := site.Parse(text)
		if err == nil && strings.ContainsAny(address.String(), " ;,'\"<>\\\r\n") {
			t.Fatalf("%q gave %q, which is not safe in a header", text, address)
		}
	})
}
