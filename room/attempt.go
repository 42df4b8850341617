package room

import (
	"cmp"
	"errors"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
)

// isAttempt reports whether the room is one player's single try at a board that others have yet to see.
func (r *Room) isAttempt() bool {
	return r.s.Origin.Kind == protocol.KindDaily || r.s.Origin.Kind == protocol.KindChallenge
}

func hasGhosts(kind protocol.Kind) bool {
	return kind == protocol.KindGhost || kind == protocol.KindChallenge
}

func (o *Opening) checkChallenge() error {
	noGhost := func(bot Bot) bool { return bot.Level != protocol.BotGhost || len(bot.Presses) == 0 }
	if !featuresOf(cmp.Or(o.Format, Format)).hostsChallenges || o.Config.Mode != protocol.Race ||
		len(o.Guests) != 1 || len(o.Bots) > 1 || slices.ContainsFunc(o.Bots, noGhost) {
		return errors.New("a challenge's room is a race of one guest and at most one ghost, from format 2 on")
	}
	return nil
}

// considerEndOfAttempt ends a challenge's round when its player stops, whatever the ghost has done.
func (r race) considerEndOfAttempt() bool {
	if slices.ContainsFunc(r.s.Round.Racers, func(one *racer) bool { return one.Bot == "" && one.Status == "" }) {
		return false
	}
	r.finishRace(allStopped)
	return true
}

// finishGhost gives a challenge's ghost the clear that it repeats, so that nobody waits for it and the places are true.
func (r race) finishGhost() {
	for s := range r.seats() {
		if ghost := r.racerAt(s.Number); s.Bot != nil && ghost != nil {
			if ghost.Status == "" {
				r.stop(ghost, protocol.Cleared)
			}
			script := s.Bot.Script
			ghost.Presses, ghost.TimeMS, s.Play.Presses = len(script), int64(script[len(script)-1][0]), len(script)
			ghost.Board = board.New(r.s.Config.Width, r.s.Config.Height)
		}
	}
}

// dropGhost leaves a replay with its player's own run.
func dropGhost(replay *protocol.Replay) {
	replay.Players = slices.DeleteFunc(replay.Players, func(p protocol.Result) bool { return p.Bot != "" })
	seat := replay.Players[0].Seat
	replay.Presses = slices.DeleteFunc(replay.Presses, func(press [4]int) bool { return press[1] != seat })
	if replay.Winner != nil && *replay.Winner != seat {
		replay.Winner = nil
	}
}
