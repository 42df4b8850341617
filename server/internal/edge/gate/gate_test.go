package gate

import (
	"net/http"
	"net/netip"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/lightsout/lightsout/server/internal/metrics"
)

func newGate() *Gate {
	return New(Config{SocketsPerAddress: 1, Proxies: []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8")}, Metrics: metrics.New("test")})
}

func from(peer string, forwarded ...string) *http.Request {
	return &http.Request{RemoteAddr: peer, Header: http.Header{"X-Forwarded-For": forwarded}}
}

func TestClientAddress(t *testing.T) {
	for want, request := range map[string]*http.Request{
		"203.0.113.1":    from("203.0.113.1:5", "198.51.100.1"),
		"203.0.113.2":    from("10.0.0.1:5", "198.51.100.1, 203.0.113.2"),
		"203.0.113.3":    from("10.0.0.1:5", "198.51.100.1", "203.0.113.3:77, 10.0.0.2"),
		"203.0.113.4":    from("[::ffff:203.0.113.4]:5"),
		"10.0.0.1":       from("10.0.0.1:5", "198.51.100.1, nonsense"),
		"2001:db8:1:2::": from("[2001:db8:1:2:3:4:5:6]:5"),
	} {
		if got := newGate().clientAddress(request).String(); got != want {
			t.Errorf("%s forwarding %q is %s, want %s", request.RemoteAddr, request.Header, got, want)
		}
	}
}

// FuzzForwarded checks that nothing a client writes in the header changes who it is taken for.
func FuzzForwarded(f *testing.F) {
	for _, seed := range []string{"", "10.0.0.3", "[::1]:80, ,", "fe80::1%eth0"} {
		f.Add(seed)
	}
	g := newGate()
	f.Fuzz(func(t *testing.T, claimed string) {
		for _, request := range []*http.Request{from("203.0.113.9:5", claimed), from("10.0.0.1:5", claimed+", 203.0.113.9")} {
			if got := g.clientAddress(request).String(); got != "203.0.113.9" {
				t.Fatalf("claiming %q made the client %s", claimed, got)
			}
		}
	})
}

func TestEachRateRefusesJustPastItsBurstAndRecovers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := newGate()
		for cost, limit := range rates {
			source := g.SourceOf(from("203.0.113.1:5"))
			for i := range limit.burst {
				if err := source.Pay(Cost(cost)); err != nil {
					t.Fatalf("number %d of %s: %v", i+1, limit.name, err)
				}
			}
			if err := source.Pay(Cost(cost)); err == nil || !strings.Contains(err.Message, limit.name) {
				t.Fatalf("past the burst of %s: %v", limit.name, err)
			}
			if err := g.SourceOf(from("203.0.113.2:5")).Pay(Cost(cost)); err != nil {
				t.Fatalf("a neighbour: %v", err)
			}
			time.Sleep(time.Duration(float64(time.Second) / limit.perSecond))
			if err := source.Pay(Cost(cost)); err != nil {
				t.Fatalf("after waiting: %v", err)
			}
		}
	})
}

func TestTheSolversShare(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		source := newGate().SourceOf(from("203.0.113.1:5"))
		source.SpentSolving(solverBurst)
		withinBurst := source.AllowSolving()
		source.SpentSolving(time.Second)
		pastBurst := source.AllowSolving()
		time.Sleep(solverShare * time.Second)
		if later := source.AllowSolving(); withinBurst != nil || pastBurst == nil || later != nil {
			t.Fatalf("within the burst: %v; past it: %v; later: %v", withinBurst, pastBurst, later)
		}
	})
}

func TestAFloodOfAddressesNeitherGrowsTheTableNorFreesSockets(t *testing.T) {
	g := newGate()
	if err := g.SourceOf(from("203.0.113.1:5")).OpenSocket(); err != nil {
		t.Fatal(err)
	}
	address := netip.MustParseAddr("100.64.0.0")
	for range maxSources + 10 {
		address = address.Next()
		g.SourceOf(from(address.String()))
	}
	if g.sources.Len() != maxSources || g.SourceOf(from("203.0.113.1:5")).OpenSocket() == nil {
		t.Fatalf("the table has %d addresses, or forgot an open socket", g.sources.Len())
	}
}

func TestAWaitingConnectionGetsItsGraceAndNoMore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var turnedOut []string
		waiting := NewWaiting(1, func(name string) { turnedOut = append(turnedOut, name) })
		began := time.Now()
		waiting.Add("prompt")
		time.AfterFunc(100*time.Millisecond, func() { waiting.Remove("prompt") })
		for _, name := range []string{"silent", "newcomer"} {
			waiting.AwaitRoom(time.Second)
			waiting.Add(name)
		}
		took := time.Since(began).Truncate(100 * time.Millisecond)
		if strings.Join(turnedOut, " ") != "silent" || took != 1100*time.Millisecond {
			t.Fatalf("%v were turned out, after %s", turnedOut, took)
		}
	})
}
