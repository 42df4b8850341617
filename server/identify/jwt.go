// Package identify has ready-made values for [server.Config.Identify]: a JWT that the site signs, and a header from a
// proxy that signs its users in.
package identify

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"github.com/MicahParks/keyfunc/v3"
	"github.com/golang-jwt/jwt/v5"
	"golang.org/x/time/rate"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server"
	"github.com/lightsout/lightsout/server/internal/edge/site"
	"github.com/lightsout/lightsout/server/internal/identity"
)

// Func says who a request is.
type Func = func(*http.Request) (server.Member, bool)

const (
	// leastSecret is as long as HS256's hash. Any member could guess a short secret from their own JWT, at leisure.
	leastSecret = 32
	// leeway allows for a site whose clock differs from ours.
	leeway = 5 * time.Second
	// A key set is fetched again this often, so that a withdrawn key goes, and sooner for a key that it lacks.
	keysRefresh, unknownKeyRefresh = 10 * time.Minute, 5 * time.Second
	keysTimeout                    = 5 * time.Second
)

// Secret accepts a bearer token that is a JWT for the audience, signed by HS256.
func Secret(secret, audience string) (Func, error) {
	if len(secret) < leastSecret {
		return nil, fmt.Errorf("the secret needs at least %d characters; openssl rand -hex 32 makes one", leastSecret)
	}
	return byJWT(audience, func(*jwt.Token) (any, error) { return []byte(secret), nil }, "HS256")
}

// KeySet accepts a bearer token that is a JWT for the audience, signed by one of the keys that a site publishes. It
// follows changes to them until ctx ends. A site that is away at first is tried again.
func KeySet(ctx context.Context, address, audience string, logger *slog.Logger) (Func, error) {
	if !site.IsWebURL(address) {
		return nil, errors.New("the keys' address must start with https:// or http://")
	}
	warn := func(_ context.Context, err error) { logger.Warn("the site's keys could not be fetched", "error", err) }
	keys, err := keyfunc.NewDefaultOverrideCtx(ctx, []string{address}, keyfunc.Override{
		HTTPTimeout: keysTimeout, RefreshInterval: keysRefresh,
		RefreshUnknownKID: rate.NewLimiter(rate.Every(unknownKeyRefresh), 1), RateLimitWaitMax: unknownKeyRefresh + keysTimeout,
		RefreshErrorHandlerFunc: func(string) func(context.Context, error) { return warn },
	})
	if err != nil {
		return nil, err
	}
	return byJWT(audience, keys.Keyfunc, "RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512", "EdDSA")
}

// errNoJWT has the reason by which a page knows to wait for its parent's.
var errNoJWT = protocol.Errorf(protocol.Unauthorized, "this server needs the site's JWT, as jwt in the body").Because("jwt_needed")

func byJWT(audience string, key jwt.Keyfunc, methods ...string) (Func, error) {
	if audience == "" {
		return nil, errors.New("the audience may not be empty")
	}
	parser := jwt.NewParser(jwt.WithValidMethods(methods), jwt.WithAudience(audience), jwt.WithExpirationRequired(), jwt.WithLeeway(leeway))
	return func(r *http.Request) (server.Member, bool) {
		signed, given := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
		if !given {
			identity.Doubt(r, errNoJWT)
			return server.Member{}, false
		}
		var claims struct {
			jwt.RegisteredClaims
			Name string `json:"name"`
		}
		if _, err := parser.ParseWithClaims(signed, &claims, key); err != nil {
			identity.Doubt(r, protocol.Errorf(protocol.Unauthorized, "the JWT is refused: %.300v", err))
			return server.Member{}, false
		}
		return server.Member{ID: claims.Subject, Name: claims.Name}, true
	}, nil
}
