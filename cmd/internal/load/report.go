package load

import (
	"context"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/HdrHistogram/hdrhistogram-go"

	"github.com/lightsout/lightsout/protocol"
)

const (
	// Past either of these, the figures say as much about this tool as about the server.
	maxBusy  = 0.9
	maxLagMS = 25
)

// A Report is the outcome of a run. Its counts cover the warm-up too, and its delays do not.
type Report struct {
	Workload Workload `json:"workload"`
	Seconds  float64  `json:"seconds"`
	// Throughput is the presses confirmed a second while measuring.
	Throughput float64 `json:"throughput"`

	Sent      int64 `json:"sent"`
	Confirmed int64 `json:"confirmed"`
	Refused   int64 `json:"refused"`
	// Lost counts confirmed presses that the server does not hold, and Doubled presses past those sent.
	Lost    int64 `json:"lost"`
	Doubled int64 `json:"doubled"`
	// Dropped counts sockets that closed. Of the rest, Behind had not heard of every press by the
	// end, and Diverged had, yet hold another board than the server's.
	Dropped  int64 `json:"dropped"`
	Behind   int64 `json:"behind"`
	Diverged int64 `json:"diverged"`
	// Fault is the first thing that went wrong.
	Fault string `json:"fault,omitempty"`

	// Confirm runs from when a press was due to its sender's receipt, and Spectate to each spectator's.
	// A press that never arrived counts with its delay until the end of the run.
	Confirm  Delays `json:"confirm"`
	Spectate Delays `json:"spectate"`

	// Lag is how late the tool sent presses, and Busy the share of its cores that it used.
	Lag        Delays  `json:"lag"`
	Busy       float64 `json:"busy"`
	Bottleneck bool    `json:"bottleneck"`
}

// OK reports whether every press was confirmed, once, and every client ended on the server's board.
func (r Report) OK() bool {
	return r.Fault == "" && r.Confirmed == r.Sent && r.Lost+r.Doubled+r.Behind+r.Diverged == 0
}

// Delays are percentiles in milliseconds.
type Delays struct {
	Count int64   `json:"count"`
	P50   float64 `json:"p50_ms"`
	P90   float64 `json:"p90_ms"`
	P99   float64 `json:"p99_ms"`
	Max   float64 `json:"max_ms"`
}

type histogram struct {
	mu           sync.Mutex
	microseconds *hdrhistogram.Histogram
}

const longestDelay = time.Hour

func newHistogram() *histogram {
	return &histogram{microseconds: hdrhistogram.New(1, longestDelay.Microseconds(), 3)}
}

func (h *histogram) record(d time.Duration) {
	h.mu.Lock()
	defer h.mu.Unlock()
	_ = h.microseconds.RecordValue(min(max(d, 0), longestDelay).Microseconds()) // fails only out of range
}

func (h *histogram) delays() Delays {
	h.mu.Lock()
	defer h.mu.Unlock()
	at := func(percentile float64) float64 { return float64(h.microseconds.ValueAtPercentile(percentile)) / 1000 }
	return Delays{h.microseconds.TotalCount(), at(50), at(90), at(99), at(100)}
}

// finish waits for the last presses to arrive, and compares every client with the server.
func (r *run) finish(ctx context.Context, busy float64) Report {
	s := r.schedule.Load()
	for _, room := range r.rooms {
		planned := room.planned(s)
		for _, v := range room.viewers {
			due := v.due(planned)
			for !v.hasAllAnswers(due) && s.now() < s.until+r.Drain && ctx.Err() == nil {
				time.Sleep(pollInterval)
			}
		}
	}
	// The clients are frozen first, so that all they saw confirmed precedes the server's answer.
	ends := make([][]ending, len(r.rooms))
	for i, room := range r.rooms {
		planned := room.planned(s)
		for _, v := range room.viewers {
			ends[i] = append(ends[i], v.end(v.due(planned)))
		}
	}
	report := Report{
		Workload: r.Workload, Seconds: r.Duration.Seconds(),
		Throughput: float64(r.confirmedInWindow.Load()) / r.Duration.Seconds(),
		Sent:       r.sent.Load(), Confirmed: r.confirmed.Load(), Refused: r.refused.Load(), Dropped: r.dropped.Load(),
		Confirm: r.confirm.delays(), Spectate: r.spectate.delays(), Lag: r.lag.delays(), Busy: busy,
	}
	report.Bottleneck = busy > maxBusy || report.Lag.P99 > maxLagMS

	var t tally
	if err := r.check(ctx, &t, ends); err != nil {
		r.fault("reading a room for the final check: %v", err)
	}
	report.Lost = t.lost.Load()
	report.Doubled = t.doubled.Load()
	report.Behind = t.behind.Load()
	report.Diverged = t.diverged.Load()
	if fault := r.firstFault.Load(); fault != nil {
		report.Fault = *fault
	}
	return report
}

// check compares what the viewers of each room held in the end with what the server holds.
func (r *run) check(ctx context.Context, t *tally, ends [][]ending) error {
	if players := r.Workload.Players; r.Workload.ownBoards() {
		return each(ctx, len(r.rooms)*players, func(ctx context.Context, i int) error {
			return r.checkRacer(ctx, t, r.rooms[i/players].viewers[i%players], ends[i/players][i%players])
		})
	}
	return each(ctx, len(r.rooms), func(ctx context.Context, i int) error {
		truth, err := r.server.Room(ctx, r.rooms[i].id)
		if err == nil {
			t.compare(truth.Players, strings.Join(truth.Board, ""), r.rooms[i].planned(r.schedule.Load()), ends[i])
		}
		return err
	})
}

// planned is how many presses each seat makes in all.
func (rm *room) planned(s *schedule) []int {
	counts := make([]int, len(rm.seats))
	for seat := range counts {
		if player := rm.seats[seat].Load(); player != nil {
			counts[seat] = s.count(player.number)
		}
	}
	return counts
}

// due is how many presses of each seat the viewer is to hear of. A racer hears only of their own.
func (v *viewer) due(planned []int) []int {
	if !v.run.Workload.ownBoards() {
		return planned
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	own := make([]int, len(planned))
	if v.seat >= 0 {
		own[v.seat] = planned[v.seat]
	}
	return own
}

func (v *viewer) hasAllAnswers(planned []int) bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.closed || slices.Equal(v.seen, planned)
}

// An ending is what a viewer held when the run ended.
type ending struct {
	seat   int
	seen   []int
	rows   string
	closed bool
}

// end also times the presses that the viewer is still waiting for.
func (v *viewer) end(planned []int) ending {
	v.mu.Lock()
	defer v.mu.Unlock()
	for seat, count := range planned {
		v.time(seat, v.seen[seat]+1, count)
	}
	v.frozen = true
	end := ending{seat: v.seat, seen: slices.Clone(v.seen), closed: v.closed}
	if v.board != nil {
		end.rows = strings.Join(v.board.Rows(), "")
	}
	return end
}

type tally struct{ lost, doubled, behind, diverged atomic.Int64 }

func (t *tally) compare(players []protocol.Player, rows string, planned []int, ends []ending) {
	held := make([]int, len(planned))
	for _, player := range players {
		if player.Seat >= 0 && player.Seat < len(held) {
			held[player.Seat] = player.Presses
			t.doubled.Add(int64(max(0, player.Presses-planned[player.Seat])))
		}
	}
	for _, end := range ends {
		if end.seat >= 0 {
			t.lost.Add(int64(max(0, end.seen[end.seat]-held[end.seat])))
		}
		switch {
		case end.closed:
		case !slices.Equal(end.seen, held):
			t.behind.Add(1)
		case end.rows != rows:
			t.diverged.Add(1)
		}
	}
}
