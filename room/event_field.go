package room

import (
	"cmp"
	"slices"

	"github.com/lightsout/lightsout/protocol"
)

// These shape views, and no rule depends on them.
const (
	percentStep = 20
	idleMS      = 15_000
	stuckMS     = 20_000
	boardsAPage = 24
)

// tally counts an event's field at one version of the room.
type tally struct {
	protocol.Summary
	v uint64
	// places has those of the ranked racers who have cleared, by their number.
	places map[int]int
}

func (r eventMode) tally() *tally {
	if t := r.cache.tally; t != nil && t.v == r.s.V {
		return t
	}
	t := &tally{v: r.s.V, Summary: protocol.Summary{Round: r.s.Round.Number}}
	for _, e := range r.s.Event.Entrants {
		if s := r.seatAt(e.Seat); s != nil {
			if t.Racers++; s.online() {
				t.Online++
			}
		}
		if !e.ranked() {
			continue
		}
		switch t.Ranked++; {
		case e.Run.Status == protocol.Cleared:
			t.Cleared++
		case e.going() && r.underWay():
			t.Going++
		}
	}
	if r.isKnockout() {
		t.Advancing = advancing(t.Ranked, len(r.s.Event.Playlist)-r.s.Round.Number)
	}
	if r.s.Round.Phase == protocol.Lobby && r.s.Config.Teams > 0 {
		t.TeamSizes = r.teamSizes()
	}
	r.cache.tally = t
	return t
}

// placeInRound is zero for anyone who has not cleared, since a place by presses to go would be a hint.
func (r eventMode) placeInRound(e *entrant) int {
	if e == nil || !e.ranked() || e.Run.Status != protocol.Cleared {
		return 0
	}
	if r.s.Round.Phase == protocol.Finished {
		return e.Rounds[r.s.Event.Scored-1].Place
	}
	t := r.tally()
	if t.places == nil {
		cleared := slices.DeleteFunc(slices.Clone(r.s.Event.Entrants), func(e *entrant) bool { return !e.ranked() || e.Run.Status != protocol.Cleared })
		slices.SortFunc(cleared, func(a, b *entrant) int {
			first, second := a.Run.score(), b.Run.score()
			return cmp.Or(compareScores(r.s.Config.Goal, &first, &second), cmp.Compare(a.Run.Stopped, b.Run.Stopped))
		})
		t.places = make(map[int]int, len(cleared))
		for i, e := range cleared {
			t.places[e.Number] = i + 1
		}
	}
	return t.places[e.Number]
}

// Summary is an event's field in a few numbers, for any viewer. Another room's is zero.
func (r *Room) Summary(viewer int) protocol.Summary {
	event, ok := r.event()
	if !ok {
		return protocol.Summary{}
	}
	summary := event.tally().Summary
	summary.TeamSizes, summary.Place = slices.Clone(summary.TeamSizes), event.placeInRound(event.entrantAt(viewer))
	return summary
}

// Field lists an event's racers as the big screen shows them, by their numbers.
func (r *Room) Field() []protocol.FieldRacer {
	field := []protocol.FieldRacer{}
	if event, ok := r.event(); ok {
		field = slices.Grow(field, len(r.s.Event.Entrants))
		for _, e := range event.shownEntrants() {
			field = append(field, event.fieldRacer(e))
		}
	}
	return field
}

func (r eventMode) shownEntrants() []*entrant {
	return slices.DeleteFunc(slices.Clone(r.s.Event.Entrants), func(e *entrant) bool { return e.Seat < 0 && !e.ranked() })
}

func (r eventMode) fieldRacer(e *entrant) protocol.FieldRacer {
	s := r.seatAt(e.Seat)
	shown := protocol.FieldRacer{
		Racer: e.Number, Name: r.nameOf(e), Team: e.Team, Offline: s == nil || !s.online(), Unranked: r.unranked(e), OutIn: e.OutIn, Place: r.placeInRound(e),
	}
	if e.Run == nil {
		return shown
	}
	shown.Status, shown.TimeMS = e.Run.Status, e.Run.TimeMS
	if start := len(r.stage().Solution); r.s.Config.Goal == protocol.FirstToClear {
		shown.Percent = (start - e.Run.Nearest) * 100 / start / percentStep * percentStep
	}
	return shown
}

// Boards gives one page of an event's racers at a time, for the host alone. A page past the end is the last.
func (r *Room) Boards(page int, now int64) protocol.Boards {
	event, ok := r.event()
	if !ok {
		return protocol.Boards{}
	}
	clock := event.elapsed(now)
	playing := func(e *entrant) bool { return r.s.Round.Phase == protocol.Playing && e.going() }
	stuck := func(e *entrant) bool { return playing(e) && clock-e.Run.NearestMS >= stuckMS }
	idle := func(e *entrant) bool { return playing(e) && clock-e.Run.PressedMS >= idleMS }

	// Apart from the stuck, racers keep their order, so that the page does not shuffle at every press.
	field := event.shownEntrants()
	slices.SortStableFunc(field, func(a, b *entrant) int {
		if order := cmp.Or(trueFirst(a.ranked(), b.ranked()), trueFirst(stuck(a), stuck(b))); order != 0 {
			return order
		}
		if stuck(a) {
			return cmp.Compare(a.Run.NearestMS, b.Run.NearestMS)
		}
		return cmp.Or(trueFirst(idle(a), idle(b)), trueFirst(playing(a), playing(b)))
	})
	boards := protocol.Boards{
		Round: r.s.Round.Number, Pages: max(1, (len(field)+boardsAPage-1)/boardsAPage), Exact: event.quietPatterns().exact(), Racers: []protocol.RacerBoard{},
	}
	boards.Page = min(max(page, 1), boards.Pages)
	for i, e := range field {
		if stuck(e) {
			boards.Stuck++
		}
		if idle(e) {
			boards.Idle++
		}
		if i/boardsAPage+1 != boards.Page {
			continue
		}
		shown := protocol.RacerBoard{FieldRacer: event.fieldRacer(e), ID: e.ID, Muted: slices.Contains(r.s.Muted, e.ID), Stuck: stuck(e), Idle: idle(e)}
		shown.Points, _ = totals(r.s.Event.Playlist, e.Rounds)
		if run := e.Run; run != nil && event.hasBegun() {
			shown.Board, shown.Presses, shown.ToGo = run.Board.Rows(), run.Presses, run.ToGo
			shown.TooFast = run.Status == protocol.Cleared && !HumanSpeed(run.TimeMS, run.Presses)
		}
		boards.Racers = append(boards.Racers, shown)
	}
	return boards
}
