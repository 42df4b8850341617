//go:build linux

package main

import (
	"fmt"
	"slices"

	"github.com/lightsout/lightsout/cmd/internal/load"
)

// The servers.
const (
	ours    = "ours"
	plain   = "plain"
	durable = "durable"
	stock   = "centrifuge"
	delayed = "delayed"
)

var (
	servers = []string{ours, plain, durable, stock, delayed}

	redisScenes = []scene{
		{Workload: load.Duels.Name, Scale: fullScale, Nodes: 1},
		{Workload: load.Duels.Name, Scale: fullScale, Nodes: 1, TLS: true},
		{Workload: load.Crowd.Name, Scale: fullScale, Nodes: 1},
		{Workload: load.Arena.Name, Scale: fullScale, Nodes: 1},
	}
	overload = scene{Workload: load.Arena.Name, Scale: overloadScale}
	// fullScenes are those in which every server is tried several times, in the order of the tables.
	fullScenes = slices.Concat(scenesOf(scene{Scale: fullScale}), scenesOf(scene{Scale: fullScale, TLS: true}), redisScenes)
)

// A setup is what one trial varies.
type setup struct {
	Server string `json:"server"`
	scene
}

// A scene is what the servers that are compared have in common.
type scene struct {
	Workload string  `json:"workload"`
	Scale    float64 `json:"scale"`
	// Nodes is how many nodes share a Redis, or 0 where there is none.
	Nodes int `json:"nodes,omitempty"`
	// Masters is the size of a Redis Cluster, or 0 where there is none.
	Masters int  `json:"masters,omitempty"`
	TLS     bool `json:"tls,omitempty"`
}

// scenesOf gives the pattern with each workload.
func scenesOf(pattern scene) (scenes []scene) {
	for _, w := range load.Standard {
		pattern.Workload = w.Name
		scenes = append(scenes, pattern)
	}
	return scenes
}

func (s scene) isIdle() bool { return s.Workload == load.Idle.Name }

func (s scene) suits(server string) bool {
	switch server {
	case plain:
		return s.Nodes == 0
	case durable:
		return s.Nodes == 0 && s.Scale == fullScale && !s.isIdle()
	default:
		return true
	}
}

func (s scene) title() string {
	title := s.Workload
	if s.Masters > 0 {
		title += fmt.Sprint(" on ", s.Masters, " masters")
	} else if s.Nodes > 0 {
		title += " on Redis"
	}
	if s.TLS {
		title += ", TLS"
	}
	return title
}

func (s setup) label() string {
	switch s.Server {
	case durable:
		return "durable plain"
	case delayed:
		return "delayed centrifuge"
	default:
		return s.Server
	}
}
