//go:build unix

package promises

import (
	"reflect"
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/protocol/client"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/web"
)

// Outside code may use == on these, or make them the keys of a map. A new field that is a slice would stop it from
// compiling, though no name had changed.
func TestComparableTypesStaySo(t *testing.T) {
	for _, value := range []any{
		protocol.Error{}, protocol.Hello{}, protocol.Command{}, protocol.You{}, protocol.Press{}, protocol.Line{}, protocol.Mark{},
		protocol.Hint{}, protocol.Origin{}, protocol.Result{}, protocol.Series{}, protocol.Listing{}, protocol.Guest{}, protocol.Config{},
		protocol.RoundScore{}, protocol.TeamStanding{}, protocol.FieldRacer{},
		room.Join{}, room.Gone{}, room.Command{}, room.Tick{}, room.Deal{}, room.Saved{}, room.Say{}, room.Draw{}, room.Evict{},
		room.Event{}, room.PuzzleNeed{}, room.PlanNeed{}, room.Guest{}, room.Puzzle{}, room.Resume{}, room.FreedSeat{}, room.RoundTrip{},
		board.Cell{}, board.Puzzle{}, board.ParseOptions{}, board.Parsed{}, board.Circuit{}, client.Pending{}, web.Meta{},
	} {
		if kind := reflect.TypeOf(value); !kind.Comparable() {
			t.Errorf("%s is no longer comparable", kind)
		}
	}
}
