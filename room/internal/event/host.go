package event

import "github.com/lightsout/lightsout/protocol"

// Pause stops the clocks. It may come twice, from the host's two devices, and so may Resume.
func (ev *Event) Pause() {
	if g := ev.game; g.Round.PausedAt == 0 && !ev.Over() {
		g.Round.PausedAt = g.Now
		g.AnnounceState()
	}
}

// Resume lets the clocks go on.
func (ev *Event) Resume() {
	if g := ev.game; g.Round.PausedAt != 0 {
		g.Unpause()
		g.AnnounceState()
	}
}

// AddTime lengthens the round in play.
func (ev *Event) AddTime(round, ms int) *protocol.Error {
	g := ev.game
	if err := g.Round.CheckPlaying(round); err != nil {
		return err
	}
	if ms < 1 || ms > protocol.MaxTimeLimitMS-g.Config.TimeLimitMS {
		return protocol.Errorf(protocol.NotAllowed, "ms must be at least 1, and a round lasts at most %d ms", protocol.MaxTimeLimitMS).
			Because("round_length", "max", protocol.MaxTimeLimitMS/60_000)
	}
	g.Config.TimeLimitMS += ms
	ev.Playlist[round-1].TimeLimitMS = g.Config.TimeLimitMS
	ev.fieldChanged()
	g.AnnounceState()
	return nil
}

// EndRound scores the round in play as it stands.
func (ev *Event) EndRound(round int) *protocol.Error {
	if round == ev.game.Round.Number && ev.game.Round.Phase == protocol.Finished {
		// The last racer or the clock got there first, and the round is scored as the host wanted.
		return nil
	}
	if err := ev.game.Round.CheckPlaying(round); err != nil {
		return err
	}
	ev.finish(protocol.EndedByHost)
	return nil
}

// Reconfigured follows a change of the settings, which the caller announces.
func (ev *Event) Reconfigured(old protocol.Config) {
	if ev.game.Config.AutoAdvanceMS != old.AutoAdvanceMS {
		ev.planNextRound()
	}
	if ev.game.Config.MadeUpNames != old.MadeUpNames {
		for _, e := range ev.Entrants {
			ev.nameSeat(e)
		}
		ev.standingsChanged()
	}
}

// Rename gives a racer, who must have a name, another.
func (ev *Event) Rename(player, name string) {
	e := ev.byPlayer[player]
	e.GivenName = name
	ev.nameSeat(e)
	ev.announceEntrant(e)
}

// announceEntrant tells everyone only where the standings on their screens may show the entrant.
func (ev *Event) announceEntrant(e *entrant) {
	ev.entrantChanged(e)
	if s := ev.game.Seats.At(e.Seat); s != nil && (!e.Entered || ev.game.Round.Phase != protocol.Finished) {
		ev.game.AnnouncePlayer(s)
		return
	}
	ev.game.AnnounceState()
}

// Remove takes a racer who has no seat out of the standings too.
func (ev *Event) Remove(player string) {
	e := ev.byPlayer[player]
	if e == nil {
		return
	}
	ev.strike(e)
	if e.Entered {
		ev.game.AnnounceState()
	}
}
