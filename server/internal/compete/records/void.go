package records

import (
	"slices"
	"strings"
	"time"

	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// voidSeriesLifetime outlasts the rounds that can follow a void one in a quick match.
const voidSeriesLifetime = 20 * time.Minute

// voidSeriesKey names a series by its players, since it has no id until it ends.
func voidSeriesKey(record room.Record) string {
	var players []string
	for _, player := range record.Replay.Players {
		players = append(players, player.ID)
	}
	slices.Sort(players)
	return "void:" + strings.Join(players, ":")
}

// trackVoidSeries reports whether a record ends a rated series in which any round was void. A void
// round in mid-series leaves a key, which the series' last record consumes.
func trackVoidSeries(t *txn.Txn, record room.Record) (void bool, err error) {
	if !record.Replay.Rated {
		return false, nil
	}
	key := voidSeriesKey(record)
	if record.Series == nil {
		if record.Unranked {
			t.Put(key, true, voidSeriesLifetime)
		}
		return false, nil
	}
	earlier, err := txn.Get[bool](t, key)
	if earlier != nil {
		t.Delete(key)
	}
	return record.Unranked || earlier != nil, err
}
