package event

import (
	"cmp"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/run"
)

// knockOut drops the last of a round's field. Those who gave up go before those who tried to the end, and those who
// never pressed before either. Ties go by the standings, and then to whoever came first.
func (ev *Event) knockOut(field []*entrant) {
	limitsMS := ev.limitsMS()
	slices.SortFunc(field, func(a, b *entrant) int {
		aPoints, aMS := run.Totals(limitsMS, a.Rounds)
		bPoints, bMS := run.Totals(limitsMS, b.Rounds)
		return cmp.Or(
			run.TrueFirst(a.run.Presses > 0, b.run.Presses > 0),
			run.TrueFirst(a.run.Status != protocol.Forfeited, b.run.Status != protocol.Forfeited),
			cmp.Compare(a.Rounds[ev.Scored].Place, b.Rounds[ev.Scored].Place),
			cmp.Compare(bPoints, aPoints),
			cmp.Compare(aMS, bMS),
			cmp.Compare(a.Number, b.Number),
		)
	})
	roundsToFollow := len(ev.Playlist) - ev.game.Round.Number
	kept := advancing(len(field), roundsToFollow)
	if roundsToFollow == 0 && kept > 0 && field[0].run.Presses == 0 {
		// Nobody wins a final that they did not play.
		kept = 0
	}
	for i := kept; i < len(field); i++ {
		field[i].OutIn = ev.game.Round.Number
		field[i].OutPlace = i + 1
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

// placeByKnockout leaves those who are still in as they are ranked, and puts the others below them, the latest to drop
// out first. The first place is never theirs, so it stays empty if nobody is left.
func (ev *Event) placeByKnockout(rows []protocol.Standing) {
	outPlaces := map[int]int{}
	for _, e := range ev.Entrants {
		outPlaces[e.Number] = e.OutPlace
	}
	slices.SortStableFunc(rows, func(a, b protocol.Standing) int {
		return cmp.Or(
			run.TrueFirst(a.OutIn == 0, b.OutIn == 0),
			cmp.Compare(b.OutIn, a.OutIn),
			cmp.Compare(outPlaces[a.Racer], outPlaces[b.Racer]),
		)
	})
	first := 1
	if len(rows) > 0 && rows[0].OutIn != 0 {
		first = 2
	}
	for i := range rows {
		rows[i].Place = first + i
		if i > 0 && rows[i].OutIn == 0 && run.CompareRows(rows[i-1], rows[i]) == 0 {
			rows[i].Place = rows[i-1].Place
		}
	}
}
