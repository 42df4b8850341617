//go:build unix

package promises

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/lightsout/lightsout/server"
)

// puzzle is cleared by (0,0), (1,1) and (2,2), and by nothing else.
const puzzle = `"board":["100","010","001"]`

// past is what a fixture's store holds, by name.
type past struct {
	ann, bo, cy, banned, deleted, searcher guest
	replays                                []string
	dailyReplay, transferCode              string
	unplayedDaily, ghostRace               string
	// One set of rooms is stored as snapshots, and the other as the logs that a crash leaves.
	snapshots, logs phases
	event           pausedEvent
	challenge       openChallenge
	group           keptGroup
	circuits        circuitRooms
	moderated       moderatedRoom
	member          siteMember
	rivals          rivals
}

// phases is a room in each phase, and of each kind that is stored differently.
type phases struct{ shared, editing, lobby, finished, series, bot, delayed, countdown string }

// livePast plays two days of a game, and copies its store to a folder as a crash would leave it.
func livePast(t *testing.T, c *contract, image string) (p past) {
	data := t.TempDir()
	start := func() *recorder { return &recorder{wire: newWire(t, startNode(t, server.Config{Data: data}), c)} }

	r := start()
	p.compete(r)
	p.rivals = settleRatings(r)
	r.node.stop()
	time.Sleep(20 * time.Hour)

	r = start()
	p.challenge, p.group = sendAChallenge(r), startAGroup(r)
	playDaily(r, p.bo)
	p.match(r, "small", p.cy, p.banned, 0) // too fast to count
	p.snapshots = p.openRooms(r)
	p.event, p.circuits = pauseAnEvent(r), openCircuits(r)
	r.node.stop()

	r = start()
	r.join(p.ann, p.snapshots.shared).press(1, 0, 1).pressed()
	p.logs = p.openRooms(r)
	p.foldJournal(r)
	r.join(p.bo, p.logs.lobby)
	p.moderated, p.member = moderate(r), signInAMember(r)
	p.transferCode = r.call(201, p.bo, "POST players/me/transfer").text("code")
	p.unplayedDaily = r.call(200, p.searcher, "POST daily/today/play").text("room")
	p.ghostRace = r.call(201, p.bo, "POST replays/"+p.replays[0]+"/ghost").text("id")
	r.call(200, p.searcher, "PUT match", `{"pool":"large"}`)
	synctest.Wait()
	crashed := t.TempDir()
	check(os.CopyFS(crashed, os.DirFS(data)))
	r.node.stop()
	p.rivals.crashBeforeCrediting(crashed, image)
	return p
}

// compete leaves results of every kind: rated, struck, daily, solo and erased.
func (p *past) compete(r *recorder) {
	p.ann = r.guest("Ann")
	r.call(204, operator, "POST admin/keys")
	p.bo, p.cy, p.banned, p.deleted, p.searcher = r.guest("Bo"), r.guest("Çy 光"), r.guest("Di"), r.guest("Ed"), r.guest("Flo")

	p.match(r, "small", p.ann, p.bo, time.Second)
	p.match(r, "classic", p.bo, p.deleted, time.Second)
	p.dailyReplay = playDaily(r, p.ann)

	solo := r.join(p.ann, r.room(p.ann, "{"+puzzle+"}"))
	for i := range 3 {
		solo.press(1, i, i).wait(time.Second)
	}
	p.replays = append(p.replays, solo.sees(`"replay"`).text("replay"))

	r.call(200, operator, "POST admin/strikes/"+p.replays[2])
	r.call(200, p.ann, "PATCH players/me/stars", `{"stars":[3,2,0,1]}`)
	r.call(204, p.deleted, "DELETE players/me")
}

func (p *past) match(r *recorder, pool string, winner, loser guest, pause time.Duration) {
	search := fmt.Sprintf(`{"pool":%q}`, pool)
	r.call(200, loser, "PUT match", search)
	room := r.call(200, winner, "PUT match", search).text("room")
	for room == "" { // until their ratings are near enough
		room = r.call(200, winner, "GET match?wait=true").text("room")
	}
	r.join(loser, room)
	seat := r.join(winner, room)
	p.replays = append(p.replays, seat.win(1, pause), seat.win(2, pause))
}

func playDaily(r *recorder, who guest) (replay string) {
	return r.join(who, r.call(200, who, "POST daily/today/play").text("room")).do("ready").win(1, time.Second)
}

func (p *past) openRooms(r *recorder) (rooms phases) {
	race := func(settings string) (id string, ann, bo *peer) {
		id = r.room(p.ann, `{"mode":"race",`+puzzle+","+settings+"}")
		return id, r.join(p.ann, id).do("ready"), r.join(p.bo, id).do("ready")
	}
	var ann, bo *peer

	rooms.series, ann, bo = race(`"countdown_ms":0,"best_of":3,"goal":"fewest"`)
	bo.do("resign", `"round":1`)
	ann.sees(`"playing"`, `"round":2`)

	rooms.shared = r.room(p.ann, `{"public":true,`+puzzle+"}")
	ann, bo = r.join(p.ann, rooms.shared), r.join(p.bo, rooms.shared)
	r.join(p.cy, rooms.shared).press(1, 2, 0)
	villain := r.guest("Gus")
	r.join(villain, rooms.shared)
	r.call(204, operator, "PUT admin/bans/"+villain.id)
	r.call(204, operator, "PUT admin/bans/"+p.banned.id)
	bo.press(1, 1, 1).do("chat", `"text":"<b>hello</b> 👋"`).do("hint", `"round":1`)
	r.watch(p.searcher, rooms.shared).tell(`{"t":"say","text":"go on"}`)
	ann.press(1, 0, 2).do("undo", `"round":1`).press(1, 0, 0)
	ann.do("mute", `"on":true`, target(p.bo)).do("kick", `"revert":true`, target(p.cy)).do("lock", `"on":true`)
	r.wait(3 * time.Second)

	rooms.editing = r.room(p.ann, `{"edit":true,"rule":"torus"}`)
	r.join(p.ann, rooms.editing)
	r.call(200, p.ann, "PUT rooms/"+rooms.editing+"/board", `{"board":["0100","1110","0100"]}`)

	rooms.lobby = r.room(p.ann, `{"mode":"race","rule":"rect","seats":4,"public":true,"bots":["medium"]}`)
	r.join(p.ann, rooms.lobby)

	rooms.finished, ann, bo = race(`"countdown_ms":0`)
	bo.press(1, 1, 0)
	ann.win(1, 0)

	// These races reach their limits before an absent racer would forfeit, so that a crash leaves their end certain.
	rooms.delayed, ann, _ = race(`"countdown_ms":0,"time_limit_ms":50000,"spectator_delay_ms":120000`)
	ann.press(1, 1, 1)

	rooms.bot = r.room(p.bo, `{"mode":"race","countdown_ms":0,"time_limit_ms":50000,"width":12,"height":12,"bots":["easy"]}`)
	r.join(p.bo, rooms.bot).do("ready")

	rooms.countdown, _, _ = race(`"countdown_ms":30000,"time_limit_ms":20000,"lag_credit_ms":400`)
	return rooms
}

// foldJournal writes enough that the embedded store moves its journal into each room's own data.
func (p *past) foldJournal(r *recorder) {
	id := r.room(p.ann, `{"edit":true}`)
	dark := map[string]any{"board": slices.Repeat([]any{strings.Repeat("0", 256)}, 256)}
	for range 70 {
		r.request(step{Request: "PUT /api/v1/rooms/" + id + "/board", Token: p.ann.token, Body: dark})
	}
	r.call(204, operator, "DELETE admin/rooms/"+id)
}

func target(player guest) string { return fmt.Sprintf(`"player":%q`, player.id) }

// resume reads the past and plays on in it. None of it depends on the clock, so it holds on Redis too.
func (p past) resume(r *recorder) {
	// A node takes a moment to find that the last one's players are gone.
	r.varying("online", "ready", "starts_at", "next_at", "forfeits_at", "ping_ms", "deviation", "provisional")
	for _, who := range []guest{p.ann, p.bo, p.cy} {
		r.call(200, who, "GET players/me")
	}
	r.call(200, p.ann, "GET players/me/stars")
	r.call(403, p.banned, "GET players/me")
	r.call(401, p.deleted, "GET players/me")
	r.call(404, nobody, "GET players/"+p.deleted.id)
	for _, table := range []string{"rating/small", "rating/classic", "fastest/small"} {
		r.call(200, p.bo, "GET leaderboards/"+table)
	}
	for _, id := range p.replays {
		r.call(200, nobody, "GET replays/"+id)
	}
	for _, rooms := range []phases{p.snapshots, p.logs} {
		for _, id := range []string{rooms.shared, rooms.editing, rooms.lobby, rooms.finished, rooms.series, rooms.delayed} {
			r.call(200, nobody, "GET rooms/"+id)
			r.join(p.ann, id)
		}
	}
	for _, id := range []string{p.logs.countdown, p.unplayedDaily, p.ghostRace} {
		r.call(200, nobody, "GET rooms/"+id)
	}

	p.event.resume(r)
	p.challenge.resume(r)
	p.circuits.resume(r)
	p.moderated.resume(r)
	p.member.resume(r)
	p.rivals.resume(r)

	r.varying("online", "ready", "starts_at", "finished_at", "forfeits_at", "ping_ms")
	r.knock(p.cy, p.logs.shared).dropped("kicked")
	r.knock(p.searcher, p.logs.shared).dropped("room_locked")
	r.watch(nobody, p.logs.shared).hear("chat")
	bo := r.join(p.bo, p.logs.shared)
	bo.do("chat", `"text":"still muted"`).refused("muted")
	// The room has already processed this one, and must not again.
	bo.tell(`{"t":"press","n":1,"round":1,"x":1,"y":1}`)
	bo.press(1, 2, 2).sees(`"finished"`)

	ann := r.join(p.ann, p.snapshots.shared)
	ann.do("undo", `"round":1`).hear("delta")
	ann.press(1, 2, 2).sees(`"finished"`)
}
