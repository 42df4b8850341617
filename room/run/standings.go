package run

import (
	"cmp"
	"slices"

	"github.com/lightsout/lightsout/protocol"
)

// Rank adds up each row's Rounds, and then sorts and places the rows by [CompareRows]. Rows that share a place keep
// their order. limitsMS has each round's time limit.
func Rank(limitsMS []int, rows []protocol.Standing) {
	for i := range rows {
		row := &rows[i]
		row.Points, row.TotalMS = Totals(limitsMS, row.Rounds)
		if len(row.Rounds) > 0 {
			row.Gained = row.Rounds[len(row.Rounds)-1].Points
		}
	}
	slices.SortStableFunc(rows, CompareRows)
	for i, place := range places(rows, CompareRows) {
		rows[i].Place = place
	}
}

// Totals adds up one player's rounds. A round that they did not clear counts at its time limit.
func Totals(limitsMS []int, rounds []protocol.RoundScore) (points int, ms int64) {
	for i, round := range rounds {
		points += round.Points
		if round.Cleared {
			ms += round.TimeMS
		} else {
			ms += int64(limitsMS[i])
		}
	}
	return points, ms
}

// CompareRows orders standings by points, and then by total time.
func CompareRows(a, b protocol.Standing) int {
	return cmp.Or(cmp.Compare(b.Points, a.Points), cmp.Compare(a.TotalMS, b.TotalMS))
}

// RankTeams gives a team its racers' average in each round, so that its size is no help. Racers who were knocked
// out count with no points, and those who were not there do not count.
func RankTeams(teams, rounds int, rows []protocol.Standing) []protocol.TeamStanding {
	var ranked []protocol.TeamStanding
	for team := 1; team <= teams; team++ {
		ranked = append(ranked, addUpTeam(team, rounds, rows))
	}
	byPoints := func(a, b protocol.TeamStanding) int { return cmp.Compare(b.Points, a.Points) }
	slices.SortStableFunc(ranked, byPoints)
	for i, place := range places(ranked, byPoints) {
		ranked[i].Place = place
	}
	return ranked
}

func addUpTeam(team, rounds int, rows []protocol.Standing) protocol.TeamStanding {
	total := protocol.TeamStanding{Team: team}
	points, counted := make([]int, rounds), make([]int, rounds)
	for _, row := range rows {
		if row.Team != team {
			continue
		}
		total.Members++
		for i, round := range row.Rounds {
			if !round.Absent || row.OutIn != 0 {
				points[i] += round.Points
				counted[i]++
			}
		}
	}
	for i := range rounds {
		total.Points += (points[i] + counted[i]/2) / max(1, counted[i])
	}
	return total
}
