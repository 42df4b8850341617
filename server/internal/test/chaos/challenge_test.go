//go:build unix

package chaos

import (
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// sentChallenge is played board by board, until the faults or its playlist end.
type sentChallenge struct {
	id      string
	players []*challenger
}

type challenger struct {
	protocol.Guest
	route *route
	// attempts holds the challenger's view of each board's room.
	attempts []*viewer
}

func (g *games) sendChallenge(players int) {
	g.t.Helper()
	guests := g.guests(players)
	var made struct{ ID string }
	rig.Must(g.t, rig.Call(g.ctx, http.DefaultClient, http.MethodPost, g.nodes[0].URL()+"/api/v1/challenges", guests[0].Token,
		map[string]any{"playlist": longestPlaylist()}, &made))
	sent := &sentChallenge{id: made.ID}
	g.challenges = append(g.challenges, sent)
	for i, guest := range guests {
		c := &challenger{Guest: guest, route: g.route(i)}
		sent.players = append(sent.players, c)
		g.run(func() error {
			for len(c.attempts) == 0 || !g.stopping.Load() && len(c.attempts) < protocol.MaxPlaylistRounds {
				if err := g.attempt(c, sent.id); err != nil {
					return fmt.Errorf("challenge %s, after %d boards: %w", sent.id, len(c.attempts), err)
				}
			}
			return nil
		})
	}
}

// attempt clears the next board. Asking every node in turn, and again after any failure, must not cost one.
func (g *games) attempt(c *challenger, id string) error {
	var v *viewer
	for try := 0; ; try++ {
		var next struct{ Room string }
		err := c.route.call(g.ctx, try, http.MethodPost, "/api/v1/challenges/"+id+"/play", c.Token, nil, &next)
		if err == nil {
			v, err = join(g.ctx, c.route, next.Room, c.Guest)
		}
		if err == nil {
			break
		} else if g.ctx.Err() != nil {
			return err
		}
		time.Sleep(humanInterval)
	}
	defer v.Close()
	if given := v.Room(); given.ChallengeBoard != len(c.attempts)+1 || given.Phase != protocol.Lobby {
		return fmt.Errorf("it gave board %d, %s", given.ChallengeBoard, given.Phase)
	}
	c.attempts = append(c.attempts, v)
	if err := v.Do(g.ctx, protocol.Command{T: protocol.TypeReady}); err != nil {
		return err
	}
	room, err := v.Wait(g.ctx, func(room protocol.Room) bool { return room.Phase == protocol.Playing })
	if err == nil {
		err = v.clearByDetour(g.ctx, room)
	}
	if err == nil {
		_, err = v.Wait(g.ctx, func(room protocol.Room) bool { return room.Phase == protocol.Finished })
	}
	return err
}

// checkChallenge requires each attempt to be in the table once, with the presses that were sent, and no other.
func (g *games) checkChallenge(sent *sentChallenge) (findings []string) {
	g.t.Helper()
	for _, c := range sent.players {
		read := func(path string, answer any) error {
			return rig.Call(g.t.Context(), http.DefaultClient, http.MethodGet, g.nodes[0].URL()+"/api/v1/"+path, c.Token, nil, answer)
		}
		var table struct{ Rows []protocol.Standing }
		rig.Must(g.t, read("challenges/"+sent.id, &table))
		row := slices.IndexFunc(table.Rows, func(row protocol.Standing) bool { return row.ID == c.ID })
		if row < 0 {
			findings = append(findings, fmt.Sprintf("lost: challenge %s has no row for a player of %d boards", sent.id, len(c.attempts)))
			continue
		}
		for i, score := range table.Rows[row].Rounds {
			v, replay := &viewer{}, protocol.Replay{}
			if i < len(c.attempts) {
				v = c.attempts[i]
			}
			if score.Replay != "" {
				rig.Must(g.t, read("replays/"+score.Replay, &replay))
			}
			findings = append(findings, g.checkScore(fmt.Sprintf("board %d of challenge %s", i+1, sent.id), v, 1, score, replay)...)
			g.challengePresses += len(replay.Presses)
		}
	}
	if g.challengePresses == 0 {
		findings = append(findings, "stuck: no board of challenge "+sent.id+" was played")
	}
	return findings
}
