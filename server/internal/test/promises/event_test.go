//go:build unix

package promises

import (
	"fmt"
	"testing"
	"time"

	"github.com/lightsout/lightsout/server"
)

// enter joins as a client of format 2.
func (r *recorder) enter(who guest, room, client string) *peer {
	p := r.dial("entrant", room, fmt.Sprintf(`{"t":"hello","role":"player","token":%q,"client":%q,"format":2}`, who.token, client))
	p.hear("welcome")
	return p
}

// pausedEvent has one round stored, and is paused in its second, where no clock can move it on.
type pausedEvent struct {
	id, code, standings, replay string
	host, racer                 guest
}

func pauseAnEvent(r *recorder) pausedEvent {
	e := pausedEvent{host: r.guest("Nia"), racer: r.guest("Oz")}
	playlist := `[{` + puzzle + `},{` + puzzle + `},{` + wired + `}]`
	opened := r.call(201, e.host, "POST rooms", `{"mode":"event","countdown_ms":0,"teams":2,"playlist":`+playlist+`}`)
	e.id, e.code = opened.text("id"), opened.text("code")
	host, racer := r.enter(e.host, e.id, "a"), r.enter(e.racer, e.id, "a")
	host.do("start").acked()
	stored := racer.press(1, 0, 0).press(1, 1, 1).press(1, 2, 2).sees(`"replay"`)
	e.standings, e.replay = stored.text("standings_id"), stored.text("replay")
	host.do("start").acked()
	racer.press(2, 1, 1).pressed()
	host.do("pause").acked()
	return e
}

func (e pausedEvent) resume(r *recorder) {
	r.varying("online")
	r.call(200, nobody, "GET codes/"+e.code)
	r.call(200, nobody, "GET standings/"+e.standings)
	r.call(200, nobody, "GET replays/"+e.replay)
	r.call(200, e.host, "GET rooms/"+e.id+"/standings")
	racer := r.enter(e.racer, e.id, "later")
	racer.press(2, 0, 0).refused("not_playing")
	r.varying(append([]string{"online", "total_ms", "too_fast"}, times...)...)
	r.enter(e.host, e.id, "later").do("resume").acked()
	racer.press(2, 0, 0).press(2, 2, 2).sees(`"finished"`, `"round":2`, `"replay"`)
	r.call(200, e.host, "GET rooms/"+e.id+"/standings")
}

func TestACodeLastsAsLongAsItsEventIsUsed(t *testing.T) {
	at(t, firstDay, func(t *testing.T) {
		r := &recorder{wire: newWire(t, startNode(t, server.Config{Data: t.TempDir(), RoomTTL: time.Minute}), nil)}
		host := r.guest("Nia")
		open := func() doc { return r.call(201, host, "POST rooms", `{"mode":"event"}`) }
		used, forgotten := open(), open()
		r.enter(host, used.text("id"), "a")
		r.wait(3 * time.Hour)
		r.call(200, nobody, "GET codes/"+used.text("code"))
		r.call(404, nobody, "GET codes/"+forgotten.text("code"))
	})
}
