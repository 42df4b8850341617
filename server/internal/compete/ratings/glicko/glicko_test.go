package glicko_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/lightsout/lightsout/server/internal/compete/ratings/glicko"
)

// The figures are those of Glickman's "Example of the Glicko-2 system", which rounds as it goes.
func TestGlickmansWorkedExample(t *testing.T) {
	got := glicko.Rating{Value: 1500, Deviation: 200, Volatility: 0.06}.After(
		glicko.Game{Opponent: glicko.Rating{Value: 1400, Deviation: 30}, Score: 1},
		glicko.Game{Opponent: glicko.Rating{Value: 1550, Deviation: 100}, Score: 0},
		glicko.Game{Opponent: glicko.Rating{Value: 1700, Deviation: 300}, Score: 0},
	)
	if math.Abs(got.Value-1464.06) > 0.01 || math.Abs(got.Deviation-151.52) > 0.01 || math.Abs(got.Volatility-0.05999) > 0.00001 {
		t.Errorf("got %+v, want 1464.06, 151.52 and 0.05999", got)
	}
}

func TestARatingGrowsCertainWithPlayAndUncertainWithout(t *testing.T) {
	a, b, games := glicko.Unrated(), glicko.Unrated(), 0
	for ; a.Provisional() && games < 100; games++ {
		score := float64(games % 2)
		a, b = a.After(glicko.Game{Opponent: b, Score: score}), b.After(glicko.Game{Opponent: a, Score: 1 - score})
	}
	if games < 5 || games > 20 {
		t.Errorf("provisional for %d games", games)
	}
	if idle := a.Idle(100); !idle.Provisional() || idle.Value != a.Value {
		t.Errorf("after 100 idle periods: %+v", idle)
	}
	if idle := a.Idle(1e6); idle.Deviation != glicko.Unrated().Deviation {
		t.Errorf("the deviation grew to %v", idle.Deviation)
	}
}

func TestAWinNeverCostsAndALossNeverPays(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	random := func() glicko.Rating {
		return glicko.Rating{Value: dice.Float64() * 3500, Deviation: 30 + dice.Float64()*320, Volatility: 0.03 + dice.Float64()*0.1}
	}
	for range 5000 {
		r, opponent := random(), random()
		won, lost := r.After(glicko.Game{Opponent: opponent, Score: 1}), r.After(glicko.Game{Opponent: opponent})
		if ordered := lost.Value <= r.Value && r.Value <= won.Value; !ordered {
			t.Fatalf("%+v against %+v: %+v after a win, %+v after a loss", r, opponent, won, lost)
		}
	}
}
