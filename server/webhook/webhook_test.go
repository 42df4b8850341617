package webhook_test

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server"
	"github.com/lightsout/lightsout/server/webhook"
)

const key = "a key of more than 24 bytes"

var secret = "whsec_" + base64.StdEncoding.EncodeToString([]byte(key))

func post(t *testing.T, address string) error {
	t.Helper()
	deliver, err := webhook.New(address, secret)
	if err != nil {
		t.Fatal(err)
	}
	return deliver(t.Context(), server.Result{ID: "round_a", Type: protocol.RoundFinished})
}

func TestAPostIsSignedOverItsIDTimeAndBody(t *testing.T) {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		mac := hmac.New(sha256.New, []byte(key))
		_, _ = fmt.Fprintf(mac, "round_a.%s.%s", r.Header.Get("Webhook-Timestamp"), body)
		signature := "v1," + base64.StdEncoding.EncodeToString(mac.Sum(nil))
		if r.Header.Get("Webhook-Signature") != signature || r.Header.Get("Webhook-Id") != "round_a" {
			t.Errorf("the headers are %v, want %s", r.Header, signature)
		}
		if !strings.Contains(string(body), `"type":"round.finished","timestamp":`) {
			t.Errorf("the body is %s", body)
		}
		w.WriteHeader(http.StatusNoContent)
	}))
	defer site.Close()
	if err := post(t, site.URL); err != nil {
		t.Error(err)
	}
}

func TestOnlyASuccessCounts(t *testing.T) {
	mux := http.NewServeMux()
	mux.Handle("/moved", http.RedirectHandler("/fine", http.StatusFound))
	mux.HandleFunc("/fine", func(http.ResponseWriter, *http.Request) {})
	site := httptest.NewServer(mux)
	for _, path := range []string{"/moved", "/missing"} {
		if post(t, site.URL+path) == nil {
			t.Errorf("%s took the result", path)
		}
	}
	site.Close()
	if err := post(t, site.URL+"/fine?key=hidden"); err == nil || strings.Contains(err.Error(), "hidden") {
		t.Errorf("a site that is away gave %v", err)
	}
}

func TestABadAddressOrSecretIsRefused(t *testing.T) {
	for _, pair := range [][2]string{{"example.com", secret}, {"https://example.com", ""}, {"https://example.com", "whsec_c2hvcnQ="}} {
		if _, err := webhook.New(pair[0], pair[1]); err == nil {
			t.Errorf("%q is accepted", pair)
		}
	}
}
