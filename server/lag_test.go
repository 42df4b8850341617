//go:build unix

package server_test

import (
	"testing"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/protocol/client"
	"github.com/lightsout/lightsout/server"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

func TestARacerIsCreditedTheRoundTripThatTheServerMeasured(t *testing.T) {
	onBothStores(t, server.Config{}, func(t *testing.T, g *game) {
		const delay = 150 * time.Millisecond
		host := g.guest()
		// The setting comes after both have joined, as it does when a host changes the game.
		id := g.room(host, `{}`).ID
		near := g.join(id, client.Options{Token: host.Token})
		link := rig.NewLink(t, g.nodes[0].addr)
		link.Set(rig.Fault{Delay: delay})
		far, err := client.Server{URLs: []string{"http://" + link.Addr}}.Join(g.ctx, id, client.Options{Token: g.guest().Token})
		must(t, err)
		t.Cleanup(far.Close)
		must(t, near.Do(g.ctx, protocol.Command{T: protocol.TypeConfigure, Settings: &protocol.Settings{
			Mode: protocol.Race, Board: []string{"110", "100"}, CountdownMS: new(0), LagCreditMS: new(100),
		}}))
		measured := g.until(near, func(r protocol.Room) bool { return r.Players[0].PingMS > 0 && r.Players[1].PingMS > 0 })
		if ping := measured.Players[1].PingMS; ping < int(delay.Milliseconds()) {
			t.Errorf("a link that delays by %s has a ping of %d ms", delay, ping)
		}

		for _, racer := range []*client.Client{near, far} {
			must(t, racer.Do(g.ctx, protocol.Command{T: protocol.TypeReady}))
		}
		g.until(far, func(r protocol.Room) bool { return r.Phase == protocol.Playing })
		must(t, far.Press(g.ctx, 0, 0))
		over := g.until(near, func(r protocol.Room) bool { return r.Phase == protocol.Finished })
		won := over.Results[0]
		equal(t, "the credit", won.CreditMS, 100)
		equal(t, "how long the round stayed open", over.FinishedAt-over.StartsAt-won.TimeMS, 100)
	})
}
