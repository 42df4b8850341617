package event

import (
	"iter"
	"slices"
	"strconv"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/internal/cells"
)

// scoredRound is a round whose replays are yet to be stored. It never changes.
type scoredRound struct {
	// Revision is that of the first standings to show the round.
	Revision int
	// Replay has what the racers' replays share.
	Replay protocol.Replay
	Runs   []scoredRun
}

type scoredRun struct {
	Replay   string
	Result   protocol.Result
	Timeline cells.Timeline
}

func (ev *Event) keepReplays(field []*entrant) {
	round := &scoredRound{Revision: ev.Revision, Replay: ev.game.NewRecord().Replay}
	// To whoever reads it, one racer's run is a race of one.
	round.Replay.Mode = protocol.Race
	round.Replay.StandingsID = ev.standingsID()
	for _, e := range field {
		if e.run.Presses == 0 {
			continue
		}
		id := ev.game.RoundID("replay " + strconv.Itoa(e.Number))
		e.Rounds[ev.Scored-1].Replay = id
		result := ev.resultOf(e)
		result.Seat = 0
		round.Runs = append(round.Runs, scoredRun{Replay: id, Result: result, Timeline: e.Timeline})
		e.Timeline = nil
	}
	ev.Unsaved = append(ev.Unsaved, round)
}

func (ev *Event) standingsID() string { return "s" + ev.game.SecretID("standings") }

// storedID is empty until the standings' id leads somewhere.
func (ev *Event) storedID() string {
	if ev.Stored == 0 {
		return ""
	}
	return ev.standingsID()
}

// Record is what outlives an event so far. It may be read without the room's lock, and must not be changed.
type Record struct {
	// Revision is higher for later standings of the same event.
	Revision  int
	Standings protocol.Scoreboard
	// Host and Address are charged for keeping the standings.
	Host, Address string
	// GroupGame is as in the room's origin.
	GroupGame string
	rounds    []*scoredRound
}

// Key names the record when it is saved.
func (r *Record) Key() string { return strconv.Itoa(r.Revision) }

// Replays yields each racer's replay of each round that no earlier record has stored.
func (r *Record) Replays() iter.Seq[protocol.Replay] {
	return func(yield func(protocol.Replay) bool) {
		for _, round := range r.rounds {
			for _, scored := range round.Runs {
				if !yield(scored.completeReplay(round.Replay)) {
					return
				}
			}
		}
	}
}

func (s scoredRun) completeReplay(replay protocol.Replay) protocol.Replay {
	replay.ID = s.Replay
	replay.Players = []protocol.Result{s.Result}
	replay.Presses = s.Timeline.List(0, maxRunPresses)
	replay.Truncated = len(replay.Presses) < s.Result.Presses
	if s.Result.Status == protocol.Cleared {
		replay.DurationMS = s.Result.TimeMS
		if s.Result.Place == 1 {
			replay.Winner = new(0)
		}
	}
	return replay
}

// Record is nil while all is stored.
func (ev *Event) Record() *Record {
	if ev.Stored == ev.Revision {
		return nil
	}
	record := &Record{Revision: ev.Revision, Standings: ev.Scoreboard(), rounds: slices.Clone(ev.Unsaved)}
	record.Host, record.Address = ev.game.Host, ev.game.Address
	record.GroupGame = ev.game.Origin.GroupGame
	record.Standings.ID = ev.standingsID()
	return record
}

// Saved forgets what the record with the key has stored.
func (ev *Event) Saved(key string) {
	revision, err := strconv.Atoi(key)
	if err != nil || revision <= ev.Stored || revision > ev.Revision {
		return
	}
	waiting := len(ev.Unsaved)
	ev.Stored = revision
	ev.Unsaved = slices.DeleteFunc(ev.Unsaved, func(round *scoredRound) bool { return round.Revision <= revision })
	if len(ev.Unsaved) < waiting {
		ev.game.AnnounceState()
	}
}
