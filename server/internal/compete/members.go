package compete

import "slices"

// Member is one place in a group. Its field names are part of the stored format.
type Member struct {
	// Number is never used again within the group.
	Number int    `json:"number"`
	Name   string `json:"name"`
	// Player is empty while nobody has taken the place.
	Player string `json:"player,omitempty"`
	// Former are the last few players who had it before, and whose results are still the member's.
	Former []string `json:"former,omitempty"`
	Leads  bool     `json:"leads,omitempty"`
	// Founded marks whoever made the group. They are in its table only once they have played, since a teacher need not.
	Founded bool `json:"founded,omitempty"`
}

// Members are a group's, in the order of its roster.
type Members []*Member

func (all Members) find(matches func(*Member) bool) *Member {
	if i := slices.IndexFunc(all, matches); i >= 0 {
		return all[i]
	}
	return nil
}

// Of gives the place that a player has now, or nil.
func (all Members) Of(player string) *Member {
	return all.find(func(m *Member) bool { return player != "" && m.Player == player })
}

// Crediting gives the member for whom a player's results count, or nil.
func (all Members) Crediting(player string) *Member {
	return all.find(func(m *Member) bool { return player != "" && (m.Player == player || slices.Contains(m.Former, player)) })
}

// Numbered gives the member with a number, or nil.
func (all Members) Numbered(number int) *Member {
	return all.find(func(m *Member) bool { return m.Number == number })
}
