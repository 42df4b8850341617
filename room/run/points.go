package run

import "github.com/lightsout/lightsout/protocol"

// A clear earns from firstPoints down to lastPoints by place. Getting near earns less than nearPoints.
const (
	firstPoints = 1000
	lastPoints  = 500
	nearPoints  = 400
)

// Score gives the place and the points of each run on a board.
func Score(goal protocol.Goal, runs []Run) []protocol.RoundScore {
	scores := make([]protocol.RoundScore, len(runs))
	for i, place := range Places(goal, runs) {
		r := runs[i]
		scores[i] = protocol.RoundScore{
			Cleared: r.Cleared(), Presses: r.Presses, TimeMS: r.TimeMS, ToGo: r.ToGo, TooFast: r.TooFast(),
			Place: place, Points: r.Progress.Scale(nearPoints), Percent: r.ShownPercent(goal),
		}
		if r.Cleared() {
			scores[i].Points = pointsForClear(place, len(runs))
			scores[i].Percent = 0
		}
	}
	return scores
}

// pointsForClear rounds the loss up, so that in any field the first place alone earns the most.
func pointsForClear(place, field int) int {
	behindFirst := max(1, field-1)
	return firstPoints - ((firstPoints-lastPoints)*(place-1)+behindFirst-1)/behindFirst
}
