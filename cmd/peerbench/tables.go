//go:build linux

package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lightsout/lightsout/cmd/internal/load"
)

const (
	blockStart = "<!-- peerbench: start -->\n"
	blockEnd   = "<!-- peerbench: end -->"
	chartName  = "performance.svg"
	none       = "–"
)

// publish prints the tables, writes the chart to dir, and puts both into the page if one is named.
func publish(r *results, dir, page string) error {
	text, chart := r.markdown(), []byte(r.chart())
	fmt.Print("\n", text)
	if err := os.WriteFile(filepath.Join(dir, chartName), chart, 0o600); err != nil || page == "" {
		return err
	}
	old, err := os.ReadFile(page)
	if err != nil {
		return err
	}
	before, rest, _ := strings.Cut(string(old), blockStart)
	_, after, found := strings.Cut(rest, blockEnd)
	if !found {
		return fmt.Errorf("%s has no block from %q to %q", page, blockStart, blockEnd)
	}
	if err := os.WriteFile(filepath.Join(filepath.Dir(page), chartName), chart, 0o600); err != nil {
		return err
	}
	return os.WriteFile(page, []byte(before+blockStart+text+blockEnd+after), 0o600)
}

func (r *results) markdown() string {
	return "Measured on " + r.Machine + ".\n\n" + r.aimTable() + r.serverTable() + r.scaleTable() + r.redisTable() + r.saturationTable() + r.sizingTable()
}

// table returns a section with aligned columns, or nothing if it would have no rows.
func table(title, note string, head []string, rows [][]string) string {
	if len(rows) == 0 {
		return ""
	}
	widths, rule := make([]int, len(head)), make([]string, len(head))
	rows = append([][]string{head, rule}, rows...)
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], len([]rune(cell)))
			rule[i] = strings.Repeat("-", widths[i])
		}
	}
	text := "### " + title + "\n\n"
	for _, row := range rows {
		for i, cell := range row {
			text += fmt.Sprintf("| %-*s ", widths[i], cell)
		}
		text += "|\n"
	}
	if note != "" {
		text += "\n" + note + "\n"
	}
	return text + "\n"
}

// number keeps about three digits.
func number(v float64) string {
	if v < 99.95 {
		return fmt.Sprintf("%.1f", v)
	}
	return whole(v)
}

func whole(v float64) string {
	text := fmt.Sprintf("%.0f", v)
	for i := len(text) - 3; i > 0; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}

func duration(microseconds float64) string {
	if microseconds >= 1000 {
		return number(microseconds/1000) + " ms"
	}
	return number(microseconds) + " µs"
}

func formatCost(w load.Workload, value float64) string {
	if w.Rate == 0 {
		return number(value) + " KiB"
	}
	return duration(value)
}

// spread gives a median and, of several trials, half their range as a share of it.
func (s series) spread(of func(trial) float64, format func(float64) string) string {
	values := s.values(of)
	middle := median(values)
	switch {
	case middle == 0:
		return none
	case len(s) == 1:
		return format(middle)
	default:
		return fmt.Sprintf("%s ±%.0f%%", format(middle), 50*(slices.Max(values)-slices.Min(values))/middle)
	}
}

func (s series) remark() string {
	var remarks []string
	if !s.keptUp() {
		remarks = append(remarks, "fell behind")
	}
	if slices.ContainsFunc(s, func(t trial) bool { return t.Report.Bottleneck }) {
		remarks = append(remarks, "load tool at its limit")
	}
	return strings.Join(remarks, "; ")
}

func (r *results) aimTable() string {
	var rows [][]string
	for _, a := range r.aims() {
		verdict := "**missed**"
		if a.met {
			verdict = "met"
		} else if a.peer == none {
			verdict = "**not judged**"
		}
		rows = append(rows, []string{a.what, a.ours, a.peer, a.result, a.target, verdict})
	}
	return table("Aims", "", []string{"cost", "ours", "cheapest peer that kept up", "result", "aim", "verdict"}, rows)
}

func (r *results) serverTable() string {
	var rows [][]string
	for _, w := range workloads {
		for _, server := range servers {
			s := r.full(server, w)
			if len(s) == 0 {
				continue
			}
			cpu := none
			if w.Rate > 0 {
				cpu = s.spread(cost, duration)
			}
			rows = append(rows, []string{
				w.Name, s[0].label(), cpu, s.spread(confirmP50, number), s.spread(confirmP99, number),
				s.spread(spectateP50, number), s.spread(spectateP99, number), s.spread(trial.kibPerSocket, number), s.remark(),
			})
		}
		if r.WriteUS > 0 && w.Rate > 0 {
			rows = append(rows, []string{w.Name, "floor", duration(r.WriteUS * floorWrites(w)), none, none, none, none, none, number(floorWrites(w)) + " writes of " + duration(r.WriteUS)})
		}
	}
	return table("Every server", "Medians, ± half the range of the trials. Delays are in ms.",
		[]string{"workload", "server", "CPU a press", "player p50", "player p99", "spectator p50", "spectator p99", "KiB a socket", "remark"}, rows)
}

func (r *results) scaleTable() string {
	var rows [][]string
	head := []string{"workload"}
	for _, server := range servers {
		head = append(head, setup{Server: server}.label())
	}
	for _, w := range workloads {
		row := []string{w.Name}
		for _, server := range servers {
			tenth, full := r.series(setup{Server: server, Workload: w.Name, Scale: tenthScale}), r.full(server, w)
			if len(tenth) == 0 || len(full) == 0 {
				row = append(row, none)
				continue
			}
			row = append(row, fmt.Sprintf("%s, then × %.1f", formatCost(w, tenth.median(cost)), full.median(cost)/tenth.median(cost)))
		}
		if slices.ContainsFunc(row[1:], func(cell string) bool { return cell != none }) {
			rows = append(rows, row)
		}
	}
	return table("From a tenth of the size to the full size",
		"The cost at a tenth, and the factor to the full size. A press in `crowd` and `arena` then has ten times the audience, so × 10 is\nlinear there; in the others, × 1 is.", head, rows)
}

func (r *results) redisTable() string {
	var rows [][]string
	for _, t := range r.Trials {
		if s := (series{t}); t.Nodes > 0 {
			rows = append(rows, []string{
				t.Workload, fmt.Sprint(t.Nodes), duration(cost(t)), duration(redisCost(t)),
				s.spread(confirmP99, number), s.spread(spectateP99, number), s.remark(),
			})
		}
	}
	return table("On Redis", "", []string{"workload", "nodes", "CPU a press, in all", "of which Redis", "player p99", "spectator p99", "remark"}, rows)
}

func redisCost(t trial) float64 { return t.RedisCPU * 1e6 / max(t.presses(), 1) }

func (r *results) saturationTable() string {
	var rows [][]string
	describe := func(t *trial) string {
		if t == nil {
			return none
		}
		text := fmt.Sprintf("%s (p99 %s ms)", whole(t.Report.Workload.Offered()), number(t.Report.Confirm.P99))
		if t.Report.Bottleneck {
			text += " †"
		}
		return text
	}
	for _, server := range servers {
		carried, failed := r.saturation(server)
		if carried == nil && failed == nil {
			continue
		}
		harm := none
		if failed != nil {
			harm = fmt.Sprintf("%d lost, %d sockets dropped", failed.Report.Lost, failed.Report.Dropped)
		}
		rows = append(rows, []string{setup{Server: server}.label(), describe(carried), describe(failed), harm})
	}
	return table("Saturation", "Presses a second, as `duels` gains rooms. † The load tool was at its own limit, so the server may do better.",
		[]string{"server", "carried", "fell behind at", "confirmed presses and sockets then"}, rows)
}

// sizingTable scales up the duels. With two nodes, every room spans both, as most would in a large fleet.
func (r *results) sizingTable() string {
	const pressesPerPlayer, utilisation = 1, 0.5
	var basis *trial
	for _, t := range r.Trials {
		if t.Workload == load.Duels.Name && t.Nodes > 0 && (basis == nil || t.Nodes == 2) {
			basis = &t
		}
	}
	embedded := r.full(ours, load.Duels)
	if basis == nil || len(embedded) == 0 {
		return ""
	}
	var rows [][]string
	for _, players := range []float64{100_000, 1_000_000} {
		cores := func(microseconds float64) string {
			return whole(math.Ceil(players * pressesPerPlayer * microseconds / 1e6 / utilisation))
		}
		rows = append(rows, []string{
			whole(players), number(players*embedded.median(trial.kibPerSocket)/(1<<20)) + " GiB",
			cores(embedded.median(cost)), cores(cost(*basis) - redisCost(*basis)), cores(redisCost(*basis)),
		})
	}
	return table("Sizing on paper",
		fmt.Sprintf("Players in rooms of two, each pressing once a second, with cores half used. From `duels`, embedded and with %d nodes on Redis.", basis.Nodes),
		[]string{"players at once", "nodes' memory", "cores, embedded", "nodes' cores, on Redis", "Redis's cores"}, rows)
}
