package game

import (
	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/internal/cells"
	"github.com/lightsout/lightsout/room/internal/seat"
)

// CancelPlan drops a bot's coming presses, and any plan that is on its way.
func (g *Game) CancelPlan(s *seat.Seat) {
	s.Bot.Plan = nil
	s.Bot.Serial = g.NextSerial()
}

// Schedule gives a bot its coming presses, as [ms from now, x, y].
func (g *Game) Schedule(s *seat.Seat, presses [][3]int) {
	g.CancelPlan(s)
	for _, press := range presses {
		ms, x, y := press[0], press[1], press[2]
		if ms >= 0 && ms <= protocol.MaxTimeLimitMS && g.Round.Puzzle.Board.Contains(x, y) {
			s.Bot.Plan = append(s.Bot.Plan, seat.PlannedPress{At: g.Now + int64(ms), Cell: cells.At(x, y)})
		}
	}
}
