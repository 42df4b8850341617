// Package glicko implements Mark Glickman's Glicko-2 rating system.
package glicko

import "math"

const (
	centre        = 1500
	maxDeviation  = 350
	newVolatility = 0.06
	sureDeviation = 110
	pointsPerUnit = 173.7178
	tau           = 0.5 // limits how fast the volatility changes
	tolerance     = 1e-6
)

// Rating is a player's strength, and how well it is known.
type Rating struct {
	Value      float64 `json:"value"`
	Deviation  float64 `json:"deviation"`
	Volatility float64 `json:"volatility"`
}

// Game is a result against one opponent: a Score of 1 for a win, 0.5 for a draw and 0 for a loss.
type Game struct {
	Opponent Rating
	Score    float64
}

// Unrated is where everyone starts.
func Unrated() Rating {
	return Rating{Value: centre, Deviation: maxDeviation, Volatility: newVolatility}
}

// Provisional reports whether the rating is still too uncertain to compare.
func (r Rating) Provisional() bool { return r.Deviation > sureDeviation }

// Idle is the rating after some rating periods without a game.
func (r Rating) Idle(periods float64) Rating {
	r.Deviation = min(math.Hypot(r.Deviation, r.Volatility*pointsPerUnit*math.Sqrt(max(periods, 0))), maxDeviation)
	return r
}

// SettledFor is how many periods without a game a rating that is not provisional stays so.
func (r Rating) SettledFor() float64 {
	growth := r.Volatility * pointsPerUnit
	return (sureDeviation*sureDeviation - r.Deviation*r.Deviation) / (growth * growth)
}

// After is the rating after one rating period with these games.
func (r Rating) After(games ...Game) Rating {
	if len(games) == 0 {
		return r.Idle(1)
	}
	var information, surprise float64
	for _, game := range games {
		doubt := game.Opponent.Deviation / pointsPerUnit
		weight := 1 / math.Sqrt(1+3*doubt*doubt/(math.Pi*math.Pi))
		expected := 1 / (1 + math.Exp(-weight*(r.Value-game.Opponent.Value)/pointsPerUnit))
		information += weight * weight * expected * (1 - expected)
		surprise += weight * (game.Score - expected)
	}
	deviation := r.Deviation / pointsPerUnit
	volatility := nextVolatility(r.Volatility, deviation*deviation+1/information, surprise/information)
	variance := 1 / (1/(deviation*deviation+volatility*volatility) + information)
	return Rating{
		Value:      r.Value + variance*surprise*pointsPerUnit,
		Deviation:  min(math.Sqrt(variance)*pointsPerUnit, maxDeviation),
		Volatility: volatility,
	}
}

// nextVolatility finds the likeliest log of the squared volatility by the Illinois method, given the
// improvement that the games suggest and the variance that would explain it without any volatility.
func nextVolatility(volatility, variance, improvement float64) float64 {
	start, excess := 2*math.Log(volatility), improvement*improvement-variance
	slope := func(x float64) float64 {
		e := math.Exp(x)
		return e*(excess-e)/(2*(variance+e)*(variance+e)) - (x-start)/(tau*tau)
	}
	a, b := start, start-tau
	if excess > 0 {
		b = math.Log(excess)
	}
	for excess <= 0 && slope(b) < 0 {
		b -= tau
	}
	atA, atB := slope(a), slope(b)
	for math.Abs(b-a) > tolerance {
		c := a + (a-b)*atA/(atB-atA)
		atC := slope(c)
		if atC*atB <= 0 {
			a, atA = b, atB
		} else {
			atA /= 2
		}
		b, atB = c, atC
	}
	return math.Exp(a / 2)
}
