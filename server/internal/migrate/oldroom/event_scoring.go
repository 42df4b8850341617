package oldroom

import (
	"cmp"
	"slices"
)

const (
	firstPoints = 1000
	lastPoints  = 500
	nearPoints  = 400

	fastestLookMS  = 500
	fastestPressMS = 100
)

// score gives places and points to the round's field. Of two equal clears, the one that is earlier in the list wins.
func (r event) score(field []*Entrant) {
	scores := make([]*RoundScore, len(field))
	for i, e := range field {
		scores[i] = &e.Rounds[r.Event.Scored]
		*scores[i] = RoundScore{Cleared: e.Run.Status == Cleared, Presses: e.Run.Presses, TimeMS: e.Run.TimeMS, ToGo: e.Run.ToGo}
	}
	slices.SortStableFunc(scores, r.compareScores)
	start, behindFirst := len(r.stage().Solution), max(1, len(scores)-1)
	for i, score := range scores {
		score.Place = i + 1
		if score.Cleared {
			score.Points = firstPoints - ((firstPoints-lastPoints)*i+behindFirst-1)/behindFirst
			score.TooFast = score.TimeMS < fastestLookMS+fastestPressMS*int64(score.Presses)
			continue
		}
		score.Points = nearPoints * max(0, start-score.ToGo) / start
		if i > 0 && r.compareScores(scores[i-1], score) == 0 {
			score.Place = scores[i-1].Place
		}
	}
}

func (r event) compareScores(a, b *RoundScore) int {
	switch {
	case !a.Cleared || !b.Cleared:
		return cmp.Or(trueFirst(a.Cleared, b.Cleared), cmp.Compare(a.ToGo, b.ToGo))
	case r.stage().Goal == fewestPresses && a.Presses != b.Presses:
		return cmp.Compare(a.Presses, b.Presses)
	}
	return cmp.Compare(a.TimeMS, b.TimeMS)
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

func (r event) totals(e *Entrant) (points int, ms int64) {
	for i, round := range e.Rounds {
		points += round.Points
		if round.Cleared {
			ms += round.TimeMS
		} else {
			ms += int64(r.Event.Playlist[i].TimeLimitMS)
		}
	}
	return points, ms
}

func (r event) compareTotals(a, b *Entrant) int {
	aPoints, aMS := r.totals(a)
	bPoints, bMS := r.totals(b)
	return cmp.Or(cmp.Compare(bPoints, aPoints), cmp.Compare(aMS, bMS))
}

// notePlaces keeps each entrant's place in the standings from before the round that is about to be scored.
func (r event) notePlaces() {
	var rows []*Entrant
	for _, e := range r.Event.Entrants {
		e.PreviousPlace = 0
		if e.Entered || e.Seat >= 0 && !r.isKnockout() {
			rows = append(rows, e)
		}
	}
	slices.SortStableFunc(rows, func(a, b *Entrant) int { return cmp.Or(cmp.Compare(a.OutPlace, b.OutPlace), r.compareTotals(a, b)) })
	for i, e := range rows {
		e.PreviousPlace = i + 1
		if i > 0 && e.OutIn == 0 && r.compareTotals(rows[i-1], e) == 0 {
			e.PreviousPlace = rows[i-1].PreviousPlace
		}
	}
}

// knockOut drops the last of the round's field. Ties go by the standings, and then to whoever came first.
func (r event) knockOut(field []*Entrant) {
	scored := r.Event.Scored
	gaveUp := func(e *Entrant) bool { return e.Run.Status == Forfeited }
	slices.SortFunc(field, func(a, b *Entrant) int {
		return cmp.Or(trueFirst(gaveUp(b), gaveUp(a)), cmp.Compare(a.Rounds[scored].Place, b.Rounds[scored].Place),
			r.compareTotals(a, b), cmp.Compare(a.Number, b.Number))
	})
	for i := advancing(len(field), len(r.Event.Playlist)-r.Round.Number); i < len(field); i++ {
		field[i].OutIn, field[i].OutPlace = r.Round.Number, i+1
	}
}

// advancing is how many of a knock-out's racers stay in, when that many rounds are still to follow. Each round
// keeps the same share, so that the last leaves one. A field too small to lose one each round loses none at first.
func advancing(racers, roundsToFollow int) int {
	if racers <= roundsToFollow+1 {
		return racers
	}
	// Plain multiplication gives the same bits on every platform, which math.Pow does not promise.
	power := func(base, exponent int) float64 {
		product := 1.0
		for range exponent {
			product *= float64(base)
		}
		return product
	}
	kept, wanted := roundsToFollow+1, power(racers, roundsToFollow)
	for kept < racers-1 && power(kept, roundsToFollow+1) < wanted {
		kept++
	}
	return kept
}
