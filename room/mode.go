package room

import (
	"iter"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
)

// mode is all that differs between co-op, a race and an event. Seats, links, commands, chat and the editor are common
// to every room. A mode keeps nothing of its own: it works on the room's state.
type mode interface {
	modeSeats
	modeRounds
	modeViews
}

// modeSeats is who gets a seat in a mode, and what they can send from it.
type modeSeats interface {
	// findSeat reports whether a newcomer can be seated, and whose seat they would take if none is free.
	findSeat(player string, now int64) (taken *seat, ok bool)
	// greet runs at each join, and gives the name that the seat is to show.
	greet(s *seat, j *Join) (name string)
	hostPasses() bool
	commands() map[string]handler
	// listedSeats yields those that the viewer is shown.
	listedSeats(viewer int) iter.Seq[*seat]
}

// modeRounds is how a mode's rounds run.
type modeRounds interface {
	// openRound gives a new round its first phase and its boards.
	openRound()
	// advance moves on to the next phase, if the room's players now call for it.
	advance()
	// roundDeadlines and seatDeadlines offer what the passing of time will do.
	roundDeadlines(next *deadline)
	seatDeadlines(s *seat, next *deadline)

	// boardOf gives the board that the seat plays on while the phase is playing.
	boardOf(s *seat) (*board.Board, *protocol.Error)
	// countPress and boardCleared follow a press that has been made on that board. A shared board can also be
	// cleared by taking presses back, and then the seat is nil.
	countPress(s *seat, at cell)
	boardCleared(s *seat)
	// botsMayPlay says whether bots should be planning their presses.
	botsMayPlay() bool
	// releaseSeat runs just before a seat is freed, and restoreSeat when a player takes one or comes back online.
	releaseSeat(s *seat)
	restoreSeat(s *seat)
	// hasUsedSeat says whether the seat's player has anything to lose with it.
	hasUsedSeat(s *seat) bool

	// The commands whose meaning depends on the mode.
	resign(s *seat) *protocol.Error
	checkHint() *protocol.Error
	checkRestart() *protocol.Error
	canRevert() bool
}

// modeViews is what a mode shows, and to whom.
type modeViews interface {
	// sharesBoard says that everyone presses one board.
	sharesBoard() bool
	// concealed says that each player's presses are their own secret just now.
	concealed() bool
	// concealedPresses counts the viewer's own presses that the room's version leaves out.
	concealedPresses(viewer int) int
	spectatorDelay() int64
	disclosure() Disclosure
	playersHearSpectators() bool
	// completeView and completePlayer add the mode's fields to the common ones.
	completeView(view *protocol.Room, viewer int)
	completePlayer(player *protocol.Player, viewer int)
	// results lists how everyone did in the round.
	results() []protocol.Result
}

// mode is looked up at each use, since the host can change it between rounds.
func (r *Room) mode() mode {
	switch r.s.Config.Mode {
	case protocol.Race:
		return race{r}
	case protocol.Event:
		return eventMode{r}
	default:
		return coop{r}
	}
}

// Co-op and a race seat their players alike, so these are the room's own, and an event overrides them.

func (r *Room) findSeat(player string, now int64) (*seat, bool) {
	taken := r.seated()
	if r.hostIsKept() && player != r.s.Host && r.seatOf(r.s.Host) == nil {
		// The creator has yet to arrive, and a seat waits for them.
		taken++
	}
	if taken < r.s.Config.Seats {
		return nil, true
	}
	absent := r.longestAbsent(now)
	return absent, absent != nil
}

func (r *Room) greet(s *seat, j *Join) string {
	r.nameSeat(s, j.Name)
	return s.Name
}

func (*Room) hostPasses() bool                  { return true }
func (*Room) commands() map[string]handler      { return handlers }
func (r *Room) listedSeats(int) iter.Seq[*seat] { return r.seats() }
