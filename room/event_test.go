package room_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/room/board"
)

func asJSON(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

func want(t *testing.T, what string, got, wanted any) {
	t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(wanted) {
		t.Fatalf("%s is %v, want %v", what, got, wanted)
	}
}

// hall is an event under test. Seat 0 is the host's, and the player pN has seat N and socket N+1.
type hall struct {
	t *testing.T
	*room.Room
	now    int64
	states int
}

const theHost = 0

// longestWait spares these tests the beats. A longer gap is an outage.
const longestWait = 3_600_000

func stageOf(t *testing.T, circuit board.Circuit, width, height int) room.Stage {
	puzzle, err := circuit.Generate(t.Context(), width, height, 0, 1)
	must(t, err)
	solution, err := circuit.Solve(t.Context(), puzzle.Board)
	must(t, err)
	return room.Stage{Rule: circuit.Name(), Goal: protocol.FirstToClear, TimeLimitMS: 60_000, Puzzle: room.Puzzle(puzzle),
		Solution: solution.Presses}
}

// shortStages are each cleared by pressing columns 0 and 2.
func shortStages(count int) []room.Stage {
	stage := room.Stage{Rule: "cross", Goal: protocol.FirstToClear, TimeLimitMS: 60_000, Puzzle: twoPresses(),
		Solution: []board.Cell{{X: 0}, {X: 2}}}
	return slices.Repeat([]room.Stage{stage}, count)
}

func newHall(t *testing.T, racers int, settings protocol.Settings, playlist []room.Stage) *hall {
	settings.Mode, settings.Seats, settings.CountdownMS = protocol.Event, new(protocol.MaxEventSeats), new(0)
	config, err := room.Resolve(settings)
	must(t, err)
	h := &hall{t: t, Room: new(room.Room), now: 1000}
	h.apply(&room.Opening{Format: room.Format, Host: "p0", Config: config, Playlist: playlist, Waits: room.Waits{OutageMS: longestWait}})
	for seat := range racers + 1 {
		h.join(seat)
	}
	return h
}

func (h *hall) apply(entry room.Entry) (refusal string) {
	must(h.t, h.Apply(h.now, room.Encode(entry), func(e room.Change) {
		if e.Kind == room.Refused {
			refusal = string(e.Err.Code) + "." + e.Err.Reason
		} else if e.Kind == room.StateChanged && e.Freed == nil {
			h.states++
		}
	}))
	return refusal
}

func (h *hall) join(seat int) {
	h.apply(&room.Join{Socket: uint64(seat + 1), Node: 1, Player: fmt.Sprint("p", seat), Name: fmt.Sprint("p", seat), Client: "a"})
}

func (h *hall) try(seat int, c protocol.Command) (refusal string) {
	you, _ := h.You(uint64(seat + 1))
	c.N = you.Acked + 1
	c.Round, _ = h.Round()
	return h.apply(&room.Command{Socket: uint64(seat + 1), Command: c})
}

func (h *hall) do(seat int, command string) {
	h.t.Helper()
	want(h.t, "the refusal of "+command, h.try(seat, protocol.Command{T: command}), "")
}

func (h *hall) press(seat int, columns ...int) {
	h.t.Helper()
	for _, x := range columns {
		want(h.t, "the refusal of a press", h.try(seat, protocol.Command{T: protocol.TypePress, X: x}), "")
	}
}

func (h *hall) wait(ms int64) {
	h.now += ms
	h.apply(&room.Tick{})
}

func (h *hall) phase() string { return fmt.Sprint(h.Round()) }

func (h *hall) rows() []protocol.Standing {
	standings, _ := h.Scoreboard()
	return standings.Rows
}

func TestAKnockoutOfAThousandEndsWithOneWinner(t *testing.T) {
	h := newHall(t, 1000, protocol.Settings{Scoring: protocol.ByKnockout}, shortStages(3))
	random, stillIn := rand.New(rand.NewPCG(1, 1)), map[string]bool{}
	var finishers []string
	for round, kept := range []int{100, 10, 1} {
		h.do(theHost, protocol.TypeStart)
		want(t, "the number advancing", h.Summary(theHost).Advancing, kept)
		finishers, h.states = nil, 0
		// Those who are out play along, and are often the faster.
		for _, i := range random.Perm(1000) {
			if _, phase := h.Round(); phase == protocol.Playing {
				h.now++
				h.press(i+1, 0, 2)
				if player := fmt.Sprint("p", i+1); round == 0 || stillIn[player] {
					finishers = append(finishers, player)
				}
			}
		}
		want(t, "the states that a round of clears sent", h.states, 1)
		clear(stillIn)
		for i, player := range finishers {
			stillIn[player] = i < kept
			if i >= kept {
				row := h.rows()[i]
				want(t, "a row", fmt.Sprint(row.Place, row.ID, row.OutIn), fmt.Sprint(i+1, player, round+1))
			}
		}
	}
	winner := h.rows()[0]
	want(t, "the winner", fmt.Sprint(h.View(theHost).Over, winner.ID, winner.OutIn, len(h.rows())), fmt.Sprint(true, finishers[0], 0, 1000))
}

func TestTheLastRoundOfAnyKnockoutIsItsFinal(t *testing.T) {
	for _, c := range []struct {
		racers int
		kept   []int
	}{{28, []int{10, 4, 1}}, {3, []int{3, 3, 3, 2, 1}}, {2, []int{2, 1}}, {1, []int{1, 1}}, {40, []int{1}}, {5, []int{4, 3, 2, 1}}} {
		h := newHall(t, c.racers, protocol.Settings{Scoring: protocol.ByKnockout}, shortStages(len(c.kept)))
		var kept []int
		for range c.kept {
			h.do(theHost, protocol.TypeStart)
			// Everyone makes the same press, so every place is a tie.
			for seat := 1; seat <= c.racers; seat++ {
				h.press(seat, 0)
			}
			h.wait(60_000)
			h.apply(&room.Saved{Key: h.Needs().Event.Key()})
			kept = append(kept, len(slices.DeleteFunc(slices.Clone(h.rows()), func(row protocol.Standing) bool { return row.OutIn != 0 })))
		}
		want(t, fmt.Sprint("who stays in of ", c.racers), kept, c.kept)
		want(t, "the winner of a tie", h.rows()[0].ID, "p1")
	}
}

func (h *hall) places() (places []string) {
	for _, row := range h.rows() {
		places = append(places, fmt.Sprintf("%s:%d", row.ID, row.Place))
	}
	return places
}

func TestNobodyWinsAKnockoutByBeingAbsentOrOut(t *testing.T) {
	// After the first round p1 and p2 are in the final, and p3 is out.
	toTheFinal := func() *hall {
		h := newHall(t, 3, protocol.Settings{Scoring: protocol.ByKnockout}, shortStages(2))
		h.do(theHost, protocol.TypeStart)
		h.press(1, 0, 2)
		h.do(theHost, protocol.TypeEndRound)
		h.do(theHost, protocol.TypeStart)
		return h
	}
	remove := func(h *hall, player string) {
		want(t, "the refusal of a removal", h.try(theHost, protocol.Command{T: protocol.TypeKick, Player: player}), "")
	}

	h := toTheFinal()
	h.press(1, 0)
	h.do(1, protocol.TypeResign)
	h.wait(60_000)
	want(t, "the places when the best resigns and the other never presses", h.places(), "[p1:1 p2:2 p3:3]")

	h = toTheFinal()
	h.wait(60_000)
	want(t, "the places when neither finalist presses", h.places(), "[p1:2 p2:3 p3:4]")

	h = toTheFinal()
	remove(h, "p1")
	remove(h, "p2")
	want(t, "the end and the places without the finalists", fmt.Sprint(h.View(theHost).Over, h.places()), "true [p3:2]")
}

func TestClearsThatAnOutageHeldUpShareTheirPointsEvenAtTheTimeLimit(t *testing.T) {
	h := newHall(t, 4, protocol.Settings{}, shortStages(1))
	h.do(theHost, protocol.TypeStart)
	h.wait(59_000)
	h.now += longestWait + 1
	h.press(2, 0, 2)
	h.press(3, 0)
	h.wait(5000)
	want(t, "a press past the limit", h.try(3, protocol.Command{T: protocol.TypePress, X: 2}), "not_playing.not_racing")
	h.press(1, 0, 2)
	h.wait(9999)
	want(t, "the round while one racer is not back", h.phase(), "1playing")
	h.wait(1)
	want(t, "the places", h.places(), "[p1:1 p2:1 p3:3 p4:4]")
	first, second := h.rows()[0], h.rows()[1]
	want(t, "the points and times", fmt.Sprint(first.Points, second.Points, first.TotalMS, second.TotalMS), "1000 1000 59000 59000")
}

func TestARoundOf120000PressesLeavesEveryRacerAWholeReplay(t *testing.T) {
	h := newHall(t, 1000, protocol.Settings{}, shortStages(1))
	h.do(theHost, protocol.TypeStart)
	for range 120 {
		h.now += 400
		for seat := 1; seat <= 1000; seat++ {
			h.press(seat, seat%3)
		}
	}
	h.do(theHost, protocol.TypeEndRound)
	restored, err := room.Restore(snapshotOf(t, h.Room))
	must(t, err)
	ids := map[string]bool{}
	for replay := range restored.Needs().Event.Replays() {
		ids[replay.ID] = true
		want(t, "a replay", fmt.Sprint(len(replay.Presses), replay.Truncated, replay.Presses[119]),
			fmt.Sprint(120, false, [4]int{48_000, 0, len(ids) % 3, 0}))
	}
	want(t, "the replays", len(ids), 1000)
}

func TestARacersTimelineIsBounded(t *testing.T) {
	h := newHall(t, 2, protocol.Settings{}, shortStages(1))
	h.do(theHost, protocol.TypeStart)
	h.press(1, slices.Repeat([]int{1}, 5000)...)
	h.press(2, 1)
	h.do(theHost, protocol.TypeEndRound)
	replays := slices.Collect(h.Needs().Event.Replays())
	want(t, "the replays", fmt.Sprint(len(replays[0].Presses), replays[0].Truncated, len(replays[1].Presses), replays[1].Truncated),
		"4096 true 1 false")
}

func TestAnEventsPressesToGoAreTheSolvers(t *testing.T) {
	generated, err := board.GenerateWiring(6, 6, 1)
	must(t, err)
	withHoles, err := board.NewWiring(4, 4, []int{48, 24, 0, 0, 48, 24, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0})
	must(t, err)
	random := rand.New(rand.NewPCG(1, 1))
	for _, c := range []struct {
		circuit board.Circuit
		side    int
		exact   bool
	}{
		{board.Circuit{Rule: board.Cross}, 5, true}, {board.Circuit{Rule: board.Cross}, 16, true},
		{board.Circuit{Rule: board.Rect}, 7, true},
		{board.Circuit{Rule: board.Diagonal}, 5, true}, {board.Circuit{Rule: board.Torus}, 6, true},
		{board.Circuit{Rule: board.Torus}, 12, false},
		{board.Circuit{Wiring: generated}, 6, true}, {board.Circuit{Wiring: withHoles}, 4, true},
	} {
		h := newHall(t, 1, protocol.Settings{}, []room.Stage{stageOf(t, c.circuit, c.side, c.side)})
		h.do(theHost, protocol.TypeStart)
		for range 60 {
			h.try(1, protocol.Command{T: protocol.TypePress, X: random.IntN(c.side), Y: random.IntN(c.side)})
			page := h.Boards(1, h.now)
			lights, _ := board.FromRows(page.Racers[0].Board)
			solution, err := c.circuit.Solve(t.Context(), lights)
			must(t, err)
			if toGo, par := page.Racers[0].ToGo, len(solution.Presses); page.Exact != c.exact || toGo < par || c.exact && toGo != par {
				t.Fatalf("%s %d: %d to go, exact %t, and the par is %d", c.circuit.Name(), c.side, toGo, page.Exact, par)
			}
		}
	}
}

func TestTheHostRunsTheClocks(t *testing.T) {
	h := newHall(t, 2, protocol.Settings{AutoAdvanceMS: new(5000)}, shortStages(3))
	h.wait(600_000)
	want(t, "the first round, unasked", h.phase(), "1lobby")
	h.do(theHost, protocol.TypeStart)
	want(t, "a second start", h.try(theHost, protocol.Command{T: protocol.TypeStart}), "not_allowed.under_way")
	h.wait(10_000)
	h.do(theHost, protocol.TypePause)
	h.wait(100_000)
	h.do(theHost, protocol.TypePause)
	want(t, "a press in the pause", h.try(1, protocol.Command{T: protocol.TypePress}), "not_playing.paused")
	h.do(theHost, protocol.TypeResume)
	h.press(1, 0, 2)
	want(t, "adding time", h.try(theHost, protocol.Command{T: protocol.TypeAddTime, MS: 30_000}), "")
	want(t, "adding too much", h.try(theHost, protocol.Command{T: protocol.TypeAddTime, MS: protocol.MaxTimeLimitMS}),
		"not_allowed.round_length")
	h.wait(79_999)
	want(t, "the round", h.phase(), "1playing")
	h.wait(1)
	h.do(theHost, protocol.TypeEndRound)
	want(t, "the times", fmt.Sprint(h.rows()[0].TotalMS, h.rows()[1].TotalMS), "10000 90000")

	h.do(theHost, protocol.TypePause)
	h.wait(100_000)
	h.do(theHost, protocol.TypeResume)
	h.wait(4999)
	want(t, "the round", h.phase(), "1finished")
	h.do(theHost, protocol.TypeLeave)
	h.wait(1)
	want(t, "the round, without its host", fmt.Sprint(h.phase(), h.Config().TimeLimitMS, h.Host()), "2playing60000p0")
}

func TestAnEventsClocksStandStillThroughAnOutage(t *testing.T) {
	h := newHall(t, 2, protocol.Settings{AutoAdvanceMS: new(5000)}, shortStages(3))
	outage := func() { h.wait(longestWait + 1) }
	h.do(theHost, protocol.TypeStart)
	h.wait(10_000)
	outage()
	h.press(1, 0, 2)
	want(t, "the racers who are going", h.Summary(theHost).Going, 1)
	h.wait(49_999)
	want(t, "the round", h.phase(), "1playing")
	h.wait(1)
	want(t, "the winner's time", h.rows()[0].TotalMS, 10_000)
	outage()
	h.do(theHost, protocol.TypeReady)
	h.wait(4999)
	want(t, "the round", h.phase(), "1finished")
	h.wait(1)
	want(t, "the round", h.phase(), "2playing")
}

func TestFinalStandingsKeepTheirRowsAndNames(t *testing.T) {
	h := newHall(t, 3, protocol.Settings{}, shortStages(2))
	names := func() (names []string) {
		for _, row := range h.rows() {
			names = append(names, row.Name)
		}
		return names
	}
	comeBack := func(socket uint64, name string) {
		h.apply(&room.Join{Socket: socket, Node: 1, Player: "p3", Name: name, Client: "a"})
	}
	h.do(theHost, protocol.TypeStart)
	h.press(1, 0, 2)
	h.do(theHost, protocol.TypeEndRound)
	h.apply(&room.Evict{Player: "p1"})
	comeBack(10, "Birch")
	want(t, "the standings after a ban and a new name", names(), []string{"p2", "Birch"})

	h.do(theHost, protocol.TypeStart)
	h.press(2, 0, 2)
	h.do(theHost, protocol.TypeEndRound)
	h.apply(&room.Evict{Player: "p2"})
	comeBack(11, "Cedar")
	want(t, "the final standings after the same", names(), []string{room.DeletedName, "Birch"})
}

func TestTheHostSeesTheStuckFirst(t *testing.T) {
	h := newHall(t, 30, protocol.Settings{}, shortStages(1))
	h.do(theHost, protocol.TypeStart)
	h.press(1, 0, 2)
	h.wait(10_000)
	for seat := 2; seat <= 28; seat++ {
		h.press(seat, 0)
	}
	h.wait(10_000)
	h.press(29, 1)
	first, last := h.Boards(1, h.now), h.Boards(99, h.now)
	want(t, "the counts", fmt.Sprint(first.Stuck, first.Idle, len(first.Racers), last.Page, len(last.Racers)), "1 1 24 2 6")
	describe := func(b protocol.RacerBoard) string { return fmt.Sprintln(b.ID, b.ToGo, b.Stuck, b.Idle, b.TooFast) }
	want(t, "the order", describe(first.Racers[0])+describe(first.Racers[1])+describe(first.Racers[2])+describe(last.Racers[5]),
		"p29 3 true false false\np30 2 false true false\np2 1 false false false\np1 0 false false true\n")
}

func TestFewestGoesByPressesAndShowsNoProgress(t *testing.T) {
	playlist := shortStages(1)
	playlist[0].Goal = protocol.FewestPresses
	h := newHall(t, 3, protocol.Settings{}, playlist)
	h.do(theHost, protocol.TypeStart)
	h.press(1, 1, 1, 0, 2)
	want(t, "the first to clear", h.Summary(1).Place, 1)
	h.wait(5000)
	h.press(2, 0, 2)
	h.press(3, 0)
	want(t, "the places and the progress", fmt.Sprint(h.Summary(1).Place, h.Summary(2).Place, h.Summary(3).Place, h.Field()[2].Percent),
		"2 1 0 0")
}

func TestEqualPointsGoByTotalTime(t *testing.T) {
	h := newHall(t, 4, protocol.Settings{}, shortStages(2))
	for _, order := range [][2]int{{1, 2}, {2, 1}} {
		h.do(theHost, protocol.TypeStart)
		h.press(order[0], 0, 2)
		h.wait(int64(1000 * order[1]))
		h.press(order[1], 0, 2)
		h.do(theHost, protocol.TypeEndRound)
	}
	var got []string
	for _, row := range h.rows() {
		got = append(got, fmt.Sprintf("%d %s %d %d %d was %d", row.Place, row.ID, row.Points, row.Gained, row.TotalMS, row.PreviousPlace))
	}
	want(t, "the rows", got, "[1 p1 1833 833 1000 was 1 2 p2 1833 1000 2000 was 2 3 p3 0 0 120000 was 3 3 p4 0 0 120000 was 3]")
}

func TestTeamsAreEvenAndTheirSizeIsNoHelp(t *testing.T) {
	h := newHall(t, 8, protocol.Settings{Teams: new(2)}, shortStages(2))
	for _, seat := range []int{2, 4, 6} {
		h.do(seat, protocol.TypeLeave)
	}
	want(t, "a racer's choice", h.try(1, protocol.Command{T: protocol.TypeTeam, Team: 2}), "not_host.teams")
	want(t, "the teams in the lobby", h.Summary(1).TeamSizes, "[4 1]")
	h.do(theHost, protocol.TypeStart)
	for _, seat := range []int{1, 3, 5, 7, 8} {
		h.press(seat, 0)
	}
	h.do(theHost, protocol.TypeEndRound)
	want(t, "the teams", asJSON(h.View(1).TeamStandings),
		`[{"place":1,"team":1,"members":3,"points":200},{"place":1,"team":2,"members":2,"points":200}]`)
}

func TestNoRoundStartsWhileManyWaitToBeStored(t *testing.T) {
	h := newHall(t, 1, protocol.Settings{AutoAdvanceMS: new(1)}, shortStages(6))
	h.do(theHost, protocol.TypeStart)
	h.wait(3_600_000)
	want(t, "the round", h.phase(), "4finished")
	want(t, "a start", h.try(theHost, protocol.Command{T: protocol.TypeStart}), "busy.next_board")
	h.apply(&room.Saved{Key: h.Needs().Event.Key()})
	want(t, "the round once they are stored", h.phase(), "5playing")
}
