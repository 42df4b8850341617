package api

import (
	"cmp"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/identity"
	"github.com/lightsout/lightsout/server/internal/reports"
)

const (
	// maxShown bounds each list of the overview.
	maxShown = 100
	// maxRelisted bounds the public rooms that a removal looks through.
	maxRelisted = 2000
)

type overview struct {
	Version string `json:"version"`
	// Problem says why the node is not ready. The lists from the store are then empty.
	Problem     *protocol.Error    `json:"problem,omitempty"`
	Nodes       int                `json:"nodes"`
	Sockets     int                `json:"sockets"`
	MaxSockets  int                `json:"max_sockets"`
	LiveRooms   int                `json:"live_rooms"`
	OpenReports int                `json:"open_reports"`
	Rooms       []protocol.Listing `json:"rooms"`
	Reports     []reports.Report   `json:"reports"`
	Log         []reports.Act      `json:"log"`
}

func first[T any](list []T) []T { return list[:min(len(list), maxShown)] }

func (a *API) viewOverview(c *call) (any, error) {
	live := a.Rooms.Live()
	view := overview{
		Version: a.Version, Problem: a.NotReady(), Sockets: a.Door.Sockets(), MaxSockets: a.Door.MaxSockets,
		LiveRooms: len(live), Rooms: first(live), Reports: []reports.Report{}, Log: []reports.Act{},
	}
	var err error
	if view.Problem == nil {
		err = a.addStored(c, &view)
	}
	return view, err
}

func (a *API) addStored(c *call, view *overview) error {
	nodes, nodesErr := a.Store.Nodes(c.ctx)
	open, reportsErr := a.Reports.Reports(c.ctx)
	log, logErr := a.Reports.Acts(c.ctx)
	view.Nodes = len(nodes)
	view.OpenReports = len(open)
	view.Reports = first(open)
	view.Log = first(log)
	return cmp.Or(nodesErr, reportsErr, logErr)
}

func (a *API) dismissReport(c *call) (any, error) {
	id := c.request.PathValue("id")
	return a.audit(c, a.Reports.Dismiss(c.ctx, id), "dismiss", id)
}

// removePlayer bans first, so that nothing new appears meanwhile. Each step may be repeated after a failure, and
// the reports go last, so that the operator still has one to try again from.
func (a *API) removePlayer(c *call) (any, error) {
	id := c.request.PathValue("player")
	for _, step := range []func() error{
		func() error { return a.Identity.Ban(c.ctx, id) },
		func() error {
			return a.Identity.Rename(c.ctx, identity.Player{ID: id, Name: room.MadeUpName(id)}, true)
		},
		func() error { return a.Records.ProcessOutbox(c.ctx) },
		func() error { return a.eraseResults(c.ctx, id) },
		func() error { return a.wakePublicRooms(c) },
		func() error { return a.Reports.DismissAbout(c.ctx, id) },
	} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return a.audit(c, nil, "remove", id)
}

// wakePublicRooms opens the listed rooms, which no node may be holding. A room that opens puts out whoever is
// banned, and then mends its line in the lobby.
func (a *API) wakePublicRooms(c *call) error {
	lobby, err := a.Directory.Lobby(c.ctx, 0, maxRelisted)
	var group errgroup.Group
	group.SetLimit(16)
	for _, listing := range slices.DeleteFunc(lobby.Rooms, func(l protocol.Listing) bool { return l.HostName == "" }) {
		// A room that cannot be opened just now leaves the lobby within minutes.
		group.Go(func() error {
			_, _ = a.Rooms.View(c.ctx, listing.Watch)
			return nil
		})
	}
	return errors.Join(err, group.Wait())
}
