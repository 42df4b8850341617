package room_test

import (
	"maps"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/room/board"
)

// inEveryMode checks a property of the logs of co-op and races, and then of events.
func inEveryMode(t *testing.T, property func(*rapid.T, []stamped)) {
	t.Run("games", rapid.MakeCheck(func(t *rapid.T) { property(t, anyGame(t)) }))
	t.Run("events", rapid.MakeCheck(func(t *rapid.T) { property(t, anyEvent(t)) }))
}

// anyEvent is anyGame for an event, whose host is p0.
func anyEvent(t *rapid.T) []stamped {
	g := &gameMaker{t: t, now: 1000, storeIsSlow: pick(t, false, false, false, true)}
	config, err := room.Resolve(protocol.Settings{
		Mode: protocol.Event, Seats: new(pick(t, 3, 2)), Scoring: pick(t, protocol.ByKnockout, protocol.ByPoints),
		Teams:       new(pick(t, 0, 2)),
		ChooseTeams: new(pick(t, false, true)), CountdownMS: new(pick(t, 0, 100)), AutoAdvanceMS: new(pick(t, 0, 300)),
	})
	if err != nil {
		t.Fatal(err)
	}
	opening := &room.Opening{Format: room.Format, Secret: "s", Host: "p0", Config: config, Code: "123456", Waits: anyWaits(t)}
	for range pick(t, 3, 6, 1) {
		stage := room.Stage{
			Rule: pick(t, "cross", "cross", "diagonal", board.Wired), Goal: pick(t, protocol.FirstToClear, protocol.FewestPresses),
			TimeLimitMS: pick(t, 100_000, 2000), Puzzle: twoPresses(), Solution: []board.Cell{{X: 0}, {X: 2}},
		}
		if stage.Rule == board.Wired {
			// The middle cell is a hole.
			stage.Puzzle.Wiring, _ = board.NewWiring(3, 1, []int{16, 0, 16})
		}
		opening.Playlist = append(opening.Playlist, stage)
	}
	g.append(opening)
	for _, player := range []string{"p0", "p1", "p2"} {
		g.join(player)
	}
	for range pick(t, 120, 40) {
		g.stepInEvent()
	}
	return g.log
}

func twoPresses() room.Puzzle {
	lights, _ := board.FromRows([]string{"101"})
	return room.Puzzle{Board: lights, Par: 2, Exact: true}
}

func (g *gameMaker) stepInEvent() {
	t := g.t
	g.now += pick[int64](t, 10, 0, 10, 10, 10, 10, 10, 200, 200, 61_000)
	sockets := slices.Sorted(maps.Keys(maps.Collect(g.room.Sockets())))
	switch roll := rapid.IntRange(0, 39).Draw(t, "roll") * 7 % 40; {
	case len(sockets) == 0 || roll >= 37:
		g.join(g.player())
	case roll < 31:
		g.commandInEvent(pick(t, sockets...))
	case roll < 34:
		if record := g.room.Needs().Event; record != nil && !g.storeIsSlow {
			g.append(&room.Saved{Key: record.Key()})
		}
	case roll == 34:
		g.append(pick[room.Entry](t, &room.Gone{Socket: pick(t, sockets...)}, &room.Gone{Node: 2},
			&room.Evict{Player: g.player(), Deleted: pick(t, false, true)}))
	default:
		g.append(pick[room.Entry](t, &room.Tick{}, &room.Release{}, &room.Say{Nonce: uint64(len(g.log)), Player: g.player(), Text: "hi"}))
	}
}

func (g *gameMaker) commandInEvent(socket uint64) {
	t := g.t
	you, _ := g.room.You(socket)
	round, _ := g.room.Round()
	c := protocol.Command{
		T: protocol.TypePress, N: you.Acked + 1, Round: round, X: pick(t, 0, 2, 0, 2, 1, 3), Text: "hi", Name: "C",
		Player: g.player(), On: pick(t, false, true), MS: pick(t, 1000, 0), Team: pick(t, 1, 2, 3),
	}
	if g.room.IsHost(you.Seat) {
		c.T = pick(t, "start", "start", "start", "resume", "end_round")
	}
	if pick(t, false, false, false, true) {
		c.T = pick(t, "undo", "resign", "pause", "resume", "add_time", "configure", "rename", "team", "chat", "lock", "mute", "kick",
			"leave", "hint", "restart", "add_bot", "ready")
	}
	if c.T == protocol.TypeConfigure {
		c.Settings = pick(t, &protocol.Settings{MadeUpNames: &c.On}, &protocol.Settings{AutoAdvanceMS: &c.MS},
			&protocol.Settings{Seats: &c.Team}, &protocol.Settings{Mode: protocol.Race})
	}
	g.append(&room.Command{Socket: socket, Command: c})
}

// A racer is told of states, and of their own presses and entry, and of nothing else.
func TestARacerInAnEventNeedsNoNewsOfOthers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, held := new(room.Room), map[int]*protocol.Room{}
		for _, entry := range anyEvent(t) {
			replay(t, r, []stamped{entry}, func(e room.Change) {
				if e.Kind == room.Welcomed {
					held[e.Seat] = new(r.View(e.Seat))
				} else if e.Freed != nil {
					delete(held, e.Freed.Seat)
				}
				for seat, view := range held {
					if own := e.Kind == room.PlayerChanged && e.Seat == seat || e.Kind == room.Pressed && e.Press.Seat == seat; own ||
						e.Kind == room.StateChanged && e.Freed == nil {
						before := view.V
						follow(r, seat, view, e)
						if view.V <= before {
							t.Fatalf("v went from %d to %d", before, view.V)
						}
					}
				}
			})
			for seat, view := range held {
				truth := r.View(seat)
				// These may lag: a summary has a message of its own, and the rest wait for the next state.
				view.V, view.Summary, view.HostName, view.Leaders, view.TeamStandings, view.Results = truth.V, truth.Summary,
					truth.HostName, truth.Leaders, truth.TeamStandings, truth.Results
				if !reflect.DeepEqual(*view, truth) {
					t.Fatalf("after %s seat %d holds\n%s, and the room is\n%s", entry.Data, seat, asJSON(view), asJSON(truth))
				}
			}
		}
	})
}

func TestAnEventKeepsItsHostItsScoresAndItsCounts(t *testing.T) {
	over, cleared := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		r, scores := new(room.Room), map[[2]int]protocol.RoundScore{}
		for _, entry := range anyEvent(t) {
			view := replay(t, r, []stamped{entry}, nil).View(room.Spectator)
			if view.Host != "p0" || view.Summary.Racers > view.Seats {
				t.Fatalf("after %s the room is %s", entry.Data, asJSON(view))
			}
			standings, _ := r.Scoreboard()
			// A clone works everything out afresh.
			fresh, _ := r.Clone().Scoreboard()
			if !reflect.DeepEqual([]any{standings, view}, []any{fresh, r.Clone().View(room.Spectator)}) {
				t.Fatalf("after %s the room shows\n%s%s, and its clone\n%s", entry.Data, asJSON(standings), asJSON(view), asJSON(fresh))
			}
			for _, row := range standings.Rows {
				for i, score := range row.Rounds {
					if was, seen := scores[[2]int{row.Racer, i}]; seen && was != score {
						t.Fatalf("%s changed %+v to %+v", entry.Data, was, score)
					} else if !seen && score.Cleared {
						cleared++
					}
					scores[[2]int{row.Racer, i}] = score
				}
			}
		}
		if standings, _ := r.Scoreboard(); standings.Over {
			over++
			if standings.Scoring == protocol.ByKnockout {
				checkKnockout(t, standings)
			}
		}
	})
	if over < 10 || cleared < 20 {
		t.Errorf("only %d events ended, with %d clears", over, cleared)
	}
}

// checkKnockout wants at most one racer left in, who played the final and alone has the first place.
func checkKnockout(t *rapid.T, standings protocol.Scoreboard) {
	for i, row := range standings.Rows {
		won := row.OutIn == 0
		if won != (row.Place == 1) || won && (i > 0 || row.Rounds[len(row.Rounds)-1].Presses == 0) {
			t.Fatalf("a knock-out ended with %s", asJSON(standings))
		}
	}
}
