// Package load drives a server with presses on a fixed schedule and times what comes back.
//
// A press is sent when it is due, whatever has become of the earlier ones, and every delay is counted
// from that moment. So a stall shows in the percentiles instead of thinning the load.
package load

import (
	"context"
	"crypto/tls"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/protocol/client"
)

const (
	// setupWidth is how many rooms, guests or sockets are being made at once.
	setupWidth = 128
	// requestTimeout bounds each step of the setup and of the final check.
	requestTimeout = 30 * time.Second
	pollInterval   = 10 * time.Millisecond
)

// A Phase is a stage of a run.
type Phase string

// The phases, in order.
const (
	Connecting Phase = "connecting"
	WarmingUp  Phase = "warming up"
	Measuring  Phase = "measuring"
	Draining   Phase = "draining"
)

// Options describe a run.
type Options struct {
	// URLs are the server's nodes. Each room's sockets are spread over all of them.
	URLs     []string
	Workload Workload
	// WarmUp comes before Duration, with the same load, and is left out of the figures.
	WarmUp, Duration time.Duration
	// Drain is how long the last presses may take to reach everyone.
	Drain time.Duration
	// TLS is nil to trust the system's authorities.
	TLS *tls.Config
	// Dialect is nil for our own protocol.
	Dialect Dialect
	// OnPhase is called as each phase begins, and OnProgress several times a second. Either may be nil.
	OnPhase    func(Phase)
	OnProgress func(Progress)
}

// Progress is where a run stands.
type Progress struct {
	Phase                    Phase
	Sockets, Sent, Confirmed int64
}

// A Dialect carries our messages inside another server's.
type Dialect interface {
	// Hello returns the first frame of a socket.
	Hello(room string, hello []byte) []byte
	// Command returns the frame for a command.
	Command(command []byte) []byte
	// Receive passes on each of our messages that a frame holds, and returns any reply that it needs.
	Receive(frame []byte, message func([]byte)) (reply []byte)
}

type run struct {
	Options
	server client.Server
	rooms  []*room

	phase    atomic.Value
	schedule atomic.Pointer[schedule] // nil until every socket is open
	readers  sync.WaitGroup

	sockets, sent, confirmed, refused, dropped atomic.Int64
	confirmedInWindow                          atomic.Int64
	firstFault                                 atomic.Pointer[string]
	confirm, spectate, lag                     *histogram
}

// Run connects the workload's clients, presses for the given time and checks what everyone holds
// in the end. It fails only if it could not start or ctx ends; the Report has the server's faults.
func Run(ctx context.Context, options Options) (Report, error) {
	if err := options.Workload.Check(); err != nil {
		return Report{}, err
	}
	if options.Workload.ownBoards() && options.WarmUp+options.Duration+options.Drain > longestRace {
		return Report{}, fmt.Errorf("a run of races or of an event is one round, so it lasts at most %s", longestRace)
	}
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, MaxIdleConnsPerHost: setupWidth, TLSClientConfig: options.TLS}
	defer transport.CloseIdleConnections()
	r := &run{
		Options: options,
		server:  client.Server{URLs: options.URLs, HTTP: &http.Client{Transport: transport}},
		confirm: newHistogram(), spectate: newHistogram(), lag: newHistogram(),
	}
	ctx, cancel := context.WithCancel(ctx)
	defer r.readers.Wait()
	defer cancel()

	r.enter(Connecting)
	if r.OnProgress != nil {
		r.readers.Go(func() { r.reportProgress(ctx) })
	}
	if err := r.createRooms(ctx); err != nil {
		return Report{}, err
	}
	if err := r.connect(ctx); err != nil {
		return Report{}, err
	}
	if r.Workload.ownBoards() {
		if err := r.startRaces(ctx); err != nil {
			return Report{}, err
		}
	}
	transport.CloseIdleConnections()
	busy := r.play(ctx)
	return r.finish(ctx, busy), ctx.Err()
}

func (r *run) enter(phase Phase) {
	r.phase.Store(phase)
	if r.OnPhase != nil {
		r.OnPhase(phase)
	}
}

func (r *run) fault(format string, args ...any) {
	r.firstFault.CompareAndSwap(nil, new(fmt.Sprintf(format, args...)))
}

func (r *run) reportProgress(ctx context.Context) {
	for sleep(ctx, 200*time.Millisecond) {
		phase, _ := r.phase.Load().(Phase)
		r.OnProgress(Progress{phase, r.sockets.Load(), r.sent.Load(), r.confirmed.Load()})
	}
}

// sleep reports false if ctx ended first.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}

// each runs count steps, several at a time, until one fails.
func each(ctx context.Context, count int, step func(ctx context.Context, i int) error) error {
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(setupWidth)
	for i := 0; i < count && groupCtx.Err() == nil; i++ {
		group.Go(func() error {
			ctx, cancel := context.WithTimeout(groupCtx, requestTimeout)
			defer cancel()
			return step(ctx, i)
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}

func (r *run) createRooms(ctx context.Context) error {
	w := r.Workload
	r.rooms = make([]*room, w.Rooms)
	for i := range r.rooms {
		r.rooms[i] = newRoom(r, i)
	}
	err := each(ctx, w.Rooms*w.Players, func(ctx context.Context, i int) error {
		guest, err := r.server.NewGuest(ctx, "")
		r.rooms[i/w.Players].viewers[i%w.Players].token = guest.Token
		return err
	})
	if err != nil {
		return fmt.Errorf("making a guest: %w", err)
	}
	err = each(ctx, w.Rooms, func(ctx context.Context, i int) error {
		rm := r.rooms[i]
		rm.hostToken = rm.viewers[0].token
		if w.Mode == protocol.Event {
			host, err := r.server.NewGuest(ctx, "")
			if err != nil {
				return err
			}
			rm.hostToken = host.Token
		}
		created, err := r.server.CreateRoom(ctx, rm.hostToken, w.settings())
		rm.id = created.ID
		return err
	})
	if err != nil {
		return fmt.Errorf("creating a room: %w", err)
	}
	return nil
}

func (r *run) connect(life context.Context) error {
	// Going across the rooms, every player is seated before the spectators come.
	err := each(life, r.Workload.Sockets(), func(ctx context.Context, i int) error {
		room, place := i%len(r.rooms), i/len(r.rooms)
		return r.rooms[room].viewers[place].connect(ctx, life, r.URLs[(room+place)%len(r.URLs)])
	})
	if err != nil {
		return fmt.Errorf("after %d of %d sockets: %w", r.sockets.Load(), r.Workload.Sockets(), err)
	}
	return nil
}

// play runs the schedule, and returns the share of this process's cores that the measured part took.
func (r *run) play(ctx context.Context) float64 {
	r.enter(WarmingUp)
	s := newSchedule(r.Options)
	r.schedule.Store(s)
	for _, room := range r.rooms {
		for _, player := range room.players() {
			r.readers.Go(func() { player.play(ctx, s) })
		}
	}
	sleep(ctx, s.from-s.now())
	r.enter(Measuring)
	busy, before := meterBusy(), r.confirmed.Load()
	sleep(ctx, s.until-s.now())
	r.confirmedInWindow.Store(r.confirmed.Load() - before)
	defer r.enter(Draining)
	return busy()
}
