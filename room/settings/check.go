package settings

import (
	"cmp"
	"fmt"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
)

// Check says why no room can have these settings, or gives nil.
func Check(c protocol.Config) *protocol.Error {
	for _, s := range table {
		if !s.keptIn(c.Mode) {
			continue
		}
		if value := plain(s.fieldOf(&c)); !s.ValuesIn(c.Mode).allow(value) {
			return s.refuse(value, c.Mode)
		}
	}
	return cmp.Or(checkRule(c), checkDistrict(c), checkShares(c), checkParty(c))
}

func (s Setting) refuse(value any, mode protocol.Mode) *protocol.Error {
	if word, isWord := value.(string); isWord {
		value = fmt.Sprintf("%.32q", word)
	}
	allowed, where := s.ValuesIn(mode), ""
	if s.In != nil {
		where = " in the mode " + string(mode)
	}
	message := fmt.Sprintf("%s must be %s%s, not %v", s.Name, allowed.describe(), where, value)
	if s.explain != nil {
		return s.explain(message, allowed)
	}
	return protocol.Errorf(protocol.BadSettings, "%s", message)
}

func explainSize(message string, allowed Values) *protocol.Error {
	return protocol.Errorf(protocol.BadSettings, "%s", message).Because("size", "max", allowed.Max)
}

func explainSeats(message string, allowed Values) *protocol.Error {
	return protocol.Errorf(protocol.BadSettings, "%s", message).Because("seats", "min", allowed.Min, "max", allowed.Max)
}

func explainTeams(message string, allowed Values) *protocol.Error {
	return protocol.Errorf(protocol.BadSettings, "%s", message).Because("teams", "max", allowed.Max)
}

func explainDistrict(message string, allowed Values) *protocol.Error {
	return protocol.Errorf(protocol.BadSettings, "%s", message).Because("district_size", "min", allowed.Min, "max", allowed.Max)
}

// checkRule says whether the size suits the rule.
func checkRule(c protocol.Config) *protocol.Error {
	if c.Rule != board.Wired {
		if err := board.Rule(c.Rule).Check(c.Width, c.Height); err != nil {
			return protocol.Errorf(protocol.BadSettings, "rule: %v", err).Because("small_torus")
		}
		return nil
	}
	if max(c.Width, c.Height) > board.MaxWiredSide {
		message := fmt.Sprintf("rule: a wired board is at most %d a side, not %d×%d", board.MaxWiredSide, c.Width, c.Height)
		return explainSize(message, sides(board.MaxWiredSide))
	}
	return nil
}

// checkDistrict says whether the districts suit the game and the size.
func checkDistrict(c protocol.Config) *protocol.Error {
	if c.District == 0 {
		return nil
	}
	if !allowsDistricts(c) {
		return protocol.Errorf(protocol.BadSettings, "district is for co-op, and not for the rule wired").Because("district_game")
	}
	if err := (board.Circuit{Rule: board.Rule(c.Rule), District: c.District}).Check(c.Width, c.Height); err != nil {
		return explainDistrict("district: "+err.Error(), Values{Min: board.MinDistrict, Max: board.MaxDistrict})
	}
	return nil
}

func allowsDistricts(c protocol.Config) bool { return c.Mode == protocol.Coop && c.Rule != board.Wired }
