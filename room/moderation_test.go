package room_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
)

func TestAKeptHostLosesTheRoomOnlyByLeavingIt(t *testing.T) {
	standIns := 0
	rapid.Check(t, func(t *rapid.T) {
		log := anyGame(t)
		r := replay(t, new(room.Room), log[:1], nil)
		creator := r.Host()
		for _, entry := range log[1:] {
			var sent struct {
				Player  string
				Socket  uint64
				Command protocol.Command
			}
			_ = json.Unmarshal(entry.Data[1:], &sent) // a press is not JSON, and removes nobody
			before := r.View(room.Spectator)
			you, seated := r.You(sent.Socket)
			leaves := seated && r.Player(room.Spectator, you.Seat).ID == creator && sent.Command.T == protocol.TypeLeave
			after := replay(t, r, []stamped{entry}, nil).View(room.Spectator)
			if !before.KeepHost || !after.KeepHost || before.Host != creator || creator == "" || leaves ||
				entry.Data[0] == 'E' && sent.Player == creator {
				return
			}
			isCreator := func(p protocol.Player) bool { return p.ID == creator }
			seat := slices.IndexFunc(after.Players, isCreator)
			if after.Host != creator || seat < 0 && slices.ContainsFunc(before.Players, isCreator) {
				t.Fatalf("%s took the room or the seat from %s: %+v", entry.Data, creator, after)
			}
			hostAway := seat < 0 || !after.Players[seat].Online
			for _, p := range after.Players {
				if p.Deputy && (!hostAway || !p.Online) || !p.Deputy && hostAway && p.Online && p.Moderator {
					t.Fatalf("after %s, being a deputy is %t for %s: %+v", entry.Data, p.Deputy, p.ID, after)
				} else if p.Deputy {
					standIns++
				}
			}
		}
	})
	if standIns < 10 {
		t.Errorf("a deputy stood in for only %d entries", standIns)
	}
}

func TestAnEvictionLeavesNoNameAndNoLine(t *testing.T) {
	inEveryMode(t, func(t *rapid.T, log []stamped) {
		r := replay(t, new(room.Room), log, nil)
		for player := range r.Names() {
			evicted := replay(t, r.Clone(), []stamped{{r.LastEntryAt(), room.Encode(&room.Evict{Player: player})}}, nil)
			view := evicted.View(room.Spectator)
			_, named := evicted.Names()[player]
			haunts := player == r.View(room.Spectator).GhostOf && strings.Contains(asJSON(view), `"name":"G"`)
			if named || haunts || view.GhostOf == player ||
				slices.ContainsFunc(view.Results, func(p protocol.Result) bool { return p.ID == player && p.Name != room.DeletedName }) ||
				slices.ContainsFunc(evicted.Lines(protocol.ChannelRoom, protocol.ChannelSpectators),
					func(l protocol.Line) bool { return l.Player == player }) {
				t.Fatalf("%s is still in %s", player, snapshotOf(t, evicted))
			}
		}
	})
}

func TestUpkeepIsNoUseOfARoom(t *testing.T) {
	inEveryMode(t, func(t *rapid.T, log []stamped) {
		r := replay(t, new(room.Room), log, nil)
		used, later := r.UsedAt(), r.LastEntryAt()+1000
		for _, entry := range []room.Entry{&room.Tick{}, &room.Release{}, &room.Evict{Player: "p1"}} {
			if got := replay(t, r, []stamped{{later, room.Encode(entry)}}, nil).UsedAt(); got != used {
				t.Fatalf("%T moved the last use from %d to %d", entry, used, got)
			}
		}
		join := &room.Join{Socket: 1 << 40, Node: 1, Player: "p0", Client: "late"}
		if got := replay(t, r, []stamped{{later, room.Encode(join)}}, nil).UsedAt(); got != later {
			t.Fatalf("after a join at %d, the last use is at %d", later, got)
		}
	})
}
