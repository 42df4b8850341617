// Package event is the mode in which one host takes many racers through a playlist, a heat for each board. Its cost is
// linear in the field: a press touches one racer, and nothing that a racer does sends the others the room again, short
// of ending a round.
package event

import (
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/internal/cells"
	"github.com/lightsout/lightsout/room/internal/game"
	"github.com/lightsout/lightsout/room/internal/heat"
	"github.com/lightsout/lightsout/room/run"
)

// Event is a playlist, its entrants, and the heat that they are in.
type Event struct {
	Playlist []game.Stage
	Code     string
	HostName string `json:",omitempty"`
	// Entrants are in order of arrival, and Arrivals hands out their numbers.
	Entrants []*entrant
	Arrivals int
	Heat     *heat.Heat
	// Scored counts the rounds that are over.
	Scored   int
	ScoredAt int64 `json:",omitempty"`
	// PressesKept bounds each racer's timeline in this round.
	PressesKept int `json:",omitempty"`
	// Revision grows when the standings need storing, and Stored is the latest that is.
	Revision, Stored int
	Unsaved          []*scoredRound `json:",omitempty"`

	game     *game.Game
	byPlayer map[string]*entrant
	// These are worked out when first wanted, so that a thousand views share one pass over the field.
	cachedTally     *tally
	cachedStandings *standings
}

// entrant is a racer of an event. One who has raced outlasts their seat.
type entrant struct {
	Number int
	ID     string
	// Seat is -1 while they have none.
	Seat int
	// OwnName is the player's, Alias is made up, and GivenName is from the host.
	OwnName, Alias string
	GivenName      string `json:",omitempty"`
	Deleted        bool   `json:",omitempty"`
	Team           int    `json:",omitempty"`
	// Placed says that somebody chose the team, so that dealing leaves it alone.
	Placed bool `json:",omitempty"`
	// Entered says that they have been ranked in a round that has begun.
	Entered bool `json:",omitempty"`
	// Rounds has one for each scored round. It is only ever appended to.
	Rounds        []protocol.RoundScore
	PreviousPlace int `json:",omitempty"`
	// OutIn is the round of a knock-out in which they dropped out, and OutPlace their place in that round's field.
	OutIn, OutPlace int `json:",omitempty"`
	// Presses counts those of all rounds, and Timeline has those of the round under way.
	Presses  int            `json:",omitempty"`
	Timeline cells.Timeline `json:",omitempty"`

	// run is theirs in the heat, or nil.
	run *heat.Run
}

// New gives the mode for a game that has yet to begin a round.
func New(g *game.Game, playlist []game.Stage, code string) *Event {
	ev := &Event{Playlist: playlist, Code: code, Heat: heat.New(g)}
	ev.Bind(g)
	return ev
}

// Bind hands a restored mode its game.
func (ev *Event) Bind(g *game.Game) {
	ev.game = g
	ev.Heat.Bind(g)
	ev.byPlayer = make(map[string]*entrant, len(ev.Entrants))
	for _, e := range ev.Entrants {
		ev.byPlayer[e.ID] = e
		e.run = ev.Heat.Of(e.ID)
	}
	ev.fieldChanged()
}

// Clone gives a copy that changes to either leave alone. It must be bound.
func (ev *Event) Clone() *Event {
	copied := *ev
	copied.Heat = ev.Heat.Clone()
	copied.Playlist = slices.Clone(ev.Playlist)
	copied.Unsaved = slices.Clone(ev.Unsaved)
	copied.Entrants = slices.Clone(ev.Entrants)
	for i, e := range ev.Entrants {
		own := *e
		own.Rounds, own.Timeline = slices.Clip(e.Rounds), slices.Clip(e.Timeline)
		copied.Entrants[i] = &own
	}
	return &copied
}

// fieldChanged must follow any change to who is in the event or to their scores, before it is announced.
func (ev *Event) fieldChanged() { ev.cachedTally, ev.cachedStandings = nil, nil }

// standingsChanged is fieldChanged for what the stored standings must show too.
func (ev *Event) standingsChanged() {
	ev.fieldChanged()
	if ev.Scored > 0 {
		ev.Revision++
	}
}

// entrantAt is nil for the host, a spectator and a free seat.
func (ev *Event) entrantAt(number int) *entrant {
	if s := ev.game.Seats.At(number); s != nil {
		return ev.byPlayer[s.ID]
	}
	return nil
}

// entrantsWho lists those who meet a condition, in order of arrival.
func (ev *Event) entrantsWho(meet func(*entrant) bool) []*entrant {
	return slices.DeleteFunc(slices.Clone(ev.Entrants), func(e *entrant) bool { return !meet(e) })
}

func runsOf(entrants []*entrant) []run.Run {
	runs := make([]run.Run, len(entrants))
	for i, e := range entrants {
		runs[i] = e.run.Run
	}
	return runs
}

func (ev *Event) stage() game.Stage { return ev.Playlist[ev.game.Round.Number-1] }

// limitsMS gives each round's time limit.
func (ev *Event) limitsMS() []int {
	limits := make([]int, len(ev.Playlist))
	for i, stage := range ev.Playlist {
		limits[i] = stage.TimeLimitMS
	}
	return limits
}

// Over reports whether the last round has been scored.
func (ev *Event) Over() bool { return ev.Scored == len(ev.Playlist) }

func (ev *Event) isKnockout() bool { return ev.game.Config.Scoring == protocol.ByKnockout }
