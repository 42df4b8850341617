package replica

import (
	"slices"
	"time"

	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/play"
)

// Tend does the room's chores, about once a second, and gives its status without Busy.
func (r *Replica) Tend(now time.Time) (status play.Status, err error) {
	err = r.locked(func() {
		live := r.history.live
		if r.roster.hasStrays {
			r.roster.dismissStrays(live)
		}
		r.rates.prune(r.roster.members)
		r.presence.shareCount(now)
		r.fanout.CountElsewhere(r.roster.socketsElsewhere(live))
		status = r.status()
	})
	return status, err
}

// Status gives the room's status.
func (r *Replica) Status() (status play.Status, err error) {
	err = r.locked(func() {
		live := r.history.live
		needs := live.Needs()
		status = r.status()
		willChange := len(needs.Records) > 0 || needs.Event != nil || len(needs.Plans) > 0 || needs.Deadline != 0
		willChange = willChange || slices.ContainsFunc(r.history.waiting, func(e stampedEntry) bool { return room.Erases(e.Data) })
		status.Work = live.WorkInProgress()
		status.Busy = willChange || status.HasLocalSockets || r.fanout.Spectators() > 0
		for range live.Sockets() {
			status.Busy = true
		}
	})
	return status, err
}

func (r *Replica) status() play.Status {
	shown := r.history.live
	status := play.Status{
		Idle:            time.Duration(r.clock.Now()-shown.UsedAt()) * time.Millisecond,
		HasLocalSockets: len(r.roster.members) > 0,
	}
	status.RoomID, status.Code, _ = shown.Door()
	if shown.Config().Public {
		if r.history.delayed != nil {
			shown = r.history.delayed
		}
		status.Listing = new(shown.Listing())
		status.Listing.Spectators = r.fanout.Spectators()
	}
	return status
}
