package identify_test

import (
	"crypto/ed25519"
	"encoding/base64"
	"fmt"
	"log/slog"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/lightsout/lightsout/server"
	"github.com/lightsout/lightsout/server/identify"
	"github.com/lightsout/lightsout/server/internal/identity"
)

const secret = "a secret that has enough characters"

var ann = server.Member{ID: "4711", Name: "Ann"}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// sign makes Ann's JWT. A change to nil leaves that claim out.
func sign(method jwt.SigningMethod, key any, keyID string, changes jwt.MapClaims) string {
	claims := jwt.MapClaims{"sub": ann.ID, "name": ann.Name, "aud": "lightsout", "exp": time.Now().Add(time.Hour).Unix()}
	maps.Copy(claims, changes)
	maps.DeleteFunc(claims, func(_ string, value any) bool { return value == nil })
	token := jwt.NewWithClaims(method, claims)
	token.Header["kid"] = keyID
	return must(token.SignedString(key))
}

// expect wants Ann if the cause is empty, and otherwise a refusal that names it.
func expect(t *testing.T, way identify.Func, r *http.Request, signed, cause string) {
	t.Helper()
	member, err := identity.Ask(t.Context(), way, r, signed)
	if cause == "" && member != ann || cause != "" && (err == nil || !strings.Contains(err.Error(), cause)) {
		t.Errorf("got %+v and %v, want %q", member, err, cause)
	}
}

func request(t *testing.T) *http.Request {
	return httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/", nil)
}

func TestASecretAcceptsOnlyAFittingJWT(t *testing.T) {
	way := must(identify.Secret(secret, "lightsout"))
	with := func(changes jwt.MapClaims) string { return sign(jwt.SigningMethodHS256, []byte(secret), "", changes) }
	for _, row := range [][2]string{
		{with(nil), ""},
		{with(jwt.MapClaims{"aud": []string{"other", "lightsout"}}), ""},
		{with(jwt.MapClaims{"exp": time.Now().Add(-time.Minute).Unix()}), "expired"},
		{with(jwt.MapClaims{"exp": nil}), "exp claim is required"},
		{with(jwt.MapClaims{"aud": "other"}), "audience"},
		{with(jwt.MapClaims{"aud": nil}), "aud claim is required"},
		{with(jwt.MapClaims{"sub": nil}), "id for a member"},
		{sign(jwt.SigningMethodNone, jwt.UnsafeAllowNoneSignatureType, "", nil), "signing method none is invalid"},
		{sign(jwt.SigningMethodHS256, []byte(secret+"?"), "", nil), "signature is invalid"},
		{"not a JWT", "malformed"},
		{"", "needs the site's JWT"},
	} {
		expect(t, way, request(t), row[0], row[1])
	}
	if _, err := identify.Secret("short", "lightsout"); err == nil {
		t.Error("a short secret is accepted")
	}
}

func TestAKeySetFollowsTheSitesKeys(t *testing.T) {
	keyOf := func(id string) ed25519.PrivateKey {
		return ed25519.NewKeyFromSeed([]byte(strings.Repeat(id, ed25519.SeedSize)))
	}
	public := func(id string) []byte { return keyOf(id).Public().(ed25519.PublicKey) }
	var current atomic.Value
	current.Store("a")
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		id := current.Load().(string)
		x := base64.RawURLEncoding.EncodeToString(public(id))
		_, _ = fmt.Fprintf(w, `{"keys":[{"kty":"OKP","crv":"Ed25519","kid":%q,"x":%q}]}`, id, x)
	}))
	defer site.Close()
	way := must(identify.KeySet(t.Context(), site.URL, "lightsout", slog.Default()))

	expect(t, way, request(t), sign(jwt.SigningMethodEdDSA, keyOf("a"), "a", nil), "")
	expect(t, way, request(t), sign(jwt.SigningMethodEdDSA, keyOf("b"), "a", nil), "signature is invalid")
	expect(t, way, request(t), sign(jwt.SigningMethodHS256, public("a"), "a", nil), "signing method HS256 is invalid")
	current.Store("b")
	expect(t, way, request(t), sign(jwt.SigningMethodEdDSA, keyOf("b"), "b", nil), "")
}

func TestAHeaderIsBelievedOnlyFromAProxy(t *testing.T) {
	way := must(identify.Header("Remote-User", "Remote-Name", []netip.Prefix{netip.MustParsePrefix("10.0.0.0/24")}))
	from := func(address string, ids ...string) *http.Request {
		r := request(t)
		r.RemoteAddr = address + ":1234"
		r.Header = http.Header{"Remote-User": ids, "Remote-Name": {ann.Name}, "X-Forwarded-For": {"10.0.0.1"}}
		return r
	}
	expect(t, way, from("10.0.0.1", ann.ID), "", "")
	expect(t, way, from("10.0.1.1", ann.ID), "", "--trusted-proxies")
	expect(t, way, from("10.0.0.1"), "", "exactly one Remote-User")
	expect(t, way, from("10.0.0.1", "admin", ann.ID), "", "exactly one Remote-User")
	if _, err := identify.Header("Remote-User", "", nil); err == nil {
		t.Error("a header is accepted with no proxy to send it")
	}
}
