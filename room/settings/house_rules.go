package settings

import "github.com/lightsout/lightsout/protocol"

func isHouseRule(s Setting) bool { return s.HouseRule }

// KeepHouseRules gives the settings with the house rules of other ones.
func KeepHouseRules(config, from protocol.Config) protocol.Config {
	for _, s := range table {
		if s.HouseRule {
			s.fieldOf(&config).Set(s.fieldOf(&from))
		}
	}
	return config
}

// AmendHouseRules is Amend for changes that may name only house rules.
func AmendHouseRules(old protocol.Config, changes *protocol.Settings) (protocol.Config, error) {
	if changes == nil || asksFor(changes, func(s Setting) bool { return !s.HouseRule }) {
		return old, protocol.Errorf(protocol.BadSettings, "moderate takes %s; send configure for the rest", namesOf(isHouseRule))
	}
	return Amend(old, *changes, 0)
}
