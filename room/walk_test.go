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

// These walk through games with leaves, rejoins, removals and timeouts at every phase.

// ledger counts each player's presses in a round from the room's events alone.
type ledger struct {
	room    *room.Room
	round   int
	presses map[string]int
}

func (l *ledger) hear(e room.Change) {
	round, phase := l.room.Round()
	if round != l.round || phase == protocol.Lobby || phase == protocol.Editing {
		l.round, l.presses = round, map[string]int{}
	} else if e.Kind == room.Pressed {
		l.presses[l.room.Player(e.Press.Seat, e.Press.Seat).ID]++
	}
}

func TestSharesAddUpAndResultsNeverChange(t *testing.T) {
	finished := 0
	rapid.Check(t, func(t *rapid.T) {
		l := &ledger{room: new(room.Room)}
		first, checked := map[int]protocol.Room{}, map[string]bool{}
		for _, entry := range anyGame(t) {
			replay(t, l.room, []stamped{entry}, func(e room.Change) {
				l.hear(e)
				view := l.room.View(room.Spectator)
				if view.Phase != protocol.Finished || view.Abandoned {
					return
				}
				if was, seen := first[view.Round]; !seen {
					first[view.Round] = view
				} else if !reflect.DeepEqual([]any{nameless(was.Results), was.Winner, was.Ending, was.FinishedAt},
					[]any{nameless(view.Results), view.Winner, view.Ending, view.FinishedAt}) {
					t.Fatalf("%s changed a result:\n%+v\n%+v", entry.Data, was, view)
				}
				for _, record := range l.room.Needs().Records {
					if record.Replay.ID != "" && !checked[record.Key()] {
						checked[record.Key()] = true
						finished++
						checkRecord(t, record.Replay, view, l.presses)
					}
				}
			})
		}
	})
	if finished < 100 {
		t.Errorf("only %d rounds were finished", finished)
	}
}

// nameless leaves out the one part of a result that a ban or a house rule can change.
func nameless(results []protocol.Result) []protocol.Result {
	results = slices.Clone(results)
	for i := range results {
		results[i].Name = ""
	}
	return results
}

func checkRecord(t *rapid.T, replay protocol.Replay, view protocol.Room, pressed map[string]int) {
	if view.Kind == protocol.KindChallenge {
		// Its replay leaves the ghost out.
		pressed = map[string]int{"p0": pressed["p0"]}
		view.Results = slices.DeleteFunc(slices.Clone(view.Results), func(p protocol.Result) bool { return p.Bot != "" })
	}
	if !slices.Equal(replay.Players, view.Results) || replay.Ending != view.Ending || view.Ending == "" {
		t.Fatalf("the replay is %+v, and the room %+v", replay, view)
	}
	listed, steps := map[string]bool{}, map[int][][4]int{}
	for _, press := range replay.Presses {
		steps[press[1]] = append(steps[press[1]], press)
	}
	for _, result := range replay.Players {
		own := steps[result.Seat]
		delete(steps, result.Seat)
		// The host may have taken presses back. That sets the count to zero, and adds their undoing to the replay.
		takenBack := replay.Mode == protocol.Coop && result.Presses < pressed[result.ID] && len(own) >= pressed[result.ID]
		if listed[result.ID] || !takenBack && (result.Presses != pressed[result.ID] || len(own) != result.Presses) {
			t.Fatalf("%s pressed %d times, and the replay is %+v", result.ID, pressed[result.ID], replay)
		}
		listed[result.ID] = true
	}
	for player := range pressed {
		if !listed[player] {
			t.Fatalf("%s pressed, and is not in %+v", player, replay.Players)
		}
	}
	if len(steps) > 0 {
		t.Fatalf("the presses %v are nobody's in %+v", steps, replay.Players)
	}
	if replay.Mode == protocol.Coop {
		checkSharedRound(t, replay)
	}
}

func checkSharedRound(t *rapid.T, replay protocol.Replay) {
	lights, _ := board.FromRows(replay.Board)
	circuit, err := board.NewCircuit(replay.Rule, replay.Width, replay.Height, replay.District, replay.Wiring)
	if err != nil {
		t.Fatal(err)
	}
	odd, cleared := board.New(replay.Width, replay.Height), map[int]int{}
	for _, press := range replay.Presses {
		seat, x, y := press[1], press[2], press[3]
		if replay.District != 0 && circuit.Done(lights, x, y) {
			t.Fatalf("%v is in a dark district of %+v", press, replay)
		}
		odd.Toggle(x, y)
		circuit.Press(lights, x, y)
		if replay.District != 0 && circuit.Done(lights, x, y) {
			cleared[seat]++
		}
	}
	if !lights.Dark() {
		t.Fatalf("the presses of %+v do not clear its board", replay)
	}
	// Whoever had their presses taken back has lost the credit for them, so only other rounds add up exactly.
	helped, counted, exact := 0, 0, true
	for _, result := range replay.Players {
		helped, counted = helped+result.Helped, counted+result.Presses
		exact = exact && result.Districts == cleared[result.Seat]
		if result.Helped > result.Presses || result.Districts > cleared[result.Seat] {
			t.Fatalf("%s is credited too much in %+v", result.ID, replay)
		}
	}
	if helped > odd.Count() || counted == len(replay.Presses) && (helped != odd.Count() || !exact) {
		t.Fatalf("%d presses helped, and %d cleared the board of %+v", helped, odd.Count(), replay)
	}
}

func TestNoHoleIsEverLit(t *testing.T) {
	holes := 0
	rapid.Check(t, func(t *rapid.T) {
		r := new(room.Room)
		for _, entry := range anyGame(t) {
			if view := replay(t, r, []stamped{entry}, nil).View(0); len(view.Wiring) == 3 && view.Board != nil {
				holes++
				if view.Board[0][2] == '1' {
					t.Fatalf("%s lit the hole of %+v", entry.Data, view)
				}
			}
		}
	})
	if holes < 100 {
		t.Errorf("only %d boards had a hole", holes)
	}
}

// Whatever has happened, a series ends if those who are there stay ready and those who are not stay away.
func TestEverySeriesEnds(t *testing.T) {
	unfinished := 0
	rapid.Check(t, func(t *rapid.T) {
		log := anyGame(t)
		g := &gameMaker{t: t, log: log[:1]}
		replay(t, &g.room, log[:1], nil)
		var stops []int
		for i := 1; i < len(log); i++ {
			if series := replay(t, &g.room, log[i:i+1], nil).View(room.Spectator).Series; series != nil && !series.Over &&
				len(series.Wins) > 0 {
				stops = append(stops, i+1)
			}
		}
		if len(stops) == 0 {
			return
		}
		unfinished++
		stop := pick(t, stops...)
		g = &gameMaker{t: t, log: slices.Clip(log[:stop]), now: log[stop-1].At}
		replay(t, &g.room, g.log, nil)
		if !g.seriesEnds() {
			t.Fatalf("the series goes on for good: %+v", g.room.View(room.Spectator))
		}
	})
	if unfinished < 15 {
		t.Errorf("only %d games had a series under way", unfinished)
	}
}

func (g *gameMaker) seriesEnds() bool {
	for range 100 {
		view := g.room.View(room.Spectator)
		if view.Series.Over || !slices.ContainsFunc(view.Players, func(p protocol.Player) bool {
			// A series against bots alone waits for its one person, and keeps nobody else waiting.
			return p.Bot == "" && p.Online
		}) {
			return true
		}
		g.serveNeeds()
		for _, socket := range slices.Sorted(maps.Keys(maps.Collect(g.room.Sockets()))) {
			if you, seated := g.room.You(socket); seated && !g.seriesIsOver() {
				g.append(&room.Command{Socket: socket, Command: protocol.Command{T: protocol.TypeReady, N: you.Acked + 1}})
			}
		}
		// One deadline at a time, so that the end is seen before a new series begins.
		for deadline := g.room.Needs().Deadline; g.now < deadline; {
			g.now = min(deadline, g.now+60_000)
			g.append(&room.Tick{})
		}
	}
	return false
}

func (g *gameMaker) seriesIsOver() bool { return g.room.View(room.Spectator).Series.Over }
