//go:build unix

package promises

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/redis/go-redis/v9"

	"github.com/lightsout/lightsout/server"
	"github.com/lightsout/lightsout/server/internal/migrate"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/embedded"
	"github.com/lightsout/lightsout/server/internal/store/redisstore"
	"github.com/lightsout/lightsout/server/internal/test/redistest"
)

// These are the other ways by which an earlier release's store reaches this one.

func TestAnEarlierStoreOpensFromABackup(t *testing.T) {
	eachRelease(t, func(t *testing.T, dir string) {
		var backup bytes.Buffer
		restored := t.TempDir()
		check(server.Backup(unpackStore(t, dir), &backup))
		check(server.Restore(restored, &backup))
		replayOnEmbedded(t, dir, resumeFile, restored)
	})
}

func TestAnEarlierStoreMovesToRedis(t *testing.T) {
	t.Parallel()
	eachRelease(t, func(t *testing.T, dir string) {
		redis := redistest.Start(t)
		config := server.Config{Data: unpackStore(t, dir), Redis: redis.URL(), RedisPrefix: "lightsout",
			Logger: slog.New(slog.DiscardHandler)}
		must(server.Migrate(t.Context(), config))
		resumeOnRedis(t, dir, redis)
	})
}

func TestAnEarlierRedisClusterOpens(t *testing.T) {
	t.Parallel()
	eachRelease(t, func(t *testing.T, dir string) {
		t.Parallel()
		single, cluster := unpackRedis(t, dir), redistest.StartCluster(t)
		target := redis.NewClusterClient(&redis.ClusterOptions{Addrs: []string{cluster[0].Addr}})
		defer target.Close()
		for _, key := range single.Do("keys", "*").([]any) {
			check(target.Restore(t.Context(), key.(string), 0, single.Do("dump", key).(string)).Err())
		}
		resumeAt(t, dir, cluster.URL(), cluster.Master("{table}"))
	})
}

var errKilled = errors.New("killed")

// dying is a store whose node dies as it makes its second write of a conversion.
type dying struct {
	store.Convertible
	writes atomic.Int32
}

func (d *dying) write(do func() error) error {
	if d.writes.Add(1) > 1 {
		return errKilled
	}
	return do()
}

func (d *dying) Replace(ctx context.Context, room string, head store.Position, snapshot []byte) error {
	return d.write(func() error { return d.Convertible.Replace(context.WithoutCancel(ctx), room, head, snapshot) })
}

func (d *dying) Commit(ctx context.Context, change store.Change) error {
	isLease := len(change.Put) == 1 && change.Put[0].Key == "migrate:lease"
	if isLease || len(change.Put)+len(change.Delete)+len(change.Add)+len(change.Remove) == 0 {
		return d.Convertible.Commit(ctx, change)
	}
	return d.write(func() error { return d.Convertible.Commit(context.WithoutCancel(ctx), change) })
}

func (d *dying) EndConversion(ctx context.Context) error {
	return d.write(func() error { return d.Convertible.EndConversion(ctx) })
}

// convertWriteByWrite has a new node take over after every write.
func convertWriteByWrite(t *testing.T, open func(store.Options) (store.Convertible, error)) {
	for node := uint64(1); node < 1000; node++ {
		kept := must(open(store.Options{Node: store.Node{ID: node}, Logger: slog.New(slog.DiscardHandler)}))
		outdated := must(kept.Outdated(t.Context()))
		if node == 1 && !outdated {
			check(kept.Close())
			t.Skip("the store has today's format")
		}
		err := migrate.Run(t.Context(), migrate.Config{Store: &dying{Convertible: kept}, Node: node, Logger: slog.New(slog.DiscardHandler)})
		check(kept.Close())
		switch {
		case err == nil && node < 10:
			t.Fatalf("the conversion was over after %d nodes", node)
		case err == nil:
			return
		case !errors.Is(err, errKilled):
			t.Fatal(err)
		}
	}
	t.Fatal("the conversion never ends")
}

func TestAConversionResumesAfterEveryWrite(t *testing.T) {
	t.Parallel()
	eachRelease(t, func(t *testing.T, dir string) {
		t.Run("embedded", func(t *testing.T) {
			data := unpackStore(t, dir)
			head, _ := readConversation(filepath.Join(dir, tourFile))
			at(t, head.Start, func(t *testing.T) {
				convertWriteByWrite(t, func(options store.Options) (store.Convertible, error) { return embedded.Open(data, options) })
			})
			replayOnEmbedded(t, dir, tourFile, data)
		})
		t.Run("Redis", func(t *testing.T) {
			redis := unpackRedis(t, dir)
			convertWriteByWrite(t, func(options store.Options) (store.Convertible, error) {
				return redisstore.Open(t.Context(), redisstore.Config{URL: redis.URL(), Prefix: "lightsout"}, options)
			})
			resumeOnRedis(t, dir, redis)
		})
	})
}
