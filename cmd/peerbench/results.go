//go:build linux

package main

import (
	"fmt"
	"slices"

	"github.com/lightsout/lightsout/cmd/internal/load"
)

var (
	servers   = []string{ours, plain, stock, delayed}
	workloads = []load.Workload{load.Duels, load.Crowd, load.Arena, load.Idle}
)

// results is everything that one run measured.
type results struct {
	Machine string  `json:"machine"`
	Trials  []trial `json:"trials"`
	// WriteUS is the CPU of one socket write.
	WriteUS float64       `json:"write_us,omitempty"`
	Solver  *solverResult `json:"solver,omitempty"`
}

func (s setup) label() string {
	switch {
	case s.Nodes > 0:
		return fmt.Sprintf("ours, Redis × %d", s.Nodes)
	case s.Server == delayed:
		return "delayed centrifuge"
	default:
		return s.Server
	}
}

// A series is the trials of one setup.
type series []trial

func (r *results) series(s setup) series {
	return slices.DeleteFunc(slices.Clone(r.Trials), func(t trial) bool { return t.setup != s })
}

func (r *results) full(server string, w load.Workload) series {
	return r.series(setup{Server: server, Workload: w.Name, Scale: fullScale})
}

func (s series) values(of func(trial) float64) []float64 {
	values := make([]float64, len(s))
	for i, t := range s {
		values[i] = of(t)
	}
	return values
}

func (s series) median(of func(trial) float64) float64 { return median(s.values(of)) }

// keptUp is true if most of the trials did.
func (s series) keptUp() bool {
	return 2*len(slices.DeleteFunc(slices.Clone(s), trial.keptUp)) < len(s)
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// cost is what a workload is judged by: µs of CPU a press or, where nobody presses, KiB a socket.
func cost(t trial) float64 {
	if t.Report.Workload.Rate == 0 {
		return t.kibPerSocket()
	}
	return t.microsecondsPerPress()
}

func confirmP50(t trial) float64  { return t.Report.Confirm.P50 }
func confirmP99(t trial) float64  { return t.Report.Confirm.P99 }
func spectateP50(t trial) float64 { return t.Report.Spectate.P50 }
func spectateP99(t trial) float64 { return t.Report.Spectate.P99 }

// cheapestPeer returns the cheapest of the peers that carried the whole load, or nil.
func (r *results) cheapestPeer(w load.Workload) series {
	var best series
	for _, server := range servers[1:] {
		if s := r.full(server, w); s.keptUp() && (best == nil || s.median(cost) < best.median(cost)) {
			best = s
		}
	}
	return best
}

// An aim sets one of our figures against the cheapest peer's.
type aim struct {
	what, ours, peer, result, target string
	met                              bool
}

var costRatioAims = map[string]float64{load.Duels.Name: 0.8, load.Crowd.Name: 1.0 / 3, load.Arena.Name: 1.0 / 3, load.Idle.Name: 0.5}

const (
	confirmSlackMS  = 10
	spectateSlackMS = 50
	solverSpeedUp   = 100
)

func (r *results) aims() []aim {
	var aims []aim
	for _, w := range workloads {
		us, peer := r.full(ours, w), r.cheapestPeer(w)
		if len(us) == 0 {
			continue
		}
		what, target := "CPU a press", costRatioAims[w.Name]
		if w.Rate == 0 {
			what = "memory a socket"
		}
		row := aim{w.Name + ": " + what, formatCost(w, us.median(cost)), none, none, fmt.Sprintf("≤ %.2f", target), false}
		if peer == nil {
			aims = append(aims, row)
			continue
		}
		name, ratio := ", "+peer[0].label(), us.median(cost)/peer.median(cost)
		row.peer, row.result = formatCost(w, peer.median(cost))+name, fmt.Sprintf("× %.2f", ratio)
		row.met = ratio <= target && us.keptUp()
		aims = append(aims, row)
		delay := func(who string, of func(trial) float64, slack float64) {
			a, b := us.median(of), peer.median(of)
			aims = append(aims, aim{
				w.Name + ": " + who + " p99", number(a) + " ms", number(b) + " ms" + name,
				fmt.Sprintf("%+.1f ms", a-b), fmt.Sprintf("≤ +%g ms", slack), a-b <= slack,
			})
		}
		if w.Rate > 0 {
			delay("player's", confirmP99, confirmSlackMS)
		}
		if w.Rate > 0 && w.Spectators > 0 {
			delay("spectator's", spectateP99, spectateSlackMS)
		}
	}
	if s := r.Solver; s != nil {
		speedUp := s.EliminationNS / s.SolveNS
		aims = append(aims, aim{
			"solving 64×64 `cross`", duration(s.SolveNS / 1000), duration(s.EliminationNS/1000) + ", elimination",
			fmt.Sprintf("%.0f × as fast", speedUp), fmt.Sprintf("≥ %d", solverSpeedUp), speedUp >= solverSpeedUp,
		})
	}
	return aims
}

// saturation returns the largest duels that a server carried and the smallest that it did not. Either may be nil.
func (r *results) saturation(server string) (carried, failed *trial) {
	for _, t := range r.Trials {
		switch {
		case t.Server != server || t.Scale <= fullScale:
		case t.keptUp() && (carried == nil || t.Scale > carried.Scale):
			carried = &t
		case !t.keptUp() && (failed == nil || t.Scale < failed.Scale):
			failed = &t
		}
	}
	return carried, failed
}
