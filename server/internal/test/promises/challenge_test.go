//go:build unix

package promises

import (
	"testing"
	"time"

	"github.com/lightsout/lightsout/server"
)

// attempt clears a player's next board of a challenge, and gives the replay's id.
func (r *recorder) attempt(who guest, challenge string, pause time.Duration) string {
	p := r.enter(who, r.call(200, who, "POST challenges/"+challenge+"/play").text("room"), "a")
	p.do("ready").sees(`"countdown"`)
	r.wait(3*time.Second + pause)
	return p.press(1, 0, 0).press(1, 1, 1).press(1, 2, 2).sees(`"replay"`).text("replay")
}

// openChallenge has been played by two, and answered. A third has opened its board, and refuses the maker's others.
type openChallenge struct {
	id, answer, lone, replay, room string
	maker, friend, late            guest
}

func sendAChallenge(r *recorder) openChallenge {
	c := openChallenge{maker: r.guest("Pia"), friend: r.guest("Sol"), late: r.guest("Tam")}
	playlist := `{"title":"Kept","playlist":[{` + puzzle + `}]}`
	c.id = r.call(201, c.maker, "POST challenges", playlist).text("id")
	c.lone = r.call(201, c.maker, "POST challenges", playlist).text("id")
	c.replay = r.attempt(c.maker, c.id, time.Second)
	r.attempt(c.friend, c.id, 2*time.Second)
	c.answer = r.call(201, c.friend, "POST challenges/"+c.id+"/answer").text("id")
	c.room = r.call(200, c.late, "POST challenges/"+c.id+"/play").text("room")
	r.call(204, c.late, "PUT players/me/refused/"+c.maker.id)
	return c
}

func (c openChallenge) resume(r *recorder) {
	r.varying("at")
	for _, id := range []string{c.id, c.answer, c.lone} {
		r.call(200, c.maker, "GET challenges/"+id)
	}
	r.call(200, c.maker, "GET players/me/games")
	r.call(200, c.maker, "GET replays/"+c.replay)
	r.call(403, nobody, "GET replays/"+c.replay)
	r.call(409, c.friend, "POST challenges/"+c.id+"/play")
	r.call(200, c.late, "GET players/me/refused")
	r.call(200, c.late, "POST challenges/"+c.id+"/play")
	r.enter(c.late, c.room, "later")
}

func tourChallenge(r *recorder, maker, friend guest) {
	r.varying(append([]string{"ends_at", "total_ms"}, dealt...)...)
	id := r.call(201, maker, "POST challenges", `{"title":"Friday","days":2,"playlist":[{`+puzzle+`}]}`).text("id")
	replay := r.attempt(maker, id, 2*time.Second)
	r.call(403, friend, "GET replays/"+replay)
	r.call(200, friend, "GET challenges/"+id)
	r.attempt(friend, id, time.Second)
	r.call(200, friend, "GET replays/"+replay)
	r.call(200, friend, "GET challenges/"+id+"?limit=10")
	r.call(200, maker, "GET players/me/games")
	r.call(204, maker, "POST challenges/"+id+"/seen")
	answer := r.call(201, maker, "POST challenges/"+id+"/answer").text("id")
	r.call(200, friend, "GET challenges/"+answer)
	r.call(204, friend, "PUT players/me/refused/"+maker.id)
	r.call(200, friend, "GET players/me/refused")
	r.call(204, friend, "DELETE players/me/refused/"+maker.id)
	r.call(204, friend, "DELETE players/me/games/"+answer)
	r.call(200, friend, "GET players/me/export")
}

func TestAChallengeOpensUpWhenItEnds(t *testing.T) {
	at(t, firstDay, func(t *testing.T) {
		r := &recorder{wire: newWire(t, startNode(t, server.Config{Data: t.TempDir()}), nil)}
		maker, late := r.guest("Nia"), r.guest("Oz")
		id := r.call(201, maker, "POST challenges", `{"days":1,"playlist":[{`+puzzle+`}]}`).text("id")
		replay := r.attempt(maker, id, time.Second)
		r.call(403, nobody, "GET replays/"+replay)
		r.wait(24 * time.Hour)
		r.call(200, nobody, "GET replays/"+replay)
		r.call(201, late, "POST replays/"+replay+"/ghost")
		r.call(409, late, "POST challenges/"+id+"/play")
	})
}
