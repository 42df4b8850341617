package room

import (
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
)

// eventMode is the mode in which one host runs many racers through a playlist. Its cost is linear in the field:
// a press touches one racer, and nothing that a racer does sends the others the room again, short of ending a round.
type eventMode struct{ *Room }

// eventState is what an event adds to a room's state.
type eventState struct {
	Playlist []Stage
	Code     string
	HostName string `json:",omitempty"`
	// Entrants are in order of arrival. Arrivals hands out their numbers, and Stops the order in which runs end.
	Entrants        []*entrant
	Arrivals, Stops int
	// Scored counts the rounds that are over.
	Scored   int
	ScoredAt int64 `json:",omitempty"`
	PausedAt int64 `json:",omitempty"`
	// PressesKept bounds each racer's timeline in this round.
	PressesKept int `json:",omitempty"`
	// Revision grows when the standings need storing, and Stored is the latest that is.
	Revision, Stored int
	Unsaved          []*scoredRound `json:",omitempty"`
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
	// Presses counts those of all rounds.
	Presses int  `json:",omitempty"`
	Run     *run `json:",omitempty"`
}

// run is one entrant's part in the current round. Its times count from the round's start.
type run struct {
	Ranked bool
	Board  *board.Board
	// Solution clears Board. ToGo is the size of its shortest form, and Nearest the least that has been.
	Solution             smallSet
	ToGo, Nearest        int
	Presses              int
	PressedMS, NearestMS int64
	Status               protocol.Status `json:",omitempty"`
	TimeMS               int64           `json:",omitempty"`
	Stopped              int             `json:",omitempty"`
	Timeline             timeline        `json:",omitempty"`
}

func (e *entrant) ranked() bool { return e.Run != nil && e.Run.Ranked }

func (e *entrant) going() bool { return e.Run != nil && e.Run.Status == "" }

func (s *eventState) clone() *eventState {
	if s == nil {
		return nil
	}
	copied := *s
	copied.Unsaved = slices.Clone(s.Unsaved)
	copied.Entrants = cloneEach(s.Entrants, func(e *entrant) {
		if e.Rounds = slices.Clip(e.Rounds); e.Run != nil {
			e.Run = new(*e.Run)
			e.Run.Board, e.Run.Timeline = e.Run.Board.Clone(), slices.Clip(e.Run.Timeline)
		}
	})
	return &copied
}

// eventCache holds what follows from an event's state, each part worked out when it is first wanted. It lets a
// thousand views share one pass over the field.
type eventCache struct {
	entrants  map[string]*entrant
	quiet     *quietPatterns
	tally     *tally
	standings *standings
}

// fieldChanged must follow any change to who is in the event or to their scores, before it is announced.
func (r eventMode) fieldChanged() { r.cache.tally, r.cache.standings = nil, nil }

func (r eventMode) entrant(player string) *entrant {
	if r.cache.entrants == nil {
		r.cache.entrants = map[string]*entrant{}
		for _, e := range r.s.Event.Entrants {
			r.cache.entrants[e.ID] = e
		}
	}
	return r.cache.entrants[player]
}

// entrantAt is nil for the host, a spectator and a free seat.
func (r eventMode) entrantAt(seat int) *entrant {
	if s := r.seatAt(seat); s != nil {
		return r.entrant(s.ID)
	}
	return nil
}

func (r eventMode) quietPatterns() *quietPatterns {
	if r.cache.quiet == nil {
		r.cache.quiet = findQuietPatterns(r.Circuit(), r.s.Config.Width, r.s.Config.Height)
	}
	return r.cache.quiet
}

func (r eventMode) stage() Stage { return r.s.Event.Playlist[r.s.Round.Number-1] }

func (r eventMode) over() bool { return r.s.Event.Scored == len(r.s.Event.Playlist) }

func (r eventMode) isKnockout() bool { return r.s.Config.Scoring == protocol.ByKnockout }

// event gives the room as an event, if it is one.
func (r *Room) event() (_ eventMode, ok bool) { return eventMode{r}, r.s.Event != nil }
