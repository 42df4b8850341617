//go:build unix

package promises

import (
	"fmt"
	"time"
)

// times are the fields that hold the clock.
var times = []string{"at", "starts_at", "finished_at", "next_at", "time_ms", "duration_ms", "started_at", "expires_at", "waited_ms",
	"since", "last_at", "forfeits_at", "ping_ms"}

// dealt are the fields that vary once a board is generated or a bot plays.
var dealt = append([]string{"board", "presses", "name"}, times...)

// courseWait lets the races of the past run their course.
const courseWait = 3 * time.Minute

// tour uses every route and every type of message, beginning at the moment of the past's crash.
func (p past) tour(r *recorder) {
	p.tourRecords(r)
	p.rivals.tour(r)
	r.varying(times...)
	host, friend := r.guest("Hal"), r.guest("Ivy")
	tourServer(r, host)
	tourSharedBoard(r, host, friend)
	tourEditor(r, host)
	tourRace(r, host, friend)
	tourShares(r, host, friend)
	tourParty(r, host, friend)
	tourCircuits(r, host)
	tourEvent(r, host, friend)
	tourSearch(r, host, friend)
	tourChallenge(r, r.guest("Jo"), r.guest("Kit"))
	p.group.tour(r)
	tourModeration(r)
	r.checkStream(p.logs.bot)

	// What was under way in the past runs its course.
	r.varying(append([]string{"online", "ready"}, times...)...)
	r.wait(courseWait)
	for _, rooms := range []phases{p.snapshots, p.logs} {
		// Opening a room is what lets it catch up.
		for _, id := range []string{rooms.delayed, rooms.countdown, rooms.bot} {
			r.call(200, nobody, "GET rooms/"+id)
		}
		r.call(200, nobody, "GET replays/"+r.call(200, nobody, "GET rooms/"+rooms.bot).text("replay"))
	}
}

func (p past) tourRecords(r *recorder) {
	r.varying("waited_ms", "window", "online")
	r.call(200, p.searcher, "GET match?wait=false")
	r.call(200, nobody, "GET match/pools")
	r.call(200, p.searcher, "DELETE match")
	r.call(200, p.cy, "PATCH players/me/stars", `{"stars":[3,0,1]}`)
	r.call(200, p.cy, "GET players/me/stars")
	r.call(200, nobody, "POST players/transfer", fmt.Sprintf(`{"code":%q}`, p.transferCode))
	yesterday := firstDay.Format(time.DateOnly)
	r.call(200, p.ann, "GET daily/"+yesterday)
	r.call(200, p.bo, "GET daily/today")
	r.call(200, p.ann, "GET leaderboards/daily/"+yesterday+"?offset=0&limit=10")
	r.call(200, p.ann, "GET leaderboards/daily_presses/"+yesterday)
	r.call(200, p.bo, "GET leaderboards/rating/small")
	for _, who := range []guest{p.ann, p.bo, p.cy} {
		r.call(200, nobody, "GET players/"+who.id)
	}
	r.call(200, p.ann, "GET players/me/export")
	r.call(200, nobody, "GET replays/"+p.dailyReplay)
	r.call(200, p.cy, "POST daily/"+yesterday+"/play")
	r.call(201, p.cy, "POST replays/"+p.replays[0]+"/ghost",
		`{"seat":`+fmt.Sprint(r.call(200, nobody, "GET replays/"+p.replays[0]).at("winner").value)+`}`)
	r.call(204, operator, "DELETE admin/bans/"+p.banned.id)
	r.call(200, p.banned, "GET players/me")
	r.call(200, operator, "POST admin/strikes/"+p.bo.id)
	// Rooms that are equally lively come in any order.
	for _, id := range []string{p.snapshots.shared, p.snapshots.lobby, p.logs.lobby} {
		r.call(204, operator, "DELETE admin/rooms/"+id)
	}
	r.call(200, nobody, "GET rooms?limit=5")
}

func tourServer(r *recorder, host guest) {
	r.call(200, nobody, "GET /healthz")
	r.call(200, nobody, "GET /readyz")
	r.call(200, nobody, "GET info")
	r.call(200, nobody, "GET qr?path=/learn")
	r.call(200, nobody, "POST boards/analyze", "{"+puzzle+"}")
	r.call(200, nobody, "POST boards/analyze", `{"rule":"cross","board":["10"]}`)
	r.call(200, nobody, "POST boards/parse?width=3", "100010001")
	r.call(422, nobody, "POST boards/parse", "ab\nba")
	r.call(200, nobody, "POST boards/parse?lit=a", "ab\nba")
	r.call(404, nobody, "GET rooms/aaaaaaaaaaaaaaaa")
	r.call(405, nobody, "DELETE info")
	r.call(401, nobody, "POST rooms", "{}")
	r.call(400, host, "POST rooms", `{"width":0}`)
	r.call(422, host, "POST rooms", `{"board":["10"]}`)
	r.call(401, host, "GET admin/backup")
	r.call(200, operator, "GET admin/backup")
	r.call(204, operator, "POST admin/keys", `{"revoke_old":false}`)

	visitor := r.guest("Jo")
	r.call(200, visitor, "PATCH players/me", `{"name":"Joe"}`)
	r.call(200, nobody, "POST players/transfer", fmt.Sprintf(`{"code":%q}`, r.call(201, visitor, "POST players/me/transfer").text("code")))
	r.call(200, visitor, "GET players/"+visitor.id)
	careful := r.guest("Max")
	r.call(200, careful, "POST players/me/sign-out-others", `{"secret":"sixteen characters"}`)
	r.call(401, careful, "GET players/me")
	r.call(204, operator, "PUT admin/bans/"+visitor.id)
	r.knock(visitor, r.room(host, "{"+puzzle+"}")).dropped("banned")
	r.call(204, r.guest("Kit"), "DELETE players/me")
}

func tourSharedBoard(r *recorder, host, friend guest) {
	id := r.room(host, `{"seats":2,`+puzzle+"}")
	hal, ivy := r.join(host, id), r.join(friend, id)
	hal.hear("player", friend.id)
	r.knock(r.guest("Lee"), id).dropped("room_full")
	r.knock(friend, hal.welcome.text("watch")).dropped("unauthorized")
	r.knock(friend, "aaaaaaaaaaaaaaaa").dropped("room_not_found")
	r.dial("stranger", id, `{"t":"ping"}`).dropped("bad_hello")

	spectator := r.watch(friend, hal.welcome.text("watch"))
	hal.hear("spectators", `"count":1`)
	spectator.tell(`{"t":"say","text":"good luck"}`).hear("chat")
	spectator.press(1, 0, 0).hear("error", "forbidden")
	hal.tell(`{"t":"ping"}`).hear("pong")
	hal.tell(`{"t":"cursor","x":1.5,"y":0.25}`).tell(`{"t":"mark","x":2,"y":1}`)
	ivy.hear("cursors")
	ivy.hear("mark")
	ivy.do("chat", `"text":"👍"`).acked()
	hal.hear("chat", "👍")

	hal.press(1, 0, 0).pressed()
	ivy.do("press", `"round":1,"x":0,"y":0,"seen":1`).refused("collision")
	ivy.press(1, 3, 0).refused("out_of_bounds")
	ivy.press(2, 0, 0).refused("wrong_round")
	ivy.do("undo", `"round":1`).refused("nothing_to_undo")
	ivy.do("lock", `"on":true`).refused("not_host")
	ivy.press(1, 2, 1).pressed()
	hal.do("revert", target(friend)).sees(fmt.Sprintf(`"acked":%d`, hal.n))
	hal.do("undo", `"round":1`).hear("delta", ",0,0]")
	hal.do("restart", `"round":1`).sees(`"round":2`)
	hal.do("mute", target(friend), `"on":true`).hear("player", `"muted":true`)
	hal.press(2, 0, 0).press(2, 1, 1).do("hint", `"round":2`).hear("hint")

	again := r.join(host, id)
	hal.dropped("replaced")
	again.press(2, 2, 2)
	spectator.sees(`"replay"`)
	again.do("kick", target(friend))
	ivy.dropped("kicked")
	again.n++
	again.do("ready").dropped("out_of_order")
	newer := r.dial("spectator", id, `{"t":"hello","role":"spectator","format":2}`)
	newer.hear("welcome")
	r.join(host, id).do("leave").hear(closed)
	newer.hear("left", `"host":""`)
}

func tourEditor(r *recorder, host guest) {
	id := r.room(host, `{"edit":true,"width":2,"height":1}`)
	hal := r.join(host, id)
	hal.do("start").refused("already_solved")
	hal.press(1, 0, 0).pressed()
	hal.do("start").refused("unsolvable")
	hal.do("edit", `"op":"invert"`).sees(`"01"`)
	r.call(200, host, "PUT rooms/"+id+"/board", "{"+puzzle+"}")
	hal.do("start").sees(`"playing"`)
	r.call(200, nobody, "GET rooms/"+id+"/board")
	hal.do("configure", `"settings":{"mode":"race","rule":"rect","seats":3,"board":["11","10"]}`).sees(`"lobby"`)
	r.varying(dealt...)
	hal.do("add_bot", `"level":"hard"`).acked()
	r.call(200, nobody, "GET rooms/"+id)
	r.varying(times...)
}

func tourRace(r *recorder, host, friend guest) {
	id := r.room(host,
		`{"mode":"race","countdown_ms":1000,"time_limit_ms":60000,"best_of":3,"hide_boards":true,"hints":false,"par":3,`+puzzle+"}")
	hal, ivy, spectator := r.join(host, id), r.join(friend, id), r.watch(nobody, id)
	hal.press(1, 0, 0).refused("not_playing")
	hal.do("ready").hear("player", `"ready":true`)
	ivy.do("ready").sees(`"countdown"`)
	hal.sees(`"playing"`)
	spectator.sees(`"playing"`)
	hal.do("hint", `"round":1`).refused("not_allowed")
	hal.press(1, 0, 0).pressed()
	ivy.hear("standings", "20")
	ivy.do("resign", `"round":1`)
	replay := spectator.sees(`"replay"`).text("replay")
	r.varying(append([]string{"steps", "presses"}, times...)...)
	spectator.hear("progress")
	r.call(200, nobody, "GET replays/"+replay)
}

func tourShares(r *recorder, host, friend guest) {
	r.varying(append([]string{"owners", "in_sight"}, dealt...)...)
	defer r.varying(times...)
	id := r.room(host, `{"shares":"hidden","board":["1100011"]}`)
	hal := r.join(host, id)
	hal.sees(`"owners"`)
	ivy := r.join(friend, id)
	ivy.sees(`"owners"`)
	hal.do("show", `"round":1`).sees(`"shown"`)
}

func tourParty(r *recorder, host, friend guest) {
	id := r.room(host, `{"mode":"race","countdown_ms":0,"playlist":[{"board":["11"]},{"board":["11"]}]}`)
	hal, ivy := r.join(host, id), r.join(friend, id)
	hal.do("ready").hear("player", `"ready":true`)
	ivy.do("ready").sees(`"playing"`)
	hal.press(1, 0, 0).pressed()
	r.wait(5 * time.Second)
	ivy.press(1, 0, 0).sees(`"points":1000`)
	hal.do("ready")
	ivy.do("ready").sees(`"handicap_ms"`)
	hal.press(2, 0, 0).refused("not_playing")
	r.call(204, operator, "DELETE admin/rooms/"+id)
}

func tourEvent(r *recorder, host, friend guest) {
	r.varying(append([]string{"code", "paused_at", "total_ms", "too_fast"}, times...)...)
	defer r.varying(times...)
	r.call(200, nobody, "GET playlists")
	opened := r.call(201, host, "POST rooms",
		`{"mode":"event","countdown_ms":0,"teams":2,"choose_teams":true,"playlist":[{"board":["1111"]}]}`)
	id := r.call(200, nobody, "GET codes/"+opened.text("code")).text("room")
	hal, ivy := r.enter(host, id, "a"), r.enter(friend, id, "a")
	hal.hear("summary", `"racers":1`)
	phone := r.guest("Phone")
	r.call(204, host, "PUT rooms/"+id+"/remote", fmt.Sprintf(`{"code":%q}`, r.call(200, phone, "POST rooms/"+id+"/remote").text("code")))
	r.call(204, host, "DELETE rooms/"+id+"/remote")
	ivy.do("team", `"team":2`).acked()
	hal.do("rename", target(friend), `"name":"Ivo"`).hear("field", "Ivo")
	hal.do("configure", `"settings":{"auto_advance_ms":5000,"chat_off":true,"made_up_names":true}`).acked()
	hal.do("start").sees(`"playing"`)
	ivy.press(1, 0, 0).pressed()
	hal.tell(`{"t":"page","page":1}`).hear("boards")
	hal.do("pause").acked()
	hal.do("add_time", `"round":1,"ms":1000`).acked()
	hal.do("resume").acked()
	hal.do("end_round", `"round":1`).acked()
	stored := ivy.sees(`"replay"`)
	r.call(200, host, "GET rooms/"+id+"/standings")
	r.call(200, nobody, "GET standings/"+stored.text("standings_id"))
	r.call(200, nobody, "GET replays/"+stored.text("replay"))
}

func tourSearch(r *recorder, host, friend guest) {
	r.varying(append([]string{"window"}, dealt...)...)
	r.call(200, host, "PUT match", `{"pool":"classic"}`)
	r.wait(3 * time.Second)
	r.call(200, host, "GET match?wait=true")
	r.call(200, friend, "PUT match", `{"pool":"classic"}`)
	r.call(200, host, "GET match")
	r.join(friend, r.call(200, friend, "GET match").text("room")).hear("state", `"abandoned"`)
	lone := r.guest("Max")
	r.join(lone, r.call(200, lone, "POST match/bot", `{"pool":"small","level":"easy"}`).text("room"))
	r.join(lone, r.call(200, lone, "POST daily/today/play").text("room"))
}
