//go:build linux

package main

import (
	"encoding/xml"
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/lightsout/lightsout/cmd/internal/load"
)

func TestEveryPeerCarriesTheLoad(t *testing.T) {
	for _, peer := range []peerCommand{{Kind: plain}, {Kind: stock}, {Kind: delayed}, {Kind: delayed, Lean: true}} {
		t.Run(fmt.Sprint(peer.Kind, " lean=", peer.Lean), func(t *testing.T) {
			handler, err := newPeer(peer.Kind, peer.Lean)
			if err != nil {
				t.Fatal(err)
			}
			server := httptest.NewServer(handler)
			defer server.Close()
			options := load.Options{
				URLs:     []string{server.URL},
				Workload: load.Workload{Rooms: 2, Players: 3, Spectators: 2, Rate: 20, Side: 8},
				Duration: 200 * time.Millisecond, Drain: time.Minute,
			}
			if peer.Kind != plain {
				options.Dialect = centrifugeDialect{}
			}
			report, err := load.Run(t.Context(), options)
			if err != nil || !report.OK() || report.Confirmed != 24 || report.Spectate.Count != 48 {
				t.Fatalf("%+v, %v", report, err)
			}
		})
	}
}

func duel(server string, microseconds, p99 float64) trial {
	return trial{
		setup: setup{Server: server, Workload: load.Duels.Name, Scale: fullScale}, CPU: microseconds,
		Report: load.Report{Workload: load.Duels, Seconds: 1, Throughput: 1e6, Confirm: load.Delays{P99: p99}},
	}
}

func TestAimsAreSetAgainstTheCheapestPeerThatKeptUp(t *testing.T) {
	r := results{Trials: []trial{
		duel(ours, 30, 13), duel(ours, 90, 13), duel(ours, 45, 13),
		duel(plain, 10, 900), duel(stock, 60, 2), duel(delayed, 70, 30),
	}}
	aims := r.aims()
	if len(aims) != 2 || aims[0].result != "× 0.75" || !aims[0].met || aims[1].result != "+11.0 ms" || aims[1].met {
		t.Fatalf("%+v", aims)
	}
}

func TestAnAimStaysInTheTableWhenNoPeerKeptUp(t *testing.T) {
	r := results{Trials: []trial{duel(ours, 30, 13), duel(plain, 10, 900)}}
	if text := r.aimTable(); !strings.Contains(text, "duels: CPU a press") || !strings.Contains(text, "not judged") {
		t.Errorf("the table is:\n%s", text)
	}
}

func TestPublishRewritesOnlyTheMarkedBlock(t *testing.T) {
	dir := t.TempDir()
	page := filepath.Join(dir, "page.md")
	if err := os.WriteFile(page, []byte("above\n"+blockStart+"stale\n"+blockEnd+"\nbelow\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := publish(&results{Trials: []trial{duel(ours, 90, 1), duel(plain, 60, 1)}}, t.TempDir(), page); err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(page)
	if text := string(data); !strings.HasPrefix(text, "above\n") || !strings.HasSuffix(text, blockEnd+"\nbelow\n") ||
		strings.Contains(text, "stale") || !strings.Contains(text, "**missed**") {
		t.Errorf("the page is now:\n%s", text)
	}
	chart, _ := os.ReadFile(filepath.Join(dir, chartName))
	var svg struct {
		Bars []struct{} `xml:"rect"`
	}
	if err := xml.Unmarshal(chart, &svg); err != nil || len(svg.Bars) != 3 {
		t.Errorf("want a background and two bars, got %d shapes, %v", len(svg.Bars), err)
	}
}
