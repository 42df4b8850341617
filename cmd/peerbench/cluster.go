//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/lightsout/lightsout/cmd/internal/load"
	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/protocol/client"
)

// The same load runs on a small cluster and a large one. With two nodes every room spans both, as most would in a fleet.
var (
	smallCluster = setup{ours, scene{Workload: load.Duels.Name, Scale: fullScale, Nodes: 2, Masters: 2}}
	largeCluster = setup{ours, scene{Workload: load.Duels.Name, Scale: fullScale, Nodes: 2, Masters: 8}}
)

// busiestAim is the most that the large cluster's busiest master may do, as a share of the small one's.
const busiestAim = 0.5

func (b *bench) measureCluster(ctx context.Context) (err error) {
	for range b.Repeats {
		for _, s := range []setup{smallCluster, largeCluster} {
			if _, err := b.try(ctx, s); err != nil {
				return err
			}
		}
	}
	b.results.RecordUS, err = b.measureRecords(ctx)
	return err
}

// tableSlot is that of the hash tag {table}, which all records share.
const tableSlot = 15529

// measureRecords plays short races, each in a new room, on a cluster in which one master holds only the shared slot.
func (b *bench) measureRecords(ctx context.Context) (microseconds float64, err error) {
	const pairs, roundsEach = 100, 10
	dir, err := os.MkdirTemp(b.Out, "data")
	if err != nil {
		return 0, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	var d deployment
	defer d.stop()
	url, err := b.startCluster(ctx, &d, dir, 2, func(slot int) int {
		if slot == tableSlot {
			return 0
		}
		return 1
	})
	if err == nil {
		err = b.startNodes(ctx, smallCluster, &d, "--redis", url)
	}
	if err != nil {
		return 0, err
	}
	table := d.masters[0]
	before, err := table.cpu()
	group, playing := errgroup.WithContext(ctx)
	for range pairs {
		group.Go(func() error { return playRaces(playing, client.Server{URLs: d.urls}, roundsEach) })
	}
	err = errors.Join(err, group.Wait())
	after, cpuErr := table.cpu()
	if err == nil && table.client.DBSize(ctx).Val() < pairs*roundsEach {
		err = errors.New("the records are not on the master that was measured")
	}
	return float64((after - before).Microseconds()) / (pairs * roundsEach), errors.Join(err, cpuErr)
}

func playRaces(ctx context.Context, server client.Server, rounds int) error {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	defer cancel()
	winner, err := server.NewGuest(ctx, "")
	loser, loserErr := server.NewGuest(ctx, "")
	for err = errors.Join(err, loserErr); err == nil && rounds > 0; rounds-- {
		err = playRace(ctx, server, winner.Token, loser.Token)
	}
	return err
}

// playRace returns once the round's record is stored.
func playRace(ctx context.Context, server client.Server, tokens ...string) error {
	settings := protocol.Settings{Mode: protocol.Race, Seats: new(2), CountdownMS: new(0), Board: []string{"010", "111", "010"}}
	room, err := server.CreateRoom(ctx, tokens[0], settings)
	if err != nil {
		return err
	}
	var racers []*client.Client
	for _, token := range tokens {
		racer, err := server.Join(ctx, room.ID, client.Options{Token: token})
		if err != nil {
			return err
		}
		defer racer.Close()
		racers = append(racers, racer)
	}
	for _, racer := range racers {
		err = errors.Join(err, racer.Do(ctx, protocol.Command{T: protocol.TypeReady}))
	}
	if err == nil {
		_, err = racers[0].Wait(ctx, func(room protocol.Room) bool { return room.Phase == protocol.Playing })
	}
	if err == nil {
		err = racers[0].Press(ctx, 1, 1)
	}
	if err == nil {
		_, err = racers[0].Wait(ctx, func(room protocol.Room) bool { return room.Replay != "" })
	}
	return err
}

func busiestCost(t trial) float64      { return slices.Max(t.MasterCPU) * 1e6 / max(t.presses(), 1) }
func nodeCost(t trial) float64         { return cost(t) - redisCost(t) }
func passedOnPerPress(t trial) float64 { return t.PassedOn / max(t.presses(), 1) }

func (r *results) clusterTable() string {
	small, large := r.series(smallCluster), r.series(largeCluster)
	if len(small) == 0 || len(large) == 0 {
		return ""
	}
	var rows [][]string
	for _, s := range []series{small, large} {
		messages := slices.Max(s.values(passedOnPerPress))
		rows = append(rows, []string{
			fmt.Sprint(s[0].Masters), duration(s.median(nodeCost)), duration(s.median(redisCost)), duration(s.median(busiestCost)),
			judge(fmt.Sprintf("%.3g", messages), messages == 0), number(s.median(confirmP99)) + " ms",
		})
	}
	share := large.median(busiestCost) / small.median(busiestCost)
	verdict := judge(fmt.Sprintf("%.2f", share), share < busiestAim && large.keptUp())
	note := fmt.Sprintf("CPU and messages for each press of `duels`, on two nodes. "+
		"The busiest of %d does %s of the work of the busiest of %d,\n"+
		"and the aim is under %.2f.", largeCluster.Masters, verdict, smallCluster.Masters, busiestAim)
	return table("On a Redis Cluster", note,
		[]string{"masters", "the nodes", "all masters", "the busiest", "messages between masters", "player p99"}, rows)
}

// sizingTable scales up the large cluster's trial, in which few presses share a pipeline, as in a fleet.
func (r *results) sizingTable() string {
	const pressesPerSecond, secondsPerRound, utilisation = 1, 60, 0.5
	basis := r.series(largeCluster)
	if len(basis) == 0 || r.RecordUS == 0 {
		return ""
	}
	slotShare := func(players float64) float64 { return players / 2 / secondsPerRound * r.RecordUS / 1e6 }
	var rows [][]string
	for _, players := range []float64{10_000, 100_000, 1_000_000} {
		cores := func(of func(trial) float64) string {
			return whole(math.Ceil(players * pressesPerSecond * basis.median(of) / 1e6 / utilisation))
		}
		rows = append(rows, []string{
			whole(players), number(players*basis.median(trial.kibPerSocket)/(1<<20)) + " GiB", cores(nodeCost), cores(redisCost),
			judge(whole(100*slotShare(players))+"%", slotShare(players) <= utilisation),
		})
	}
	note := fmt.Sprintf("Players in rooms of two press once a second, and finish a round in a new room once a minute. "+
		"Cores are half used. Such a\n"+
		"round takes %s of the master with the shared slot, which cannot be split, so one game ends at about %s players.",
		duration(r.RecordUS), whole(math.Round(utilisation/slotShare(1)/1000)*1000))
	return table("Sizing on paper", note, []string{"players at once", "memory", "nodes' cores", "masters", "the shared slot's core"}, rows)
}
