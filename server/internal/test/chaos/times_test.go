//go:build unix

package chaos

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/lightsout/lightsout/protocol"
)

// These are the protocol's. The test and the servers read one machine's clock.
const (
	// longestGap is the longest that a room may go unserved without an outage.
	longestGap = 3 * time.Second
	// longestHold is how long after an outage a clear may still get the time at which the clock stopped.
	longestHold = 17 * time.Second
	// slack allows for work that a process had in hand when it was stopped, and for rounding.
	slack = 250 * time.Millisecond
)

type span struct{ from, to time.Time }

func (s span) length() time.Duration { return max(s.to.Sub(s.from), 0) }

func (s span) overlap(other span) time.Duration {
	return span{later(s.from, other.from), earlier(s.to, other.to)}.length()
}

func earlier(a, b time.Time) time.Time { return slices.MinFunc([]time.Time{a, b}, time.Time.Compare) }
func later(a, b time.Time) time.Time   { return slices.MaxFunc([]time.Time{a, b}, time.Time.Compare) }

// timekeeper judges the servers' times by the test's own. A round's clock must have stood still in each blackout, and
// must have run wherever a racer's presses were answered without a long gap.
type timekeeper struct {
	// blackouts are the times, each longer than longestGap, in which the test let nobody be served.
	blackouts []span
	// clears counts those that were judged, and interrupted those of them that had a blackout in their round.
	clears, interrupted int
}

// blackOut waits while nobody can be served.
func (k *timekeeper) blackOut(lasting time.Duration) {
	from := time.Now()
	time.Sleep(lasting)
	if lasting > longestGap+slack {
		k.blackouts = append(k.blackouts, span{from, time.Now()})
	}
}

// blackedOut is the part of a span in which nobody was served.
func (k *timekeeper) blackedOut(s span) (total time.Duration) {
	for _, blackout := range k.blackouts {
		total += blackout.overlap(s)
	}
	return total
}

// mostServed is the most that a round's clock can have moved in a span.
func (k *timekeeper) mostServed(s span) time.Duration {
	most := s.length()
	for _, blackout := range k.blackouts {
		if overlap := blackout.overlap(s); overlap > 0 {
			most -= overlap - slack
		}
	}
	return most + slack
}

// leastServed is the least that a clear can be timed at, by a racer who sent these presses. An outage may have come
// within the round's start, before the racer saw it under way.
func leastServed(start span, presses []*press) (least time.Duration) {
	cleared := presses[len(presses)-1].sent
	// The room had an entry at some time after previous, and the clock is accounted for up to counted.
	previous, counted := start.from, start.to
	for _, p := range presses {
		if p.answered.Sub(previous) > longestGap-slack {
			if cleared.Sub(p.answered) < longestHold {
				break
			}
			counted = later(counted, p.answered)
		} else {
			least += span{counted, p.sent}.length()
			counted = later(counted, p.sent)
		}
		previous = p.sent
	}
	return least - slack
}

// start gives a span in which a round's clock first started: from when that was announced for, until the viewer saw it run.
func (v *viewer) start(round int) (start span) {
	for _, seen := range v.sights {
		if room := seen.room; room != nil && room.Round == round && (room.Phase == protocol.Playing || room.Phase == protocol.Finished) {
			return span{time.UnixMilli(room.StartsAt - room.OutageMS), seen.at}
		}
	}
	return span{}
}

// checkClear holds the time of a racer's clear, which was their last press of the round, to the time that they were served.
func (k *timekeeper) checkClear(where string, v *viewer, round int, timeMS int64) []string {
	presses, start := v.pressesIn(round), v.start(round)
	if len(presses) == 0 {
		return []string{fmt.Sprintf("extra: %s: a racer who sent no press has cleared", where)}
	}
	played := span{start.from, presses[len(presses)-1].answered}
	k.clears++
	if k.blackedOut(span{start.to, presses[len(presses)-1].sent}) > 0 {
		k.interrupted++
	}
	timed := time.Duration(timeMS) * time.Millisecond
	if most := k.mostServed(played); timed > most {
		return []string{fmt.Sprintf("long: %s: a clear is timed at %v, and was served for at most %v", where, timed, most)}
	}
	if least := leastServed(start, presses); timed < least {
		return []string{fmt.Sprintf("short: %s: a clear is timed at %v, and was served for at least %v", where, timed, least)}
	}
	return nil
}

// played is the time from a finished round's first start to its end.
func played(ending *protocol.Room) span {
	return span{time.UnixMilli(ending.StartsAt - ending.OutageMS), time.UnixMilli(ending.FinishedAt)}
}

// checkRace judges a race's clears, and that nothing else ended it early. The test keeps no racer away for a minute
// of served time, so nobody may forfeit.
func (k *timekeeper) checkRace(where string, ending *protocol.Room, racers []*viewer) (findings []string) {
	limit := time.Duration(ending.TimeLimitMS) * time.Millisecond
	if most := k.mostServed(played(ending)); ending.Ending == protocol.EndedByTime && most < limit {
		findings = append(findings, fmt.Sprintf("early: %s: its %v ran out when it had been served for at most %v", where, limit, most))
	}
	for _, result := range ending.Results {
		racer := slices.IndexFunc(racers, func(v *viewer) bool { return v.player == result.ID })
		switch {
		case result.Status == protocol.Forfeited:
			findings = append(findings, fmt.Sprintf("early: %s: seat %d forfeited", where, result.Seat))
		case result.Status == protocol.Cleared && racer >= 0:
			findings = append(findings, k.checkClear(where, racers[racer], ending.Round, result.TimeMS)...)
		}
	}
	return findings
}

// voidness says whether a series must be void, and whether it may be. It may if a round's ending went unseen.
func (k *timekeeper) voidness(racers []*viewer) (must, may bool) {
	endings := map[int]bool{}
	for _, v := range racers {
		for _, seen := range v.sights {
			if room := seen.room; room != nil && room.Phase == protocol.Finished {
				endings[room.Round] = true
				must = must || room.OutageMS > 0 || k.blackedOut(played(room)) > 2*slack
			}
		}
	}
	return must, must || len(endings) < racers[0].Room().Round
}

func TestAClearJustAfterAnOutageAtTheStartMayHaveNoTime(t *testing.T) {
	at := time.UnixMilli
	presses := []*press{{sent: at(9500), answered: at(9510)}, {sent: at(10_000), answered: at(10_010)}}
	if least := leastServed(span{at(1000), at(9000)}, presses); least > 0 {
		t.Errorf("after an outage the clear must take %v", least)
	}
	if least := leastServed(span{at(8990), at(9000)}, presses); least != time.Second-slack {
		t.Errorf("without one it must take %v", least)
	}
}
