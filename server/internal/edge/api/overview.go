package api

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/compete/activity"
	"github.com/lightsout/lightsout/server/internal/play/registry"
	"github.com/lightsout/lightsout/server/internal/reports"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// maxShown bounds each list of the overview.
const maxShown = 100

type overview struct {
	Version string `json:"version"`
	// Problem says why the node is not ready. The load is then its own alone, and all that comes from the store is empty.
	Problem *protocol.Error `json:"problem,omitempty"`
	Nodes   int             `json:"nodes"`
	// Silent counts the nodes that did not tell their load.
	Silent int `json:"silent,omitempty"`
	load
	Days        []activity.Day      `json:"days"`
	Fill        map[string]txn.Fill `json:"fill"`
	OpenReports int                 `json:"open_reports"`
	Reports     []reports.Report    `json:"reports"`
	Log         []reports.Act       `json:"log"`
}

// load is what one node or several hold in memory.
type load struct {
	Sockets    int `json:"sockets"`
	MaxSockets int `json:"max_sockets"`
	LiveRooms  int `json:"live_rooms"`
	// Rooms are the busiest of them.
	Rooms []protocol.Listing `json:"rooms"`
}

func first[T any](list []T) []T { return list[:min(len(list), maxShown)] }

func (a *API) ownLoad(struct{}) (load, *protocol.Error) {
	live := a.Rooms.Live()
	return load{Sockets: a.Door.Sockets(), MaxSockets: a.Door.MaxSockets, LiveRooms: len(live), Rooms: first(live)}, nil
}

// add counts a room on both nodes once, if both list it.
func (l *load) add(other load) {
	l.Sockets += other.Sockets
	l.MaxSockets += other.MaxSockets
	l.LiveRooms += other.LiveRooms
	for _, listing := range other.Rooms {
		if slices.ContainsFunc(l.Rooms, func(known protocol.Listing) bool { return known.Watch == listing.Watch }) {
			l.LiveRooms--
		} else {
			l.Rooms = append(l.Rooms, listing)
		}
	}
}

func (a *API) viewOverview(c *call) (any, error) {
	view := overview{
		Version: a.Version, Problem: a.NotReady(),
		Days: []activity.Day{}, Fill: map[string]txn.Fill{}, Reports: []reports.Report{}, Log: []reports.Act{},
	}
	view.load, _ = a.ownLoad(struct{}{})
	var err error
	if view.Problem == nil {
		err = cmp.Or(a.addOtherNodes(c.ctx, &view), a.addFill(c.ctx, &view), a.addRecords(c.ctx, &view))
	}
	return view, err
}

func (a *API) addOtherNodes(ctx context.Context, view *overview) error {
	nodes, err := a.Store.Nodes(ctx)
	view.Nodes = len(nodes)
	var mu sync.Mutex
	var asking sync.WaitGroup
	for _, node := range nodes {
		if node.ID == a.Peers.Node {
			continue
		}
		asking.Go(func() {
			told, err := a.loads.Ask(ctx, node.ID, struct{}{})
			mu.Lock()
			defer mu.Unlock()
			if err != nil {
				view.Silent++
			}
			view.add(told)
		})
	}
	asking.Wait()
	slices.SortFunc(view.Rooms, registry.BusiestFirst)
	view.Rooms = first(view.Rooms)
	return err
}

func (a *API) addFill(ctx context.Context, view *overview) error {
	gauges := map[string]func(context.Context) (txn.Fill, error){
		"rooms": a.Directory.Fill, "players": a.Records.Profiles.Fill, "replay_bytes": a.Records.Replays.Fill,
		"store_bytes": func(ctx context.Context) (txn.Fill, error) {
			size, err := a.Store.Size(ctx)
			return txn.Fill(size), err
		},
	}
	if a.Records.Dispatch.Deliver != nil {
		gauges["backlog_bytes"] = a.Records.Dispatch.Fill
	}
	for name, measure := range gauges {
		fill, err := measure(ctx)
		if err != nil {
			return err
		}
		view.Fill[name] = fill
	}
	return nil
}

func (a *API) addRecords(ctx context.Context, view *overview) error {
	days, daysErr := a.Records.Activity.Recent(ctx)
	open, reportsErr := a.Reports.Reports(ctx)
	log, logErr := a.Reports.Acts(ctx)
	view.Days = days
	view.OpenReports = len(open)
	view.Reports = first(open)
	view.Log = first(log)
	return cmp.Or(daysErr, reportsErr, logErr)
}

func (a *API) dismissReport(c *call) (any, error) {
	id := c.id()
	return a.audit(c, a.Reports.Dismiss(c.ctx, id), "dismiss", id)
}

func (a *API) removePlayer(c *call) (any, error) {
	id := c.request.PathValue("player")
	return a.audit(c, a.Erasures.Remove(c.ctx, id), "remove", id)
}
