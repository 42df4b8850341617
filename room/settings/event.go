package settings

import (
	"slices"

	"github.com/lightsout/lightsout/protocol"
)

func fixedInEvent(s Setting) bool { return s.InEvent == AtOpening }
func setByRound(s Setting) bool   { return s.InEvent == ByRound }

// takeForEvent takes what an event has a use for. Its playlist sets the rest, round by round.
func takeForEvent(c protocol.Config, asked protocol.Settings) (protocol.Config, error) {
	if asksFor(&asked, setByRound) {
		return c, protocol.Errorf(protocol.BadSettings, "in an event, %s belong to the rounds of its playlist", namesOf(setByRound))
	}
	for _, s := range table {
		value, given := s.askedIn(&asked)
		switch {
		case !given || s.InEvent == Dropped:
		case slices.Contains(s.Modes, protocol.Event):
			s.take(&c, &asked)
		case !s.isDefault(value):
			return c, protocol.Errorf(protocol.BadSettings, "an event has no %s", s.Name)
		}
	}
	if err := Check(c); err != nil {
		return c, err
	}
	return c, nil
}

// amendEvent makes the changes that an event's host may make at any time.
func amendEvent(c protocol.Config, asked protocol.Settings) (protocol.Config, error) {
	if asksFor(&asked, fixedInEvent) || asked.Mode != "" && asked.Mode != protocol.Event {
		return c, errEventFixed()
	}
	return takeForEvent(c, asked)
}

func errEventFixed() error {
	return protocol.Errorf(protocol.BadSettings, "an event is a room of its own, whose %s are set when it opens", namesOf(fixedInEvent)).
		Because("event_fixed")
}
