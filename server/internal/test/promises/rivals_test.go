//go:build unix

package promises

import (
	"context"
	"encoding/json"
	"log/slog"
	"os"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/compete/records"
	"github.com/lightsout/lightsout/server/internal/limits"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/embedded"
)

const waitingRound, waitingVoidRound = "waitingranked234", "waitingvoid23456"

// rivals have played until their ratings are no longer provisional.
type rivals struct {
	players [2]guest
	// round is one of theirs.
	round protocol.Replay
}

func settleRatings(r *recorder) rivals {
	pair, played := rivals{players: [2]guest{r.guest("Val"), r.guest("Wes")}}, past{}
	for i, provisional := 0, true; provisional; i++ {
		played.match(r, "small", pair.players[i%2], pair.players[1-i%2], time.Second)
		provisional = r.call(200, nobody, "GET players/"+pair.players[0].id).at("ratings", "small", "provisional").value.(bool)
	}
	check(json.Unmarshal(must(json.Marshal(r.call(200, nobody, "GET replays/"+played.replays[0]).value)), &pair.round))
	return pair
}

// crashBeforeCrediting saves two more rounds, one of them void, and copies the store while their results wait. A
// node leaves no time for that, so this saves them as a node does.
func (pair rivals) crashBeforeCrediting(data, image string) {
	table := must(embedded.Open(data, store.Options{}))
	results := records.New(table, table.Now, limits.Default, slog.Default())
	for i, id := range []string{waitingVoidRound, waitingRound} {
		round := pair.round
		round.ID, round.StartedAt = id, table.Now()+int64(i)
		check(results.Save(context.Background(), room.Record{Replay: round, Unranked: id == waitingVoidRound}))
	}
	check(os.CopyFS(image, os.DirFS(data)))
	check(table.Close())
}

// resume finds the two rounds credited.
func (pair rivals) resume(r *recorder) {
	r.varying("deviation")
	recent := r.call(200, nobody, "GET players/"+pair.players[0].id).at("recent")
	if recent.text(0, "replay") != waitingRound || recent.text(1, "replay") != waitingVoidRound || recent.text(1, "unranked") != "void" {
		r.t.Errorf("the last rounds are %v", recent.value)
	}
}

// tour ends the series that has the void round, which then moves no rating.
func (pair rivals) tour(r *recorder) {
	r.varying(append([]string{"window"}, dealt...)...)
	r.call(200, pair.players[0], "PUT match", `{"pool":"small"}`)
	id := r.call(200, pair.players[1], "PUT match", `{"pool":"small"}`).text("room")
	winner, loser := r.join(pair.players[0], id), r.join(pair.players[1], id)
	loser.sees(`"playing"`)
	loser.do("leave")
	winner.sees(`"over":true`)
	r.wait(time.Second)
	if last := r.call(200, nobody, "GET players/"+pair.players[0].id).at("matches", 0); last.text("unranked") != "void" {
		r.t.Errorf("the series is %v", last.value)
	}
}
