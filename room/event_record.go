package room

import (
	"crypto/sha256"
	"iter"
	"slices"
	"strconv"

	"github.com/lightsout/lightsout/protocol"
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
	Timeline timeline
}

func (r eventMode) keepReplays(field []*entrant) {
	event := r.s.Event
	round := &scoredRound{Revision: event.Revision, Replay: r.replay()}
	// To whoever reads it, one racer's run is a race of one.
	round.Replay.Mode, round.Replay.StandingsID = protocol.Race, r.standingsID()
	for _, e := range field {
		if e.Run.Presses > 0 {
			id := r.secretID("replay " + strconv.Itoa(e.Number))
			e.Rounds[event.Scored-1].Replay = id
			result := r.resultOf(e)
			result.Seat = 0
			round.Runs = append(round.Runs, scoredRun{Replay: id, Result: result, Timeline: e.Run.Timeline})
		}
		e.Run.Timeline = nil
	}
	event.Unsaved = append(event.Unsaved, round)
}

// standingsID is one letter longer than a replay's, and gives no way to the room.
func (r eventMode) standingsID() string {
	sum := sha256.Sum256([]byte(r.s.Secret + " standings"))
	return "s" + idEncoding.EncodeToString(sum[:10])
}

func (r eventMode) storedID() string {
	if r.s.Event.Stored == 0 {
		return ""
	}
	return r.standingsID()
}

// EventRecord is what outlives an event so far. It may be read without the room's lock, and must not be changed.
type EventRecord struct {
	// Revision is higher for later standings of the same event.
	Revision  int
	Standings protocol.Scoreboard
	rounds    []*scoredRound
}

// Key is for the Saved that answers the record.
func (e *EventRecord) Key() string { return strconv.Itoa(e.Revision) }

// Replays yields each racer's replay of each round that no earlier record has stored.
func (e *EventRecord) Replays() iter.Seq[protocol.Replay] {
	return func(yield func(protocol.Replay) bool) {
		for _, round := range e.rounds {
			for _, run := range round.Runs {
				replay := round.Replay
				replay.ID, replay.Players, replay.Presses = run.Replay, []protocol.Result{run.Result}, run.Timeline.list(0, maxRunPresses)
				replay.Truncated = len(replay.Presses) < run.Result.Presses
				if run.Result.Status == protocol.Cleared {
					replay.DurationMS = run.Result.TimeMS
					if run.Result.Place == 1 {
						replay.Winner = new(0)
					}
				}
				if !yield(replay) {
					return
				}
			}
		}
	}
}

// record is nil while all is stored.
func (r eventMode) record() *EventRecord {
	event := r.s.Event
	if event.Stored == event.Revision {
		return nil
	}
	record := &EventRecord{Revision: event.Revision, Standings: r.scoreboard(r.standings()), rounds: slices.Clone(event.Unsaved)}
	record.Standings.ID = r.standingsID()
	return record
}

func (r eventMode) saved(key string) {
	event := r.s.Event
	revision, err := strconv.Atoi(key)
	if err != nil || revision <= event.Stored || revision > event.Revision {
		return
	}
	waiting := len(event.Unsaved)
	event.Stored = revision
	event.Unsaved = slices.DeleteFunc(event.Unsaved, func(round *scoredRound) bool { return round.Revision <= revision })
	if len(event.Unsaved) < waiting {
		r.announceState()
	}
}
