//go:build linux

package main

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/lightsout/lightsout/cmd/internal/load"
	"github.com/lightsout/lightsout/protocol"
)

func TestEveryPeerCarriesEveryMode(t *testing.T) {
	for _, peer := range []peerCommand{
		{Kind: plain}, {Kind: durable, Data: t.TempDir()}, {Kind: stock},
		{Kind: delayed}, {Kind: delayed, Lean: true}, {Kind: stock, Redis: startRedis(t)},
	} {
		handler, err := peer.handler()
		if err != nil {
			t.Fatal(err)
		}
		server := httptest.NewTLSServer(handler)
		t.Cleanup(server.Close)
		for mode, spectated := range map[protocol.Mode]int64{"": 48, protocol.Race: 0, protocol.Event: 0} {
			t.Run(fmt.Sprint(peer.Kind, " ", mode), func(t *testing.T) {
				t.Parallel()
				options := load.Options{
					URLs: []string{server.URL}, TLS: server.Client().Transport.(*http.Transport).TLSClientConfig,
					Workload: load.Workload{Rooms: 2, Players: 3, Spectators: 2, Rate: 20, Side: 8, Mode: mode},
					Duration: 200 * time.Millisecond, Drain: time.Minute,
				}
				if peer.Kind == stock || peer.Kind == delayed {
					options.Dialect = centrifugeDialect{}
				}
				report, err := load.Run(t.Context(), options)
				if err != nil || !report.OK() || report.Confirmed != 24 || report.Spectate.Count != spectated {
					t.Fatalf("%+v, %v", report, err)
				}
				if peer.Kind == durable {
					if journal, _ := os.ReadFile(filepath.Join(peer.Data, "journal")); bytes.Count(journal, []byte(`"delta"`)) < 24 {
						t.Error("the journal lacks presses that were confirmed")
					}
				}
			})
		}
	}
}

func startRedis(t *testing.T) (url string) {
	address, err := freeAddress(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	host, port, _ := net.SplitHostPort(address)
	redis, err := start(t.Context(), fmt.Sprint("0-", runtime.NumCPU()*64),
		accepts(t.Context(), address), "redis-server", "--bind", host, "--port", port, "--save", "")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(redis.stop)
	return "redis://" + address
}

func duel(server string, microseconds, p99 float64) trial {
	return trial{
		setup: setup{server, scene{Workload: load.Duels.Name, Scale: fullScale, TLS: true}}, CPU: microseconds,
		Report: load.Report{Workload: load.Duels, Seconds: 1, Throughput: 1e6, Confirm: load.Delays{P99: p99}},
	}
}

func wantRow(t *testing.T, text string, cells ...string) {
	t.Helper()
	if !strings.Contains(strings.Join(strings.Fields(text), " "), strings.Join(cells, " | ")) {
		t.Errorf("no row has %q in:\n%s", cells, text)
	}
}

func TestAimsAreSetAgainstTheCheapestLeanPeerThatKeptUp(t *testing.T) {
	r := results{Trials: []trial{
		duel(ours, 30, 23), duel(ours, 90, 23), duel(ours, 45, 23),
		duel(plain, 10, 900), duel(durable, 20, 9), duel(stock, 60, 2), duel(delayed, 70, 30),
	}}
	wantRow(t, r.aimTable(), "duels, TLS", "45.0 µs", "60.0 µs, centrifuge", "0.75", "1.00", "**+21.0 ms**")
}

func TestAnAimIsNotMetWhenNoPeerKeptUp(t *testing.T) {
	r := results{Trials: []trial{duel(ours, 30, 13), duel(plain, 10, 900)}}
	wantRow(t, r.aimTable(), "duels, TLS", "30.0 µs", "none kept up", "**"+none+"**")
}

func TestTheREADMEAndTheManualGetTheSameRun(t *testing.T) {
	repository := t.TempDir()
	pages := []string{filepath.Join(repository, "README.md"), filepath.Join(repository, "docs", "hosting", "performance.md")}
	for _, page := range pages {
		stale := []byte("above\n" + blockStart + "stale\n" + blockEnd + "\nbelow\n")
		if err := errors.Join(os.MkdirAll(filepath.Dir(page), 0o700), os.WriteFile(page, stale, 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	if err := publish(&results{Trials: []trial{duel(ours, 90, 1), duel(plain, 60, 1)}}, t.TempDir(), repository); err != nil {
		t.Fatal(err)
	}
	for _, page := range pages {
		data, _ := os.ReadFile(page)
		text := string(data)
		if !strings.HasPrefix(text, "above\n") || !strings.HasSuffix(text, blockEnd+"\nbelow\n") || strings.Contains(text, "stale") {
			t.Errorf("the page is now:\n%s", text)
		}
		wantRow(t, text, "90.0 µs", "60.0 µs, plain")
	}
	chart, _ := os.ReadFile(filepath.Join(repository, "docs", "hosting", chartName))
	var svg struct {
		Bars []struct{} `xml:"rect"`
	}
	if err := xml.Unmarshal(chart, &svg); err != nil || len(svg.Bars) != 3 {
		t.Errorf("want a background and two bars, got %d shapes, %v", len(svg.Bars), err)
	}
}

func TestAClusterIsJudgedByItsBusiestMaster(t *testing.T) {
	on := func(s setup, passedOn float64, masters ...float64) trial {
		each := duel(ours, 100, 5)
		each.setup, each.PassedOn, each.MasterCPU = s, passedOn, masters
		return each
	}
	r := results{RecordUS: 1200, Trials: []trial{on(smallCluster, 0, 10, 20), on(largeCluster, 7e6, 1, 1, 1, 12, 1, 1, 1, 2)}}
	wantRow(t, r.clusterTable(), "8", "80.0 µs", "20.0 µs", "12.0 µs", "**7**")
	wantRow(t, r.clusterTable(), "does **0.60** of the work")
	wantRow(t, r.sizingTable(), "160", "40", "**1,000%**")
	wantRow(t, r.sizingTable(), "about 50,000 players")
}
