package room

import (
	"slices"

	"github.com/lightsout/lightsout/protocol"
)

// participant is someone who has pressed in this co-op round and then left their seat. Their part outlasts the
// seat, and is theirs again if they return. Those who are seated keep theirs in the seat.
type participant struct {
	ID, Name string
	Bot      protocol.BotLevel `json:",omitempty"`
	Play     play
}

var errTooManyParticipants = refusal(protocol.NotAllowed, "a round has at most %d players, seated or not; wait for the next", maxParticipants).
	Because("round_full")

// enrol gives the seat's player a number in this round, at their first press. It is their seat's, unless somebody
// who sat there earlier has that.
func (r coop) enrol(s *seat) {
	if !r.features.keepsParticipants || s.Play.Number != nil {
		return
	}
	round, number := &r.s.Round, s.Number
	has := func(p play) bool { return p.Number != nil && *p.Number == number }
	if slices.ContainsFunc(round.Departed, func(p *participant) bool { return has(p.Play) }) || r.countSeats(func(s *seat) bool { return has(s.Play) }) > 0 {
		// No seat can have a number this high.
		number = max(r.s.Config.Seats, len(r.s.Seats)) + round.Renumbered
		round.Renumbered++
	}
	s.Play.Number = &number
	round.Participants++
}

func (r coop) releaseSeat(s *seat) {
	if s.Play.Number != nil {
		r.s.Round.Departed = append(r.s.Round.Departed, &participant{ID: s.ID, Name: s.Name, Bot: s.botLevel(), Play: s.Play})
	}
}

func (r coop) restoreSeat(s *seat) {
	if back := r.departed(s.ID); back != nil {
		s.Play = back.Play
		r.s.Round.Departed = slices.DeleteFunc(r.s.Round.Departed, func(p *participant) bool { return p == back })
	}
}

func (r *Room) departed(player string) *participant {
	for _, p := range r.s.Round.Departed {
		if p.ID == player {
			return p
		}
	}
	return nil
}

// DepartedPresses counts this round's presses by those who have no seat now.
func (r *Room) DepartedPresses() (presses int) {
	for _, p := range r.s.Round.Departed {
		presses += p.Play.Presses
	}
	return presses
}

// numberInRound is what the round's timeline and results call the seat's player.
func (s *seat) numberInRound() int {
	if s.Play.Number != nil {
		return *s.Play.Number
	}
	return s.Number
}

func (r coop) results() []protocol.Result {
	results := []protocol.Result{}
	for s := range r.seats() {
		if s.Play.Presses > 0 || s.Play.Number != nil {
			results = append(results, s.result())
		}
	}
	for _, p := range r.s.Round.Departed {
		results = append(results, protocol.Result{
			Seat: *p.Play.Number, ID: p.ID, Name: p.Name, Bot: p.Bot, Presses: p.Play.Presses, Helped: p.Play.Helped, Districts: p.Play.Districts,
		})
	}
	slices.SortFunc(results, func(a, b protocol.Result) int { return a.Seat - b.Seat })
	return results
}
