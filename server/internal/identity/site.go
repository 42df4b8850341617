package identity

import (
	"context"
	"net/http"
	"unicode/utf8"

	"github.com/lightsout/lightsout/protocol"
)

// Member is one of a site's users, as the site knows them.
type Member struct {
	// ID never changes, and no player sees it. It has at most 256 bytes.
	ID string
	// Name is cut to 32 characters. Without one, the member gets a made-up name.
	Name string
}

const maxSiteIDBytes = 256

type doubtKey struct{}

// Doubt notes why a request names no member, for the answer that Ask gives.
func Doubt(r *http.Request, why *protocol.Error) {
	if noted, asked := r.Context().Value(doubtKey{}).(**protocol.Error); asked {
		*noted = why
	}
}

// Ask has the site say who a request is. A JWT, unless it is empty, is shown to it as the request's bearer token.
func Ask(ctx context.Context, identify func(*http.Request) (Member, bool), r *http.Request, jwt string) (Member, error) {
	why := unauthorized("the site does not know this request as a member's")
	r = r.Clone(context.WithValue(ctx, doubtKey{}, &why))
	if jwt != "" {
		r.Header.Set("Authorization", "Bearer "+jwt)
	}
	member, known := identify(r)
	switch {
	case !known:
		return Member{}, why
	case member.ID == "" || len(member.ID) > maxSiteIDBytes || !utf8.ValidString(member.ID):
		return Member{}, protocol.Errorf(protocol.Unauthorized, "the site's id for a member must be 1 to %d bytes of UTF-8", maxSiteIDBytes)
	}
	return member, nil
}
