package load

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/protocol/client"
)

// A run of an event is one round, which must not reach its time limit.
const longestEventRun = protocol.MaxTimeLimitMS*time.Millisecond - 5*time.Minute

func (r *run) createEvent(ctx context.Context, rm *room) error {
	w := r.Workload
	host, err := r.server.NewGuest(ctx, "")
	if err != nil {
		return err
	}
	created, err := r.server.CreateRoom(ctx, host.Token, protocol.Settings{
		Mode: protocol.Event, Seats: &w.Players, CountdownMS: new(0),
		Playlist: []protocol.PlaylistItem{{Width: &w.Side, Height: &w.Side, Par: new(3 * w.Side), TimeLimitMS: new(protocol.MaxTimeLimitMS)}},
	})
	rm.id, rm.hostToken = created.ID, host.Token
	return err
}

// startEvents seats each host after the racers, who so have the seats from 0, and returns once all have their boards.
// A host looks at the first page of boards throughout.
func (r *run) startEvents(life context.Context) error {
	return each(life, len(r.rooms), func(ctx context.Context, i int) error {
		rm := r.rooms[i]
		host, err := r.server.Join(ctx, rm.id, client.Options{Token: rm.hostToken})
		if err != nil {
			return fmt.Errorf("seating a host: %w", err)
		}
		rm.host = host
		r.readers.Go(func() {
			<-life.Done()
			host.Close()
		})
		err = errors.Join(host.Notify(ctx, map[string]any{"t": protocol.TypePage, "page": 1}), host.Do(ctx, protocol.Command{T: protocol.TypeStart}))
		if err == nil {
			err = rm.awaitPhase(ctx, protocol.Playing)
		}
		if err != nil {
			return fmt.Errorf("starting an event: %w", err)
		}
		return nil
	})
}

// awaitPhase waits until each racer whose socket is open has been sent the room in that phase.
func (rm *room) awaitPhase(ctx context.Context, phase protocol.Phase) error {
	for _, v := range rm.viewers[:len(rm.seats)] {
		for {
			v.mu.Lock()
			reached := v.closed || v.shown.Phase == phase
			v.mu.Unlock()
			if reached {
				break
			}
			if !sleep(ctx, pollInterval) {
				return ctx.Err()
			}
		}
	}
	return nil
}

// checkEvent ends the round, which has the server send each racer their board and count as it holds them.
func (t *tally) checkEvent(ctx context.Context, rm *room, planned []int, ends []ending) error {
	if err := rm.host.Do(ctx, protocol.Command{T: protocol.TypeEndRound}); err != nil {
		return err
	}
	if err := rm.awaitPhase(ctx, protocol.Finished); err != nil {
		return err
	}
	for i, v := range rm.viewers[:len(rm.seats)] {
		v.mu.Lock()
		truth := v.shown
		v.mu.Unlock()
		if truth.Phase == protocol.Finished {
			t.compare(truth.Players, strings.Join(boardOf(truth), ""), planned, ends[i:i+1])
		}
	}
	return nil
}

// boardOf gives the rows that the viewer's presses change, or nil while they have none.
func boardOf(view *protocol.Room) []string {
	if view.Mode == protocol.Event && len(view.Players) > 0 {
		return view.Players[0].Board
	}
	return view.Board
}
