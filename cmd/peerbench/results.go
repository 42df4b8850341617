//go:build linux

package main

import (
	"slices"

	"github.com/lightsout/lightsout/cmd/internal/load"
)

// results is everything that one run measured.
type results struct {
	Machine string  `json:"machine"`
	Trials  []trial `json:"trials"`
	// WriteUS is the CPU of one socket write.
	WriteUS float64       `json:"write_us,omitempty"`
	Solver  *solverResult `json:"solver,omitempty"`
	// RecordUS is the CPU that a round in a new room takes of the master with the shared slot.
	RecordUS float64 `json:"record_us,omitempty"`
	Visits   []visit `json:"visits,omitempty"`
}

// A series is the trials of one setup.
type series []trial

func (r *results) series(s setup) series {
	return slices.DeleteFunc(slices.Clone(r.Trials), func(t trial) bool { return t.setup != s })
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

func redisCost(t trial) (microseconds float64) {
	for _, seconds := range t.MasterCPU {
		microseconds += seconds * 1e6 / max(t.presses(), 1)
	}
	return microseconds
}

// cheapestPeer returns the cheapest of the peers that carried the whole load, or nil. The durable peer only
// shows what a sync costs, and so never stands in for the lean one.
func (r *results) cheapestPeer(where scene, by func(trial) float64) series {
	var best series
	for _, server := range []string{plain, stock, delayed} {
		if s := r.series(setup{server, where}); s.keptUp() && (best == nil || s.median(by) < best.median(by)) {
			best = s
		}
	}
	return best
}

// saturation returns the largest duels that a server carried and the smallest that it did not. Either may be nil.
func (r *results) saturation(server string) (carried, failed *trial) {
	for _, t := range r.Trials {
		switch {
		case t.Server != server || t.Workload != load.Duels.Name || t.Scale <= fullScale:
		case t.keptUp() && (carried == nil || t.Scale > carried.Scale):
			carried = &t
		case !t.keptUp() && (failed == nil || t.Scale < failed.Scale):
			failed = &t
		}
	}
	return carried, failed
}
