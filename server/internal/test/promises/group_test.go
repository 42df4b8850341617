//go:build unix

package promises

import (
	"fmt"
	"time"
)

// keptGroup has a member who has done its homework, a free place, a newcomer who waits, and a list.
type keptGroup struct {
	id, homework   string
	leader, member guest
}

func startAGroup(r *recorder) keptGroup {
	g := keptGroup{leader: r.guest("Una"), member: r.guest("Vic")}
	g.id = r.call(201, g.leader, "POST groups", `{"name":"Tuesdays","roster":["Vic Moth","Wyn Owl"]}`).text("id")
	r.call(202, g.member, "POST groups/"+g.id+"/members", `{"name":"vic"}`)
	r.call(204, g.leader, "POST groups/"+g.id+"/admit")
	r.call(202, r.guest("Xan"), "POST groups/"+g.id+"/members", `{"name":"Xan"}`)
	r.call(204, g.leader, "POST groups/"+g.id+"/lists", `{"name":"Week 1","playlist":[{`+puzzle+`}]}`)
	terms := fmt.Sprintf(`{"group":%q,"practice":true,"playlist":[{%s}]}`, g.id, puzzle)
	g.homework = r.call(201, g.leader, "POST challenges", terms).text("id")
	p := r.enter(g.member, r.call(200, g.member, "POST challenges/"+g.homework+"/play").text("room"), "a")
	p.do("ready").sees(`"playing"`)
	p.press(1, 0, 0).press(1, 1, 1).press(1, 2, 2).sees(`"replay"`)
	r.wait(2 * time.Second)
	return g
}

func (g keptGroup) tour(r *recorder) {
	r.varying(append([]string{"ends_at", "total_ms", "code"}, times...)...)
	defer r.varying(times...)
	path := "groups/" + g.id
	r.call(200, g.leader, "GET "+path)
	r.call(200, g.member, "GET "+path)
	r.call(200, g.leader, "GET "+path+"/games/"+g.homework)
	r.call(200, g.leader, "GET "+path+"/lists")
	r.call(200, g.leader, "GET challenges/"+g.homework)
	r.call(200, g.member, "GET players/me/groups")
	r.call(200, g.member, "GET players/me/export")
	r.call(403, r.guest("Yul"), "GET "+path)

	r.call(200, g.leader, "POST rosters/parse", "Name\nZed Newt")
	r.call(204, g.leader, "POST "+path+"/roster", `{"roster":["Zed Newt"]}`)
	r.call(204, g.leader, "PATCH "+path, `{"name":"Fridays"}`)
	r.call(204, g.leader, "POST "+path+"/turn-away")
	r.call(204, g.leader, "PATCH "+path+"/members/1", `{"name":"Victor Moth","leads":true}`)
	r.call(204, g.leader, "DELETE "+path+"/members/2")
	r.call(204, g.leader, "DELETE "+path+"/lists?name=Week+1")
	r.call(200, nobody, "GET codes/"+r.call(200, g.leader, "POST "+path+"/code").text("code"))
	r.call(204, nobody, "POST playlists/check", `{"playlist":[{`+puzzle+`}]}`)
	terms := fmt.Sprintf(`"group":%q,"title":"Finals","playlist":[{%s}]`, g.id, puzzle)
	r.call(201, g.leader, "POST rooms", `{"mode":"event",`+terms+"}")
	r.call(204, g.leader, "POST challenges/"+r.call(201, g.leader, "POST challenges", "{"+terms+"}").text("id")+"/look")
	r.call(204, g.leader, "POST "+path+"/close-term")
	r.call(204, g.leader, "DELETE "+path+"/games/"+g.homework)
	r.call(200, g.member, "GET "+path+"?term=1")
	r.call(204, g.leader, "DELETE "+path)
}
