package protocol

// Replay is the record of a finished round.
type Replay struct {
	ID         string   `json:"id"`
	Mode       Mode     `json:"mode"`
	Rule       string   `json:"rule"`
	Width      int      `json:"width"`
	Height     int      `json:"height"`
	District   int      `json:"district,omitempty"`
	Wiring     []int    `json:"wiring,omitempty"`
	Goal       Goal     `json:"goal"`
	Board      []string `json:"board"`
	Par        int      `json:"par"`
	ParExact   bool     `json:"par_exact"`
	StartedAt  int64    `json:"started_at"`
	DurationMS int64    `json:"duration_ms"`
	// LeadInMS is how long a shared board had been shown before its first press, which starts its clock.
	LeadInMS *int64 `json:"lead_in_ms,omitempty"`
	Winner   *int   `json:"winner"`
	Ending   Ending `json:"ending,omitempty"`
	Assisted bool   `json:"assisted,omitempty"`
	// Shares is the room's setting.
	Shares  Shares   `json:"shares,omitempty"`
	Players []Result `json:"players"`
	// Presses are [ms since the start, seat, x, y], in the room's order.
	Presses [][4]int `json:"presses"`
	// Truncated says that the round had more presses than a replay keeps.
	Truncated bool `json:"truncated,omitempty"`
	Origin
	// StandingsID is set if this is one racer's part in a round of an event, and names that event's standings.
	StandingsID string `json:"standings_id,omitempty"`

	// Solution is a shortest solution, as [x, y], if ParExact holds.
	Solution [][2]int `json:"solution,omitempty"`
	// ToGo has, for each press, the presses that its board still needed afterwards.
	ToGo []int `json:"to_go,omitempty"`
	// ToGoExact is false where ToGo holds upper bounds.
	ToGoExact bool `json:"to_go_exact"`
	// Percent has, for each press, its racer's progress afterwards, from 0 to 100.
	Percent []int `json:"percent,omitempty"`
	// Wasted has the index of each press that was neither a step of the chase nor one of a shortest solution.
	Wasted []int `json:"wasted,omitempty"`
}
