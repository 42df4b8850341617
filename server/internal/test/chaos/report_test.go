//go:build unix

package chaos

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// report says what was done to a finished run, and what its players felt of it.
func (g *games) report(incidents []incident) string {
	counts, rounds, absent := map[string]int{}, 0, 0
	var struck, spared, calm []time.Duration
	for _, happened := range incidents {
		counts[happened.fault]++
		if happened.fault != killNode.name {
			continue
		}
		absent += happened.absent
		for _, v := range happened.struck {
			// A player who was between rounds is not waiting for anything.
			if next := v.confirmedBetween(happened.from, happened.from.Add(2*pressInterval)); len(next) > 0 {
				struck = append(struck, next[0].answered.Sub(happened.from))
			}
		}
		for _, v := range happened.spared {
			spared = append(spared, waits(v.confirmedBetween(happened.from, happened.to))...)
			calm = append(calm, waits(v.confirmedBetween(happened.from.Add(-2*pressInterval), happened.from))...)
		}
	}
	for _, t := range g.tables {
		rounds += t.last
	}

	var text strings.Builder
	fmt.Fprintf(&text, "seed %d: %d faults, %d confirmed presses, %d rounds and %d quick matches, by %d players on %d nodes\n",
		*seed, len(incidents), g.confirmed(), rounds, g.series, len(g.players())+len(g.contenders), len(g.nodes))
	fmt.Fprintf(&text, "%d blackouts; the times of %d clears were judged, %d of them across a blackout; %d matches were void\n",
		len(g.blackouts), g.clears, g.interrupted, g.void)
	fmt.Fprintf(&text, "%d visitors joined, pressed and left\n", g.visited())
	fmt.Fprintf(&text, "%d more presses were checked in an event, and %d in a challenge\n", g.eventPresses, g.challengePresses)
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		fmt.Fprintf(&text, "%5d  %s\n", counts[name], name)
	}
	fmt.Fprintf(&text, "on a killed node, from the kill to the next confirmed press: %s\n", spread(struck))
	fmt.Fprintf(&text, "on other nodes, a press while that node was down:            %s\n", spread(spared))
	fmt.Fprintf(&text, "on other nodes, a press just before the kill:                %s\n", spread(calm))
	fmt.Fprintf(&text, "players on no node at a kill, after an earlier fault:        %d", absent)
	return text.String()
}

// confirmedBetween gives the confirmed presses that were sent within a time.
func (v *viewer) confirmedBetween(from, to time.Time) []*press {
	index := func(at time.Time) int {
		i, _ := slices.BinarySearchFunc(v.presses, at, func(p *press, at time.Time) int { return p.sent.Compare(at) })
		return i
	}
	return slices.DeleteFunc(slices.Clone(v.presses[index(from):index(to)]), func(p *press) bool { return p.answer != nil })
}

func waits(presses []*press) (times []time.Duration) {
	for _, p := range presses {
		times = append(times, p.answered.Sub(p.sent))
	}
	return times
}

func spread(times []time.Duration) string {
	if len(times) == 0 {
		return "none"
	}
	slices.Sort(times)
	at := func(percent int) time.Duration {
		return times[(len(times)-1)*percent/100].Round(100 * time.Microsecond)
	}
	return fmt.Sprintf("median %v, p99 %v, worst %v (of %d)", at(50), at(99), at(100), len(times))
}
