package daily

import (
	"fmt"
	"strings"

	"github.com/lightsout/lightsout/server/internal/compete"
)

// shareText tells how an attempt went, and nothing of where any light or press was.
func shareText(d Day) string {
	if d.Attempt == nil || d.Attempt.Round == nil {
		return ""
	}
	round := d.Attempt.Round
	lines := []string{"Lights Out " + d.Date, fmt.Sprintf("The lights stayed on (par %d)", d.Par)}
	switch {
	case round.Cleared && round.Unranked == compete.Void: // the time cannot be compared with others
		lines[1] = fmt.Sprintf("%d presses (par %d)", round.Presses, d.Par)
	case round.Cleared:
		clock := fmt.Sprintf("%d:%02d.%d", round.TimeMS/60_000, round.TimeMS/1000%60, round.TimeMS/100%10)
		lines[1] = fmt.Sprintf("%s · %d presses (par %d)", clock, round.Presses, d.Par)
	}
	var trail strings.Builder
	for _, nearer := range d.Attempt.Trail {
		if nearer {
			trail.WriteString("🟨")
		} else {
			trail.WriteString("⬛")
		}
	}
	if trail.Len() > 0 {
		lines = append(lines, trail.String())
	}
	if d.Streak.Last == d.Date && d.Streak.Days > 1 {
		lines = append(lines, fmt.Sprintf("🔥 %d days in a row", d.Streak.Days))
	}
	return strings.Join(lines, "\n")
}
