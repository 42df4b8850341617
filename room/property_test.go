package room_test

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"reflect"
	"regexp"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/room/board"
)

func TestMain(m *testing.M) {
	// The same cases every run; -rapid.seed still picks others.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

type stamped struct {
	At   int64
	Data []byte
}

func replay(t interface{ Fatal(...any) }, r *room.Room, log []stamped, listener func(room.Change)) *room.Room {
	for _, entry := range log {
		if err := r.Apply(entry.At, entry.Data, listener); err != nil {
			t.Fatal(err)
		}
	}
	return r
}

func snapshotOf(t interface{ Fatal(...any) }, r *room.Room) []byte {
	snapshot, err := r.Snapshot()
	if err != nil {
		t.Fatal(err)
	}
	return snapshot
}

// Clients press, and resend from anywhere at or before what the room has processed, in any interleaving.
func TestRepeatsChangeNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		config, _ := room.Resolve(protocol.Settings{Rule: rapid.SampledFrom([]string{"cross", "rect", "torus"}).Draw(t, "rule")})
		config.Width, config.Height = 6, 6
		start := board.New(6, 6)
		start.Press(board.Rule(config.Rule), 5, 5)
		log := []stamped{{1, room.Encode(&room.Opening{Format: room.Format, Config: config, Puzzle: &room.Puzzle{Board: start}})}}
		const clients = 3
		for c := range uint64(clients) {
			log = append(log, stamped{1, room.Encode(&room.Join{Socket: c + 1, Node: 1, Player: fmt.Sprint(c), Client: "a"})})
		}
		// Nobody presses the last row, so the board is never cleared and every press counts.
		want, sent := start.Clone(), make([][][]byte, clients)
		for range rapid.IntRange(1, 60).Draw(t, "steps") {
			c := rapid.IntRange(0, clients-1).Draw(t, "client")
			press := protocol.Command{T: protocol.TypePress, N: uint64(len(sent[c]) + 1), Round: 1, X: rapid.IntRange(0, 5).Draw(t, "x"),
				Y: rapid.IntRange(0, 1).Draw(t, "y")}
			want.Press(board.Rule(config.Rule), press.X, press.Y)
			sent[c] = append(sent[c], room.EncodePress(uint64(c+1), &press))
			for _, data := range sent[c][rapid.IntRange(0, len(sent[c])-1).Draw(t, "resend from"):] {
				log = append(log, stamped{1, data})
			}
		}
		view := replay(t, new(room.Room), log, nil).View(room.Spectator)
		if !slices.Equal(view.Board, want.Rows()) {
			t.Fatalf("the board is %v, want %v", view.Board, want.Rows())
		}
		for c, player := range view.Players {
			if player.Presses != len(sent[c]) {
				t.Fatalf("seat %d has %d presses, want %d", c, player.Presses, len(sent[c]))
			}
		}
	})
}

func TestSnapshotAndRestEqualWholeLog(t *testing.T) {
	inEveryMode(t, func(t *rapid.T, log []stamped) {
		cut := rapid.IntRange(1, len(log)).Draw(t, "cut")
		restored, err := room.Restore(snapshotOf(t, replay(t, new(room.Room), log[:cut], nil)))
		if err != nil {
			t.Fatal(err)
		}
		whole, resumed := replay(t, new(room.Room), log, nil), replay(t, restored, log[cut:], nil)
		if want, got := snapshotOf(t, whole), snapshotOf(t, resumed); !bytes.Equal(got, want) {
			t.Fatalf("resumed:\n%s\nwhole:\n%s", got, want)
		}
		if whole.Needs().Deadline != resumed.Needs().Deadline {
			t.Fatal("the deadlines differ")
		}
	})
}

// A store that retries may keep any entry twice.
func TestEveryEntryIsSafeTwice(t *testing.T) {
	inEveryMode(t, func(t *rapid.T, log []stamped) {
		r := new(room.Room)
		for _, entry := range log {
			once := snapshotOf(t, replay(t, r, []stamped{entry}, nil))
			if twice := snapshotOf(t, replay(t, r, []stamped{entry}, nil)); !bytes.Equal(once, twice) {
				t.Fatalf("repeating %s changed the room:\n%s\n%s", entry.Data, once, twice)
			}
		}
	})
}

// lastUse is all that a repeated entry moves.
var lastUse = regexp.MustCompile(`"UsedAt":\d+`)

// A batch whose answer was lost may come again whole, at once or after other entries.
func TestAnyStretchOfALogIsSafeAgain(t *testing.T) {
	inEveryMode(t, func(t *rapid.T, log []stamped) {
		for range 10 {
			end := rapid.IntRange(2, len(log)).Draw(t, "end")
			from := rapid.IntRange(0, end-1).Draw(t, "from")
			to := rapid.IntRange(from+1, end).Draw(t, "to")
			r := replay(t, new(room.Room), log[:end], nil)
			want := lastUse.ReplaceAll(snapshotOf(t, r), nil)
			for _, entry := range log[from:to] {
				if isAboutThePresent(entry) {
					continue
				}
				replay(t, r, []stamped{{log[end-1].At, entry.Data}}, nil)
				if got := lastUse.ReplaceAll(snapshotOf(t, r), nil); !bytes.Equal(got, want) {
					t.Fatalf("repeating %q changed the room:\n%s\n%s", entry.Data, want, got)
				}
			}
		}
	})
}

// isAboutThePresent picks the entries that say that a node is dead or has let go, that a socket is alive, or that a
// player is banned. They hold for whatever has happened since, and carry no command.
func isAboutThePresent(entry stamped) bool {
	sameType := func(other room.Entry) bool { return entry.Data[0] == room.Encode(other)[0] }
	nodeDied := bytes.Equal(entry.Data, room.Encode(&room.Gone{Node: 2}))
	return nodeDied || slices.ContainsFunc([]room.Entry{&room.Evict{}, &room.Release{}, &room.RoundTrip{}}, sameType)
}

func TestACloneAndItsOriginalGoTheirOwnWays(t *testing.T) {
	inEveryMode(t, func(t *rapid.T, log []stamped) {
		original := replay(t, new(room.Room), log[:1], nil)
		for i := 1; i < len(log); i++ {
			before, clone := snapshotOf(t, original), original.Clone()
			after := snapshotOf(t, replay(t, original, log[i:i+1], nil))
			if got := snapshotOf(t, clone); !bytes.Equal(got, before) {
				t.Fatalf("%q changed the clone:\n%s\n%s", log[i].Data, before, got)
			}
			if got := snapshotOf(t, replay(t, clone, log[i:i+1], nil)); !bytes.Equal(got, after) {
				t.Fatalf("%q did something else to the clone:\n%s\n%s", log[i].Data, after, got)
			}
		}
	})
}

// What the events tell a viewer is enough to hold the room's boards, at versions that only grow.
func TestEventsKeepEveryViewerTrue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		log := anyGame(t)
		for viewer := room.Spectator; viewer < 2; viewer++ {
			r := replay(t, new(room.Room), log[:1], nil)
			held := r.View(viewer)
			for _, entry := range log[1:] {
				replay(t, r, []stamped{entry}, func(e room.Change) {
					before := held.V
					follow(r, viewer, &held, e)
					if held.V < before && viewer == room.Spectator {
						t.Fatalf("v went from %d to %d", before, held.V)
					}
				})
				truth := r.View(viewer)
				// Only a state tells of the start of a shared board's clock.
				held.StartsAt = truth.StartsAt
				if !reflect.DeepEqual(held, truth) {
					t.Fatalf("after %s viewer %d holds\n%+v, and the room is\n%+v", entry.Data, viewer, held, truth)
				}
			}
		}
	})
}

func follow(r *room.Room, viewer int, held *protocol.Room, e room.Change) {
	indexOf := func(seat int) (int, bool) {
		return slices.BinarySearchFunc(held.Players, seat, func(p protocol.Player, seat int) int { return p.Seat - seat })
	}
	switch {
	case e.Freed != nil && e.Freed.Seat != viewer:
		i, _ := indexOf(e.Freed.Seat)
		held.V, held.Players = r.Version(viewer), slices.Delete(held.Players, i, i+1)
		if e.Freed.HostChanged {
			held.Host = r.Host()
		}
	case e.OnlyWaiting:
		held.V, held.Waiting = r.Version(viewer), r.WaitingCount()
	case e.Kind == room.StateChanged:
		*held = r.View(viewer)
	case e.Kind == room.PlayerChanged:
		i, found := indexOf(e.Seat)
		if !found {
			held.Players = slices.Insert(held.Players, i, protocol.Player{})
		}
		held.V, held.Players[i] = r.Version(viewer), r.Player(viewer, e.Seat)
	case e.Kind == room.Pressed && r.Sees(viewer, e.Press.Seat):
		i, _ := indexOf(e.Press.Seat)
		rows := &held.Board
		if held.Players[i].Racing {
			rows = &held.Players[i].Board
		}
		b, _ := board.FromRows(*rows)
		if held.Phase == protocol.Editing {
			b.Toggle(e.Press.X, e.Press.Y)
		} else {
			circuit, _ := board.NewCircuit(held.Rule, held.Width, held.Height, held.District, held.Wiring)
			circuit.Press(b, e.Press.X, e.Press.Y)
			held.Players[i].Presses++
		}
		held.V, *rows = e.V, b.Rows()
		if held.InSight != nil {
			held.Board = masked(held.Board, held.InSight)
		}
		if shown := held.Shown; shown != nil {
			lights, _ := board.FromRows(shown.Board)
			circuit, _ := board.NewCircuit(held.Rule, held.Width, held.Height, 0, held.Wiring)
			circuit.Press(lights, e.Press.X, e.Press.Y)
			shown.Board = masked(lights.Rows(), shown.InSight)
		}
	case e.Kind == room.Pressed:
		held.V = r.Version(viewer)
	}
}

func masked(rows, inSight []string) []string {
	lights, _ := board.FromRows(rows)
	sight, _ := board.FromRows(inSight)
	return lights.Within(sight).Rows()
}

func TestExampleLogsHoldEveryKindOfRoom(t *testing.T) {
	seen := map[string]bool{}
	for _, log := range exampleLogs(60) {
		view := replay(t, new(room.Room), log[:1], nil).View(0)
		seen[string(view.Mode)+" "+view.Rule], seen[string(view.Kind)] = true, true
		seen["districts"] = seen["districts"] || view.District != 0
		seen["party"], seen[string(view.Shares)] = seen["party"] || view.Party, true
	}
	for _, kind := range []string{"coop wired", "coop diagonal", "race wired", "event cross", "event wired", "districts", "match", "daily",
		"ghost", "challenge", "party", "open", "hidden"} {
		if !seen[kind] {
			t.Errorf("the fuzzer would have no room of %q", kind)
		}
	}
}

// FuzzApply feeds arbitrary entries, one a line, into the middle of a game.
func FuzzApply(f *testing.F) {
	games := exampleLogs(60)
	for i := range games {
		var rest []byte
		for _, entry := range games[i][len(games[i])/2+1:] {
			rest = append(append(rest, entry.Data...), '\n')
		}
		f.Add(uint8(i), uint16(500), rest)
	}
	f.Fuzz(func(t *testing.T, game uint8, stepMS uint16, entries []byte) {
		log := games[int(game)%len(games)]
		r := replay(t, new(room.Room), log[:len(log)/2+1], nil)
		for data := range bytes.SplitSeq(entries, []byte("\n")) {
			// An entry that cannot be read is an error, and anything else must simply be survived.
			_ = r.Apply(r.LastEntryAt()+int64(stepMS), data, func(room.Change) { r.View(0) })
			r.Needs()
		}
		snapshot := snapshotOf(t, r)
		restored, err := room.Restore(snapshot)
		must(t, err)
		if again := snapshotOf(t, restored); !bytes.Equal(again, snapshot) {
			t.Fatalf("the snapshot does not survive a restore:\n%s\n%s", snapshot, again)
		}
	})
}
