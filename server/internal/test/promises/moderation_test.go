//go:build unix

package promises

import "fmt"

func tourModeration(r *recorder) {
	r.varying(append([]string{"code", "rooms", "live_rooms", "sockets", "log"}, times...)...)
	host, troll := r.guest("Nan"), r.guest("Oz")
	r.call(200, nobody, "POST players/recovery", fmt.Sprintf(`{"code":%q}`, r.call(201, host, "POST players/me/recovery").text("code")))
	r.call(200, host, "GET players/me/recovery")
	r.call(200, nobody, "GET notices/legal")

	id := r.room(host, `{"keep_host":true,"waiting_room":true,"host_leads":true,`+puzzle+"}")
	nan := r.enter(host, id, "a")
	r.call(200, nobody, "GET overlays/"+r.call(200, host, "PUT rooms/"+id+"/overlay").text("id"))
	r.knock(troll, id).dropped("room_locked")
	nan.hear("waiting", `"count":1`)
	r.call(200, host, "GET rooms/"+id+"/waiting")
	nan.do("admit", target(troll), `"on":true`).acked()
	oz := r.enter(troll, id, "a")
	nan.do("appoint", target(troll), `"on":true`).hear("player", `"moderator":true`)
	nan.do("moderate", `"settings":{"chat_gap_ms":5000,"press_gap_ms":1000}`).acked()
	oz.do("chat", `"text":"boo"`).acked()
	r.call(204, host, "POST reports", fmt.Sprintf(`{%s,"room":%q,"line":1}`, target(troll), id))
	nan.do("delete_line", `"line":1`).hear("withdrawn")
	r.call(204, operator, "DELETE admin/reports/"+r.overview().text("reports", 0, "id"))
	r.call(204, operator, "PUT admin/removals/"+troll.id)
}

// overview leaves out of the conversation what depends on the day and the store.
func (r *recorder) overview() doc {
	overview := r.call(200, operator, "GET admin/overview")
	delete(overview.fields(), "days")
	delete(overview.fields(), "fill")
	return overview
}

// moderatedRoom has house rules, a moderator, a reported line and someone at its door.
type moderatedRoom struct {
	id, overlay, recoveryCode string
	host, moderator, waiting  guest
}

// moderate leaves one of each record that moderation and recovery store.
func moderate(r *recorder) moderatedRoom {
	m := moderatedRoom{host: r.guest("Pat"), moderator: r.guest("Quin"), waiting: r.guest("Rae")}
	m.recoveryCode = r.call(201, m.host, "POST players/me/recovery").text("code")
	r.call(200, m.host, "PATCH players/me", `{"name":"Patty"}`)
	m.id = r.room(m.host, `{"keep_host":true,`+puzzle+"}")
	m.overlay = r.call(200, m.host, "PUT rooms/"+m.id+"/overlay").text("id")
	host := r.enter(m.host, m.id, "a")
	r.enter(m.moderator, m.id, "a").do("chat", `"text":"boo"`).acked()
	r.call(204, m.host, "POST reports", fmt.Sprintf(`{%s,"room":%q,"line":1}`, target(m.moderator), m.id))
	host.do("appoint", target(m.moderator), `"on":true`).acked()
	host.do("moderate", `"settings":{"waiting_room":true,"chat_gap_ms":5000}`).acked()
	r.knock(m.waiting, m.id).dropped("room_locked")
	return m
}

func (m moderatedRoom) resume(r *recorder) {
	r.varying("online", "live_rooms", "sockets")
	r.call(200, m.host, "GET players/me")
	r.call(200, m.host, "GET players/me/recovery")
	r.call(200, nobody, "GET overlays/"+m.overlay)
	// Which rooms a node holds by now is no part of what was stored.
	delete(r.overview().fields(), "rooms")
	r.knock(m.waiting, m.id).dropped("room_locked")
	r.enter(m.moderator, m.id, "later").do("admit", target(m.waiting), `"on":true`).acked()
	r.enter(m.waiting, m.id, "later")
	r.call(200, nobody, "POST players/recovery", fmt.Sprintf(`{"code":%q}`, m.recoveryCode))
}
