package redisstore

import (
	"context"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"
	"github.com/redis/go-redis/v9/maintnotifications"
)

// poolSize is not about connections, of which a node uses two. After this many failed dials, go-redis
// tries only once a second, which would turn a blip into an outage.
const poolSize = 256

// quietLibrary stops go-redis from writing to standard error what the store logs in its own way.
var quietLibrary = sync.OnceFunc(logging.Disable)

// servers is the one Redis, the master that Sentinel names, or the masters of a cluster.
type servers struct {
	redis.UniversalClient
}

func connect(a address, timeout time.Duration) servers {
	quietLibrary()
	options := &redis.UniversalOptions{
		Addrs: a.hosts, MasterName: a.master, IsClusterMode: a.topology == cluster, DB: a.database,
		Username: a.username, Password: a.password, TLSConfig: a.tls,
		SentinelUsername: a.sentinelUsername, SentinelPassword: a.sentinelPassword,

		// The store retries by itself, since it knows what is safe to send twice and in which order.
		MaxRetries:            -1,
		DialerRetries:         1,
		ContextTimeoutEnabled: true,
		DialTimeout:           timeout,
		ReadTimeout:           timeout,
		WriteTimeout:          timeout,
		PoolSize:              poolSize,
		PipelinePoolSize:      -1,

		Protocol:                 2,
		DisableIdentity:          true,
		MaintNotificationsConfig: &maintnotifications.Config{Mode: maintnotifications.ModeDisabled},
	}
	return servers{redis.NewUniversalClient(options)}
}

// owner finds the server that holds a key. The cluster client's own pipelines are no use here, since
// WAIT has to follow the writes on their connection.
func (s servers) owner(ctx context.Context, key string) (*redis.Client, error) {
	if shards, ok := s.UniversalClient.(*redis.ClusterClient); ok {
		return shards.MasterForKey(ctx, key)
	}
	client, _ := s.UniversalClient.(*redis.Client)
	return client, nil
}

// eachMaster visits all servers that hold keys, at once.
func (s servers) eachMaster(ctx context.Context, visit func(context.Context, *redis.Client) error) error {
	if shards, ok := s.UniversalClient.(*redis.ClusterClient); ok {
		return shards.ForEachMaster(ctx, visit)
	}
	client, _ := s.UniversalClient.(*redis.Client)
	return visit(ctx, client)
}

// rediscover asks a cluster again who holds what, in the background.
func (s servers) rediscover(ctx context.Context) {
	if shards, ok := s.UniversalClient.(*redis.ClusterClient); ok {
		shards.ReloadState(ctx)
	}
}
