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
	r.call(200, host, "GET rooms/"+id+"/waiting")
	nan.do("admit", target(troll), `"on":true`).acked()
	oz := r.enter(troll, id, "a")
	nan.do("appoint", target(troll), `"on":true`).hear("player", `"moderator":true`)
	nan.do("moderate", `"settings":{"chat_gap_ms":5000,"press_gap_ms":1000}`).acked()
	oz.do("chat", `"text":"boo"`).acked()
	r.call(204, host, "POST reports", fmt.Sprintf(`{%s,"room":%q,"line":1}`, target(troll), id))
	nan.do("delete_line", `"line":1`).hear("withdrawn")
	r.call(204, operator, "DELETE admin/reports/"+r.call(200, operator, "GET admin/overview").text("reports", 0, "id"))
	r.call(204, operator, "PUT admin/removals/"+troll.id)
}

// moderate leaves one of each record that moderation and recovery store.
func (p *past) moderate(r *recorder) {
	host := r.guest("Pat")
	r.call(201, host, "POST players/me/recovery")
	r.call(200, host, "PUT rooms/"+r.room(host, "{"+puzzle+"}")+"/overlay")
	r.call(204, host, "POST reports", "{"+target(p.ann)+"}")
}
