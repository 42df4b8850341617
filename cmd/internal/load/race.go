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

// A run of races or of an event is one round, which must not reach its time limit.
const longestRace = protocol.MaxTimeLimitMS*time.Millisecond - 5*time.Minute

// startRaces returns once every racer has their board. A peer's round is under way from the start.
func (r *run) startRaces(life context.Context) error {
	return each(life, len(r.rooms), func(ctx context.Context, i int) (err error) {
		switch rm := r.rooms[i]; {
		case rm.viewers[0].isPlaying():
		case r.Workload.Mode == protocol.Event:
			err = r.startEvent(ctx, life, rm)
		default:
			err = r.readyRacers(ctx, rm)
		}
		if err == nil {
			err = r.rooms[i].awaitPlay(ctx)
		}
		if err != nil {
			return fmt.Errorf("starting a round: %w", err)
		}
		return nil
	})
}

// startEvent seats the host after the racers, who so have the seats from 0. The host looks at the first page of
// boards throughout.
func (r *run) startEvent(ctx, life context.Context, rm *room) error {
	host, err := r.server.Join(ctx, rm.id, client.Options{Token: rm.hostToken})
	if err != nil {
		return err
	}
	r.readers.Go(func() {
		<-life.Done()
		host.Close()
	})
	return errors.Join(host.Notify(ctx, map[string]any{"t": protocol.TypePage, "page": 1}),
		host.Do(ctx, protocol.Command{T: protocol.TypeStart}))
}

// readyRacers uses a second socket for each, so that a racer's presses are numbered from 1.
func (r *run) readyRacers(ctx context.Context, rm *room) error {
	for _, v := range rm.players() {
		second, err := r.server.Join(ctx, rm.id, client.Options{Token: v.token})
		if err != nil {
			return err
		}
		err = second.Do(ctx, protocol.Command{T: protocol.TypeReady})
		second.Close()
		if err != nil {
			return err
		}
	}
	return nil
}

// awaitPlay waits until each racer whose socket is open has been sent the round.
func (rm *room) awaitPlay(ctx context.Context) error {
	for _, v := range rm.players() {
		for !v.isPlaying() {
			if !sleep(ctx, pollInterval) {
				return ctx.Err()
			}
		}
	}
	return nil
}

func (v *viewer) isPlaying() bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.closed || v.shown.Phase == protocol.Playing
}

// checkRacer reads a racer's board and count as the server holds them, which it shows only to that racer.
func (r *run) checkRacer(ctx context.Context, t *tally, v *viewer, end ending) error {
	second := v.room.newViewer(r, v.number)
	second.token = v.token
	second.frozen = true
	if err := second.open(ctx, r.URLs[0], "check"); err != nil {
		return err
	}
	_ = second.conn.CloseNow()
	t.compare(second.shown.Players, strings.Join(boardOf(second.shown, end.seat), ""), v.room.planned(r.schedule.Load()), []ending{end})
	return nil
}

// boardOf gives the rows that a seat's presses change, or nil while it has none.
func boardOf(view *protocol.Room, seat int) []string {
	if view.Mode != protocol.Race && view.Mode != protocol.Event {
		return view.Board
	}
	for _, player := range view.Players {
		if player.Seat == seat {
			return player.Board
		}
	}
	return nil
}
