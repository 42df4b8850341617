package room

import (
	"cmp"
	"slices"

	"github.com/lightsout/lightsout/protocol"
)

// A clear earns from firstPoints down to lastPoints by place. Getting near earns less than nearPoints.
const (
	firstPoints = 1000
	lastPoints  = 500
	nearPoints  = 400
)

// A person needs at least fastestLookMS to read a board, and fastestPressMS for each press.
const (
	fastestLookMS  = 500
	fastestPressMS = 100
)

// HumanSpeed reports whether a person could have made that many presses in that time.
func HumanSpeed(timeMS int64, presses int) bool {
	return timeMS >= fastestLookMS+fastestPressMS*int64(presses)
}

// Score sets Place, Points and TooFast for everyone who raced the round, from their other fields. Of two equal
// clears, the one that is earlier in the list wins. Those who did not clear go by ToGo, and can share a place.
func (s Stage) Score(scores []*protocol.RoundScore) {
	ranked := slices.Clone(scores)
	slices.SortStableFunc(ranked, func(a, b *protocol.RoundScore) int { return compareScores(s.Goal, a, b) })
	start, behindFirst := len(s.Solution), max(1, len(ranked)-1)
	for i, score := range ranked {
		score.Place = i + 1
		if score.Cleared {
			// The loss is rounded up, so that in any field the first alone has the most.
			score.Points = firstPoints - ((firstPoints-lastPoints)*i+behindFirst-1)/behindFirst
			score.TooFast = !HumanSpeed(score.TimeMS, score.Presses)
			continue
		}
		score.Points = nearPoints * max(0, start-score.ToGo) / start
		if i > 0 && compareScores(s.Goal, ranked[i-1], score) == 0 {
			score.Place = ranked[i-1].Place
		}
	}
}

func compareScores(goal protocol.Goal, a, b *protocol.RoundScore) int {
	switch {
	case !a.Cleared || !b.Cleared:
		return cmp.Or(trueFirst(a.Cleared, b.Cleared), cmp.Compare(a.ToGo, b.ToGo))
	case goal == protocol.FewestPresses && a.Presses != b.Presses:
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

// RankStandings adds up each row's Rounds, which belong to the playlist's first rounds, and then sorts and places
// the rows: by points, and then by total time. Rows that are equal in both share a place, and keep their order.
func RankStandings(playlist []Stage, rows []protocol.Standing) {
	for i := range rows {
		row := &rows[i]
		if row.Points, row.TotalMS = totals(playlist, row.Rounds); len(row.Rounds) > 0 {
			row.Gained = row.Rounds[len(row.Rounds)-1].Points
		}
	}
	slices.SortStableFunc(rows, compareStandings)
	for i := range rows {
		if rows[i].Place = i + 1; i > 0 && compareStandings(rows[i-1], rows[i]) == 0 {
			rows[i].Place = rows[i-1].Place
		}
	}
}

func totals(playlist []Stage, rounds []protocol.RoundScore) (points int, ms int64) {
	for i, round := range rounds {
		if points += round.Points; round.Cleared {
			ms += round.TimeMS
		} else {
			ms += int64(playlist[i].TimeLimitMS)
		}
	}
	return points, ms
}

func compareStandings(a, b protocol.Standing) int {
	return cmp.Or(cmp.Compare(b.Points, a.Points), cmp.Compare(a.TotalMS, b.TotalMS))
}

// rankTeams gives a team its racers' average in each round, so that its size is no help. Racers who were knocked
// out count with no points, and those who were not there do not count.
func rankTeams(teams, rounds int, rows []protocol.Standing) []protocol.TeamStanding {
	var table []protocol.TeamStanding
	for team := 1; team <= teams; team++ {
		line := protocol.TeamStanding{Team: team}
		points, counted := make([]int, rounds), make([]int, rounds)
		for _, row := range rows {
			if row.Team != team {
				continue
			}
			line.Members++
			for i, round := range row.Rounds {
				if !round.Absent || row.OutIn != 0 {
					points[i], counted[i] = points[i]+round.Points, counted[i]+1
				}
			}
		}
		for i := range rounds {
			line.Points += (points[i] + counted[i]/2) / max(1, counted[i])
		}
		table = append(table, line)
	}
	slices.SortStableFunc(table, func(a, b protocol.TeamStanding) int { return cmp.Compare(b.Points, a.Points) })
	for i := range table {
		if table[i].Place = i + 1; i > 0 && table[i-1].Points == table[i].Points {
			table[i].Place = table[i-1].Place
		}
	}
	return table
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
