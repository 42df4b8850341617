// Package api serves the HTTP API: JSON in and out, under /api/v1.
package api

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"io"
	"log/slog"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/compete/challenge"
	"github.com/lightsout/lightsout/server/internal/compete/daily"
	"github.com/lightsout/lightsout/server/internal/compete/groups"
	"github.com/lightsout/lightsout/server/internal/compete/match"
	"github.com/lightsout/lightsout/server/internal/compete/records"
	"github.com/lightsout/lightsout/server/internal/edge/gate"
	"github.com/lightsout/lightsout/server/internal/edge/replays"
	"github.com/lightsout/lightsout/server/internal/edge/session"
	"github.com/lightsout/lightsout/server/internal/edge/site"
	"github.com/lightsout/lightsout/server/internal/erasure"
	"github.com/lightsout/lightsout/server/internal/identity"
	"github.com/lightsout/lightsout/server/internal/play/directory"
	"github.com/lightsout/lightsout/server/internal/play/peers"
	"github.com/lightsout/lightsout/server/internal/play/registry"
	"github.com/lightsout/lightsout/server/internal/puzzles"
	"github.com/lightsout/lightsout/server/internal/reports"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

const requestTimeout = 30 * time.Second

// API holds what the routes work with.
type API struct {
	Store      store.Store
	Rooms      *registry.Registry
	Directory  *directory.Directory
	Door       *session.Door
	Gate       *gate.Gate
	Identity   *identity.Service
	Records    *records.Service
	Replays    *replays.Reader
	Match      *match.Service
	Daily      *daily.Service
	Challenges *challenge.Service
	Groups     *groups.Service
	Pool       *puzzles.Pool
	Reports    *reports.Desk
	Erasures   *erasure.Queue
	Peers      *peers.Peers
	Logger     *slog.Logger
	// Identify is as in server.Config, and Origins are the other sites whose pages it may be asked about.
	Identify func(*http.Request) (identity.Member, bool)
	Origins  site.Origins
	// Backup writes a copy of the whole store.
	Backup func(context.Context, io.Writer) error

	Version string
	// OperatorToken opens the operator's routes. Without one they are closed.
	OperatorToken string
	// PublicURL and LocalURL are as in server.Config.
	PublicURL, LocalURL string

	// HideNames is as in server.Config, and Notices has its texts under "legal" and "privacy".
	HideNames bool
	Notices   map[string]string

	largeBodies chan struct{}
	loads       peers.Topic[struct{}, load]
}

// access says whom a route serves.
type access int

const (
	// anyone means the site's members where the game is only for them, and so does anyoneNamed.
	anyone access = iota
	// anyoneNamed is anyone, and the handler learns who if a token is given.
	anyoneNamed
	playersOnly
	// guestsOnly is for what would let a member outlast the site's word, or change what the site says of them.
	guestsOnly
	operatorOnly
	// outsidersToo is anyone, even where the game is only for members.
	outsidersToo
)

// route is one row of the API.
type route struct {
	// pattern is a method and a path, as for http.ServeMux.
	pattern string
	access  access
	// cost is paid on top of the request's own.
	cost gate.Cost
	// inRoom marks a route that tells of the room with the path's id, which for a group's room takes a member.
	inRoom bool
	// solves makes the route wait its source's turn at the solver.
	solves bool
	// status is that of a success; zero means 200.
	status int
	// handle gives the answer's body, or nil if it has answered by itself or there is none.
	handle func(*call) (any, error)
}

func (a *API) routes() []route {
	return slices.Concat(
		a.matchRoutes(), a.recordRoutes(), a.challengeRoutes(), a.groupRoutes(), a.profileRoutes(), a.memberRoutes(), a.socketRoutes(),
		a.playerRoutes(), a.roomRoutes(), a.eventRoutes(), a.boardRoutes(), a.serverRoutes(), a.operatorRoutes(), a.moderationRoutes(),
	)
}

// Patterns lists every route's method and path.
func Patterns() []string {
	var patterns []string
	for _, r := range new(API).routes() {
		patterns = append(patterns, r.pattern)
	}
	return patterns
}

// Mount adds the routes to a mux.
func (a *API) Mount(mux *http.ServeMux) {
	a.largeBodies = make(chan struct{}, maxLargeBodies)
	a.loads = peers.NewTopic(a.Peers, "load", a.ownLoad)
	methods := map[string]bool{}
	for _, r := range a.routes() {
		method, _, _ := strings.Cut(r.pattern, " ")
		methods[method] = true
		mux.HandleFunc(r.pattern, func(w http.ResponseWriter, request *http.Request) { a.serve(w, request, r) })
	}
	// The mux's own refusals are plain text, and ours are JSON.
	const fallback = "/api/"
	mux.HandleFunc(fallback, func(w http.ResponseWriter, request *http.Request) {
		allowed := slices.DeleteFunc(slices.Sorted(maps.Keys(methods)), func(method string) bool {
			_, pattern := mux.Handler(&http.Request{Method: method, URL: request.URL, Host: request.Host})
			return pattern == fallback
		})
		if len(allowed) == 0 {
			a.fail(w, request, problem(protocol.NotFound, "the API has no such route"))
			return
		}
		w.Header().Set("Allow", strings.Join(allowed, ", "))
		a.fail(w, request, problem(protocol.MethodNotAllowed, "this route takes %s", strings.Join(allowed, ", ")))
	})
}

// call is one request on its way through a route.
type call struct {
	api     *API
	w       http.ResponseWriter
	request *http.Request
	// ctx bounds the handler's work, and charges the solver's time to the source.
	ctx    context.Context
	source *gate.Source
	// player is zero unless the route's access asked for one and the request named one.
	player identity.Player
	// holdsLargeBody says that the call has one of the slots for a large body.
	holdsLargeBody bool
}

func (a *API) serve(w http.ResponseWriter, request *http.Request, r route) {
	ctx, cancel := context.WithTimeout(request.Context(), requestTimeout)
	defer cancel()
	source := a.Gate.SourceOf(request)
	ctx = txn.WithAddress(ctx, source.Tag())
	c := &call{api: a, w: w, request: request, ctx: puzzles.RequestedBy(ctx, source), source: source}
	defer c.freeBody()
	var body any
	err := c.admit(r)
	if err == nil {
		body, err = r.handle(c)
	}
	switch {
	case err != nil:
		a.fail(w, request, err)
	case body != nil:
		writeJSON(w, max(r.status, http.StatusOK), body)
	case r.status != 0:
		w.WriteHeader(r.status)
	}
}

func (c *call) admit(r route) error {
	if !c.isSmallPost(r) {
		if err := c.source.Pay(gate.Request); err != nil {
			return err
		}
	}
	if err := c.authorize(r.access); err != nil {
		return err
	}
	if r.cost != gate.Request {
		if err := c.source.Pay(r.cost); err != nil {
			return err
		}
	}
	if r.inRoom {
		if err := c.checkRoomsGroup(); err != nil {
			return err
		}
	}
	if r.solves {
		if err := c.source.AllowSolving(); err != nil {
			return err
		}
	}
	return nil
}

func (c *call) token() string {
	scheme, token, _ := strings.Cut(c.request.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(token)
}

func (c *call) authorize(needed access) (err error) {
	token := c.token()
	switch {
	case needed == outsidersToo:
		return nil
	case c.api.Identity.MembersOnly && needed != operatorOnly && token == "":
		return identity.ErrMembersOnly
	case !c.api.Identity.MembersOnly && (needed == anyone || needed == anyoneNamed && token == ""):
		return nil
	case needed == operatorOnly && c.api.OperatorToken == "":
		return problem(protocol.Unauthorized, "this server has no operator token (--operator-token)").Because("no_operator_token")
	case token == "":
		return problem(protocol.Unauthorized, "this route needs the header Authorization: Bearer TOKEN")
	case needed == operatorOnly:
		given, wanted := sha256.Sum256([]byte(token)), sha256.Sum256([]byte(c.api.OperatorToken))
		if subtle.ConstantTimeCompare(given[:], wanted[:]) != 1 {
			return problem(protocol.Unauthorized, "that is not this server's operator token")
		}
		return nil
	}
	c.player, err = c.api.Identity.Authenticate(c.ctx, token)
	if err == nil && needed == guestsOnly && c.player.IsMember() {
		return identity.ErrNotForMembers
	}
	return err
}

// viewer names the caller of a route that serves anyone. A token that is refused only leaves them unnamed.
func (c *call) viewer() string {
	if c.player.ID == "" && c.authorize(anyoneNamed) != nil {
		return ""
	}
	return c.player.ID
}

// checkRoomsGroup lets the call pass if the room is no group's, without a look at any token.
func (c *call) checkRoomsGroup() error {
	id := c.id()
	group, _, err := c.api.Rooms.Group(c.ctx, id, "")
	if group == "" || err != nil {
		return err
	}
	_, player, err := c.api.Rooms.Group(c.ctx, id, c.viewer())
	if err != nil {
		return err
	}
	return c.api.Groups.Check(c.ctx, group, player)
}
