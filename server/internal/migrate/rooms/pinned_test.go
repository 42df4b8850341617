package rooms_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/migrate/rooms"
	"github.com/lightsout/lightsout/server/internal/store"
)

// game is a log as an old release recorded it, with a snapshot from its middle and what seat 0 saw at its end.
type game struct {
	Log []struct {
		At   int64
		Data []byte
	}
	Cut      int
	Snapshot json.RawMessage
	View     any
}

// stored is a room's snapshot, as a node reads it.
type stored struct {
	Room, Delayed json.RawMessage
	Waiting       []struct {
		At   int64
		Room json.RawMessage
	}
}

func must[V any](value V, err error) V {
	if err != nil {
		panic(err)
	}
	return value
}

func decode[V any](data []byte) (value V) {
	must(0, json.Unmarshal(data, &value))
	return value
}

func plain(value any) any { return decode[any](must(json.Marshal(value))) }

func unpackGames(packed []byte) []game {
	var text bytes.Buffer
	must(text.ReadFrom(must(gzip.NewReader(bytes.NewReader(packed)))))
	return decode[[]game](text.Bytes())
}

func pinnedGames(format int) []game {
	return unpackGames(must(os.ReadFile(fmt.Sprintf("testdata/format%d.json.gz", format))))
}

func eachPinnedGame(t *testing.T, test func(*testing.T, game)) {
	t.Parallel()
	for format := 1; format <= 2; format++ {
		for i, g := range pinnedGames(format) {
			t.Run(fmt.Sprintf("format %d, game %d", format, i), func(t *testing.T) { test(t, g) })
		}
	}
}

// history has the entries from one index up to another.
func (g game) history(from, to int) (h store.History) {
	for _, entry := range g.Log[from:to] {
		h.Entries = append(h.Entries, store.Entry{At: entry.At, Data: entry.Data})
	}
	return h
}

func convert(h store.History) stored { return decode[stored](must(must(rooms.Replay(h)).Convert(0))) }

func (s stored) live() *room.Room { return must(room.Restore(s.Room)) }

// lacks describes the first thing in old that now lacks, or gives "". Objects may have gained fields.
func lacks(path string, old, now any, changed ...string) string {
	switch old := old.(type) {
	case map[string]any:
		fields, _ := now.(map[string]any)
		for _, key := range slices.Sorted(maps.Keys(old)) {
			if fault := lacks(path+"."+key, old[key], fields[key], changed...); fault != "" && !slices.Contains(changed, key) {
				return fault
			}
		}
		return ""
	case []any:
		if list, _ := now.([]any); len(list) == len(old) {
			for i := range old {
				if fault := lacks(fmt.Sprintf("%s[%d]", path, i), old[i], list[i], changed...); fault != "" {
					return fault
				}
			}
			return ""
		}
	case nil:
		if now == nil {
			return ""
		}
	default:
		// A field at its zero value may be left out.
		if old == now || now == nil && (old == false || old == 0.0 || old == "") {
			return ""
		}
	}
	return fmt.Sprintf("%s is %v, and was %v", path, now, old)
}

func TestAPinnedGameLooksAsItDid(t *testing.T) {
	eachPinnedGame(t, func(t *testing.T, g game) {
		fromSnapshot := g.history(g.Cut, len(g.Log))
		fromSnapshot.Base.Seq = uint64(g.Cut)
		fromSnapshot.Snapshot = must(json.Marshal(map[string]any{"Room": g.Snapshot}))
		for _, h := range []store.History{g.history(0, len(g.Log)), fromSnapshot} {
			if fault := lacks("", g.View, plain(convert(h).live().View(0))); fault != "" {
				t.Error(fault)
			}
		}
	})
}

// eachCut tries a game as if it had been stored after some of its entries.
func (g game) eachCut(try func(cut int)) {
	for cut := len(g.Log); cut > 0; cut -= 23 {
		try(cut)
	}
}

// The converter writes format 3 from types of its own, so this fails if package room renames or drops a field.
func TestTodaysRoomReadsAllThatIsConverted(t *testing.T) {
	eachPinnedGame(t, func(t *testing.T, g game) {
		g.eachCut(func(cut int) {
			converted := convert(g.history(0, cut))
			if fault := lacks("", decode[any](converted.Room), decode[any](must(converted.live().Snapshot()))); fault != "" {
				t.Fatalf("after %d entries: %s", cut, fault)
			}
		})
	})
}

func TestAConvertedGameGoesOnAndSavesNoRoundTwice(t *testing.T) {
	eachPinnedGame(t, func(t *testing.T, g game) {
		g.eachCut(func(cut int) {
			r := convert(g.history(0, cut)).live()
			before := r.View(room.Spectator)
			waiting := len(r.Needs().Records)
			now := r.LastEntryAt() + 3_600_000
			apply := func(entry room.Entry) { must(0, r.Apply(now, room.Encode(entry), nil)) }

			apply(&room.Tick{})
			if after := r.View(room.Spectator); after.Round != before.Round || after.Phase != before.Phase {
				t.Fatalf("after %d entries, an hour of upgrading took round %d from %s to %s", cut, before.Round, before.Phase, after.Phase)
			}
			for range 400 {
				now += 2500
				apply(&room.Tick{})
			}
			for _, record := range r.Needs().Records[waiting:] {
				if before.Phase == protocol.Finished && record.Replay.ID != "" && record.Replay.StartedAt <= before.FinishedAt {
					t.Fatalf("after %d entries, the finished round %d got another record", cut, before.Round)
				}
			}
		})
	})
}

func TestTheSpectatorsCopyStaysBehindAndCatchesUp(t *testing.T) {
	steps := 0
	for _, g := range slices.Concat(pinnedGames(1), pinnedGames(2)) {
		g.eachCut(func(cut int) {
			converted := convert(g.history(0, cut))
			delay := converted.live().Delay()
			if (delay > 0) != (converted.Delayed != nil) {
				t.Fatalf("with a delay of %d ms the copy is %s", delay, converted.Delayed)
			}
			if delay == 0 {
				return
			}
			// roomAt is the room before any entry with a later stamp. A delay that began later starts from its own entry.
			roomAt := func(at int64) json.RawMessage {
				end := cut
				for end > 1 && g.Log[end-1].At > at && convert(g.history(0, end-1)).Delayed != nil {
					end--
				}
				return convert(g.history(0, end)).Room
			}
			shown := converted.Delayed
			if !bytes.Equal(shown, roomAt(g.Log[cut-1].At-delay)) {
				t.Fatalf("after %d entries the spectators see %s", cut, shown)
			}
			for _, step := range converted.Waiting {
				steps++
				shown = step.Room
				if !bytes.Equal(shown, roomAt(step.At)) {
					t.Fatalf("after %d entries the spectators will see, for the time %d, %s", cut, step.At, shown)
				}
			}
			if !bytes.Equal(shown, converted.Room) {
				t.Fatalf("after %d entries the spectators never catch up", cut)
			}
		})
	}
	if steps == 0 {
		t.Error("no game had a copy that was behind")
	}
}

func TestARoomIsConvertedOnce(t *testing.T) {
	g := pinnedGames(2)[0]
	converted := must(must(rooms.Replay(g.history(0, len(g.Log)))).Convert(0))
	opening := store.Entry{At: 1, Data: room.Encode(&room.Opening{Format: room.Format})}
	for _, h := range []store.History{{Base: store.Position{Seq: 1}, Snapshot: converted}, {Entries: []store.Entry{opening}}} {
		if _, err := rooms.Replay(h); !errors.Is(err, rooms.ErrConverted) {
			t.Errorf("a room of today's format gave %v", err)
		}
	}
}

func TestADamagedRoomIsAnError(t *testing.T) {
	for _, data := range []string{"", "T{}", "O{", `O{"Format":2}`, `O{"Format":2,"Config":{"mode":"event"}}`} {
		_, err := rooms.Replay(store.History{Entries: []store.Entry{{At: 1, Data: []byte(data)}}})
		if err == nil || errors.Is(err, rooms.ErrConverted) {
			t.Errorf("%q gave %v", data, err)
		}
	}
}

// A race that everyone left long ago must not come back to life because the server was upgraded.
func TestOnlyARoomInUseIsForgivenTheUpgrade(t *testing.T) {
	const start, hour = 1000, 3_600_000
	var h store.History
	for _, data := range []string{
		`O{"Format":2,"Config":{"mode":"race","rule":"cross","width":1,"height":1,"seats":2,"best_of":1,"time_limit_ms":600000},` +
			`"Puzzle":{"Board":["1"],"Par":1},"Guests":[{"ID":"a"},{"ID":"b"}]}`,
		`J{"Socket":1,"Node":1,"Player":"a","Client":"a"}`, `J{"Socket":2,"Node":1,"Player":"b","Client":"b"}`, `G{"Node":1}`,
	} {
		h.Entries = append(h.Entries, store.Entry{At: start, Data: []byte(data)})
	}
	for nextVisit, want := range map[int64]protocol.Phase{start + 60_000: protocol.Playing, start + hour: protocol.Finished} {
		r := decode[stored](must(must(rooms.Replay(h)).Convert(nextVisit))).live()
		must(0, r.Apply(start+2*hour, room.Encode(&room.Tick{}), nil))
		if _, phase := r.Round(); phase != want {
			t.Errorf("with the sweeper due at %d the round is %s", nextVisit, phase)
		}
	}
}
