package room

import (
	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/settings"
)

// moderate amends the settings here and not on the node, so that two moderators' changes both count.
func (r *Room) moderate(from connection, c *Command) *protocol.Error {
	if c.Refusal != nil {
		return c.Refusal
	}
	old := r.s.Config
	config, err := asRefusal(settings.AmendHouseRules(old, c.Command.Settings))
	if err != nil {
		return err
	}
	if from.seat.ID != r.s.Host && (config.KeepHost != old.KeepHost || config.HostLeads != old.HostLeads) {
		return refusal(protocol.NotHost, "only the host can change keep_host and host_leads")
	}
	if config == old {
		return nil
	}
	r.s.Config = config
	r.enforceHouseRules(old)
	r.announceState()
	return nil
}

// enforceHouseRules follows a change of the settings, which the caller announces.
func (r *Room) enforceHouseRules(old protocol.Config) {
	if !r.s.Config.WaitingRoom {
		r.s.Waiting, r.s.Admitted = nil, nil
	}
	if r.s.Config.MadeUpNames == old.MadeUpNames {
		return
	}
	for s := range r.seats() {
		if s.OwnName != "" {
			s.Name = s.OwnName
		}
		r.nameSeat(s, s.Name)
	}
	r.relabel(func(player, name string) string {
		if s := r.seatOf(player); s != nil {
			return s.Name
		}
		return r.shownName(player, name)
	})
}

// checkPressGap refuses a press on a shared board, or its undoing, that follows the player's last too soon.
func (r *Room) checkPressGap(s *seat) *protocol.Error {
	gap := int64(r.s.Config.PressGapMS)
	if left := s.Play.LastAt + gap - r.s.Now; gap > 0 && s.Play.LastAt != 0 && left > 0 {
		return refusal(protocol.TooFast, "this room allows each player one press every %d ms", gap).Because("press_gap", "n", wholeSeconds(left))
	}
	return nil
}

func wholeSeconds(ms int64) int64 { return (ms + 999) / 1000 }
