package oldroom

import (
	"cmp"
	"encoding/json"
	"slices"
)

const wired = "wired"

// Config is a room's settings.
type Config struct {
	Mode             string `json:"mode"`
	Rule             string `json:"rule"`
	Width            int    `json:"width"`
	Height           int    `json:"height"`
	TargetPar        int    `json:"target_par"`
	Seats            int    `json:"seats"`
	CountdownMS      int    `json:"countdown_ms"`
	TimeLimitMS      int    `json:"time_limit_ms"`
	Public           bool   `json:"public"`
	Goal             string `json:"goal"`
	BestOf           int    `json:"best_of"`
	HideBoards       bool   `json:"hide_boards"`
	Hints            bool   `json:"hints"`
	SpectatorDelayMS int    `json:"spectator_delay_ms"`
	LagCreditMS      int    `json:"lag_credit_ms,omitempty"`
	District         int    `json:"district,omitempty"`
	KeepsWiring      bool   `json:"keeps_wiring,omitempty"`
	TieBreak         bool   `json:"tie_break,omitempty"`
	HostStarts       bool   `json:"host_starts,omitempty"`

	Scoring       string `json:"scoring,omitempty"`
	Teams         int    `json:"teams,omitempty"`
	ChooseTeams   bool   `json:"choose_teams,omitempty"`
	AutoAdvanceMS int    `json:"auto_advance_ms,omitempty"`
	HouseRules
}

// HouseRules are the settings that could change in mid-round.
type HouseRules struct {
	ChatOff     bool `json:"chat_off,omitempty"`
	MadeUpNames bool `json:"made_up_names,omitempty"`
	ChatGapMS   int  `json:"chat_gap_ms,omitempty"`
	PressGapMS  int  `json:"press_gap_ms,omitempty"`
	KeepHost    bool `json:"keep_host,omitempty"`
	HostLeads   bool `json:"host_leads,omitempty"`
	WaitingRoom bool `json:"waiting_room,omitempty"`
}

// changes are the settings that a command names. Those that it leaves out are not in the entry.
type changes map[string]json.RawMessage

var houseRuleNames = []string{"chat_off", "made_up_names", "chat_gap_ms", "press_gap_ms", "keep_host", "host_leads", "waiting_room"}

func (c changes) areAllHouseRules() bool {
	for name := range c {
		if !slices.Contains(houseRuleNames, name) {
			return false
		}
	}
	return c != nil
}

// applyTo gives the settings with the named ones changed.
func (c changes) applyTo(config Config, names ...string) Config {
	picked := changes{}
	for _, name := range names {
		if value, given := c[name]; given {
			picked[name] = value
		}
	}
	// The node wrote these from typed fields of the same names, so neither step fails.
	text, _ := json.Marshal(picked)
	_ = json.Unmarshal(text, &config)
	return config
}

// suitEvent is false if the changes name what was fixed when an event opened, or turn on what an event lacks.
func (c changes) suitEvent() bool {
	fixed := []string{
		"playlist", "scoring", "teams", "spectator_delay_ms", "rule", "goal", "board", "wiring", "width", "height", "par", "time_limit_ms",
		"edit", "bots",
	}
	onlyValue := map[string]string{
		"mode": `"event"`, "public": "false", "hints": "false", "tie_break": "false", "district": "0", "best_of": "1",
	}
	for name, value := range c {
		if slices.Contains(fixed, name) || cmp.Or(onlyValue[name], string(value)) != string(value) {
			return false
		}
	}
	return true
}

// supported drops the settings that format 1 ignored.
func (r *Room) supported(config Config) Config {
	if !r.isFormat2() {
		config.LagCreditMS = 0
		config.KeepHost = false
	}
	return config
}

// allows reports whether a room of this format could take the settings.
func (r *Room) allows(c Config) bool {
	needsFormat2 := c.Mode == Event || c.TieBreak || c.HostStarts || r.supported(c).HouseRules != HouseRules{} ||
		c.Rule == "diagonal" || c.Rule == wired || c.District != 0
	return (r.isFormat2() || !needsFormat2) && c.withinBounds() && c.hasValidRule() && c.hasValidChoices()
}

func within(value, low, high int) bool { return low <= value && value <= high }

func (c Config) withinBounds() bool {
	limits, known := map[string]struct{ side, fewest, most int }{
		Coop: {maxSide, 1, 1000}, Race: {32, 2, maxRaceSeats}, Event: {maxEventSide, 1, 1000},
	}[c.Mode]
	return known && within(c.Width, 1, limits.side) && within(c.Height, 1, limits.side) && within(c.Seats, limits.fewest, limits.most) &&
		within(c.CountdownMS, 0, 30_000) && within(c.TimeLimitMS, 1000, maxTimeLimitMS) && within(c.SpectatorDelayMS, 0, 120_000) &&
		within(c.LagCreditMS, 0, 500) && within(c.PressGapMS, 0, 60_000) && within(c.ChatGapMS, 0, 300_000) && c.TargetPar >= 0
}

func (c Config) hasValidRule() bool {
	if c.Rule == wired {
		return max(c.Width, c.Height) <= 32 && c.District == 0
	}
	if c.District != 0 && (c.Mode != Coop || !within(c.District, 3, 8) || c.Width%c.District != 0 || c.Height%c.District != 0) {
		return false
	}
	return slices.Contains([]string{"cross", "rect", "diagonal"}, c.Rule) || c.Rule == "torus" && min(c.Width, c.Height) >= 3
}

func (c Config) hasValidChoices() bool {
	if c.Goal != firstToClear && c.Goal != fewestPresses || !slices.Contains([]int{1, 3, 5, 7}, c.BestOf) {
		return false
	}
	return c.Mode != Event ||
		(c.Scoring == byPoints || c.Scoring == byKnockout) && (c.Teams == 0 || within(c.Teams, 2, 16)) &&
			within(c.AutoAdvanceMS, 0, 600_000)
}
