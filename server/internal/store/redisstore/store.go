// Package redisstore is the store that many nodes share: Redis or Valkey, alone, under Sentinel or as a
// cluster.
//
// A room's log is a stream, which one script numbers, stamps, appends to and publishes. Pub/sub is only
// the fast path: whatever a follower misses or doubts, it reads from the stream.
//
// Every call is safe to send again, so one whose answer is lost takes effect once. Calls travel in three
// lanes, each with its own connections, so that presses and heartbeats wait behind nothing else. On a cluster each
// master has its own lanes and its own subscriber, and hears of no other master's rooms.
package redisstore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/lightsout/lightsout/server/internal/store"
)

// DefaultPrefix starts the keys of a game that chose no other.
const DefaultPrefix = "lightsout"

const defaultPatience = 3 * time.Second

var errClosed = errors.New("the store is closed")

// Config says where Redis is, and what to ask of it.
type Config struct {
	// URL is one of these, with rediss for TLS:
	//
	//	redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE]
	//	redis+sentinel://[[USER]:PASSWORD@]HOST[:PORT],…/MASTER[/DATABASE]
	//	redis+cluster://[[USER]:PASSWORD@]HOST[:PORT],…
	//
	// Its options are tls_ca, tls_cert and tls_key, which name PEM files; tls_server_name, the name
	// that every server's certificate must hold; and sentinel_username and sentinel_password.
	URL string
	// Prefix lets games share a Redis. Empty means DefaultPrefix.
	Prefix string
	// WaitReplicas is how many replicas must hold an entry or a change before anyone hears of it. Zero means one, for as
	// long as its master has one online, and NoReplicas means none.
	WaitReplicas int
	// Volatile accepts a Redis that keeps no append-only file, or that evicts.
	Volatile bool
	// Patience is how long Redis may be away before followers fail and Err is set. Zero means 3 s.
	Patience time.Duration
}

// Store implements store.Store.
type Store struct {
	config   Config
	address  address
	names    names
	node     store.Node
	logger   *slog.Logger
	observer store.Observer
	told     func([]byte)
	// filling is set in the store that Fill opens.
	filling bool
	// converted is set once the store has been seen to have today's format.
	converted atomic.Bool

	// live carries entries, signals and heartbeats. small carries the other calls, unless they are large,
	// and bulk the large ones: snapshots, most rooms that are opened, and replays.
	live, small, bulk *lane
	masters           masterLanes

	// maxMemory is the least that a master had at the start, or 0.
	maxMemory int64
	memoryMu  sync.Mutex

	replicas      replicas
	health        health
	idleness      idleness
	clock         clock
	subscriptions subscriptions

	logsMu sync.Mutex
	logs   map[string]*roomLog // by channel

	// spawn starts a worker, unless the store has stopped. Its context ends with stop.
	spawn   func(func(context.Context))
	stop    func()
	stopped <-chan struct{}
	workers sync.WaitGroup
	close   func() error
}

var (
	_ store.Store    = (*Store)(nil)
	_ store.Importer = (*Store)(nil)
	_ store.Idler    = (*Store)(nil)
	_ store.Gatherer = (*Store)(nil)
)

// Open returns once the node can both store entries and receive messages. Its errors are one line that says what to do, and
// neither they nor the log ever hold a password. The context bounds only the opening.
func Open(ctx context.Context, config Config, options store.Options) (*Store, error) {
	return open(ctx, config, options, false)
}

func open(ctx context.Context, config Config, options store.Options, filling bool) (*Store, error) {
	config.Patience = cmp.Or(config.Patience, defaultPatience)
	if config.WaitReplicas < NoReplicas {
		return nil, errors.New("the number of Redis replicas to wait for cannot be negative")
	}
	address, err := parseAddress(config.URL)
	if err != nil {
		return nil, fmt.Errorf("the Redis URL is wrong: %w", err)
	}
	names, err := newNames(cmp.Or(config.Prefix, DefaultPrefix), address.database)
	if err != nil {
		return nil, err
	}
	options = options.WithDefaults()
	s := &Store{
		config: config, address: address, names: names, filling: filling,
		node: options.Node, logger: options.Logger.With("redis", address.String()), observer: options.Observer, told: options.Told,
		subscriptions: subscriptions{byChannel: map[string]*subscription{}, byServer: map[string]*subscriber{}},
		masters:       masterLanes{lanes: map[masterLane]*lane{}},
		replicas: replicas{
			wanted: config.WaitReplicas, online: map[string]bool{}, masters: map[string]*redis.Client{}, doubted: make(chan struct{}, 1),
		},
		logs: map[string]*roomLog{},
	}
	s.prepareWorkers(ctx)
	s.stir()
	connectedLane := func() *lane { return newLane(connect(address, s.timeout())) }
	s.live, s.small, s.bulk = connectedLane(), connectedLane(), connectedLane()

	err = s.await(ctx, func() error { return s.live.servers.eachMaster(ctx, s.inspect) })
	if err == nil {
		for _, l := range s.lanes() {
			s.spawn(func(ctx context.Context) { s.sendRounds(ctx, l) })
		}
		s.subscribe(ctx, s.ownChannel())
		s.spawn(s.monitor)
		s.spawn(s.watchReplicas)
		err = s.await(ctx, s.started)
	}
	if err != nil {
		what, _ := advice(err)
		_ = s.release() // The first error is the one that explains.
		return nil, fmt.Errorf("cannot use Redis at %s: %w%s", address, err, what)
	}
	s.close = sync.OnceValue(s.shutDown)
	return s, nil
}

func (s *Store) prepareWorkers(ctx context.Context) {
	running, stop := context.WithCancel(context.WithoutCancel(ctx))
	s.stopped = running.Done()
	// No worker may start once the wait for them has begun.
	var mu sync.Mutex
	s.spawn = func(work func(context.Context)) {
		mu.Lock()
		defer mu.Unlock()
		if running.Err() == nil {
			s.workers.Go(func() { work(running) })
		}
	}
	s.stop = func() {
		mu.Lock()
		defer mu.Unlock()
		stop()
	}
}

// lanes lists those with connections of their own.
func (s *Store) lanes() []*lane { return []*lane{s.live, s.small, s.bulk} }

// await repeats a step of the start for as long as Redis may only be starting too.
func (s *Store) await(ctx context.Context, step func() error) error {
	deadline := time.Now().Add(s.config.Patience)
	for pause := time.Millisecond; ; pause = min(2*pause, retryPause) {
		err := step()
		if _, final := advice(err); err == nil || final || time.Now().After(deadline) || !sleep(ctx, pause) {
			return err
		}
	}
}

// timeout bounds one small round, and leaves time for another before patience runs out.
func (s *Store) timeout() time.Duration { return s.config.Patience / 2 }

// Close stores what is queued and tells the other nodes that this one has gone, if Redis answers soon.
func (s *Store) Close() error { return s.close() }

func (s *Store) shutDown() error {
	s.health.closing.Store(true)
	ctx, cancel := context.WithTimeout(context.Background(), s.timeout())
	defer cancel()
	lanes := append(s.lanes(), s.masters.seal()...)
	for _, l := range lanes {
		l.close()
	}
	for slices.ContainsFunc(lanes, func(l *lane) bool { return !l.drained() }) && ctx.Err() == nil {
		time.Sleep(time.Millisecond)
	}
	left := s.waiter(s.beatCall(true, 0))
	s.live.force(left.call)
	if _, err := left.wait(ctx); err != nil {
		s.logger.Warn("Redis did not hear that this node has stopped", "error", err)
	}
	return s.release()
}

func (s *Store) release() error {
	s.stop()
	var err error
	for _, l := range s.lanes() {
		err = errors.Join(err, l.servers.Close())
	}
	s.workers.Wait()
	return err
}

func (s *Store) logOf(channel string) *roomLog {
	s.logsMu.Lock()
	defer s.logsMu.Unlock()
	return s.logs[channel]
}

func (s *Store) allLogs() []*roomLog {
	s.logsMu.Lock()
	defer s.logsMu.Unlock()
	return slices.Collect(maps.Values(s.logs))
}

// sleep reports whether the time passed before the context ended.
func sleep(ctx context.Context, duration time.Duration) bool {
	timer := time.NewTimer(duration)
	defer timer.Stop()
	select {
	case <-timer.C:
		return true
	case <-ctx.Done():
		return false
	}
}

func nudge(wake chan<- struct{}) {
	select {
	case wake <- struct{}{}:
	default:
	}
}
