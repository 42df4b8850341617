//go:build unix

package redisstore_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/storetest"
	"github.com/lightsout/lightsout/server/internal/test/redistest"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

func (n *node) createRooms(count int) (rooms []*storetest.Recorder) {
	n.t.Helper()
	for i := range count {
		name := fmt.Sprint("room", i)
		rig.Must(n.t, n.Create(n.t.Context(), name, []byte("first")))
		rooms = append(rooms, storetest.Follow(n.t, n, name))
	}
	return rooms
}

// appendTogether has an entry for each room wait behind a round whose answer is held, so that all are in the next.
func appendTogether(n *node, link *rig.Link, rooms []*storetest.Recorder, text string) {
	n.t.Helper()
	ahead := n.create()
	link.Set(rig.Fault{NoAnswers: true})
	ahead.Append("ahead")
	rig.Eventually(n.t, "a round is under way", n.IsSending)
	for _, room := range rooms {
		_ = room.Log.Append([]byte(text)) // A routine read may have found a deleted room first, and closed its log.
	}
	link.Set(rig.Fault{})
}

func awaitSecond(t *testing.T, rooms ...*storetest.Recorder) {
	t.Helper()
	for _, room := range rooms {
		room.Await("second")
		holds(t, room, "first", "second")
	}
}

func TestTheRoomsOfARoundShareOneScript(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t, "slowlog-log-slower-than 0", "slowlog-max-len 10000")
	n, link := linked(t, server, patient)
	rooms := n.createRooms(10)
	appendTogether(n, link, rooms, "second")
	awaitSecond(t, rooms...)
	if !server.Says("{room0}:log lightsout:v3:room:{room1}:head", "slowlog", "get", 10000) {
		t.Error("no call named two rooms")
	}
}

func TestADamagedOrDeletedRoomFailsNoOtherInItsCall(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	n, link := linked(t, server, patient)
	rooms := n.createRooms(4)
	server.Do("set", "lightsout:v3:room:{room1}:log", "no stream")
	server.Do("del", "lightsout:v3:room:{room2}:head")
	appendTogether(n, link, rooms, "second")
	awaitSecond(t, rooms[0], rooms[3])
	if err := rooms[2].AwaitFailure(); !errors.Is(err, store.ErrNotFound) && !errors.Is(err, store.ErrDiverged) {
		t.Errorf("the deleted room failed with %v", err)
	}
	holds(t, rooms[1], "first")
	server.Do("del", "lightsout:v3:room:{room1}:log")
	awaitSecond(t, rooms[1])
}

func TestAClusterThatHidesBehindOneAddressGetsARoomACall(t *testing.T) {
	t.Parallel()
	server := redistest.StartClusterNode(t, `rename-command INFO ""`)
	server.Do("cluster", "addslotsrange", 0, 16383)
	server.Await("the cluster forms", func() bool { return server.Says("cluster_state:ok", "cluster", "info") })
	n, link := linked(t, server, patient)
	rooms := n.createRooms(10)
	appendTogether(n, link, rooms, "second")
	awaitSecond(t, rooms...)
}
