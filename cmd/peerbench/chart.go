//go:build linux

package main

import (
	"fmt"
	"strings"

	"github.com/lightsout/lightsout/cmd/internal/load"
)

// The chart's layout, in pixels.
const (
	panelWidth  = 420
	panelHeight = 176
	labelWidth  = 130
	barLength   = 155
	barPitch    = 26
)

const chartStyle = `<style>
text{font:13px system-ui,sans-serif;fill:#24292f}.title{font-weight:600}.page{fill:#fff}
.peer{fill:#8c959f}.ours{fill:#d98e04}.behind{opacity:.4}
@media(prefers-color-scheme:dark){text{fill:#e6edf3}.page{fill:#0d1117}.peer{fill:#6e7681}.ours{fill:#f2b632}}
</style>
`

// chart draws each workload's cost over TLS as a panel of bars from zero.
func (r *results) chart() string {
	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %[1]d %[2]d" width="%[1]d" height="%[2]d" role="img">`+"\n",
		2*panelWidth, (len(load.Standard)+1)/2*panelHeight)
	svg.WriteString("<title>The cost of each workload on each server. Shorter is better.</title>\n" + chartStyle)
	svg.WriteString(`<rect class="page" width="100%" height="100%"/>` + "\n")
	for i, where := range scenesOf(scene{Scale: fullScale, TLS: true}) {
		left, y, what := i%2*panelWidth+12, i/2*panelHeight+24, "CPU a press"
		if where.isIdle() {
			what = "memory a socket"
		}
		fmt.Fprintf(&svg, `<text class="title" x="%d" y="%d">%s: %s</text>`+"\n", left, y, where.title(), what)
		var bars []series
		longest := 0.0
		for _, server := range servers {
			if s := r.series(setup{server, where}); len(s) > 0 {
				bars = append(bars, s)
				longest = max(longest, s.median(cost))
			}
		}
		for _, s := range bars {
			y += barPitch
			class, caption := "peer", formatCost(where, s.median(cost))
			if s[0].Server == ours {
				class = "ours"
			}
			if !s.keptUp() {
				class += " behind"
				caption += ", behind"
			}
			length := barLength * max(s.median(cost), 0) / longest
			fmt.Fprintf(&svg,
				`<text x="%d" y="%d">%s</text><rect class="%s" x="%d" y="%d" width="%.1f" height="18" rx="2"/>`+
					`<text x="%.1f" y="%[2]d">%[9]s</text>`+"\n",
				left, y, s[0].label(), class, left+labelWidth, y-14, length, float64(left+labelWidth+6)+length, caption)
		}
	}
	svg.WriteString("</svg>\n")
	return svg.String()
}
