package room

import (
	"cmp"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
)

// racer outlasts its seat, so that someone who leaves is still in the result.
type racer struct {
	protocol.Result
	Board *board.Board
	// Stopped is 1 for the first racer to clear or forfeit, 2 for the next, and so on.
	Stopped int  `json:",omitempty"`
	Left    bool `json:",omitempty"`
}

func (r *Room) racerAt(seat int) *racer {
	for _, racer := range r.s.Round.Racers {
		if racer.Seat == seat && !racer.Left {
			return racer
		}
	}
	return nil
}

func (r *Room) racersWith(status protocol.Status) int {
	count := 0
	for _, racer := range r.s.Round.Racers {
		if racer.Status == status {
			count++
		}
	}
	return count
}

func (r *Room) underWay() bool {
	return r.s.Round.Phase == protocol.Countdown || r.s.Round.Phase == protocol.Playing
}

func (s *seat) setToRace() bool { return s.online() && s.Ready }

func (r *Room) considerCountdown() {
	if r.s.Series.Binding {
		if r.s.Series.Played > 0 || r.countSeats((*seat).online) == r.seated() {
			r.beginCountdown()
		}
		return
	}
	fewest := 2
	if r.s.Origin.Kind == protocol.KindDaily {
		fewest = 1
	}
	ready := r.countSeats((*seat).setToRace)
	enough := ready >= fewest && r.countSeats(func(s *seat) bool { return s.present() && s.Ready }) > 0
	switch round := &r.s.Round; {
	case enough && ready == r.countSeats((*seat).online):
		r.beginCountdown()
	case enough && round.NextAt == 0:
		round.NextAt = r.s.Now + lobbyWaitMS
		r.announceState()
	case !enough && round.NextAt != 0:
		round.NextAt = 0
		r.announceState()
	}
}

func (r *Room) endLobbyWait() {
	if r.s.Series.Binding {
		r.abandon()
		return
	}
	r.beginCountdown()
}

func (r *Room) beginCountdown() {
	round := &r.s.Round
	for s := range r.seats() {
		if s.setToRace() || r.s.Series.Binding {
			round.Racers = append(round.Racers, &racer{Result: s.result(), Board: round.Puzzle.Board.Clone()})
		}
	}
	round.Phase, round.NextAt = protocol.Countdown, 0
	round.StartsAt = r.s.Now + int64(r.s.Config.CountdownMS)
	r.announceState()
}

func (r *Room) beginRace() {
	r.s.Round.Phase = protocol.Playing
	for s := range r.seats() {
		if s.Bot != nil && s.Bot.Level == protocol.BotGhost {
			r.schedule(s, s.Bot.Script)
		}
	}
	r.announceState()
}

func (r *Room) stop(racer *racer, status protocol.Status) {
	racer.Status = status
	racer.Stopped = len(r.s.Round.Racers) - r.racersWith("")
}

func (r *Room) clear(racer *racer) {
	round := &r.s.Round
	r.stop(racer, protocol.Cleared)
	racer.TimeMS = r.s.Now - round.StartsAt
	if round.Winner == nil && r.s.Config.Goal == protocol.FirstToClear {
		round.Winner = new(racer.Seat)
	}
	if !r.considerFinish() {
		r.announceState()
	}
}

func (r *Room) resign(from connection, c *Command) *protocol.Error {
	if _, err := r.boardToPlay(from.seat, c.Command.Round); err != nil {
		return err
	}
	if !r.isRace() {
		return refusal(protocol.NotAllowed, "only a racer can resign")
	}
	r.stop(r.racerAt(from.seat.Number), protocol.Forfeited)
	r.announcePlayer(from.seat)
	return nil
}

// walkOut is for a player who has left or stayed away: they forfeit the round, and a match altogether.
func (r *Room) walkOut(s *seat) {
	if racer := r.racerAt(s.Number); racer != nil && racer.Status == "" && r.underWay() {
		r.stop(racer, protocol.Forfeited)
	}
	r.quitSeries(s)
}

// considerFinish reports whether it ended the round.
func (r *Room) considerFinish() bool {
	going := r.racersWith("")
	// The last racer plays on if alone from the start, or still able to beat another's count.
	mayPlayOn := len(r.s.Round.Racers) == 1 || r.s.Config.Goal == protocol.FewestPresses && r.racersWith(protocol.Cleared) > 0
	if going > 1 || going == 1 && mayPlayOn {
		return false
	}
	r.finishRace(going == 1)
	return true
}

func (r *Room) finishRace(survivorWins bool) {
	round := &r.s.Round
	slices.SortStableFunc(round.Racers, r.compareRacers)
	for i, racer := range round.Racers {
		racer.Place = i + 1
		if i > 0 && r.compareRacers(round.Racers[i-1], racer) == 0 {
			racer.Place = round.Racers[i-1].Place
		}
	}
	if best := round.Racers[0]; best.Status == protocol.Cleared || survivorWins {
		round.Winner = new(best.Seat)
	}
	r.finish()
}

var statusRank = map[protocol.Status]int{protocol.Cleared: 0, "": 1, protocol.Forfeited: 2}

func (r *Room) compareRacers(a, b *racer) int {
	switch {
	case a.Status != b.Status:
		return cmp.Compare(statusRank[a.Status], statusRank[b.Status])
	case a.Status == protocol.Forfeited:
		return cmp.Compare(b.Stopped, a.Stopped)
	case a.Status == protocol.Cleared && r.s.Config.Goal == protocol.FewestPresses && a.Presses != b.Presses:
		return cmp.Compare(a.Presses, b.Presses)
	}
	return cmp.Compare(a.Stopped, b.Stopped)
}
