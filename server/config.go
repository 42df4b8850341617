package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/edge/site"
	"github.com/lightsout/lightsout/server/internal/identity"
	"github.com/lightsout/lightsout/server/internal/limits"
	"github.com/lightsout/lightsout/server/internal/store/redisstore"
	"github.com/lightsout/lightsout/server/internal/text"
	"github.com/lightsout/lightsout/web"
)

const (
	minOperatorToken = 16
	minRecordTTL     = 30 * time.Second
)

var webAddress = regexp.MustCompile(`^(https?://|/)\S*$`)

// NoReplicas is the Config.RedisWaitReplicas that confirms a press once its master has it.
const NoReplicas = redisstore.NoReplicas

// Member is one of your site's users. ID never changes, and no player sees it. Name is what the others see.
type Member = identity.Member

// Result is a round, a series, an event or a challenge that has ended.
type Result = protocol.Conclusion

// Config sets a server up. Either Data or Redis is required; every other zero value is a sound default.
type Config struct {
	// Data is the folder of the embedded store, which is made if it is missing.
	Data string
	// Redis is a URL. Servers given the same one, and the same RedisPrefix, form one game, and Data is not used.
	Redis string
	// RedisPrefix starts every key and channel. Empty means "lightsout".
	RedisPrefix string
	// RedisWaitReplicas is how many replicas must hold a press before it is confirmed. Zero means one, for as long as its
	// master has one online, and NoReplicas means none.
	RedisWaitReplicas int
	// RedisVolatile accepts a Redis that keeps no append-only file, or that evicts.
	RedisVolatile bool

	// PublicURL is the game's address for invitations and link previews. Empty means the one that each
	// request came by. With a path, the game lies under that, whether or not requests arrive with it.
	PublicURL string
	// LocalURL stands in for PublicURL on pages that were opened by a loopback address.
	LocalURL string
	// Origins are further sites, such as "https://example.com", whose pages may open sockets and call the API.
	// "https://*.example.com" is every site below that one, and "*" is any.
	Origins []string
	// EmbedOrigins are sites, in the same form, that may put a board link, a level, a replay or a watch page in a frame.
	// Those that are named, and not only matched by "*", may frame rooms and the daily board too, and hand over a JWT.
	EmbedOrigins []string
	// TrustedProxies are those whose X-Forwarded-For and X-Forwarded-Proto are believed.
	TrustedProxies []netip.Prefix
	// OperatorToken opens the operator's routes. Empty means that they are closed.
	OperatorToken string
	// Identify says which of your site's members a request comes from, if any. It is asked at each load of a page. A JWT
	// that the page was handed is the request's bearer token. Package identify has ready-made ones.
	Identify func(*http.Request) (Member, bool)
	// MembersOnly keeps out everyone whom Identify does not know.
	MembersOnly bool
	// SignInURL is where a page sends them. {next} in it stands for the page's own address.
	SignInURL string
	// OnResult is called at least once for each result, on any node, for several at a time and in no fixed order. After an
	// error it is called again, for three days. It must return when its context ends. Package webhook has a ready-made one.
	OnResult func(context.Context, Result) error

	// SiteName stands in for "Lights Out" in the header and in titles, and Welcome is a line for the front page.
	SiteName, Welcome string
	// HideNames shows made-up names wherever a stranger can look: on leaderboards and players' pages, and in replays,
	// public rooms and quick matches.
	HideNames bool
	// LegalNotice and PrivacyNotice are plain text for the pages /legal and /privacy, to which every page then links.
	LegalNotice, PrivacyNotice string

	// Domain is the name for which ServeHTTPS gets a certificate by ACME, and renews it. Setting it accepts the
	// authority's terms. The certificate is kept in the store.
	Domain string
	// ACMEURL is the authority's directory; Let's Encrypt's if empty.
	ACMEURL string
	// ACMEEmail is given to the authority, if it is not empty.
	ACMEEmail string
	// ACMECA is a PEM file of the roots by which to trust ACMEURL; the system's if empty.
	ACMECA string
	// ACMEKeyID and ACMEMACKey are for an authority that asks for external account binding.
	ACMEKeyID, ACMEMACKey string
	// TLSCert and TLSKey are PEM files for ServeHTTPS, in place of Domain. It follows changes to them.
	TLSCert, TLSKey string

	// NoAddressLimits lifts the limits on each address, for load tests.
	NoAddressLimits bool
	// SocketsPerAddress is 500 if zero.
	SocketsPerAddress int
	// MaxSockets bounds this server's sockets; 20,000 if zero.
	MaxSockets int
	// MaxRooms bounds the rooms in this server's memory; 20,000 if zero.
	MaxRooms int
	// MaxStoredRooms bounds the rooms in the store; 200,000 if zero.
	MaxStoredRooms int
	// RoomTTL is how long an idle room is kept. Zero means a day, and 30 days for work in progress.
	RoomTTL time.Duration
	// ResultTTL is how long replays and daily tables are kept; 30 days if zero, and at least 30 s.
	ResultTTL time.Duration
	// PlayerTTL is how long a player's page outlasts their last round; 180 days if zero, and at least 30 s.
	PlayerTTL time.Duration
	// MaxReplayMiB bounds the replays in the store. Zero means 1,024, or a quarter of Redis's maxmemory if that is less.
	MaxReplayMiB int
	// MaxPlayers bounds the players' pages in the store; 200,000 if zero.
	MaxPlayers int
	// Drain is the time over which Shutdown spreads its closes. Zero closes all at once.
	Drain time.Duration
	// Waits shortens the time-outs of new rooms, for tests. It is no part of what a release promises.
	Waits room.Waits

	// Version is reported by the API and the metrics.
	Version string
	// Logger is slog.Default() if nil.
	Logger *slog.Logger
}

func (c Config) completed() (Config, error) {
	c.SocketsPerAddress = cmp.Or(c.SocketsPerAddress, 500)
	c.MaxSockets = cmp.Or(c.MaxSockets, 20_000)
	c.MaxRooms = cmp.Or(c.MaxRooms, 20_000)
	kept := limits.Default()
	c.MaxStoredRooms = cmp.Or(c.MaxStoredRooms, kept.MaxStoredRooms)
	c.ResultTTL = cmp.Or(c.ResultTTL, kept.ResultTTL)
	c.PlayerTTL = cmp.Or(c.PlayerTTL, kept.PlayerTTL)
	c.MaxPlayers = cmp.Or(c.MaxPlayers, kept.MaxPlayers)
	c.Version = cmp.Or(c.Version, "unknown")
	c.Logger = cmp.Or(c.Logger, slog.Default())
	switch {
	case c.Data == "" && c.Redis == "":
		return c, errors.New("the server needs a data folder or a Redis URL")
	case min(c.SocketsPerAddress, c.MaxSockets, c.MaxRooms, c.MaxStoredRooms, c.MaxReplayMiB, c.MaxPlayers) < 0,
		c.RedisWaitReplicas < NoReplicas,
		min(c.RoomTTL, c.Drain) < 0:
		return c, errors.New("no limit, count or period may be negative")
	case min(c.ResultTTL, c.PlayerTTL) < minRecordTTL:
		return c, fmt.Errorf("results and players must be kept for at least %s (--result-ttl, --player-ttl)", minRecordTTL)
	case c.OperatorToken != "" && len(c.OperatorToken) < minOperatorToken:
		return c, fmt.Errorf("the operator token needs at least %d characters", minOperatorToken)
	case c.Identify == nil && (c.MembersOnly || c.SignInURL != ""):
		return c, errors.New("--members-only and --sign-in-url need --identity-secret, --identity-jwks-url or --identity-header")
	case (c.TLSCert == "") != (c.TLSKey == ""):
		return c, errors.New("--tls-cert and --tls-key go together")
	case c.TLSCert != "" && c.Domain != "":
		return c, errors.New("give either --domain, to get a certificate, or --tls-cert, to bring one")
	case c.Domain == "" && c.ACMEURL+c.ACMEEmail+c.ACMECA+c.ACMEKeyID+c.ACMEMACKey != "":
		return c, errors.New("--acme-url, --acme-email, --acme-ca and --acme-eab-key-id need --domain")
	}
	err := errors.Join(c.completeAddresses(), c.completeWords())
	return c, err
}

func (c *Config) completeWords() (err error) {
	c.SiteName, err = text.OptionalTitle(c.SiteName)
	if err != nil {
		return fmt.Errorf("--site-name: %w", err)
	}
	if strings.TrimSpace(c.Welcome) != "" {
		c.Welcome, err = text.Chat(c.Welcome)
	}
	if err != nil {
		return fmt.Errorf("--welcome: %w", err)
	}
	return nil
}

// completeAddresses writes every address as a browser will.
func (c *Config) completeAddresses() (err error) {
	c.Origins, err = site.ParseOrigins(c.Origins)
	if err != nil {
		return fmt.Errorf("--origins: %w", err)
	}
	c.EmbedOrigins, err = site.ParseOrigins(c.EmbedOrigins)
	if err != nil {
		return fmt.Errorf("--embed-origins: %w", err)
	}
	if c.PublicURL != "" {
		public, err := site.Parse(c.PublicURL)
		if err != nil {
			return fmt.Errorf("--public-url: %w", err)
		}
		c.PublicURL = public.String()
		c.Origins = append(c.Origins, public.Origin)
	}
	if _, err := netip.ParseAddr(strings.Trim(c.Domain, "[]")); err == nil {
		return fmt.Errorf("--domain: %s is an IP address; give a name that leads to it, or use --tls-cert", c.Domain)
	}
	if c.Domain != "" {
		c.Domain, err = site.Name(strings.TrimSuffix(c.Domain, "."))
		if err != nil {
			return fmt.Errorf("--domain: %w", err)
		}
	}
	if c.SignInURL != "" && !webAddress.MatchString(c.SignInURL) {
		return errors.New("--sign-in-url must start with https://, http:// or /")
	}
	if c.LocalURL != "" {
		if _, err := site.Parse(c.LocalURL); err != nil {
			return fmt.Errorf("--local-url: %w", err)
		}
	}
	return nil
}

// public is PublicURL of a completed Config, and zero without one.
func (c Config) public() site.Address {
	address, _ := site.Parse(c.PublicURL)
	return address
}

func (c Config) site() web.Site {
	return web.Site{
		Name: c.SiteName, Welcome: c.Welcome, Identifies: c.Identify != nil, MembersOnly: c.MembersOnly, SignInURL: c.SignInURL,
		Parents: site.Origins(c.EmbedOrigins).Named(), AnyParent: slices.Contains(c.EmbedOrigins, "*"),
	}
}
