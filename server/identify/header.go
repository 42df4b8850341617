package identify

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/netip"

	"golang.org/x/net/http/httpguts"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server"
	"github.com/lightsout/lightsout/server/internal/edge/gate"
	"github.com/lightsout/lightsout/server/internal/identity"
)

// Header takes a member's id from one header and their name from another, which may be empty. It believes only the
// proxies, and those must drop both headers where a client sends them.
func Header(idHeader, nameHeader string, proxies []netip.Prefix) (Func, error) {
	if len(proxies) == 0 {
		return nil, errors.New("a header is believed only from a trusted proxy, and none is given (--trusted-proxies)")
	}
	for _, name := range []string{idHeader, cmp.Or(nameHeader, idHeader)} {
		if !httpguts.ValidHeaderFieldName(name) {
			return nil, fmt.Errorf("%q is not a header's name", name)
		}
	}
	return func(r *http.Request) (server.Member, bool) {
		var doubt string
		switch ids := r.Header.Values(idHeader); {
		case !gate.ComesFrom(r, proxies):
			doubt = "the request did not come through one of --trusted-proxies"
		case len(ids) != 1:
			// A second one would be the client's own, beside the proxy's.
			doubt = "the proxy must send exactly one " + idHeader
		default:
			return server.Member{ID: ids[0], Name: r.Header.Get(nameHeader)}, true
		}
		identity.Doubt(r, protocol.Errorf(protocol.Unauthorized, "%s", doubt))
		return server.Member{}, false
	}, nil
}
