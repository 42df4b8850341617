//go:build linux

package main

import (
	"fmt"

	"github.com/lightsout/lightsout/cmd/internal/load"
)

// The aims for our cost, as a ratio to the cheapest peer's. They are the same over TLS.
var (
	costAims = map[string]float64{
		load.Duels.Name: 1.0, load.Races.Name: 1.1, load.Event.Name: 1.1, load.Crowd.Name: 0.3, load.Arena.Name: 0.4, load.Idle.Name: 0.52,
	}
	redisAllAims  = map[string]float64{load.Duels.Name: 0.6}
	redisOnlyAims = map[string]float64{load.Duels.Name: 0.5}
)

const (
	confirmSlackMS  = 20
	spectateSlackMS = 50
	solverSpeedUp   = 100
)

// A comparison sets one of our costs against the cheapest peer's.
type comparison struct {
	scene
	what string
	of   func(trial) float64
	// peer is nil if none kept up, and aim is zero if there is none.
	us, peer series
	aim      float64
}

func (r *results) comparisons() (all []comparison) {
	for _, where := range fullScenes {
		us := r.series(setup{ours, where})
		add := func(what string, of func(trial) float64, aims map[string]float64) {
			all = append(all, comparison{where, what, of, us, r.cheapestPeer(where, of), aims[where.Workload]})
		}
		switch {
		case len(us) == 0:
		case where.Nodes == 0:
			add(where.title(), cost, costAims)
		default:
			add(where.title(), cost, redisAllAims)
			if redisOnlyAims[where.Workload] > 0 {
				add(where.title()+": Redis alone", redisCost, redisOnlyAims)
			}
		}
	}
	return all
}

func (c comparison) ratio() float64 { return c.us.median(c.of) / c.peer.median(c.of) }

// later is how many ms our delay exceeds the peer's.
func (c comparison) later(of func(trial) float64) float64 { return c.us.median(of) - c.peer.median(of) }

// cells are what the cost is of, ours, the peer's, and their ratio.
func (c comparison) cells() []string {
	cells := []string{c.what, formatCost(c.scene, c.us.median(c.of)), "none kept up", none}
	if c.peer != nil {
		cells[2] = formatCost(c.scene, c.peer.median(c.of)) + ", " + c.peer[0].label()
		cells[3] = fmt.Sprintf("%.2f", c.ratio())
	}
	return cells
}

// judge gives a figure, in bold if it is past its limit.
func judge(text string, met bool) string {
	if met {
		return text
	}
	return "**" + text + "**"
}

func (c comparison) judgeDelay(of func(trial) float64, slack float64) string {
	if c.peer == nil || c.us.median(of) == 0 {
		return none
	}
	return judge(fmt.Sprintf("%+.1f ms", c.later(of)), c.later(of) <= slack)
}

func (r *results) aimTable() string {
	var rows [][]string
	for _, c := range r.comparisons() {
		row := append(c.cells(), none, c.judgeDelay(confirmP99, confirmSlackMS), c.judgeDelay(spectateP99, spectateSlackMS))
		if c.aim > 0 {
			row[3] = judge(row[3], c.peer != nil && c.ratio() <= c.aim && c.us.keptUp())
			row[4] = fmt.Sprintf("%.2f", c.aim)
		}
		rows = append(rows, row)
	}
	note := fmt.Sprintf("The cost is CPU a press, or for `idle` memory a socket. "+
		"The last two columns are our p99 less that peer's, and aim at %d ms\n"+
		"and %d ms. A figure in bold is past its aim.", confirmSlackMS, spectateSlackMS)
	return table("Against the cheapest peer", note,
		[]string{"workload", "ours", "cheapest peer that kept up", "ratio", "aim", "players wait", "spectators wait"}, rows)
}

// headline is the README's table: every workload over TLS, as a server on the internet runs.
func (r *results) headline() string {
	var rows [][]string
	for _, c := range r.comparisons() {
		if c.TLS && c.what == c.title() {
			row := c.cells()
			row[0] = describe(c.scene)
			rows = append(rows, row)
		}
	}
	return grid([]string{"CPU a press, over TLS", "ours", "cheapest peer", "ratio"}, rows)
}

func describe(where scene) string {
	w, _ := load.Named(where.Workload) // scenes are made of the standard workloads
	text := map[string]string{
		load.Duels.Name: fmt.Sprintf("%d rooms of %d players", w.Rooms, w.Players),
		load.Races.Name: fmt.Sprintf("%d races on hidden boards", w.Rooms),
		load.Crowd.Name: fmt.Sprintf("one room of %d players", w.Players),
		load.Arena.Name: fmt.Sprintf("%d players and %s spectators", w.Players, whole(float64(w.Spectators))),
		load.Event.Name: fmt.Sprintf("an event of %s racers", whole(float64(w.Players))),
		load.Idle.Name:  "(memory of an idle socket)",
	}[w.Name]
	if where.Nodes > 0 {
		text += ", on Redis"
	}
	return text
}

func (r *results) solverTable() string {
	s := r.Solver
	if s == nil {
		return ""
	}
	speedUp := s.EliminationNS / s.SolveNS
	return table("Solving a 64×64 `cross` board", "", []string{"ours", "Gaussian elimination", "times as fast", "aim"},
		[][]string{{
			duration(s.SolveNS / 1000), duration(s.EliminationNS / 1000),
			judge(whole(speedUp), speedUp >= solverSpeedUp), whole(solverSpeedUp),
		}})
}
