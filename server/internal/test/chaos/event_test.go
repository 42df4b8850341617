//go:build unix

package chaos

import (
	"context"
	"fmt"
	"net/http"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// hostedEvent is one event whose rounds follow by themselves until the faults or its playlist end.
type hostedEvent struct {
	id     string
	host   *viewer
	racers []*viewer
}

// hostEvent sets an event going.
func (g *games) hostEvent(racers int) {
	g.t.Helper()
	guests := g.guests(1 + racers)
	room, err := g.direct().CreateRoom(g.ctx, guests[0].Token, protocol.Settings{
		Mode: protocol.Event, Teams: new(2), CountdownMS: new(100), AutoAdvanceMS: new(100), Playlist: longestPlaylist(),
	})
	rig.Must(g.t, err)
	var viewers []*viewer
	for i, guest := range guests {
		viewers = append(viewers, g.join(g.route(i), room.ID, guest))
	}
	e := &hostedEvent{id: room.ID, host: viewers[0], racers: viewers[1:]}
	g.events = append(g.events, e)
	rig.Must(g.t, e.host.Do(g.ctx, protocol.Command{T: protocol.TypeStart}))
	for _, racer := range e.racers {
		g.run(func() error { return g.raceInEvent(racer) })
	}
}

func (g *games) raceInEvent(v *viewer) error {
	for played := 0; !g.stopping.Load() && played < protocol.MaxPlaylistRounds && g.ctx.Err() == nil; {
		waiting, cancel := context.WithTimeout(g.ctx, clientTimeout)
		room, err := v.Wait(waiting, func(room protocol.Room) bool { return room.Phase == protocol.Playing && room.Round > played })
		cancel()
		if err != nil {
			continue
		}
		played = room.Round
		if err := v.clearByDetour(g.ctx, room); err != nil {
			return fmt.Errorf("event %s: %w", room.ID, err)
		}
	}
	return nil
}

// checkEvent ends the round under way, and holds the stored standings and replays to what the racers sent.
func (g *games) checkEvent(e *hostedEvent) (findings []string) {
	var standings protocol.Scoreboard
	rig.Must(g.t, e.host.Do(g.ctx, protocol.Command{T: protocol.TypeConfigure, Settings: &protocol.Settings{AutoAdvanceMS: new(0)}}))
	room, err := e.host.Wait(g.ctx, func(room protocol.Room) bool { return room.AutoAdvanceMS == 0 && room.Phase != protocol.Countdown })
	rig.Must(g.t, err)
	rig.Must(g.t, e.host.Do(g.ctx, protocol.Command{T: protocol.TypeEndRound, Round: room.Round}))
	rig.Eventually(g.t, "the event's standings are stored", func() bool {
		id := e.host.Room().StandingsID
		return id != "" && g.get("/api/v1/standings/"+id, &standings) == http.StatusOK && len(standings.Rows[0].Rounds) == room.Round
	})
	if len(standings.Rows) != len(e.racers) {
		return []string{fmt.Sprintf("standings: event %s has %d rows", e.id, len(standings.Rows))}
	}
	for _, v := range e.racers {
		row := standings.Rows[slices.IndexFunc(standings.Rows, func(row protocol.Standing) bool { return row.ID == v.player })]
		for i, score := range row.Rounds {
			var replay protocol.Replay
			if score.Replay != "" {
				replay = g.replay(score.Replay)
			}
			findings = append(findings, g.checkScore("event "+e.id, v, i+1, score, replay)...)
			g.eventPresses += len(replay.Presses)
		}
	}
	if g.eventPresses == 0 {
		findings = append(findings, "stuck: no round of event "+e.id+" was played")
	}
	_, file := rig.Get(g.t, g.nodes[0].URL()+"/api/v1/standings/"+e.host.Room().StandingsID+"?format=csv")
	return append(findings, checkCSV(file, standings.Rows)...)
}
