// Package site knows where the game is on the web, and which other sites may use it.
package site

import (
	"fmt"
	"net/netip"
	"net/url"
	"path"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/net/idna"
)

// Address is a URL as a browser writes it.
type Address struct {
	// Origin is the scheme and the host, with the port unless that is the scheme's own.
	Origin string
	// Base is the path, with no slash at its end.
	Base string
}

func (a Address) String() string { return a.Origin + a.Base }

var (
	defaultPorts = map[string]int{"http": 80, "https": 443}
	// names is lax about underscores and hyphens, as browsers are.
	names    = idna.New(idna.MapForLookup(), idna.StrictDomainName(false), idna.CheckHyphens(false))
	nameForm = regexp.MustCompile(`^([\w-]+\.)*[\w-]+\.?$`)
	// baseForm needs no escaping anywhere, so every proxy and browser agrees on its spelling.
	baseForm = regexp.MustCompile(`^(/[\w.~-]+)*$`)
)

// Parse reads the game's own address.
func Parse(text string) (Address, error) {
	wrong := fmt.Errorf("%q is not a site's address: write it as https://example.com", text)
	parsed, err := url.Parse(strings.TrimSpace(text))
	if err != nil || defaultPorts[parsed.Scheme] == 0 || parsed.User != nil || parsed.RawQuery != "" || parsed.Fragment != "" {
		return Address{}, wrong
	}
	host, err := Name(parsed.Hostname())
	if err != nil {
		return Address{}, wrong
	}
	if strings.Contains(host, ":") {
		host = "[" + host + "]"
	}
	if parsed.Port() != "" {
		port, err := strconv.ParseUint(parsed.Port(), 10, 16)
		if err != nil {
			return Address{}, wrong
		}
		if int(port) != defaultPorts[parsed.Scheme] {
			host += ":" + strconv.FormatUint(port, 10)
		}
	}
	base := strings.TrimRight(parsed.Path, "/")
	if !baseForm.MatchString(base) || base != "" && path.Clean(base) != base {
		return Address{}, fmt.Errorf("the path of %q must be like /games/lights, of ASCII letters, digits and . _ ~ -", text)
	}
	return Address{Origin: parsed.Scheme + "://" + host, Base: base}, nil
}

// Name gives a host's name or address as it travels: in lower case, and in ASCII.
func Name(text string) (string, error) {
	if address, err := netip.ParseAddr(text); err == nil {
		return address.String(), nil
	}
	name, err := names.ToASCII(text)
	if err != nil || !nameForm.MatchString(name) {
		return "", fmt.Errorf("%q is not a host's name: write it as lights.example.com", text)
	}
	return name, nil
}
