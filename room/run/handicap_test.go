package run_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/run"
)

// simulate plays parties of five rounds among racers whose times are log-normal around their typical ones. It gives the
// share of the rounds after the second that the last racer won, and the share of the parties that the first did.
func simulate(typicalMS []float64) (slowRounds, fastParties float64) {
	const parties, rounds, par, limitMS, sigma = 2000, 5, 5, 180_000, 0.4
	random, slowest := rand.New(rand.NewPCG(1, 1)), len(typicalMS)-1
	for range parties {
		paces, points := make([]run.Pace, len(typicalMS)), make([]int, len(typicalMS))
		for round := range rounds {
			runs := make([]run.Run, len(typicalMS))
			for i, handicap := range run.Handicaps(paces, par, limitMS) {
				ms := int64(typicalMS[i] * math.Exp(sigma*random.NormFloat64()))
				runs[i] = run.Run{Status: protocol.Cleared, TimeMS: int64(handicap) + ms}
				paces[i].Add(runs[i], ms, par)
			}
			for i, score := range run.Score(protocol.FirstToClear, runs) {
				points[i] += score.Points
				if i == slowest && score.Place == 1 && round >= 2 {
					slowRounds += 1.0 / (parties * (rounds - 2))
				}
			}
		}
		if points[0] > slices.Max(points[1:]) {
			fastParties += 1.0 / parties
		}
	}
	return slowRounds, fastParties
}

func TestAHandicapGivesTheSlowerRoundsAndLeavesTheFasterTheParty(t *testing.T) {
	for _, best := range []float64{5000, 15_000, 30_000} {
		slow, fast := simulate([]float64{best, 3 * best})
		t.Logf("duel, best %.0f s: the slower wins %.0f%% of the rounds, the faster %.0f%% of the parties", best/1000, 100*slow, 100*fast)
		if slow < 0.2 || slow > 0.5 || fast <= 0.5 {
			t.Error("that is outside the aim")
		}
		slow, fast = simulate([]float64{best, 1.5 * best, 2 * best, 3 * best})
		t.Logf("four, best %.0f s: the slowest wins %.0f%% of the rounds, the best %.0f%% of the parties", best/1000, 100*slow, 100*fast)
		if slow < 0.1 || slow > 0.3 || fast <= 0.5 {
			t.Error("that is outside the aim")
		}
	}
}

func TestAHandicapIsBoundedAndSparesANewcomer(t *testing.T) {
	paces := []run.Pace{{TotalMS: 1000, Rounds: 1}, {}, {TotalMS: 900_000, Rounds: 1}}
	for limitMS, want := range map[int]int{60_000: 20_000, 600_000: 60_000} {
		if got := run.Handicaps(paces, 5, limitMS); !slices.Equal(got, []int{want, 0, 0}) {
			t.Errorf("with a limit of %d ms they are %v", limitMS, got)
		}
	}
}
