package room

import (
	"cmp"
	"strconv"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/room/internal/game"
	"github.com/lightsout/lightsout/room/internal/seat"
)

const (
	maxBots        = 15
	maxCityBots    = 64
	maxPlanPresses = 4096
)

var botNames = map[protocol.BotLevel]string{
	protocol.BotBeginner: "Beginner bot", protocol.BotEasy: "Easy bot",
	protocol.BotMedium: "Medium bot", protocol.BotHard: "Hard bot", protocol.BotPerfect: "Perfect bot",
}

func errBotLevel(code protocol.Code) *protocol.Error {
	return protocol.Errorf(code, "a bot's level must be beginner, easy, medium, hard or perfect")
}

func botLimit(config protocol.Config) int {
	if config.District != 0 {
		return maxCityBots
	}
	return maxBots
}

func errTooManyBots(limit int) *protocol.Error {
	return protocol.Errorf(protocol.NotAllowed, "a room has at most %d bots", limit).Because("too_many_bots", "max", limit)
}

func (r *Room) seatBot(b Bot) *seat.Seat {
	s := r.takeSeat("bot-"+strconv.Itoa(r.s.NextSerial()), cmp.Or(b.Name, botNames[b.Level]))
	s.Bot = &seat.Bot{Level: b.Level, Script: b.Presses}
	s.Ready = true
	r.s.CancelPlan(s)
	return s
}

func (r *Room) addBot(_ *seat.Seat, c *Command) *protocol.Error {
	switch {
	case botNames[c.Command.Level] == "":
		return errBotLevel(protocol.NotAllowed)
	case r.s.Config.Shares != "":
		return protocol.Errorf(protocol.NotAllowed, "bots take no shares").Because("shares_bots")
	case r.s.Seats.Taken() >= r.s.Config.Seats:
		return protocol.Errorf(protocol.RoomFull, "all %d seats are taken", r.s.Config.Seats).Because("no_seat_for_bot")
	case r.s.Seats.Count((*seat.Seat).IsBot) >= botLimit(r.s.Config):
		return errTooManyBots(botLimit(r.s.Config))
	}
	r.s.AnnouncePlayer(r.seatBot(Bot{Level: c.Command.Level}))
	return nil
}

// botsBoard gives the board that a seat's bot may press now, or nil.
func (r *Room) botsBoard(s *seat.Seat) *board.Board {
	if !s.IsBot() || r.s.Round.Phase != protocol.Playing {
		return nil
	}
	target, _ := r.mode.BoardOf(s)
	return target
}

func (r *Room) needsPlan(s *seat.Seat) bool {
	if r.botsBoard(s) == nil || len(s.Bot.Plan) > 0 || s.IsGhost() {
		return false
	}
	hasWork := r.s.Config.District == 0 || s.Bot.District != nil
	return r.s.Coop == nil || hasWork && r.s.Coop.BotsMayPlay()
}

func (r *Room) planNeed(s *seat.Seat) PlanNeed {
	circuit := r.s.Circuit()
	need := PlanNeed{
		Seat: s.Number, Serial: s.Bot.Serial, Level: s.Bot.Level, Rule: circuit.Rule, Wiring: circuit.Wiring, Shared: r.s.Coop != nil,
	}
	if s.Bot.District != nil {
		need.Corner.X, need.Corner.Y = s.Bot.District.XY()
	}
	_, need.Board = circuit.Part(r.botsBoard(s), need.Corner.X, need.Corner.Y)
	return need
}

func (p *Plan) applyTo(r *Room) {
	if s := r.s.Seats.At(p.Seat); s != nil && r.needsPlan(s) && s.Bot.Serial == p.Serial {
		r.s.Schedule(s, p.Presses[:min(len(p.Presses), maxPlanPresses)])
	}
}

func (r *Room) botDeadlines(next *game.Deadline) {
	for s := range r.s.Seats.All() {
		if r.botsBoard(s) != nil && len(s.Bot.Plan) > 0 {
			next.Consider(s.Bot.Plan[0].At, func() { r.pressForBot(s) })
		}
	}
}

func (r *Room) pressForBot(s *seat.Seat) {
	at := s.Bot.Plan[0].Cell
	s.Bot.Plan = s.Bot.Plan[1:]
	if shared := r.s.Coop; shared != nil && (shared.Closed(at) || shared.Collides(s, at, 0)) {
		// A bot does not undo what a teammate has just pressed.
		return
	}
	if target := r.botsBoard(s); target != nil {
		r.toggle(s, target, at, seat.Link{})
	}
}
