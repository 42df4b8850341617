package main

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"slices"
)

const (
	// maxCandidates is how many boards are measured for each level, if maxDraws find as many.
	maxCandidates = 16
	maxDraws      = 4000
)

// A chapter brings one idea.
type chapter struct {
	name  string
	slots []slot
}

// A slot asks for one level: with the given lights, or else with some of the given par.
type slot struct {
	*field
	lights set
	par    int
	// shows reports whether a board that was drawn at random shows the chapter's idea.
	shows func(level) bool
}

// levels fills the chapter's slots, and puts the easiest first.
func (c chapter) levels() ([]level, error) {
	seed := fnv.New64a()
	_, _ = seed.Write([]byte(c.name)) // a hash takes every write
	dice := rand.NewPCG(seed.Sum64(), 0)
	var levels []level
	for i, s := range c.slots {
		found := s.candidates(dice, levels)
		if len(found) == 0 {
			return nil, fmt.Errorf("no board fits slot %d", i+1)
		}
		// The chapter opens with the easiest of the candidates, and works up to those that are harder than most.
		slices.SortStableFunc(found, byDifficulty)
		levels = append(levels, found[len(found)*i*3/(len(c.slots)*4)])
	}
	slices.SortStableFunc(levels, byDifficulty)
	return levels, nil
}

func byDifficulty(a, b level) int { return cmp.Compare(a.difficulty, b.difficulty) }

func (s slot) candidates(dice rand.Source, taken []level) (found []level) {
	if s.lights != 0 {
		return []level{level{field: s.field, lights: s.lights, shortest: s.shortestSolutions(s.lights)}.measured()}
	}
	for draw := 0; draw < maxDraws && len(found) < maxCandidates; draw++ {
		l := level{field: s.field, lights: s.toggledBy(s.symmetricPresses(dice, s.par))}
		l.shortest = s.shortestSolutions(l.lights)
		// A few stray lights give the eye nothing to work on.
		if l.par() == s.par && l.lights.size() > min(s.par, 5) && s.shows(l) &&
			!slices.ContainsFunc(slices.Concat(taken, found), l.resembles) {
			found = append(found, l.measured())
		}
	}
	return found
}

// resembles reports whether two levels are the same but for a turn.
func (l level) resembles(other level) bool {
	return slices.Equal(l.toggles, other.toggles) &&
		slices.ContainsFunc(l.turns(), func(t turn) bool { return l.turned(l.lights, t) == other.lights })
}

// symmetries are what the presses of a level may look the same under. A symmetric board reads as a shape, not as noise.
var symmetries = [][]turn{{leftRight}, {leftRight}, {topBottom}, {leftRight, topBottom}, {halfTurn}, {transpose}, {quarterTurn}}

// symmetricPresses draws at least count presses.
func (f *field) symmetricPresses(dice rand.Source, count int) (presses set) {
	symmetry := symmetries[dice.Uint64()%uint64(len(symmetries))]
	if !slices.Contains(f.turns(), symmetry[0]) || f.turned(f.open, symmetry[0]) != f.open {
		symmetry = symmetries[0]
	}
	for presses.size() < count {
		presses |= 1 << (dice.Uint64() % uint64(len(f.toggles)))
		for _, t := range slices.Repeat(symmetry, 3) {
			presses |= f.turned(presses, t)
		}
		presses &= f.open
	}
	return presses
}
