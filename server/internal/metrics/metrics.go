// Package metrics names all that the server measures. Every label takes its values from a fixed set.
package metrics

import (
	"net/http"
	"net/http/pprof"
	"runtime"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/lightsout/lightsout/protocol"
)

const namespace = "lightsout"

// Metrics is one server's instruments.
type Metrics struct {
	Registry *prometheus.Registry

	Sockets      *prometheus.GaugeVec
	Streams      prometheus.Gauge
	Rooms        prometheus.Gauge
	Commands     *prometheus.CounterVec
	Applied      prometheus.Counter
	Confirmation prometheus.Histogram
	Resyncs      prometheus.Counter
	Closes       *prometheus.CounterVec
	Refusals     *prometheus.CounterVec

	storeLatency *prometheus.HistogramVec
	storeErrors  *prometheus.CounterVec
	gaps         prometheus.Counter
}

// New makes the instruments, in a registry of their own.
func New(version string) *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	with := promauto.With(registry)
	counter := func(name, help string) prometheus.CounterOpts {
		return prometheus.CounterOpts{Namespace: namespace, Name: name, Help: help}
	}
	gauge := func(name, help string) prometheus.GaugeOpts { return prometheus.GaugeOpts(counter(name, help)) }
	latency := func(name, help string) prometheus.HistogramOpts {
		// From 0.25 ms to 8 s: the default buckets begin where most presses have ended.
		buckets := prometheus.ExponentialBuckets(0.00025, 2, 16)
		return prometheus.HistogramOpts{Namespace: namespace, Name: name, Help: help, Buckets: buckets}
	}
	m := &Metrics{
		Registry: registry,
		Sockets:  with.NewGaugeVec(gauge("sockets", "Open sockets; pending ones have not joined a room yet."), []string{"role"}),
		Streams:  with.NewGauge(gauge("streams", "Those of the sockets that are streams of events.")),
		Rooms:    with.NewGauge(gauge("rooms", "Rooms that this node holds in memory.")),
		Commands: with.NewCounterVec(counter("commands_total",
			"Commands from this node's sockets, by applied, acked or the refusal's code."), []string{"outcome"}),
		Confirmation: with.NewHistogram(latency("press_confirmation_seconds", "Time from a press's arrival to its confirmation.")),
		Resyncs:      with.NewCounter(counter("resyncs_total", "Backlogs of slow sockets that were replaced by the whole room.")),
		Closes:       with.NewCounterVec(counter("socket_closes_total", "Closed sockets."), []string{"reason"}),
		Refusals: with.NewCounterVec(counter("limit_refusals_total", "Requests and sockets turned away at a limit."),
			[]string{"limit"}),
		storeLatency: with.NewHistogramVec(latency("store_call_seconds", "Time that a commit or a round trip to the store took."),
			[]string{"op"}),
		storeErrors: with.NewCounterVec(counter("store_errors_total", "Failed calls to the store."), []string{"op"}),
		gaps:        with.NewCounter(counter("gaps_repaired_total", "Times that entries missed by pub/sub were read from the stream.")),
	}
	with.NewGaugeVec(gauge("build_info", "Always 1; the labels name the build."), []string{"version", "go"}).
		WithLabelValues(version, runtime.Version()).Set(1)

	// A series that exists from the start lets an alert see its first rise.
	m.Applied = m.Commands.WithLabelValues("applied")
	for _, role := range []string{Pending, string(protocol.RolePlayer), string(protocol.RoleSpectator)} {
		m.Sockets.WithLabelValues(role)
	}
	for _, code := range []protocol.Code{protocol.Slow, protocol.Unavailable, protocol.RateLimited, protocol.Draining} {
		m.Closes.WithLabelValues(string(code))
	}
	for _, limit := range []string{"sockets", "rooms", "stored_rooms"} {
		m.Refusals.WithLabelValues(limit)
	}
	for _, op := range []string{"commit", "pipeline", "subscribe"} {
		m.storeErrors.WithLabelValues(op)
	}
	return m
}

// Pending is the role of a socket that has not joined a room.
const Pending = "pending"

// report adds a gauge that is read at each scrape.
func (m *Metrics) report(name, help string, read func() float64) {
	promauto.With(m.Registry).NewGaugeFunc(prometheus.GaugeOpts{Namespace: namespace, Name: name, Help: help}, read)
}

// ReportReadiness adds the gauge that follows /readyz.
func (m *Metrics) ReportReadiness(ready func() bool) {
	m.report("ready", "1 while the node can serve games.", func() float64 {
		if ready() {
			return 1
		}
		return 0
	})
}

// ReportRoomFormat adds the gauge that shows which format this node has brought its rooms to.
func (m *Metrics) ReportRoomFormat(format int) {
	m.report("room_format", "The format of this node's rooms.", func() float64 { return float64(format) })
}

// ReportCertificate adds the gauge that shows a renewal which keeps failing. The time is zero without a certificate.
func (m *Metrics) ReportCertificate(needed bool, expiry func() time.Time) {
	m.report("certificate_missing", "1 while the node is to serve HTTPS and has no valid certificate.", func() float64 {
		if needed && expiry().Before(time.Now()) {
			return 1
		}
		return 0
	})
	m.report("certificate_expiry_timestamp_seconds", "When the node's certificate ends, or 0 without one.", func() float64 {
		return float64(max(0, expiry().Unix()))
	})
}

// ReportUnreplicated adds the gauge that shows when a failover could lose presses again.
func (m *Metrics) ReportUnreplicated(masters func() int) {
	m.report("redis_unreplicated_masters", "Masters without a replica online, once the node has seen any.", func() float64 {
		return float64(masters())
	})
}

// ReportBacklog adds the figures of the results that the site has yet to take. Every node reports the same backlog.
func (m *Metrics) ReportBacklog(waiting, dropped func() int64) {
	m.report("results_waiting", "Results that the site has yet to take.", func() float64 { return float64(waiting()) })
	promauto.With(m.Registry).NewCounterFunc(prometheus.CounterOpts{
		Namespace: namespace, Name: "results_dropped_total", Help: "Results that were given up, as too old or too many.",
	}, func() float64 { return float64(dropped()) })
}

// StoreCall is for store.Observer.
func (m *Metrics) StoreCall(op string, took time.Duration, err error) {
	m.storeLatency.WithLabelValues(op).Observe(took.Seconds())
	if errors := m.storeErrors.WithLabelValues(op); err != nil {
		errors.Inc()
	}
}

// GapRepaired is for store.Observer.
func (m *Metrics) GapRepaired() { m.gaps.Inc() }

// Handler serves /metrics and /debug/pprof/.
func (m *Metrics) Handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(m.Registry, promhttp.HandlerOpts{}))
	// The command line is left out, since it can hold a password.
	mux.HandleFunc("/debug/pprof/", pprof.Index)
	mux.HandleFunc("/debug/pprof/profile", pprof.Profile)
	mux.HandleFunc("/debug/pprof/symbol", pprof.Symbol)
	mux.HandleFunc("/debug/pprof/trace", pprof.Trace)
	return mux
}
