//go:build unix

package promises

import (
	"log/slog"
	"path/filepath"
	"testing"
	"time"

	"github.com/lightsout/lightsout/server/internal/limits"
	"github.com/lightsout/lightsout/server/internal/migrate"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/redisstore"
)

// generousLimits are those of the node that last had a fixture's Redis. Each lies above its default.
func generousLimits() limits.Limits {
	const year = 365 * 24 * time.Hour
	return limits.Limits{
		RoomTTL: year, WorkTTL: year, ResultTTL: 2 * year, PlayerTTL: 3 * year, MaxStoredRooms: 4e6, MaxReplayMiB: 5e4, MaxPlayers: 6e6,
	}
}

func TestTheLimitsOfAnEarlierReleasesNodeStillHold(t *testing.T) {
	eachRelease(t, func(t *testing.T, dir string) {
		want := generousLimits()
		if filepath.Base(dir) == "v1" {
			want = limits.Default() // It published none.
		} else if filepath.Base(dir) == "v2" {
			want.WorkTTL = limits.Default().WorkTTL
		}
		config := redisstore.Config{URL: unpackRedis(t, dir).URL(), Prefix: "lightsout"}
		table := must(redisstore.Open(t.Context(), config, store.Options{Node: store.Node{ID: 2}}))
		defer table.Close()
		check(migrate.Run(t.Context(), migrate.Config{Store: table, Node: 2, Logger: slog.New(slog.DiscardHandler)}))
		shared := must(limits.Share(t.Context(), limits.Config{Store: table, Node: 2, Own: limits.Default(),
			Logger: slog.New(slog.DiscardHandler)}))
		if got := shared.Current(); got != want {
			t.Errorf("the limits are %+v", got)
		}
	})
}
