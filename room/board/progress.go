package board

import (
	"cmp"
	"math/bits"
)

// People clear a board in two ways. Some see a shortest solution. Most chase the lights, which takes about three times
// as many presses, and leads away from a shortest solution before it leads back. So progress is measured along both,
// and the further of the two counts.

// A Share is a part of some way, in presses. The zero value is none of it.
type Share struct {
	Done int `json:"done"`
	Of   int `json:"of"`
}

// shareGone is the part of a way that lies behind someone who has some presses left.
func shareGone(left, start int) Share {
	if left >= start {
		return Share{}
	}
	return Share{Done: start - left, Of: start}
}

// Scale gives that share of a number, rounded down.
func (s Share) Scale(whole int) int { return whole * s.Done / max(1, s.Of) }

// Percent is 100 only for the whole way.
func (s Share) Percent() int { return s.Scale(100) }

// Compare is negative if s is the smaller share.
func (s Share) Compare(other Share) int {
	return cmp.Compare(s.Done*max(1, other.Of), other.Done*max(1, s.Of))
}

// recentPresses is how far back [Progress] looks to tell whether a player is chasing.
const recentPresses = 6

// Progress is how far one player has come on a board. [Gauge.Begin] makes it, and [Gauge.Follow] keeps it up.
// Its field names are part of the stored format.
type Progress struct {
	// Fewest says that every press counts, so that only a shortest solution is a way, and ground can be lost.
	Fewest bool `json:",omitempty"`
	// Start, ToGo and Nearest are presses to go: at first, now, and the fewest so far.
	Start, ToGo, Nearest int
	// ChaseStart and ChaseNearest are the same for the presses that the chase needs. They are 0 where there is no chase.
	ChaseStart   int `json:",omitempty"`
	ChaseNearest int `json:",omitempty"`
	// Strays has a bit for each recent press that was not the chase's, and Recent counts the recent presses.
	Strays uint `json:",omitempty"`
	Recent int  `json:",omitempty"`
	Last   Cell `json:",omitzero"`
}

// Share is the progress. Unless Fewest is set, it never falls.
func (p Progress) Share() Share {
	if p.Fewest {
		return shareGone(p.ToGo, p.Start)
	}
	direct, chased := shareGone(p.Nearest, p.Start), shareGone(p.ChaseNearest, p.ChaseStart)
	if chased.Compare(direct) > 0 {
		return chased
	}
	return direct
}

// A Position is where a player stands.
type Position struct {
	Lights *Board
	// Solution has a light for each press of any solution. A board with districts needs none.
	Solution *Board
	ToGo     int
}

// Begin gives the progress of a player who has yet to press.
func (g *Gauge) Begin(start Position, fewest bool) Progress {
	p := Progress{Fewest: fewest, Start: start.ToGo, ToGo: start.ToGo, Nearest: start.ToGo}
	// A city's districts go dark one by one, so its presses to go fall steadily whichever way they are cleared.
	if !fewest && g.circuit.District == 0 && g.circuit.Rule.isChasedDown() {
		p.ChaseStart = g.chaseLeft(start)
		p.ChaseNearest = p.ChaseStart
	}
	return p
}

// A Verdict is what one press was worth.
type Verdict struct {
	// Wasted says that it was a step along neither way.
	Wasted bool
	// Gained says that it took the player further along one of them than they had ever been.
	Gained bool
}

// Follow adds a press to a player's progress, given the position that it led to.
func (g *Gauge) Follow(p *Progress, at Cell, now Position) Verdict {
	down := !p.Fewest && g.circuit.ChasedDown(now.Lights, at)
	repeated := p.Recent > 0 && at == p.Last
	chases := down || !p.Fewest && !repeated && g.fixesTop(now, at)
	verdict := Verdict{Wasted: !chases && now.ToGo >= p.ToGo, Gained: now.ToGo < p.Nearest}

	p.ToGo = now.ToGo
	p.Nearest = min(p.Nearest, now.ToGo)
	p.noteRecent(at, chases)
	// Between two presses of the top row the chase can look longer or shorter by chance, so it is measured only below.
	if down && p.ChaseStart > 0 && p.isChasing() {
		left := g.chaseLeft(now)
		verdict.Gained = verdict.Gained || left < p.ChaseNearest
		p.ChaseNearest = min(p.ChaseNearest, left)
	}
	return verdict
}

func (p *Progress) noteRecent(at Cell, chases bool) {
	p.Last = at
	p.Recent = min(p.Recent+1, recentPresses)
	p.Strays = p.Strays << 1 & (1<<recentPresses - 1)
	if !chases {
		p.Strays |= 1
	}
}

// isChasing forgives a slip and the press that mends it. Random presses, of which a few fit the chase, seldom pass.
func (p *Progress) isChasing() bool { return 3*bits.OnesCount(p.Strays) <= p.Recent }

// chaseLeft counts the presses of the chase down, and those of the shortest top row and second chase after it.
func (g *Gauge) chaseLeft(at Position) int {
	presses := g.system.newSet()
	g.system.chase(presses, at.Lights.words)
	first := presses.weight()
	presses.add(at.Solution.words)
	return first + g.measure(presses)
}

// fixesTop reports whether a press was one of those that a chaser makes in the top row, once the lights are at the bottom.
func (g *Gauge) fixesTop(now Position, at Cell) bool {
	if !g.circuit.Rule.isChasedDown() {
		return false
	}
	corner, lights := g.circuit.around(now.Lights, at)
	top := g.system.seedRows
	if at.Y-corner.Y >= top || !lights.rowsDark(top+1, lights.height-1) {
		return false
	}
	// Where a board has several solutions, people's tables differ in which they lead to.
	return g.system.nullity() > 0 || now.Solution == nil || !now.Solution.Lit(at.X, at.Y)
}
