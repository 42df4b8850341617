package room

import "github.com/lightsout/lightsout/protocol"

// RoundTrip is the time that a ping on a socket took. Only a room that CreditsLag may be given one.
type RoundTrip struct {
	Socket uint64
	MS     int
}

// CreditsLag reports whether the room wants to know its players' round trips.
func (r *Room) CreditsLag() bool { return r.s.Config.LagCreditMS > 0 && !r.mode().sharesBoard() }

// applyTo keeps a socket's least round trip, since a longer one was held up by something other than distance. A
// player with several sockets is credited for the nearest.
func (e *RoundTrip) applyTo(r *Room) {
	from, ok := r.sockets[e.Socket]
	ms := min(max(e.MS, 1), maxRoundTripMS)
	if !ok || from.link.RoundTripMS != 0 && from.link.RoundTripMS <= ms {
		return
	}
	from.link.RoundTripMS = ms
	for _, l := range from.seat.Links {
		if l.RoundTripMS != 0 {
			ms = min(ms, l.RoundTripMS)
		}
	}
	if from.seat.RoundTripMS != ms {
		from.seat.RoundTripMS = ms
		r.announcePlayer(from.seat)
	}
}

// creditedMS is the time by which a racer who has cleared is placed.
func (racer *racer) creditedMS() int64 { return racer.TimeMS - int64(racer.CreditMS) }

// decideWinner runs once no press that is still on its way could beat the clears so far.
func (r race) decideWinner() {
	round := &r.s.Round
	round.DecidedAt = 0
	if round.Winner != nil || r.s.Config.Goal != protocol.FirstToClear {
		return
	}
	best := round.Racers[0]
	for _, racer := range round.Racers {
		if r.compareRacers(racer, best) < 0 {
			best = racer
		}
	}
	round.Winner = new(best.Seat)
}
