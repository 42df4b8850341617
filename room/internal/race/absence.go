package race

import (
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/internal/game"
	"github.com/lightsout/lightsout/room/internal/seat"
)

// HasUsedSeat reports whether the room has got past its first lobby.
func (r *Race) HasUsedSeat(*seat.Seat) bool {
	round := &r.game.Round
	return round.Number > 1 || round.Phase != protocol.Lobby && round.Phase != protocol.Editing
}

// Leave forfeits what the seat's player is in the middle of.
func (r *Race) Leave(s *seat.Seat) {
	r.walkOut(s)
	if i := r.racerAt(s.Number); i >= 0 {
		r.Racers[i].Left = true
	}
}

// Return takes a player back into the series, with their wins.
func (r *Race) Return(s *seat.Seat) {
	if p := r.Series.player(s.ID); p != nil {
		p.Gone = false
	}
}

// forfeitsAt is when the seat's player will have been away too long. It is zero unless another person waits for them.
func (r *Race) forfeitsAt(s *seat.Seat) int64 {
	if s.Online() || !r.awaitedInRound(s) && !r.awaitedInSeries(s) {
		return 0
	}
	return s.SeenAt + r.game.Waits.AbsenceMS
}

func (r *Race) stillRacing(s *seat.Seat) bool {
	return r.game.Round.UnderWay() && r.RunAt(s.Number).Going()
}

func (r *Race) awaitedInRound(s *seat.Seat) bool {
	isRival := func(other racer) bool { return other.Seat != s.Number && other.Bot == "" }
	return r.stillRacing(s) && slices.ContainsFunc(r.Racers, isRival)
}

// awaitedInSeries reports whether another person waits for the seat's player between two rounds.
func (r *Race) awaitedInSeries(s *seat.Seat) bool {
	p := r.Series.player(s.ID)
	isRival := func(other seriesPlayer) bool { return other.ID != s.ID && !other.Bot }
	return p != nil && !p.Gone && !r.Series.Over && !r.game.Round.UnderWay() && slices.ContainsFunc(r.Series.Players, isRival)
}

func (r *Race) forfeitAbsent(s *seat.Seat) {
	wasOver := r.Series.Over
	r.walkOut(s)
	if r.Series.Over != wasOver {
		r.game.AnnounceState()
		return
	}
	r.game.AnnouncePlayer(s)
}

// walkOut is for a player who has left or stayed away: they forfeit the round, and a match altogether.
func (r *Race) walkOut(s *seat.Seat) {
	if r.stillRacing(s) {
		r.Heat.Stop(r.RunAt(s.Number), protocol.Forfeited)
	}
	r.quitSeries(s)
}

// quitSeries ends a match that a player walks out of, and a friendly series that has fewer than two players left.
func (r *Race) quitSeries(s *seat.Seat) {
	g := r.game
	if r.Series.Quitter != "" {
		return
	}
	noContest := r.Series.lose(s.ID)
	if !noContest && !r.Series.Binding {
		return
	}
	r.Series.Quitter = s.ID
	switch {
	case g.Round.UnderWay():
		return
	case !r.Series.Binding:
		r.endSeries("")
	case g.Round.Phase == protocol.Lobby:
		r.abandon()
	default:
		leader, _ := r.leader()
		summary := protocol.Replay{Origin: g.Origin, StartedAt: g.Round.StartsAt, Players: slices.Clone(g.Round.Results)}
		g.Unsaved = append(g.Unsaved, game.Record{Replay: summary, Series: r.endSeries(leader)})
	}
	// Being ready was for the series' next round, and must not hurry anyone past its result into another.
	g.UnreadyAll()
}

// excuseWaiting starts the absence of those who had cleared from now, so that a slow rival cannot run it out.
func (r *Race) excuseWaiting() {
	for s := range r.game.Seats.All() {
		if own := r.RunAt(s.Number); own != nil && own.Cleared() && !s.Online() && r.awaitedInSeries(s) {
			s.SeenAt = r.game.Now
		}
	}
}
