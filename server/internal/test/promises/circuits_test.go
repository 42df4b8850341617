//go:build unix

package promises

const (
	// wired is cleared by (0,0), and twoDistricts by (0,0) and (3,0).
	wired        = `"board":["110"],"wiring":[48,24,0]`
	twoDistricts = `"rule":"diagonal","district":3,"board":["100100","010010","000000"]`
)

// circuitRooms are a wired room and a city in mid-round, and the replay of a round of each.
type circuitRooms struct {
	player      guest
	wired, city string
	replays     []string
}

func openCircuits(r *recorder) circuitRooms {
	c := circuitRooms{player: r.guest("Una")}
	c.wired, c.city = r.room(c.player, "{"+wired+"}"), r.room(c.player, "{"+twoDistricts+"}")
	wired, city := r.enter(c.player, c.wired, "a"), r.enter(c.player, c.city, "a")
	c.replays = []string{
		wired.press(1, 0, 0).sees(`"replay"`).text("replay"),
		city.press(1, 0, 0).press(1, 3, 0).sees(`"replay"`).text("replay"),
	}
	wired.do("restart", `"round":1`).acked()
	city.do("restart", `"round":1`).press(2, 0, 0).pressed()
	return c
}

func (c circuitRooms) resume(r *recorder) {
	r.varying("online", "starts_at")
	for _, id := range c.replays {
		r.call(200, nobody, "GET replays/"+id)
	}
	r.call(200, nobody, "GET rooms/"+c.city)
	wired, city := r.enter(c.player, c.wired, "later"), r.enter(c.player, c.city, "later")
	city.press(2, 1, 1).refused("district_done")
	r.varying(append([]string{"online"}, times...)...)
	wired.press(2, 0, 0).sees(`"finished"`)
	city.press(2, 3, 0).sees(`"finished"`)
}

func tourCircuits(r *recorder, host guest) {
	r.call(200, nobody, "POST boards/analyze", "{"+wired+"}")
	r.call(200, nobody, "POST boards/parse", "2x2:8421,8")
	drawn := r.room(host, `{"edit":true}`)
	r.call(200, host, "PUT rooms/"+drawn+"/board", "{"+wired+"}")
	r.call(200, nobody, "GET rooms/"+drawn)
	r.dial("spectator", drawn, `{"t":"hello","role":"spectator","format":1}`).dropped("upgrade_needed")
	hal := r.enter(host, drawn, "newer")
	hal.do("start").sees(`"playing"`)
	r.call(200, nobody, "GET replays/"+hal.press(1, 0, 0).sees(`"replay"`).text("replay"))

	city := r.room(host, `{"public":true,`+twoDistricts+"}")
	hal = r.enter(host, city, "newer")
	hal.press(1, 0, 0).press(1, 1, 1).refused("district_done")
	hal.do("hint", `"round":1,"x":4,"y":2`).hear("hint")
	hal.tell(`{"t":"mark","x":4,"y":2}`).hear("mark", `"at"`)
	r.call(200, nobody, "GET replays/"+hal.press(1, 3, 0).sees(`"replay"`).text("replay"))
	r.call(204, operator, "DELETE admin/rooms/"+city)
}
