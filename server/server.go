// Package server is the whole game behind one http.Handler: pages, API and sockets.
package server

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/url"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/lightsout/lightsout/server/internal/compete/match"
	"github.com/lightsout/lightsout/server/internal/compete/records"
	"github.com/lightsout/lightsout/server/internal/edge/api"
	"github.com/lightsout/lightsout/server/internal/edge/gate"
	"github.com/lightsout/lightsout/server/internal/edge/pages"
	"github.com/lightsout/lightsout/server/internal/edge/replays"
	"github.com/lightsout/lightsout/server/internal/edge/session"
	"github.com/lightsout/lightsout/server/internal/edge/site"
	"github.com/lightsout/lightsout/server/internal/edge/standby"
	"github.com/lightsout/lightsout/server/internal/erasure"
	"github.com/lightsout/lightsout/server/internal/identity"
	"github.com/lightsout/lightsout/server/internal/limits"
	"github.com/lightsout/lightsout/server/internal/metrics"
	"github.com/lightsout/lightsout/server/internal/play"
	"github.com/lightsout/lightsout/server/internal/play/directory"
	"github.com/lightsout/lightsout/server/internal/play/peers"
	"github.com/lightsout/lightsout/server/internal/play/registry"
	"github.com/lightsout/lightsout/server/internal/puzzles"
	"github.com/lightsout/lightsout/server/internal/reports"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/redisstore"
)

// Server is one node of a game. It is safe for concurrent use.
type Server struct {
	config  Config
	node    store.Node
	store   store.Convertible
	limits  *limits.Shared
	peers   *peers.Peers
	metrics *metrics.Metrics
	rooms   *registry.Registry
	door    *session.Door
	routes  *api.API
	mux     *http.ServeMux
	// game is nil until the node serves, and standby answers until then.
	game     atomic.Pointer[http.Handler]
	standby  http.Handler
	capacity gate.Capacity
	http     *http.Server
	// https is nil without a certificate.
	https *https
	// upgrade is nil unless Redis held an older release's game.
	upgrade *upgrade

	stopServices context.CancelFunc
	services     sync.WaitGroup
	shutdown     sync.Once
}

// New opens the store and starts a node, which Shutdown must end. The context bounds only the opening.
//
// It converts a store that an older release wrote. With Redis that must wait until the older nodes have gone, and New
// does not wait for them, nor for more than a few seconds of converting. The node then answers 503 until it is done.
func New(ctx context.Context, config Config) (*Server, error) {
	config, err := config.completed()
	if err != nil {
		return nil, err
	}
	s := &Server{config: config, node: store.Node{ID: play.NewID()}, metrics: metrics.New(config.Version), mux: http.NewServeMux()}
	s.peers = peers.New(s.node.ID)
	s.store, err = openStore(ctx, config, store.Options{Node: s.node, Logger: config.Logger, Observer: s.metrics, Told: s.peers.Told})
	if err != nil {
		return nil, err
	}
	s.peers.Tell = s.store.Tell
	if redis, ok := s.store.(*redisstore.Store); ok {
		s.metrics.ReportUnreplicated(redis.Unreplicated)
	}
	if err := s.openCertificate(); err != nil {
		return nil, errors.Join(err, s.store.Close())
	}
	s.capacity = gate.FitOpenFiles(config.MaxSockets, config.Logger)
	s.standby = s.atSite(standby.Handler(func() string { return *s.upgrade.why.Load() }))
	s.http = gate.NewHTTPServer(s, s.capacity.Plain, config.Logger)
	s.metrics.ReportReadiness(func() bool { return s.serving() && s.routes.NotReady() == nil })
	if err := s.upgradeAndStart(ctx); err != nil {
		return nil, errors.Join(err, s.store.Close())
	}
	return s, nil
}

// start begins to serve a store that has today's format.
func (s *Server) start(ctx context.Context) (err error) {
	s.limits, err = shareLimits(ctx, s.config, s.store, s.node)
	if err != nil {
		return err
	}
	identities, err := identity.Open(ctx, s.store, s.config.Logger)
	if err != nil {
		return err
	}
	identities.MembersOnly = s.config.MembersOnly
	if err := s.wire(ctx, s.node, identities); err != nil {
		return err
	}
	s.game.Store(new(s.atSite(s.mux)))
	return nil
}

func (s *Server) serving() bool { return s.game.Load() != nil }

// atSite puts a handler under the base path, and opens its API to the other sites.
func (s *Server) atSite(handler http.Handler) http.Handler {
	return site.Under(s.config.public().Base, site.Origins(s.config.Origins).OpenAPI(handler))
}

func (s *Server) wire(ctx context.Context, node store.Node, identities *identity.Service) (err error) {
	config := s.config
	// The solver's two lanes have a worker for each core between them.
	pool := puzzles.NewPool(max(1, runtime.GOMAXPROCS(0)/2))
	results := records.New(s.store, s.store.Now, s.limits.Current, config.Logger)
	results.Dispatch.Deliver, results.Dispatch.SiteIDs = config.OnResult, identities.SiteIDs
	s.metrics.ReportBacklog(results.Dispatch.Waiting.Load, results.Dispatch.Dropped.Load)
	listed := &directory.Directory{Store: s.store, Metrics: s.metrics, Limits: s.limits.Current}
	challenges := results.Challenges
	s.rooms = registry.New(registry.Config{
		Store: s.store, Node: node.ID, Directory: listed, Pool: pool, Metrics: s.metrics, Logger: config.Logger,
		Save: results.Save, SaveEvent: results.SaveEvent, AttemptStarted: results.Attempts.Start, Seated: challenges.NoteSeat,
		RevokedSince: identities.RevokedSince, RevokedAmong: identities.RevokedAmong, MaxRooms: config.MaxRooms, Waits: config.Waits,
		HideNames: config.HideNames, NameInGroup: results.Groups.NameOf,
	})
	results.Connect(s.rooms, pool)
	results.Groups.Expel = s.rooms.Expel
	s.door = session.NewDoor(session.Config{
		Rooms: s.rooms, Identity: identities, Metrics: s.metrics, Peers: s.peers,
		Origins: config.Origins, MaxSockets: s.capacity.Sockets,
	})
	sources := gate.New(gate.Config{
		Unlimited: config.NoAddressLimits, SocketsPerAddress: config.SocketsPerAddress, Proxies: config.TrustedProxies, Metrics: s.metrics,
	})
	matches := &match.Service{Table: s.store, Now: s.store.Now, Rooms: s.rooms, NewRoomID: play.NewRoomID, Rating: results.Profiles.Rating}
	routes := &api.API{
		Match: matches, Daily: results.Daily,
		Store: s.store, Rooms: s.rooms, Directory: listed, Challenges: challenges, Groups: results.Groups,
		Door: s.door, Gate: sources, Identity: identities, Records: results, Pool: pool, Logger: config.Logger,
		Version: config.Version, OperatorToken: config.OperatorToken, PublicURL: config.PublicURL, LocalURL: config.LocalURL,
		Peers: s.peers, Identify: config.Identify, Origins: site.Origins(config.Origins).Named(), Backup: s.backUp,
	}
	routes.Reports = &reports.Desk{Table: s.store, Now: s.store.Now}
	routes.Erasures = erasure.New(erasure.Config{
		Store: s.store, Identity: identities, Rooms: s.rooms, Match: matches, Records: results, Reports: routes.Reports,
		Logger: config.Logger,
	})
	routes.Notices = map[string]string{"legal": config.LegalNotice, "privacy": config.PrivacyNotice}
	routes.Replays = replays.NewReader(results.Replays, pool)
	routes.Replays.Check, routes.Replays.CheckGroup = results.CheckReplay, results.Groups.Check
	routes.HideNames, routes.Replays.HideNames, challenges.HideNames = config.HideNames, config.HideNames, config.HideNames
	routes.Mount(s.mux)
	base := config.public().Base
	(&pages.Pages{
		Rooms: s.rooms, Replays: routes.Replays, Challenges: challenges,
		Gate: sources, BaseURL: routes.BaseURL, Base: base, Site: config.site(), Now: s.store.Now,
	}).Mount(s.mux)
	s.mux.HandleFunc("GET /healthz", api.Healthy)
	s.mux.HandleFunc("GET /readyz", routes.Ready)
	s.routes = routes
	if base != "" && (s.hasRoute(base) || s.hasRoute(base+"/x")) {
		config.Logger.Warn("the path of --public-url is also one of the game's own, so a proxy must not strip it", "path", base)
	}

	ctx, s.stopServices = context.WithCancel(context.Background())
	recoverAttempts := func(ctx context.Context) { results.Attempts.Recover(ctx, s.store.Nodes) }
	for _, run := range []func(context.Context){
		results.Run, matches.Run, challenges.ListSeats, recoverAttempts, identities.Run, routes.Erasures.Run,
		results.Dispatch.Run, s.limits.Run, s.keepCertificate,
	} {
		s.services.Go(func() { run(ctx) })
	}
	return nil
}

func (s *Server) hasRoute(path string) bool {
	_, pattern := s.mux.Handler(&http.Request{Method: http.MethodGet, URL: &url.URL{Path: path}})
	return pattern != "/"
}

// ServeHTTP serves the game, for those who bring their own http.Server and its limits.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// The node renews this certificate itself, so it can promise HTTPS for a year. Other names below it are not its own.
	if s.config.Domain != "" && r.TLS != nil {
		w.Header().Set("Strict-Transport-Security", "max-age=31536000")
	}
	if game := s.game.Load(); game != nil {
		(*game).ServeHTTP(w, r)
		return
	}
	s.standby.ServeHTTP(w, r)
}

// Serve serves the game on a listener, with limits on slow and idle connections, until Shutdown.
func (s *Server) Serve(listener net.Listener) error {
	if err := s.http.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// MetricsHandler serves /metrics and /debug/pprof/, which are not for the public.
func (s *Server) MetricsHandler() http.Handler { return s.metrics.Handler() }

// requestGrace is how long requests that are under way get once the sockets have gone.
const requestGrace = 2 * time.Second

// Shutdown stops being ready, closes the sockets over Config.Drain, and closes the store. If the context
// ends first it hurries, and still loses nothing that was confirmed. Later calls do nothing.
func (s *Server) Shutdown(ctx context.Context) (err error) {
	s.shutdown.Do(func() {
		s.stopUpgrading()
		if s.serving() {
			s.rooms.Drain()
			s.door.Drain(ctx, s.config.Drain)
		}
		grace, cancel := context.WithTimeout(ctx, requestGrace)
		defer cancel()
		if s.http.Shutdown(grace) != nil {
			_ = s.http.Close() // Shutdown has closed the listeners, whose errors are all that this reports
		}
		if s.serving() {
			s.stopServices()
			s.services.Wait()
			s.rooms.Close(ctx)
			_ = s.routes.Records.Activity.Flush(ctx) // At worst, the last second's players are not counted.
		}
		err = s.store.Close()
	})
	return err
}
