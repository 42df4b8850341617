package api

import (
	"cmp"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/reports"
)

// maxShown bounds each list of the overview.
const maxShown = 100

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
	id := c.id()
	return a.audit(c, a.Reports.Dismiss(c.ctx, id), "dismiss", id)
}

func (a *API) removePlayer(c *call) (any, error) {
	id := c.request.PathValue("player")
	return a.audit(c, a.Erasures.Remove(c.ctx, id), "remove", id)
}
