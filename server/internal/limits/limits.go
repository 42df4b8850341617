// Package limits holds the limits on what the store keeps. They apply to a whole game but are set on
// each node, so nodes that share a store publish theirs, and every node obeys the most generous.
package limits

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// Limits are those past which a node deletes stored data, or refuses to store more.
type Limits struct {
	// RoomTTL is how long an idle room is kept.
	RoomTTL time.Duration `json:"room_ttl"`
	// WorkTTL is how long one with work in progress is.
	WorkTTL time.Duration `json:"work_ttl"`
	// ResultTTL is the lifetime of replays, and of a daily table after its day.
	ResultTTL time.Duration `json:"result_ttl"`
	// PlayerTTL is how long a player who finishes no round is kept, and the replay of a best time.
	PlayerTTL      time.Duration `json:"player_ttl"`
	MaxStoredRooms int           `json:"max_stored_rooms"`
	MaxReplayMiB   int           `json:"max_replay_mib"`
	MaxPlayers     int           `json:"max_players"`
}

// Default suits a server with a few gigabytes to spare.
func Default() Limits {
	const day = 24 * time.Hour
	return Limits{
		RoomTTL: day, WorkTTL: 30 * day, ResultTTL: 30 * day, PlayerTTL: 180 * day,
		MaxStoredRooms: 200_000, MaxReplayMiB: 1024, MaxPlayers: 200_000,
	}
}

func mostGenerous(a, b Limits) Limits {
	return Limits{
		RoomTTL: max(a.RoomTTL, b.RoomTTL), WorkTTL: max(a.WorkTTL, b.WorkTTL),
		ResultTTL: max(a.ResultTTL, b.ResultTTL), PlayerTTL: max(a.PlayerTTL, b.PlayerTTL),
		MaxStoredRooms: max(a.MaxStoredRooms, b.MaxStoredRooms),
		MaxReplayMiB:   max(a.MaxReplayMiB, b.MaxReplayMiB), MaxPlayers: max(a.MaxPlayers, b.MaxPlayers),
	}
}

type flag struct {
	name  string
	value any
}

func (l Limits) flags() []flag {
	return []flag{
		{"--room-ttl", l.RoomTTL}, {"--result-ttl", l.ResultTTL}, {"--player-ttl", l.PlayerTTL},
		{"--max-stored-rooms", l.MaxStoredRooms}, {"--max-replay-mib", l.MaxReplayMiB}, {"--max-players", l.MaxPlayers},
	}
}

// differences describes the flags on which some nodes differ, as "--max-players 500 (others: 2, 100)".
// It is empty if they all agree.
func differences(nodes []Limits) string {
	var highest Limits
	for _, node := range nodes {
		highest = mostGenerous(highest, node)
	}
	var described []string
	for i, winner := range highest.flags() {
		var others []string
		for _, node := range nodes {
			if value := node.flags()[i].value; value != winner.value {
				others = append(others, fmt.Sprint(value))
			}
		}
		slices.Sort(others)
		if len(others) > 0 {
			described = append(described,
				fmt.Sprintf("%s %v (others: %s)", winner.name, winner.value, strings.Join(slices.Compact(others), ", ")))
		}
	}
	return strings.Join(described, "; ")
}
