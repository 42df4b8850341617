package redisstore

import (
	"context"
	"net"
	"strings"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"
	"github.com/redis/go-redis/v9/maintnotifications"
)

// poolSize is large although a lane uses one connection. After this many failed dials, go-redis
// tries only once a second, which would turn a short fault into an outage.
const poolSize = 256

// maxRedirectTargets bounds the clients that are kept for the servers named in MOVED and ASK.
const maxRedirectTargets = 64

// quietLibrary stops go-redis from writing to standard error what the store logs in its own way.
var quietLibrary = sync.OnceFunc(logging.Disable)

// servers is the one Redis, the master that Sentinel names, or the masters of a cluster.
type servers struct {
	redis.UniversalClient
	options *redis.UniversalOptions
	// targets are by address. The cluster client cannot stand in for them, since it does not know a new
	// master until that holds a slot. Only the lane's goroutine uses them.
	targets map[string]*redis.Client
}

func connect(a address, timeout time.Duration) *servers {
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
	if a.tls != nil {
		dialer := &net.Dialer{Timeout: timeout}
		options.Dialer = func(ctx context.Context, network, addr string) (net.Conn, error) {
			return a.dialTLS(ctx, dialer, network, addr)
		}
	}
	return &servers{redis.NewUniversalClient(options), options, map[string]*redis.Client{}}
}

// at gives a client for the address in a server's MOVED or ASK. One without a host means that server's host.
func (s *servers) at(addr string, from *redis.Client) *redis.Client {
	if strings.HasPrefix(addr, ":") {
		addr = net.JoinHostPort(hostOf(from.Options().Addr), addr[1:])
	}
	if s.targets[addr] == nil {
		if len(s.targets) >= maxRedirectTargets {
			s.closeTargets()
		}
		options := s.options.Simple()
		options.Addr = addr
		s.targets[addr] = redis.NewClient(options)
	}
	return s.targets[addr]
}

func (s *servers) closeTargets() {
	for addr, client := range s.targets {
		_ = client.Close() // A call that still uses it fails, and is sent again.
		delete(s.targets, addr)
	}
}

// publishCommand keeps a message within its channel's shard. A cluster would pass a plain one on to every master.
func (s *servers) publishCommand() string {
	if s.options.IsClusterMode {
		return "spublish"
	}
	return "publish"
}

// owner finds the server that holds a key or a channel. The cluster client's own pipelines are no use here, since
// WAIT has to follow the writes on their connection.
func (s *servers) owner(ctx context.Context, key string) (*redis.Client, error) {
	if shards, ok := s.UniversalClient.(*redis.ClusterClient); ok {
		return shards.MasterForKey(ctx, key)
	}
	client, _ := s.UniversalClient.(*redis.Client)
	return client, nil
}

// eachMaster visits all servers that hold keys, at once.
func (s *servers) eachMaster(ctx context.Context, visit func(context.Context, *redis.Client) error) error {
	if shards, ok := s.UniversalClient.(*redis.ClusterClient); ok {
		return shards.ForEachMaster(ctx, visit)
	}
	client, _ := s.UniversalClient.(*redis.Client)
	return visit(ctx, client)
}

// rediscover asks a cluster again who holds what, in the background.
func (s *servers) rediscover(ctx context.Context) {
	if shards, ok := s.UniversalClient.(*redis.ClusterClient); ok {
		shards.ReloadState(ctx)
	}
}
