package protocol

// ClientFormat is the oldest version of the protocol that can describe a room with these settings. A hello that states
// an older one is refused.
func (c Config) ClientFormat() int {
	if c.Shares != "" || c.Handicap {
		return 3
	}
	if c.Party || c.Rule == "diagonal" || c.Rule == "wired" || c.District != 0 || c.Mode == Event {
		return 2
	}
	return 1
}
