//go:build unix && slow

package outages

import (
	"net/http"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// round is the first of a room, under way.
type round struct {
	*game
	id string
	// host is nil outside an event.
	host   *seat
	racers []*seat
	// began is when its clock started. The test and the server read one machine's clock.
	began time.Time
}

func stage(limit time.Duration) protocol.PlaylistItem {
	return protocol.PlaylistItem{Width: new(5), Height: new(5), Par: new(4), TimeLimitMS: new(int(limit.Milliseconds()))}
}

func (g *game) startRace(limit time.Duration) *round {
	g.Helper()
	first, board := g.player(), stage(limit)
	room, err := first.server.CreateRoom(g.ctx, first.Token, protocol.Settings{
		Mode: protocol.Race, Seats: new(2), CountdownMS: new(100),
		Width: board.Width, Height: board.Height, Par: board.Par, TimeLimitMS: board.TimeLimitMS,
	})
	rig.Must(g.T, err)
	r := &round{game: g, id: room.ID, racers: []*seat{first.join(room.ID), g.player().join(room.ID)}}
	for _, racer := range r.racers {
		racer.do(protocol.TypeReady)
	}
	return r.awaitStart()
}

// openEvent seats three racers in a knock-out, whose later rounds are over as soon as they can be.
func (g *game) openEvent(limit time.Duration) *round {
	g.Helper()
	host := g.player()
	room, err := host.server.CreateRoom(g.ctx, host.Token, protocol.Settings{
		Mode: protocol.Event, Scoring: protocol.ByKnockout, CountdownMS: new(100), AutoAdvanceMS: new(100),
		Playlist: []protocol.PlaylistItem{stage(limit), stage(time.Second), stage(time.Second)},
	})
	rig.Must(g.T, err)
	r := &round{game: g, id: room.ID, host: host.join(room.ID)}
	for range 3 {
		r.racers = append(r.racers, g.player().join(room.ID))
	}
	return r
}

func (r *round) startEvent() *round {
	r.Helper()
	r.host.do(protocol.TypeStart)
	return r.awaitStart()
}

func (r *round) awaitStart() *round {
	r.Helper()
	for _, racer := range r.racers {
		r.began = time.UnixMilli(racer.await("the round begins", playing).StartsAt)
	}
	r.latest = r
	return r
}

// score waits until an event's first round is scored, and gives a racer's part in it as the host sees it.
func (r *round) score(racer *seat) (score protocol.RoundScore) {
	r.Helper()
	rig.Eventually(r.T, "the round is scored", func() bool {
		var standings protocol.Scoreboard
		err := r.host.call(http.MethodGet, "/rooms/"+r.id+"/standings", nil, &standings)
		for _, row := range standings.Rows {
			if err == nil && row.ID == racer.ID && len(row.Rounds) > 0 {
				score = row.Rounds[0]
				return true
			}
		}
		return false
	})
	return score
}
