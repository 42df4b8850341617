package protocol

// ClientFormat is the lowest format that a client must understand to be let into a room with these settings.
func (c Config) ClientFormat() int {
	if c.Rule == "diagonal" || c.Rule == "wired" || c.District != 0 || c.Mode == Event {
		return 2
	}
	return 1
}

// ClientFormat is that of the room's [Config].
func (l Listing) ClientFormat() int {
	return Config{Mode: l.Mode, Rule: l.Rule, District: l.District}.ClientFormat()
}

// ClientFormat is that of the [Config] under which the round was played.
func (r Replay) ClientFormat() int {
	return Config{Mode: r.Mode, Rule: r.Rule, District: r.District}.ClientFormat()
}

// RoomFormat is the lowest format that a room must have to take these settings.
func (c Config) RoomFormat() int {
	if c.TieBreak || c.HostStarts || c.ChatOff || c.ChatGapMS != 0 || c.MadeUpNames || c.PressGapMS != 0 || c.HostLeads || c.WaitingRoom {
		return 2
	}
	return c.ClientFormat()
}
