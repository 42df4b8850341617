package settings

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

// KeepHouseRules gives the settings with the house rules of other ones.
func KeepHouseRules(config, from protocol.Config) protocol.Config {
	return houseRulesOf(from).applyTo(config)
}

// AmendHouseRules is Amend for changes that may name only house rules.
func AmendHouseRules(old protocol.Config, changes *protocol.Settings) (protocol.Config, error) {
	if changes == nil || !onlyHouseRules(*changes) {
		return old, protocol.Errorf(protocol.BadSettings, "moderate takes chat_off, chat_gap_ms, made_up_names, press_gap_ms, waiting_room, host_leads and keep_host; send configure for the rest")
	}
	return Amend(old, *changes, 0)
}

func onlyHouseRules(rest protocol.Settings) bool {
	rest.ChatOff, rest.MadeUpNames, rest.KeepHost, rest.HostLeads, rest.WaitingRoom, rest.ChatGapMS, rest.PressGapMS = nil, nil, nil, nil, nil, nil, nil
	// Every setting that is not given is left out of the JSON.
	given, _ := json.Marshal(rest)
	return string(given) == "{}"
}
