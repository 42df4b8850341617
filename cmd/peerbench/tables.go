//go:build linux

package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lightsout/lightsout/cmd/internal/load"
)

const none = "–"

func (r *results) markdown() string {
	return r.summary() + r.overloadTable() + r.nodesTable() + r.scaleTable() + r.solverTable() + r.serverTable()
}

// summary is the part that the manual has.
func (r *results) summary() string {
	return "Measured on " + r.Machine + ".\n\n" + r.pageTable() + r.aimTable() + r.saturationTable() + r.clusterTable() + r.sizingTable()
}

// table returns a section, or nothing if it would have no rows.
func table(title, note string, head []string, rows [][]string) string {
	if len(rows) == 0 {
		return ""
	}
	text := "### " + title + "\n\n" + grid(head, rows) + "\n"
	if note != "" {
		text += note + "\n\n"
	}
	return text
}

// grid aligns the columns.
func grid(head []string, rows [][]string) (text string) {
	widths, rule := make([]int, len(head)), make([]string, len(head))
	rows = append([][]string{head, rule}, rows...)
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], len([]rune(cell)))
			rule[i] = strings.Repeat("-", widths[i])
		}
	}
	for _, row := range rows {
		for i, cell := range row {
			text += fmt.Sprintf("| %-*s ", widths[i], cell)
		}
		text += "|\n"
	}
	return text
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

func formatCost(where scene, value float64) string {
	if where.isIdle() {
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

// delays are the cells of the columns delayHeads.
func (s series) delays() []string {
	return []string{
		s.spread(confirmP50, number), s.spread(confirmP99, number), s.spread(spectateP50, number), s.spread(spectateP99, number),
	}
}

var delayHeads = []string{"player p50", "player p99", "spectator p50", "spectator p99"}

func (r *results) serverTable() string {
	var rows [][]string
	for _, where := range fullScenes {
		for _, server := range servers {
			s := r.series(setup{server, where})
			if len(s) == 0 {
				continue
			}
			cpu := none
			if !where.isIdle() {
				cpu = s.spread(cost, duration)
			}
			rows = append(rows, slices.Concat([]string{where.title(), s[0].label(), cpu},
				s.delays(), []string{s.spread(trial.kibPerSocket, number), s.remark()}))
		}
		if us := r.series(setup{ours, where}); r.WriteUS > 0 && len(us) > 0 && !where.isIdle() && !where.TLS && where.Nodes == 0 {
			writes := floorWrites(us[0].Report.Workload)
			rows = append(rows, []string{
				where.title(), "floor", duration(r.WriteUS * writes), none,
				none, none, none, none, number(writes) + " × " + duration(r.WriteUS),
			})
		}
	}
	return table("Every server", "Medians, ± half the range of the trials. Delays are in ms.",
		slices.Concat([]string{"workload", "server", "CPU a press"}, delayHeads, []string{"KiB a socket", "remark"}), rows)
}

func (r *results) overloadTable() string {
	var rows [][]string
	for _, server := range servers {
		if s := r.series(setup{server, overload}); len(s) > 0 {
			rows = append(rows, slices.Concat([]string{s[0].label()}, s.delays(), []string{s.remark()}))
		}
	}
	spectators := whole(float64(load.Arena.Scaled(overloadScale).Spectators))
	return table("Too many spectators for one core", "`arena` with "+spectators+" spectators. Delays are in ms.",
		slices.Concat([]string{"server"}, delayHeads, []string{"remark"}), rows)
}

func (r *results) scaleTable() string {
	var rows [][]string
	for _, where := range scenesOf(scene{Scale: tenthScale}) {
		if us, peer := r.series(setup{ours, where}), r.cheapestPeer(where, cost); len(us) > 0 {
			rows = append(rows, comparison{scene: where, what: where.title(), of: cost, us: us, peer: peer}.cells())
		}
	}
	return table("At a tenth of the size", "", []string{"workload", "ours", "cheapest peer", "ratio"}, rows)
}

func (r *results) nodesTable() string {
	var rows [][]string
	for _, w := range load.Standard {
		for _, nodes := range r.nodeCounts() {
			if s := r.series(setup{ours, scene{Workload: w.Name, Scale: fullScale, Nodes: nodes}}); len(s) > 0 {
				rows = append(rows, []string{
					w.Name, fmt.Sprint(nodes), duration(s.median(cost)), duration(s.median(redisCost)),
					s.spread(confirmP99, number), s.spread(spectateP99, number), s.remark(),
				})
			}
		}
	}
	return table("More nodes on Redis", "", []string{
		"workload", "nodes", "CPU a press, in all", "of which Redis", "player p99", "spectator p99", "remark",
	}, rows)
}

func (r *results) nodeCounts() (counts []int) {
	for _, t := range r.Trials {
		if t.Nodes > 0 && t.Masters == 0 && !slices.Contains(counts, t.Nodes) {
			counts = append(counts, t.Nodes)
		}
	}
	slices.Sort(counts)
	return counts
}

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
	return table("Saturation",
		"Presses a second, as `duels` gains rooms. † The load tool was at its own limit, so the server may do better.",
		[]string{"server", "carried", "fell behind at", "confirmed presses and sockets then"}, rows)
}
