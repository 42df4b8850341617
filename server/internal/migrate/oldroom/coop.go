package oldroom

import "slices"

// coop is the mode in which everyone clears one board together.
type coop struct{ *Room }

func (coop) roundDeadlines(*deadline)       {}
func (coop) seatDeadlines(*Seat, *deadline) {}
func (coop) concealed() bool                { return false }
func (coop) resign(*Seat) bool              { return false }

func (r coop) openRound() {
	r.Round.Phase = Playing
	r.Round.Shared = r.Round.Puzzle.Board.clone()
}

func (r coop) advance() {
	if r.Round.Phase == Finished && r.someoneWantsAnotherRound() && r.canDeal() {
		r.beginNextRound()
	}
	if r.Config.District != 0 && r.Round.Phase == Playing && r.botsMayPlay() {
		r.spreadBots()
	}
}

func (r coop) boardOf(s *Seat) *Board {
	if s.Play.Number == nil && r.Round.Participants >= maxParticipants {
		return nil
	}
	return r.Round.Shared
}

func (r coop) countPress(s *Seat, at Cell) {
	if r.isFormat2() {
		r.enrol(s)
		r.Round.Credit.press(&s.Play, at)
	}
	s.Play.Odd.flip(at)
	if r.Config.PressGapMS > 0 {
		s.Play.LastAt = r.Now
	}
	round := &r.Round
	for len(round.Recent) > 0 && (len(round.Recent) >= maxRecentPresses || r.Now-round.Recent[0].At > collisionMS) {
		round.Recent = round.Recent[1:]
	}
	round.Recent = append(round.Recent, RecentPress{V: r.V, At: r.Now, Seat: s.Number, Cell: at})
	r.notePress(s.numberInRound(), at)
}

func (r coop) boardCleared(*Seat) {
	record := r.finishRound(EndedByClear)
	if r.isFormat2() {
		r.Round.Results = record.Replay.Players
	}
}

// enrol gives the seat's player a number in this round. It is their seat's, unless somebody who sat there earlier has that.
func (r coop) enrol(s *Seat) {
	if s.Play.Number != nil {
		return
	}
	round, number := &r.Round, s.Number
	has := func(p Play) bool { return p.Number != nil && *p.Number == number }
	departedHasIt := slices.ContainsFunc(round.Departed, func(p *Participant) bool { return has(p.Play) })
	if departedHasIt || r.countSeats(func(s *Seat) bool { return has(s.Play) }) > 0 {
		number = max(r.Config.Seats, len(r.Seats)) + round.Renumbered
		round.Renumbered++
	}
	s.Play.Number = &number
	round.Participants++
}

func (r coop) releaseSeat(s *Seat) {
	if s.Play.Number != nil {
		r.Round.Departed = append(r.Round.Departed, &Participant{ID: s.ID, Name: s.Name, Bot: s.botLevel(), Play: s.Play})
	}
}

func (r coop) restoreSeat(s *Seat) {
	if back := r.departed(s.ID); back != nil {
		s.Play = back.Play
		r.Round.Departed = slices.DeleteFunc(r.Round.Departed, func(p *Participant) bool { return p == back })
	}
}

func (r *Room) departed(player string) *Participant {
	for _, p := range r.Round.Departed {
		if p.ID == player {
			return p
		}
	}
	return nil
}

// numberInRound is what the round's timeline and results call the seat's player.
func (s *Seat) numberInRound() int {
	if s.Play.Number != nil {
		return *s.Play.Number
	}
	return s.Number
}

func (r coop) results() []Result {
	results := []Result{}
	for s := range r.seats() {
		if s.Play.Presses > 0 || s.Play.Number != nil {
			results = append(results, s.result())
		}
	}
	for _, p := range r.Round.Departed {
		results = append(results, Result{
			Seat: *p.Play.Number, ID: p.ID, Name: p.Name, Bot: p.Bot, Presses: p.Play.Presses, Helped: p.Play.Helped,
			Districts: p.Play.Districts,
		})
	}
	slices.SortFunc(results, func(a, b Result) int { return a.Seat - b.Seat })
	return results
}

// Credit decides whose presses helped on a shared board. A press claims its cell if nobody has, until that same player
// takes it back. The claimed cells that end up pressed an odd number of times count.
type Credit struct {
	Odd     CellSet `json:",omitempty"`
	Claimed CellSet `json:",omitempty"`
}

// IsZero keeps an unused credit out of snapshots.
func (c Credit) IsZero() bool { return len(c.Odd)+len(c.Claimed) == 0 }

func (c *Credit) press(by *Play, at Cell) {
	c.Odd.flip(at)
	if c.Odd.has(at) && !c.Claimed.has(at) || !c.Odd.has(at) && by.Claims.has(at) {
		c.Claimed.flip(at)
		by.Claims.flip(at)
	}
}

// settleCredit cuts each player's part down to what a finished round keeps.
func (r *Room) settleCredit() {
	settle := func(p Play) Play {
		settled := Play{Presses: p.Presses, Number: p.Number, Districts: p.Districts}
		for _, at := range p.Claims.Cells() {
			if r.Round.Credit.Odd.has(at) {
				settled.Helped++
			}
		}
		return settled
	}
	for s := range r.seats() {
		s.Play = settle(s.Play)
	}
	for _, p := range r.Round.Departed {
		p.Play = settle(p.Play)
	}
	r.Round.Credit = Credit{}
}

func (r *Room) canRevert() bool { return r.Config.Mode == Coop && r.Round.Phase == Playing }

func (r *Room) takeBackFromSeat(s *Seat) {
	r.Round.Recent = slices.DeleteFunc(r.Round.Recent, func(p RecentPress) bool { return p.Seat == s.Number })
	r.takeBack(&s.Play, s.numberInRound())
}

func (r *Room) takeBack(part *Play, number int) {
	round := &r.Round
	for _, at := range part.Odd.Cells() {
		if r.closed(at) {
			continue
		}
		r.toggleLights(round.Shared, at)
		r.notePress(number, at)
		if r.isFormat2() {
			round.Credit.Odd.flip(at)
		}
	}
	for _, at := range part.Claims.Cells() {
		round.Credit.Claimed.flip(at)
	}
	*part = Play{Number: part.Number}
	if round.Shared.dark() {
		coop{r}.boardCleared(nil)
	} else {
		r.changed()
	}
}
