package oldroom

import (
	"cmp"
	"strconv"
)

var botNames = map[string]string{"easy": "Easy bot", "medium": "Medium bot", "hard": "Hard bot", "perfect": "Perfect bot"}

func botLimit(config Config) int {
	if config.District != 0 {
		return maxCityBots
	}
	return maxBots
}

func (s *Seat) isBot() bool   { return s.Bot != nil }
func (s *Seat) isGhost() bool { return s.botLevel() == ghostLevel }

func (s *Seat) botLevel() string {
	if s.Bot == nil {
		return ""
	}
	return s.Bot.Level
}

func (r *Room) seatBot(level, name string, script [][3]int) {
	s := r.takeSeat("bot-"+strconv.Itoa(r.nextSerial()), cmp.Or(name, botNames[level]))
	s.Ready = true
	s.OfflineSince = 0
	s.Bot = &Bot{Level: level, Script: script}
	r.cancelPlan(s)
}

func (r *Room) addBot(_ *Seat, c *command) bool {
	if botNames[c.Command.Level] == "" || r.seated() >= r.Config.Seats || r.countSeats((*Seat).isBot) >= botLimit(r.Config) {
		return false
	}
	r.seatBot(c.Command.Level, "", nil)
	r.changed()
	return true
}

func (r *Room) cancelPlan(s *Seat) {
	s.Bot.Plan = nil
	s.Bot.Serial = r.nextSerial()
}

func (r *Room) botInPlay(s *Seat) bool {
	return s.Bot != nil && r.boardToPlay(s, r.Round.Number) != nil
}

// botsMayPlay lets a bot help on a shared board only once a person has begun, and only while one is there.
func (r *Room) botsMayPlay() bool {
	return r.Config.Mode == Race || r.Round.StartsAt != 0 && r.countSeats((*Seat).present) > 0
}

// plan gives a bot [ms from this entry, x, y] for each of its next presses.
type plan struct {
	Seat, Serial int
	Presses      [][3]int
}

func (p *plan) applyTo(r *Room) {
	s := r.seatAt(p.Seat)
	if s == nil || !r.botInPlay(s) || s.isGhost() || len(s.Bot.Plan) > 0 || s.Bot.Serial != p.Serial {
		return
	}
	if (r.Config.District == 0 || s.Bot.District != nil) && r.botsMayPlay() {
		r.schedule(s, p.Presses[:min(len(p.Presses), maxPlanPresses)])
	}
}

func (r *Room) schedule(s *Seat, presses [][3]int) {
	r.cancelPlan(s)
	for _, press := range presses {
		if ms, x, y := press[0], press[1], press[2]; within(ms, 0, maxTimeLimitMS) && r.Round.Puzzle.Board.contains(x, y) {
			s.Bot.Plan = append(s.Bot.Plan, PlannedPress{At: r.Now + int64(ms), Cell: cellAt(x, y)})
		}
	}
}

func (r *Room) pressForBot(s *Seat) {
	next := s.Bot.Plan[0]
	s.Bot.Plan = s.Bot.Plan[1:]
	if !r.collides(s, next.Cell, 0) && !r.closed(next.Cell) {
		r.applyPress(s, r.boardToPlay(s, r.Round.Number), next.Cell)
	}
}

// spreadBots gives each bot a lit district to itself, for as long as there are any.
func (r coop) spreadBots() {
	var idle []*Seat
	var withBot, withPerson CellSet
	for s := range r.seats() {
		if undo := s.Play.Undo; len(undo) > 0 && s.present() {
			x, y := undo[len(undo)-1].XY()
			district := r.areaOf(r.Round.Shared, x, y)
			withPerson.add(cellAt(district.left, district.top))
		}
		if s.Bot == nil {
			continue
		}
		if s.Bot.District != nil && r.closed(*s.Bot.District) {
			s.Bot.District = nil
			r.cancelPlan(s)
		}
		if s.Bot.District != nil {
			withBot.add(*s.Bot.District)
		} else {
			idle = append(idle, s)
		}
	}
	for _, s := range idle {
		s.Bot.District = r.districtForBot(withBot, withPerson)
		if s.Bot.District == nil {
			return
		}
		withBot.add(*s.Bot.District)
	}
}

// districtForBot works from the edge inwards, and goes where a person last pressed only when nothing else is left.
func (r coop) districtForBot(withBot, withPerson CellSet) (best *Cell) {
	city, side, lowest := r.Round.Shared, r.Config.District, 0
	for y := 0; y < city.height; y += side {
		for x := 0; x < city.width; x += side {
			corner := cellAt(x, y)
			cost := min(x, y, city.width-1-x, city.height-1-y) / side
			if withPerson.has(corner) {
				cost += maxSide
			}
			if !withBot.has(corner) && (best == nil || cost < lowest) && !r.closed(corner) {
				best, lowest = &corner, cost
			}
		}
	}
	return best
}
