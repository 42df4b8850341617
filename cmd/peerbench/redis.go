//go:build linux

package main

import (
	"context"
	"errors"
	"net"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
)

const clusterSlots = 16384

func (b *bench) startRedis(ctx context.Context, d *deployment, dir string, flags ...string) (address string, err error) {
	address, err = freeAddress(ctx)
	if err != nil {
		return "", err
	}
	host, port, _ := net.SplitHostPort(address)
	p, err := start(ctx, b.core, accepts(ctx, address), append([]string{
		"redis-server", "--bind", host, "--port", port, "--dir", dir, "--appendonly", "yes", "--appenddirname", "aof" + port, "--save", "",
	}, flags...)...)
	if err != nil {
		return "", err
	}
	d.all = append(d.all, p)
	d.masters = append(d.masters, master{p, redis.NewClient(&redis.Options{Addr: address})})
	return address, nil
}

// startCluster runs a Redis Cluster, in which masterOf says who holds each slot, and gives its URL.
func (b *bench) startCluster(ctx context.Context, d *deployment, dir string, masters int, masterOf func(slot int) int) (string, error) {
	var addresses, ports, buses []string
	for i := range masters {
		bus, err := freeAddress(ctx)
		if err != nil {
			return "", err
		}
		_, busPort, _ := net.SplitHostPort(bus)
		address, err := b.startRedis(ctx, d, dir,
			"--cluster-enabled", "yes", "--cluster-port", busPort, "--cluster-config-file", "nodes"+busPort)
		if err != nil {
			return "", err
		}
		var slots []int
		for slot := range clusterSlots {
			if masterOf(slot) == i {
				slots = append(slots, slot)
			}
		}
		joiner := d.masters[i].client
		err = errors.Join(joiner.Do(ctx, "cluster", "set-config-epoch", i+1).Err(), joiner.ClusterAddSlots(ctx, slots...).Err())
		for j := range i {
			err = errors.Join(err, joiner.Do(ctx, "cluster", "meet", "127.0.0.1", ports[j], buses[j]).Err())
		}
		if err != nil {
			return "", err
		}
		_, port, _ := net.SplitHostPort(address)
		addresses, ports, buses = append(addresses, address), append(ports, port), append(buses, busPort)
	}
	deadline := time.Now().Add(startTimeout)
	for _, m := range d.masters {
		for !strings.Contains(m.client.ClusterInfo(ctx).Val(), "cluster_state:ok") {
			if time.Now().After(deadline) {
				return "", errors.New("the Redis Cluster did not form")
			}
			time.Sleep(10 * time.Millisecond)
		}
	}
	return "redis+cluster://" + strings.Join(addresses, ","), nil
}

// A master is a Redis, alone or in a cluster.
type master struct {
	*process
	client *redis.Client
}

var passedOn = regexp.MustCompile(`cluster_stats_messages_publish(?:shard)?_sent:(\d+)`)

// messagesPassedOn counts the publications that the masters have sent each other.
func (d *deployment) messagesPassedOn(ctx context.Context) (total float64, err error) {
	for _, m := range d.masters {
		info, err := m.client.ClusterInfo(ctx).Result()
		if err != nil {
			return 0, err
		}
		for _, count := range passedOn.FindAllStringSubmatch(info, -1) {
			n, _ := strconv.ParseFloat(count[1], 64) // it is digits
			total += n
		}
	}
	return total, nil
}
