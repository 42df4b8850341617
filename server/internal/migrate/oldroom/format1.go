package oldroom

import "slices"

// FillIn gives a room of format 1 what format 2 would have kept, as far as its state still tells. No entry may follow.
func (r *Room) FillIn() {
	if r.isFormat2() {
		return
	}
	r.Format = 2
	r.Creator = r.Host
	for _, channel := range []*Channel{&r.Chat.Room, &r.Chat.Spectators} {
		if len(channel.Lines) == maxChatLines {
			channel.Forgotten = channel.Lines[0].ID - 1
		}
	}
	switch {
	case r.Config.Mode == Coop && r.Round.Phase != Editing:
		coop{r}.fillIn()
	case r.Config.Mode == Race:
		race{r}.fillIn()
	}
	for i := range r.Unsaved {
		if replay := &r.Unsaved[i].Replay; replay.ID != "" {
			replay.Ending = r.endingOf(replay.Players, replay.Mode, replay.DurationMS)
		}
	}
}

func (r *Room) endingOf(results []Result, mode string, durationMS int64) string {
	switch {
	case mode == Coop, slices.ContainsFunc(results, func(result Result) bool { return result.Status == Cleared }):
		return EndedByClear
	case durationMS >= int64(r.Config.TimeLimitMS):
		return EndedByTime
	}
	return EndedByForfeit
}

func (r coop) fillIn() {
	for s := range r.seats() {
		if s.Play.Presses > 0 {
			r.enrol(s)
		}
	}
	r.creditFromTimeline()
	if r.Round.Phase != Finished {
		return
	}
	r.settleCredit()
	r.Round.Ending = EndedByClear
	r.Round.Results = r.results()
	// A record still has those who have left since the finish.
	if i := slices.IndexFunc(r.Unsaved, func(record Record) bool { return record.key() == r.ReplayID() }); i >= 0 {
		players := r.Unsaved[i].Replay.Players
		for j, player := range players {
			if s := r.seatOf(player.ID); s != nil {
				players[j].Helped = s.Play.Helped
			}
		}
		r.Round.Results = slices.Clone(players)
	}
}

// creditFromTimeline takes a seat's latest presses for its player's. Any earlier ones were taken back, or made by
// somebody who has left, and count for nobody.
func (r coop) creditFromTimeline() {
	presses := r.Round.Timeline.Presses()
	toCome := map[int]int{}
	for _, press := range presses {
		toCome[press[1]]++
	}
	for _, press := range presses {
		seat, at := press[1], cellAt(press[2], press[3])
		if s := r.seatAt(seat); s != nil && toCome[seat] <= s.Play.Presses {
			r.Round.Credit.press(&s.Play, at)
		} else {
			r.Round.Credit.Odd.flip(at)
		}
		toCome[seat]--
	}
}

func (r race) fillIn() {
	round := &r.Round
	if round.Phase == Finished && !round.Abandoned {
		round.Ending = r.endingOf(r.results(), Race, round.FinishedAt-round.StartsAt)
	}
	if !r.HasSeries() || round.Abandoned {
		return
	}
	r.enterSeries()
	for s := range r.seats() {
		// Between two rounds of a series, its racers are made ready.
		hasRaced := s.Wins > 0 || s.Ready && round.Phase == Lobby && r.Series.Played > 0
		if hasRaced && r.Series.player(s.ID) == nil && len(r.Series.Players) < maxRaceSeats {
			r.Series.Players = append(r.Series.Players, SeriesPlayer{Tally: Tally{ID: s.ID, Name: s.Name}, Bot: s.isBot()})
		}
	}
	for i := range r.Series.Players {
		p := &r.Series.Players[i]
		s := r.seatOf(p.ID)
		if s != nil {
			p.Wins = s.Wins
		}
		p.Gone = s == nil || p.ID == r.Series.Quitter
	}
}
