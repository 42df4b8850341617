package room

import (
	"cmp"
	"strconv"

	"github.com/lightsout/lightsout/protocol"
)

var botNames = map[protocol.BotLevel]string{
	protocol.BotEasy: "Easy bot", protocol.BotMedium: "Medium bot", protocol.BotHard: "Hard bot", protocol.BotPerfect: "Perfect bot",
}

// bot keeps its coming presses in the room, so that it plays on whichever node survives.
type bot struct {
	Level protocol.BotLevel
	// Script is a ghost's presses, for every round.
	Script [][3]int       `json:",omitempty"`
	Plan   []plannedPress `json:",omitempty"`
	// Serial names the one Plan entry that the bot would take now.
	Serial int
	// District is the top left cell of the one that the bot works in.
	District *cell `json:",omitempty"`
}

type plannedPress struct {
	At   int64
	Cell cell
}

func errBotLevel(code protocol.Code) *protocol.Error {
	return refusal(code, "a bot's level must be easy, medium, hard or perfect")
}

func botLimit(config protocol.Config) int {
	if config.District != 0 {
		return maxCityBots
	}
	return maxBots
}

func errTooManyBots(limit int) *protocol.Error {
	return refusal(protocol.NotAllowed, "a room has at most %d bots", limit).Because("too_many_bots", "max", limit)
}

func (s *seat) isBot() bool { return s.Bot != nil }

func (s *seat) botLevel() protocol.BotLevel {
	if s.Bot == nil {
		return ""
	}
	return s.Bot.Level
}

func (r *Room) seatBot(b Bot) *seat {
	s := r.takeSeat("bot-"+strconv.Itoa(r.nextSerial()), cmp.Or(b.Name, botNames[b.Level]))
	s.Ready, s.OfflineSince, s.Bot = true, 0, &bot{Level: b.Level, Script: b.Presses}
	r.cancelPlan(s)
	return s
}

func (r *Room) addBot(_ connection, c *Command) *protocol.Error {
	switch {
	case botNames[c.Command.Level] == "":
		return errBotLevel(protocol.NotAllowed)
	case r.seated() >= r.s.Config.Seats:
		return refusal(protocol.RoomFull, "all %d seats are taken", r.s.Config.Seats).Because("no_seat_for_bot")
	case r.countSeats((*seat).isBot) >= botLimit(r.s.Config):
		return errTooManyBots(botLimit(r.s.Config))
	}
	r.announcePlayer(r.seatBot(Bot{Level: c.Command.Level}))
	return nil
}

func (r *Room) cancelPlan(s *seat) { s.Bot.Plan, s.Bot.Serial = nil, r.nextSerial() }

func (r *Room) botInPlay(s *seat) bool {
	if s.Bot == nil {
		return false
	}
	_, err := r.boardToPlay(s, r.s.Round.Number)
	return err == nil
}

func (r *Room) needsPlan(s *seat) bool {
	return r.botInPlay(s) && len(s.Bot.Plan) == 0 && s.Bot.Level != protocol.BotGhost &&
		(r.s.Config.District == 0 || s.Bot.District != nil) && r.mode().botsMayPlay()
}

func (p *Plan) applyTo(r *Room) {
	if s := r.seatAt(p.Seat); s != nil && r.needsPlan(s) && s.Bot.Serial == p.Serial {
		r.schedule(s, p.Presses[:min(len(p.Presses), maxPlanPresses)])
	}
}

func (r *Room) schedule(s *seat, presses [][3]int) {
	r.cancelPlan(s)
	for _, press := range presses {
		if ms, x, y := press[0], press[1], press[2]; ms >= 0 && ms <= protocol.MaxTimeLimitMS && r.s.Round.Puzzle.Board.Contains(x, y) {
			s.Bot.Plan = append(s.Bot.Plan, plannedPress{At: r.s.Now + int64(ms), Cell: cellAt(x, y)})
		}
	}
}

func (r *Room) pressForBot(s *seat) {
	next := s.Bot.Plan[0]
	s.Bot.Plan = s.Bot.Plan[1:]
	target, _ := r.boardToPlay(s, r.s.Round.Number)
	// A bot does not undo what a teammate has just pressed.
	if !r.collides(s, next.Cell, 0) && !r.closed(next.Cell) {
		r.applyPress(s, target, next.Cell, link{})
	}
}
