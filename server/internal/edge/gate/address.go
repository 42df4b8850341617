package gate

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

func parseAddress(text string) (netip.Addr, bool) {
	text = strings.TrimSpace(text)
	if withPort, err := netip.ParseAddrPort(text); err == nil {
		return withPort.Addr().Unmap().WithZone(""), true
	}
	address, err := netip.ParseAddr(text)
	return address.Unmap().WithZone(""), err == nil
}

func isAmong(address netip.Addr, ranges []netip.Prefix) bool {
	return slices.ContainsFunc(ranges, func(each netip.Prefix) bool { return each.Contains(address) })
}

// ComesFrom reports whether a request's last hop lies in one of the ranges.
func ComesFrom(r *http.Request, ranges []netip.Prefix) bool {
	peer, _ := parseAddress(r.RemoteAddr)
	return isAmong(peer, ranges)
}

// clientAddress walks X-Forwarded-For from its end for as long as each hop is a proxy of ours. Whatever
// stands before that, the client could have written.
func (g *Gate) clientAddress(r *http.Request) netip.Addr {
	address, _ := parseAddress(r.RemoteAddr)
	if isAmong(address, g.Proxies) {
		for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
			earlier, ok := parseAddress(hop)
			if !ok {
				break
			}
			address = earlier
			if !isAmong(address, g.Proxies) {
				break
			}
		}
	}
	if address.Is6() {
		// One subscriber has a whole /64.
		return netip.PrefixFrom(address, 64).Masked().Addr()
	}
	return address
}

// BaseURL is this server's address as the request's sender knows it.
func (g *Gate) BaseURL(r *http.Request) string {
	if r.TLS != nil || ComesFrom(r, g.Proxies) && r.Header.Get("X-Forwarded-Proto") == "https" {
		return "https://" + r.Host
	}
	return "http://" + r.Host
}
