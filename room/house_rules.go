package room

import (
	"encoding/json"

	"github.com/lightsout/lightsout/protocol"
)

// houseRules are the settings that are about people and not the puzzle, and so may change in mid-round.
type houseRules struct {
	chatOff, madeUpNames, keepHost, hostLeads, waitingRoom bool
	chatGapMS, pressGapMS                                  int
}

func houseRulesOf(c protocol.Config) houseRules {
	return houseRules{c.ChatOff, c.MadeUpNames, c.KeepHost, c.HostLeads, c.WaitingRoom, c.ChatGapMS, c.PressGapMS}
}

func (h houseRules) applyTo(c protocol.Config) protocol.Config {
	c.ChatOff, c.MadeUpNames, c.KeepHost, c.HostLeads, c.WaitingRoom = h.chatOff, h.madeUpNames, h.keepHost, h.hostLeads, h.waitingRoom
	c.ChatGapMS, c.PressGapMS = h.chatGapMS, h.pressGapMS
	return c
}

func amendHouseRules(c protocol.Config, s protocol.Settings) protocol.Config {
	override(&c.ChatOff, s.ChatOff)
	override(&c.MadeUpNames, s.MadeUpNames)
	override(&c.KeepHost, s.KeepHost)
	override(&c.HostLeads, s.HostLeads)
	override(&c.WaitingRoom, s.WaitingRoom)
	override(&c.ChatGapMS, s.ChatGapMS)
	override(&c.PressGapMS, s.PressGapMS)
	return c
}

func checkOnlyHouseRules(c *Command) *protocol.Error {
	if c.Refusal != nil {
		return c.Refusal
	}
	if s := c.Command.Settings; s != nil {
		rest := *s
		rest.ChatOff, rest.MadeUpNames, rest.KeepHost, rest.HostLeads, rest.WaitingRoom, rest.ChatGapMS, rest.PressGapMS = nil, nil, nil, nil, nil, nil, nil
		// Every setting that is not given is left out of the JSON.
		if given, _ := json.Marshal(rest); string(given) == "{}" {
			return nil
		}
	}
	return refusal(protocol.BadSettings, "moderate takes chat_off, chat_gap_ms, made_up_names, press_gap_ms, waiting_room, host_leads and keep_host; send configure for the rest")
}

// moderate amends the settings here and not on the node, so that two moderators' changes both count.
func (r *Room) moderate(from connection, c *Command) *protocol.Error {
	if err := checkOnlyHouseRules(c); err != nil {
		return err
	}
	old := r.s.Config
	config := amendHouseRules(old, *c.Command.Settings)
	if from.seat.ID != r.s.Host && (config.KeepHost != old.KeepHost || config.HostLeads != old.HostLeads) {
		return refusal(protocol.NotHost, "only the host can change keep_host and host_leads")
	}
	if err := checkConfig(config); err != nil || config == old {
		return err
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
