//go:build unix && slow

package outages

import "time"

const (
	// longestGap is the longest that a room may go unserved without an outage. A room that is served notes so
	// more often than that, so an outage may be dated at most this much before it began.
	longestGap = 3 * time.Second
	// slack allows for work that a process had in hand when it was stopped, and for rounding.
	slack = 500 * time.Millisecond
)

type span struct{ from, to time.Time }

func since(from time.Time) span { return span{from, time.Now()} }

func (s span) length() time.Duration { return s.to.Sub(s.from) }

// outage is what the test measured of one. The zero value is no outage.
type outage struct {
	// certain is the time in which nobody can have been served.
	certain span
	// possible lasts from before the fault until a racer was seen to be served again.
	possible span
}

// inflict holds a fault for a time, at whose start it does something. The caller then calls over.
func (g *game) inflict(strike fault, lasting time.Duration, meanwhile func()) (o outage) {
	if g.hasIdleNode {
		g.awaitIdle()
	}
	o.possible.from = time.Now()
	mend := strike(g)
	o.certain.from = time.Now()
	meanwhile()
	time.Sleep(time.Until(o.certain.from.Add(lasting)))
	o.certain.to = time.Now()
	mend()
	return o
}

// over notes that a racer has been served again.
func (o *outage) over() { o.possible.to = time.Now() }

// forgiven gives the least and the most for which a round's clock must have stood still.
func (o outage) forgiven() (least, most time.Duration) {
	if o.possible.from.IsZero() {
		return 0, 0
	}
	if o.certain.length() > longestGap+slack {
		least = o.certain.length()
	}
	return least, o.possible.length() + longestGap
}

// mustBeTimed requires a clear to be timed at what the round had been served for.
func (r *round) mustBeTimed(timeMS int64, cleared span, o outage) {
	r.Helper()
	least, most := o.forgiven()
	shortest, longest := cleared.from.Sub(r.began)-most-slack, cleared.to.Sub(r.began)-least+slack
	got := time.Duration(timeMS) * time.Millisecond
	r.Logf("a clear is timed at %.1f s, and had been served for %.1f to %.1f s", got.Seconds(), shortest.Seconds(), longest.Seconds())
	if got < shortest || got > longest {
		r.Error("the clear's time is wrong")
	}
}
