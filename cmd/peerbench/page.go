//go:build linux

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// The aims for the time until a room's page takes a tap, in round trips.
const firstVisitAim, laterVisitAim = 5, 3

// A visit is one arrival at a room, as web/e2e/arrival.js reports it. Its times are in round trips.
type visit struct {
	Room           string  `json:"room"`
	Later          bool    `json:"later"`
	TakesTaps      float64 `json:"takes_taps"`
	Confirmed      float64 `json:"confirmed"`
	SaidConnecting bool    `json:"said_connecting"`
}

func (b *bench) measurePage(ctx context.Context) error {
	fmt.Fprintln(os.Stderr, "invitations, in Chromium")
	// The browser needs more than the one core that this process is kept to.
	script := pinned(ctx, b.core+","+b.loadCore, "node", "e2e/arrival.js", fmt.Sprint(b.Repeats))
	script.Dir = filepath.Join(b.Root, "web")
	script.Env = append(os.Environ(), "LIGHTSOUT_TEST_BINARY="+b.lightsout)
	script.Stderr = os.Stderr
	out, err := script.Output()
	if err != nil {
		return fmt.Errorf("the part page needs Node.js and Chromium, which make bench installs: %w", err)
	}
	return json.Unmarshal(out, &b.results.Visits)
}

func (r *results) pageTable() string {
	var rows [][]string
	for _, first := range r.Visits {
		which, aim := "first", float64(firstVisitAim)
		if first.Later {
			which, aim = "later", laterVisitAim
		}
		if slices.ContainsFunc(rows, func(row []string) bool { return row[0] == first.Room && row[1] == which }) {
			continue
		}
		var taps, receipts []float64
		waited := "no"
		for _, v := range r.Visits {
			if v.Room != first.Room || v.Later != first.Later {
				continue
			}
			taps = append(taps, v.TakesTaps)
			receipts = append(receipts, v.Confirmed)
			if v.SaidConnecting {
				waited = judge("yes", false)
			}
		}
		rows = append(rows, []string{
			first.Room, which, judge(number(median(taps)), median(taps) <= aim), whole(aim), number(median(receipts)), waited,
		})
	}
	return table("From an invitation to its room", "Times are in round trips of 400 ms, at 1.6 Mbit/s. The document alone takes 2.",
		[]string{"room", "visit", "takes a tap", "aim", "has confirmed it", "says \"Connecting…\""}, rows)
}
