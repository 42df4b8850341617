package replica

import (
	"maps"
	"slices"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/puzzles"
)

// roster is the room's sockets on this node, and keeps the log in agreement with them.
type roster struct {
	node uint64
	log  *appender
	// members holds every socket, whether welcomed yet or not.
	members map[uint64]*Member
	// otherNodes holds those that have had a socket in the room.
	otherNodes map[uint64]bool
	// hadPlayers says that the log has been told of a socket on this node.
	hadPlayers bool
	// hasStrays says that the log may have sockets of this node that have ended.
	hasStrays bool

	// payer is charged for the room's own solving: its next puzzle, its bots and its score. It is the host if they
	// have been here, else the first player, else the first spectator.
	payer      puzzles.Payer
	payerClaim int
}

func (ro *roster) add(m *Member, live *room.Room) {
	ro.members[m.recipient.Socket] = m
	claim := 1
	if m.Role == protocol.RolePlayer {
		ro.hadPlayers, claim = true, 2
		if m.Player.ID == live.Host() {
			claim = 3
		}
	}
	if claim > ro.payerClaim {
		ro.payer, ro.payerClaim = m.Payer, claim
	}
}

// takeOver begins with a room whose history has just been replayed.
func (ro *roster) takeOver(live *room.Room) {
	for _, node := range live.Sockets() {
		ro.noteNode(node)
	}
	ro.dismissStrays(live)
}

func (ro *roster) noteNode(node uint64) {
	if node == ro.node {
		return
	}
	if ro.otherNodes == nil {
		ro.otherNodes = map[uint64]bool{}
	}
	ro.otherNodes[node] = true
}

// dismiss tells the log that one of this node's sockets has ended, and how long its peer had been silent by then.
func (ro *roster) dismiss(socket uint64, silence time.Duration) {
	ro.hadPlayers = true
	if ro.log.add(&room.Gone{Socket: socket, SilentMS: silence.Milliseconds()}) != nil {
		ro.hasStrays = true
	}
}

func (ro *roster) dismissStrays(live *room.Room) {
	ro.hasStrays = false
	for socket, node := range live.Sockets() {
		if node == ro.node && ro.members[socket] == nil {
			ro.dismiss(socket, 0)
		}
	}
}

func (ro *roster) socketsElsewhere(live *room.Room) (count int) {
	if len(ro.otherNodes) == 0 {
		return 0
	}
	for _, node := range live.Sockets() {
		if node != ro.node {
			count++
		}
	}
	return count
}

// OtherNodes lists the nodes that may have sockets in the room.
func (r *Replica) OtherNodes() (nodes []uint64) {
	_ = r.locked(func() { nodes = slices.Collect(maps.Keys(r.roster.otherNodes)) })
	return nodes
}

// DismissNode tells the log that a node has died with all of its sockets.
func (r *Replica) DismissNode(dead uint64) {
	_ = r.locked(func() {
		hasSockets := false
		for _, node := range r.history.live.Sockets() {
			hasSockets = hasSockets || node == dead
		}
		if !hasSockets || r.log.add(&room.Gone{Node: dead}) == nil {
			delete(r.roster.otherNodes, dead)
		}
	})
}
