package records_test

import (
	"fmt"
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/server/internal/limits"
)

// playedEvent is an event of one round, which the racers p1, p2 and so on have cleared in that order.
type playedEvent struct {
	room.Room
	hostCommands uint64
}

func playEvent(secret string, racers int) *playedEvent {
	e := new(playedEvent)
	stage := room.Stage{
		Rule: "cross", Goal: protocol.FirstToClear, TimeLimitMS: 1000, Solution: []board.Cell{{}},
		Puzzle: room.Puzzle{Board: must(board.FromRows([]string{"1"})), Par: 1},
	}
	config := must(room.Resolve(protocol.Settings{Mode: protocol.Event, CountdownMS: new(0), Seats: new(protocol.MaxEventSeats)}))
	e.apply(&room.Opening{Format: room.Format, Secret: secret, Host: "p0", Config: config, Playlist: []room.Stage{stage}})
	for i := range uint64(racers + 1) {
		e.apply(&room.Join{Socket: i + 1, Node: 1, Player: fmt.Sprint("p", i), Name: fmt.Sprint("Name ", i), Client: "a"})
	}
	e.asHost(protocol.Command{T: protocol.TypeStart})
	for i := range uint64(racers) {
		e.apply(&room.Command{Socket: i + 2, Command: protocol.Command{T: protocol.TypePress, N: 1, Round: 1}})
	}
	return e
}

func (e *playedEvent) apply(entry room.Entry) { ok(e.Apply(1, room.Encode(entry), nil)) }

func (e *playedEvent) asHost(command protocol.Command) {
	e.hostCommands++
	command.N = e.hostCommands
	e.apply(&room.Command{Socket: 1, Command: command})
}

// names gives each row's name, and that in its replay.
func (w *world) names(id string) (names []string) {
	for _, row := range must(w.Replays.Standings(w.Context(), id)).Rows {
		names = append(names, row.Name, must(w.Replays.Replay(w.Context(), row.Rounds[0].Replay)).Players[0].Name)
	}
	return names
}

func TestAnEventsRecordsMayBeSavedInAnyOrder(t *testing.T) {
	onBothStores(t, func(w *world) {
		e := playEvent("s", 2)
		earlier := e.Needs().Event
		e.asHost(protocol.Command{T: protocol.TypeRename, Player: "p1", Name: "Polite"})
		ok(w.Erase(w.Context(), "p2"))
		for _, record := range []*room.EventRecord{e.Needs().Event, earlier, e.Needs().Event} {
			ok(w.Replays.SaveEvent(w.Context(), record))
			w.same("the names", w.names(earlier.Standings.ID), []string{"Polite", "Polite", room.DeletedName, room.DeletedName})
		}
	})
}

func TestStandingsAreNoReplayAndLoseADeletedPlayersName(t *testing.T) {
	onBothStores(t, func(w *world) {
		record := playEvent("s", 2).Needs().Event
		id, replay := record.Standings.ID, record.Standings.Rows[1].Rounds[0].Replay
		ok(w.Replays.SaveEvent(w.Context(), record))
		_, err := w.Replays.Replay(w.Context(), id)
		w.refused("the standings as a replay", err, protocol.NotFound)
		_, err = w.Replays.Standings(w.Context(), replay)
		w.refused("a replay as standings", err, protocol.NotFound)
		export := must(w.Export(w.Context(), "p2", ""))
		w.same("the export", [][]string{export.Replays, export.Standings}, [][]string{{replay}, {id}})

		ok(w.Erase(w.Context(), "p2"))
		w.same("the names", w.names(id), []string{"Name 1", "Name 1", room.DeletedName, room.DeletedName})
		w.same("the deleted player's standings", len(must(w.Export(w.Context(), "p2", "")).Standings), 0)
	})
}

func TestReadingAProfileLeavesItsPlayerOnTheLeaderboards(t *testing.T) {
	onBothStores(t, func(w *world) {
		w.count(w.match(4000, "p1", "p2"))
		want := [][]string{{"p1", "p2"}, {"p1"}}
		ok(w.Replays.SaveEvent(w.Context(), playEvent("s", 2).Needs().Event))
		w.same("after an event", [][]string{w.order(classic), w.order(fastest)}, want)
		ok(w.Readmit(w.Context(), "p1"))
		w.same("after a ban was lifted", [][]string{w.order(classic), w.order(fastest)}, want)
	})
}

func TestALargeEventTakesOnlyItsRealSizeOfTheQuota(t *testing.T) {
	onBothStores(t, func(w *world) {
		// A round of 1,000 racers comes to less than 1 MiB.
		w.limit(func(l *limits.Limits) { l.MaxReplayMiB = 2 })
		first := playEvent("first", 1000).Needs().Event
		ok(w.Replays.SaveEvent(w.Context(), first))
		w.pass(day)
		ok(w.Replays.SaveEvent(w.Context(), playEvent("second", 1000).Needs().Event))
		ok(w.Sweep(w.Context()))
		w.same("the names in the first's standings and replays", len(w.names(first.Standings.ID)), 2000)
	})
}

func TestStandingsPastTheQuotaEvictOnlyEachOther(t *testing.T) {
	onBothStores(t, func(w *world) {
		w.limit(func(l *limits.Limits) { l.MaxReplayMiB = 1 })
		var ids []string
		const events = 90
		for i := range events {
			record := playEvent(fmt.Sprint(i), 100).Needs().Event
			ok(w.Replays.SaveEvent(w.Context(), &room.EventRecord{Revision: 1, Standings: record.Standings}))
			ids = append(ids, record.Standings.ID)
			w.pass(day / 24)
		}
		w.same("the rows of the oldest, which found room", len(must(w.Replays.Standings(w.Context(), ids[0])).Rows), 100)
		_, err := w.Replays.Standings(w.Context(), ids[events-12])
		w.refused("standings that came when the quota was full", err, protocol.NotFound)
		w.same("the rows of the newest", len(must(w.Replays.Standings(w.Context(), ids[events-1])).Rows), 100)

		ok(w.Replays.SaveEvent(w.Context(), playEvent("whole", 3).Needs().Event))
		w.pass(31 * day)
		ok(w.Sweep(w.Context()))
		w.same("the members left", w.table.members, map[[2]string]bool{})
		w.same("the values left", len(w.table.values), 0)
	})
}
