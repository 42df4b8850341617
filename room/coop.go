package room

import (
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
)

// coop is the mode in which everyone clears one board together. Nothing is hidden, and no clock runs out.
type coop struct{ *Room }

func (r coop) openRound() {
	r.s.Round.Phase, r.s.Round.Shared = protocol.Playing, r.s.Round.Puzzle.Board.Clone()
}

func (r coop) advance() {
	if r.s.Round.Phase == protocol.Finished && r.someoneWantsAnotherRound() && r.canDeal() {
		r.beginNextRound()
	}
	if r.s.Config.District != 0 && r.s.Round.Phase == protocol.Playing && r.botsMayPlay() {
		r.spreadBots()
	}
}

func (coop) roundDeadlines(*deadline)       {}
func (coop) seatDeadlines(*seat, *deadline) {}

func (r coop) hasUsedSeat(s *seat) bool { return r.s.Round.Number > 1 || s.Play.Number != nil }

func (r coop) boardOf(s *seat) (*board.Board, *protocol.Error) {
	if s.Play.Number == nil && r.s.Round.Participants >= maxParticipants {
		return nil, errTooManyParticipants
	}
	return r.s.Round.Shared, nil
}

func (r coop) countPress(s *seat, at cell) {
	r.enrol(s)
	s.Play.Odd.flip(at)
	if r.s.Config.PressGapMS > 0 {
		s.Play.LastAt = r.s.Now
	}
	if r.features.creditsHelp {
		r.s.Round.Credit.press(&s.Play, at)
	}
	r.noteRecentPress(s, at)
	r.s.Round.note(r.s.Now, s.numberInRound(), at)
}

func (r coop) boardCleared(*seat) {
	r.finishRound(protocol.EndedByClear, func(record *Record) {
		if r.features.freezesResults {
			r.s.Round.Results = record.Replay.Players
		}
	})
}

// botsMayPlay lets a bot help only once a person has begun, and only while one is there.
func (r coop) botsMayPlay() bool { return r.s.Round.StartsAt != 0 && r.countSeats((*seat).present) > 0 }

func (coop) resign(*seat) *protocol.Error {
	return refusal(protocol.NotAllowed, "only a racer can resign").Because("not_racing")
}

func (coop) checkHint() *protocol.Error    { return nil }
func (coop) checkRestart() *protocol.Error { return nil }
func (r coop) canRevert() bool             { return r.s.Round.Phase == protocol.Playing }

func (coop) sharesBoard() bool                    { return true }
func (coop) concealed() bool                      { return false }
func (coop) concealedPresses(int) int             { return 0 }
func (coop) spectatorDelay() int64                { return 0 }
func (coop) disclosure() Disclosure               { return DiscloseNothing }
func (coop) playersHearSpectators() bool          { return true }
func (coop) completePlayer(*protocol.Player, int) {}

func (r coop) completeView(view *protocol.Room, _ int) {
	view.Results = slices.Clone(r.s.Round.Results)
}
