//go:build unix

package chaos

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

var partyRound = protocol.PlaylistItem{Width: new(7), Height: new(7), Par: new(6)}

// programme is what an evening goes through, again and again. Its boards have one solution each.
var programme = []protocol.Settings{
	{Mode: protocol.Coop, Shares: protocol.OpenShares, Rule: "cross", Width: new(7), Height: new(7), Par: new(8), Seats: new(3)},
	{Mode: protocol.Race, CountdownMS: new(100), Playlist: []protocol.PlaylistItem{partyRound, partyRound}},
	{Mode: protocol.Coop, Shares: protocol.HiddenShares, Rule: "cross", Width: new(7), Height: new(7), Par: new(8)},
}

// evening is one room whose host moves between shares and a party. A spectator, who sees all, directs its players.
type evening struct {
	id        string
	players   []*viewer
	spectator *viewer
	// endings has each round as it finished.
	endings []protocol.Room
}

func (g *games) hostEvening() {
	g.t.Helper()
	guests := g.guests(3)
	room, err := g.direct().CreateRoom(g.ctx, guests[0].Token, protocol.Settings{})
	rig.Must(g.t, err)
	e := &evening{id: room.ID, spectator: g.join(g.route(g.joined), room.ID, protocol.Guest{})}
	for _, guest := range guests {
		g.joined++
		e.players = append(e.players, g.join(g.route(g.joined), room.ID, guest))
	}
	g.evenings = append(g.evenings, e)
	g.run(func() error {
		// A fault can spoil the round that earns a handicap, so the evening may need another party after the last fault.
		for game := 0; game < len(programme) || !g.stopping.Load() || !e.hadHandicap(); game++ {
			if err := e.play(g.ctx, game+1, programme[game%len(programme)]); err != nil {
				seen, _ := json.Marshal(e.spectator.Room())
				return fmt.Errorf("evening %s, game %d, with the host at version %d of %s: %w",
					e.id, game+1, e.players[0].Room().V, seen, err)
			}
		}
		return nil
	})
}

func (e *evening) hadHandicap() bool {
	return slices.ContainsFunc(e.endings, func(room protocol.Room) bool {
		return room.Replay != "" && slices.ContainsFunc(room.Results, func(result protocol.Result) bool { return result.HandicapMS > 0 })
	})
}

func (e *evening) play(ctx context.Context, game int, settings protocol.Settings) error {
	// The host's node may be behind the spectator's, and deals no board while it takes the last round to be under way.
	host := e.players[0]
	hasCaughtUp := func(room protocol.Room) bool { return len(e.endings) == 0 || room.V >= e.endings[len(e.endings)-1].V }
	if _, err := host.Wait(ctx, hasCaughtUp); err != nil {
		return err
	}
	if err := host.Do(ctx, protocol.Command{T: protocol.TypeConfigure, Settings: &settings}); err != nil {
		return err
	}
	opening, err := e.spectator.Wait(ctx, func(room protocol.Room) bool { return room.Game == game })
	if err != nil {
		return err
	}
	if settings.Mode == protocol.Coop {
		return e.playShares(ctx)
	}
	for played := range settings.Playlist {
		if err := e.race(ctx, played, opening.Round+played); err != nil {
			return err
		}
	}
	return nil
}

// playShares has each press made by whoever owns it by then, since shares move while their players are cut off.
func (e *evening) playShares(ctx context.Context) error {
	for version := uint64(0); ; time.Sleep(pressInterval) {
		room, err := e.spectator.Wait(ctx, func(room protocol.Room) bool {
			return room.V >= version && (room.Phase == protocol.Playing && room.Owners != nil || room.Replay != "")
		})
		if err != nil || room.Phase == protocol.Finished {
			e.endings = append(e.endings, room)
			return err
		}
		solution, err := solve(ctx, room, room.Board)
		if err != nil {
			return err
		}
		cell := solution[0]
		owner := e.players[room.Owners[cell.Y*room.Width+cell.X]]
		if err := owner.send(ctx, room.Round, cell); err != nil {
			return err
		}
		owner.answers.Wait()
		version = owner.Room().V
	}
}

// race lets each racer dawdle for longer than the one before, which earns the first a handicap.
// Whoever is cut off can miss the round's start or end, so every wait also ends on a later state.
func (e *evening) race(ctx context.Context, played, round int) error {
	isPast := func(room protocol.Room) bool { return room.Round >= round && over(room, round) }
	var racers errgroup.Group
	for i, v := range e.players {
		racers.Go(func() error {
			room, err := v.Wait(ctx, func(room protocol.Room) bool { return isPast(room) || room.Party && room.Series.Played == played })
			if err != nil || isPast(room) {
				return err
			}
			if room.Phase == protocol.Lobby || room.Phase == protocol.Finished {
				_ = v.Do(ctx, protocol.Command{T: protocol.TypeReady}) // the round may have begun by itself
			}
			room, err = v.Wait(ctx, func(room protocol.Room) bool {
				return isPast(room) || room.Phase == protocol.Playing && v.seat(room).Board != nil
			})
			if err != nil || isPast(room) {
				return err
			}
			solution, err := solve(ctx, room, v.ownBoard(room))
			if err != nil {
				return err
			}
			return v.pressAll(ctx, room.Round, append(slices.Repeat([]board.Cell{{}}, 16*i), solution...), pressInterval)
		})
	}
	if err := racers.Wait(); err != nil {
		return err
	}
	room, err := e.spectator.Wait(ctx, func(room protocol.Room) bool {
		return room.Round > round || room.Round == round && room.Replay != ""
	})
	e.endings = append(e.endings, room)
	return err
}

// checkEvening requires each confirmed press to be stored once and no other, nobody to have seen or pressed what they may
// not, and a party's points to be those of its rounds.
func (g *games) checkEvening(e *evening) []string {
	c := &checker{cluster: g.cluster, room: e.id}
	for _, v := range slices.Concat(e.players, []*viewer{e.spectator}) {
		v.Close()
		v.answers.Wait()
	}
	points, handicaps := map[string]int{}, 0
	for _, ending := range e.endings {
		if ending.Replay == "" {
			continue // An outage let the next round begin before the spectator was back.
		}
		replay := c.replay(ending.Replay)
		for seat, v := range e.players {
			c.checkConfirmed(ending.Round, replay, seat, v, e.sharesMoved(ending.Round))
		}
		if !ending.Party {
			clear(points)
			continue
		}
		for _, result := range replay.Players {
			points[result.ID] += result.Points
			handicaps += result.HandicapMS
			if slices.ContainsFunc(replay.Presses, func(p [4]int) bool { return p[1] == result.Seat && p[0] < result.HandicapMS }) {
				c.report("early", ending.Round, "seat %d pressed within its handicap", result.Seat)
			}
		}
		for _, row := range ending.Series.Points {
			if row.Points != points[row.ID] && !slices.ContainsFunc(e.endings, func(r protocol.Room) bool { return r.Replay == "" }) {
				c.report("result", ending.Round, "%+v should have %d points", row, points[row.ID])
			}
		}
	}
	g.handicapsMS += handicaps
	for _, v := range e.players {
		c.checkUnseen(v)
	}
	return c.findings
}

func (c *checker) checkConfirmed(round int, replay protocol.Replay, seat int, v *viewer, sharesMoved bool) {
	var confirmed, stored [][2]int
	for _, p := range v.pressesIn(round) {
		if p.answer == nil {
			confirmed = append(confirmed, [2]int{p.x, p.y})
		} else if _, refused := errors.AsType[*protocol.Error](p.answer); !refused {
			c.report("forgotten", round, "a press of seat %d ended in: %v", seat, p.answer)
		}
	}
	for _, p := range replay.Presses {
		if p[1] == seat {
			stored = append(stored, [2]int{p[2], p[3]})
		}
	}
	// A refusal that a lost socket carried looks like a receipt, so only a share that has moved can explain a gap.
	if !slices.Equal(confirmed, stored) && (!sharesMoved || !isSubsequence(stored, confirmed)) {
		c.report("lost", round, "seat %d had %v confirmed, and %v are stored", seat, confirmed, stored)
	}
}

func (e *evening) sharesMoved(round int) bool {
	deals := map[string]bool{}
	for _, v := range slices.Concat(e.players, []*viewer{e.spectator}) {
		for _, seen := range v.sights {
			if seen.room != nil && seen.room.Round == round && seen.room.Owners != nil {
				deals[fmt.Sprint(seen.room.Owners)] = true
			}
		}
	}
	return len(deals) > 1
}

func isSubsequence(part, whole [][2]int) bool {
	for _, each := range whole {
		if len(part) > 0 && part[0] == each {
			part = part[1:]
		}
	}
	return len(part) == 0
}

func (c *checker) checkUnseen(v *viewer) {
	for _, seen := range v.sights {
		room := seen.room
		if room == nil || room.Phase != protocol.Playing {
			continue
		}
		if v.seat(*room).Waits && room.Board != nil {
			c.report("view", room.Round, "a racer who waits was sent the board")
		}
		for y, row := range room.Board {
			for x := range row {
				if room.Shares == protocol.HiddenShares && row[x] == '1' && room.InSight[y][x] == '0' {
					c.report("view", room.Round, "a player was sent the light (%d, %d), which is out of their sight", x, y)
				}
			}
		}
	}
}
