// Package gate knows where a request comes from, and holds each source to its share of the server.
package gate

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/time/rate"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/metrics"
)

// Cost is a kind of act that each address may do only so often.
type Cost int

// The costs. Everything but a small Post pays for a Request; the others come on top.
const (
	Request Cost = iota
	NewGuest
	NewRoom
	// Guess is for whatever checks a short secret.
	Guess
	// Preview is for a link preview's picture, or the replay that is read to describe it.
	Preview
	// WrongCode is for an event's code that leads nowhere.
	WrongCode
	// Report is for a report to the operator.
	Report
	// Post is for messages to a stream, which has a rate of its own too.
	Post
	costs
)

// Each leaves room for a class of 40 behind one address, all at once, and those on the way into an event for 300.
var rates = [costs]struct {
	name      string
	perSecond float64
	burst     int
}{
	Request:   {"requests", 200, 5000},
	NewGuest:  {"new guests", 1, 500},
	NewRoom:   {"new rooms", 2, 200},
	Guess:     {"tries of a code", 0.2, 50},
	Preview:   {"link previews", 2, 100},
	WrongCode: {"wrong codes of events", 0.1, 100},
	Report:    {"reports", 0.02, 40},
	Post:      {"posts to streams", 2000, 10_000},
}

const (
	// maxSources bounds the table, which forgets the address that it has seen least lately.
	maxSources = 50_000

	// An address may keep the solver busy for a quarter of the time, after a first few seconds.
	solverShare = 4
	solverBurst = 5 * time.Second
)

// Config is how a Gate is set.
type Config struct {
	// Unlimited lifts every limit on addresses.
	Unlimited         bool
	SocketsPerAddress int
	// Proxies are those whose forwarding headers are believed.
	Proxies []netip.Prefix
	Metrics *metrics.Metrics
}

// Gate is safe for concurrent use.
type Gate struct {
	Config

	mu      sync.Mutex
	sources *simplelru.LRU[netip.Addr, *Source]
	// sockets is apart from sources, so that a flood of addresses cannot make it forget an open one.
	sockets map[netip.Addr]int
}

// New makes a gate.
func New(config Config) *Gate {
	sources, _ := simplelru.NewLRU[netip.Addr, *Source](maxSources, nil) // fails only for a size below 1
	return &Gate{Config: config, sources: sources, sockets: map[netip.Addr]int{}}
}

// Source is one address, or one IPv6 /64. A nil Source has no limits.
type Source struct {
	gate    *Gate
	address netip.Addr
	// These two are under the gate's lock.
	buckets      [costs]*rate.Limiter
	solverFreeAt time.Time
}

// SourceOf gives the request's source.
func (g *Gate) SourceOf(r *http.Request) *Source {
	if g.Unlimited {
		return nil
	}
	address := g.clientAddress(r)
	g.mu.Lock()
	defer g.mu.Unlock()
	source, known := g.sources.Get(address)
	if !known {
		source = &Source{gate: g, address: address}
		g.sources.Add(address, source)
	}
	return source
}

// Tag stands for the address in the store, which never holds the address itself. It has 20 bits, so thousands of
// addresses share each one. It is empty for a source without limits.
func (s *Source) Tag() string {
	if s == nil {
		return ""
	}
	sum := sha256.Sum256(s.address.AsSlice())
	return hex.EncodeToString(sum[:3])[:5]
}

func (s *Source) refuse(limit, format string, args ...any) *protocol.Error {
	s.gate.Metrics.Refusals.WithLabelValues(limit).Inc()
	return &protocol.Error{Code: protocol.RateLimited, Message: "one address may " + fmt.Sprintf(format, args...)}
}

// Pay takes one act from the source's allowance, or says which limit it has reached.
func (s *Source) Pay(cost Cost) *protocol.Error { return s.afford(cost, (*rate.Limiter).Allow) }

// Check refuses as Pay would, and takes nothing.
func (s *Source) Check(cost Cost) *protocol.Error {
	return s.afford(cost, func(bucket *rate.Limiter) bool { return bucket.Tokens() >= 1 })
}

func (s *Source) afford(cost Cost, allows func(*rate.Limiter) bool) *protocol.Error {
	if s == nil {
		return nil
	}
	limit := rates[cost]
	s.gate.mu.Lock()
	defer s.gate.mu.Unlock()
	if s.buckets[cost] == nil {
		s.buckets[cost] = rate.NewLimiter(rate.Limit(limit.perSecond), limit.burst)
	}
	if allows(s.buckets[cost]) {
		return nil
	}
	err := s.refuse("address_rate", "have %g %s a second, in bursts of %d (--ip-limits)", limit.perSecond, limit.name, limit.burst)
	wait := wholeSeconds(time.Duration((1 - s.buckets[cost].Tokens()) / limit.perSecond * float64(time.Second)))
	switch cost {
	case NewRoom:
		return err.Because("new_rooms", "retry_after", wait)
	case WrongCode:
		return err.Because("wrong_codes", "retry_after", wait)
	case Guess:
		return err.Because("guesses", "retry_after", wait)
	default:
		return err.Because("requests", "retry_after", wait)
	}
}

// OpenSocket counts a socket, which CloseSocket must uncount unless this refuses it.
func (s *Source) OpenSocket() *protocol.Error {
	if s == nil {
		return nil
	}
	s.gate.mu.Lock()
	defer s.gate.mu.Unlock()
	if s.gate.sockets[s.address] >= s.gate.SocketsPerAddress {
		return s.refuse("address_sockets", "have %d sockets open (--sockets-per-address)", s.gate.SocketsPerAddress).Because("sockets")
	}
	s.gate.sockets[s.address]++
	return nil
}

// CloseSocket undoes OpenSocket.
func (s *Source) CloseSocket() {
	if s == nil {
		return
	}
	s.gate.mu.Lock()
	defer s.gate.mu.Unlock()
	s.gate.sockets[s.address]--
	if s.gate.sockets[s.address] == 0 {
		delete(s.gate.sockets, s.address)
	}
}

// AllowSolving refuses a source that has used up its share of the solver for now.
func (s *Source) AllowSolving() *protocol.Error {
	if s == nil {
		return nil
	}
	s.gate.mu.Lock()
	defer s.gate.mu.Unlock()
	if wait := time.Until(s.solverFreeAt.Add(-solverShare * solverBurst)); wait > 0 {
		return s.refuse("address_solver", "use 1/%d of the solver's time, in bursts of %s (--ip-limits)", solverShare, solverBurst).
			Because("solver", "retry_after", wholeSeconds(wait))
	}
	return nil
}

// SpentSolving charges the source for the solver's time.
func (s *Source) SpentSolving(took time.Duration) {
	if s == nil {
		return
	}
	s.gate.mu.Lock()
	defer s.gate.mu.Unlock()
	if now := time.Now(); s.solverFreeAt.Before(now) {
		s.solverFreeAt = now
	}
	s.solverFreeAt = s.solverFreeAt.Add(solverShare * took)
}
