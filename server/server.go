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
	"time"

	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/compete/challenge"
	"github.com/lightsout/lightsout/server/internal/compete/daily"
	"github.com/lightsout/lightsout/server/internal/compete/match"
	"github.com/lightsout/lightsout/server/internal/compete/records"
	"github.com/lightsout/lightsout/server/internal/edge/api"
	"github.com/lightsout/lightsout/server/internal/edge/gate"
	"github.com/lightsout/lightsout/server/internal/edge/pages"
	"github.com/lightsout/lightsout/server/internal/edge/replays"
	"github.com/lightsout/lightsout/server/internal/edge/session"
	"github.com/lightsout/lightsout/server/internal/edge/site"
	"github.com/lightsout/lightsout/server/internal/identity"
	"github.com/lightsout/lightsout/server/internal/limits"
	"github.com/lightsout/lightsout/server/internal/metrics"
	"github.com/lightsout/lightsout/server/internal/play"
	"github.com/lightsout/lightsout/server/internal/play/directory"
	"github.com/lightsout/lightsout/server/internal/play/registry"
	"github.com/lightsout/lightsout/server/internal/puzzles"
	"github.com/lightsout/lightsout/server/internal/reports"
	"github.com/lightsout/lightsout/server/internal/store"
)

// Server is one node of a game. It is safe for concurrent use.
type Server struct {
	config  Config
	store   store.Store
	limits  *limits.Shared
	metrics *metrics.Metrics
	rooms   *registry.Registry
	door    *session.Door
	mux     *http.ServeMux
	handler http.Handler
	http    *http.Server
	// https is nil without a certificate.
	https *https

	stopServices context.CancelFunc
	services     sync.WaitGroup
	shutdown     sync.Once
}

// New opens the store and starts a node, which Shutdown must end. The context bounds only the opening.
func New(ctx context.Context, config Config) (*Server, error) {
	config, err := config.completed()
	if err != nil {
		return nil, err
	}
	s := &Server{config: config, metrics: metrics.New(config.Version), mux: http.NewServeMux()}
	node := store.Node{ID: play.NewID(), Format: room.Format}
	s.store, err = openStore(ctx, config, store.Options{Node: node, Logger: config.Logger, Observer: s.metrics})
	if err != nil {
		return nil, err
	}
	if err := s.openCertificate(); err != nil {
		return nil, errors.Join(err, s.store.Close())
	}
	s.limits, err = shareLimits(ctx, config, s.store, node)
	if err != nil {
		return nil, errors.Join(err, s.store.Close())
	}
	identities, err := identity.Open(ctx, s.store, config.Logger)
	if err != nil {
		return nil, errors.Join(err, s.store.Close())
	}
	if err := s.wire(ctx, node, identities); err != nil {
		return nil, errors.Join(err, s.store.Close())
	}
	return s, nil
}

func (s *Server) wire(ctx context.Context, node store.Node, identities *identity.Service) (err error) {
	config := s.config
	// The solver's two lanes have a worker for each core between them.
	pool := puzzles.NewPool(max(1, runtime.GOMAXPROCS(0)/2))
	results := records.New(s.store, s.store.Now, s.limits.Current, config.Logger)
	listed := &directory.Directory{Store: s.store, Metrics: s.metrics, Limits: s.limits.Current}
	challenges := challenge.New(challenge.Config{
		Table: s.store, Now: s.store.Now, Limits: s.limits.Current, Records: results, Pool: pool, Logger: config.Logger,
	})
	s.rooms = registry.New(registry.Config{
		Store: s.store, Node: node.ID, Directory: listed, Pool: pool, Metrics: s.metrics, Logger: config.Logger,
		Save: challenges.Save, Seated: challenges.NoteSeat, SaveEvent: results.SaveEvent, RevokedSince: identities.RevokedSince,
		RevokedAmong: identities.RevokedAmong, MaxRooms: config.MaxRooms,
	})
	challenges.Rooms = s.rooms
	capacity := gate.FitOpenFiles(config.MaxSockets, config.Logger)
	s.door = session.NewDoor(session.Config{
		Rooms: s.rooms, Identity: identities, Metrics: s.metrics, Origins: config.Origins, MaxSockets: capacity.Sockets,
	})
	sources := gate.New(gate.Config{
		Unlimited: config.NoAddressLimits, SocketsPerAddress: config.SocketsPerAddress, Proxies: config.TrustedProxies, Metrics: s.metrics,
	})
	matches := &match.Service{Table: s.store, Now: s.store.Now, Rooms: s.rooms, NewRoomID: play.NewRoomID, Records: results}
	routes := &api.API{
		Match: matches,
		Daily: &daily.Service{Table: s.store, Now: s.store.Now, CreateRoom: s.rooms.Create, NewRoomID: play.NewRoomID, Records: results},
		Store: s.store, Rooms: s.rooms, Directory: listed, Challenges: challenges,
		Door: s.door, Gate: sources, Identity: identities, Records: results, Pool: pool, Logger: config.Logger,
		Version: config.Version, OperatorToken: config.OperatorToken, PublicURL: config.PublicURL, LocalURL: config.LocalURL,
	}
	routes.Reports = &reports.Desk{Table: s.store, Now: s.store.Now}
	routes.HideNames = config.HideNames
	routes.Notices = map[string]string{"legal": config.LegalNotice, "privacy": config.PrivacyNotice}
	routes.Replays = replays.NewReader(results, pool)
	routes.Replays.Check = challenges.CheckReplay
	routes.Mount(s.mux)
	base := config.public().Base
	(&pages.Pages{
		Rooms: s.rooms, Replays: routes.Replays, Challenges: challenges,
		Gate: sources, BaseURL: routes.BaseURL, Base: base, EmbedOrigins: config.EmbedOrigins,
	}).Mount(s.mux)
	s.mux.HandleFunc("GET /healthz", api.Healthy)
	s.mux.HandleFunc("GET /readyz", routes.Ready)
	s.metrics.ReportReadiness(func() bool { return routes.NotReady() == nil })
	s.handler = site.Under(base, site.Origins(config.Origins).OpenAPI(s.mux))
	if base != "" && (s.hasRoute(base) || s.hasRoute(base+"/x")) {
		config.Logger.Warn("the path of --public-url is also one of the game's own, so a proxy must not strip it", "path", base)
	}
	s.http = gate.NewHTTPServer(s.handler, capacity.Plain, config.Logger)

	ctx, s.stopServices = context.WithCancel(context.Background())
	recovery := &daily.Recovery{Table: s.store, Nodes: s.store.Nodes, ViewRoom: s.rooms.View, Records: results}
	for _, run := range []func(context.Context){
		results.Run, matches.Run, challenges.Run, recovery.Run, identities.Run, s.limits.Run, s.keepCertificate,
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
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.handler.ServeHTTP(w, r) }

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
		s.rooms.Drain()
		s.door.Drain(ctx, s.config.Drain)
		grace, cancel := context.WithTimeout(ctx, requestGrace)
		defer cancel()
		if s.http.Shutdown(grace) != nil {
			_ = s.http.Close() // Shutdown has closed the listeners, whose errors are all that this reports
		}
		s.stopServices()
		s.services.Wait()
		s.rooms.Close(ctx)
		err = s.store.Close()
	})
	return err
}
