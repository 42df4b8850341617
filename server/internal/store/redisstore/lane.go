package redisstore

import (
	"context"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/lightsout/lightsout/server/internal/store"
)

const (
	// roundInterval is the least time between the starts of two rounds that carry entries. Under load it
	// lets rooms share a script and the system calls, here and in Redis.
	roundInterval = 5 * time.Millisecond
	// clusterInterval replaces it on a cluster, where a node's presses are spread over the rounds of many masters.
	clusterInterval = 10 * time.Millisecond
	// retryPause is the wait after a round in which nothing worked.
	retryPause = 50 * time.Millisecond
	// shortPause is the wait after one in which something did not, as when one shard is away.
	shortPause = 10 * time.Millisecond
	// slowestLink is the bytes a second at which a round of any size still ends within its timeout.
	slowestLink = 256 << 10
)

// lane sends its queue to Redis one round at a time.
type lane struct {
	queue
	servers *servers
}

func newLane(to *servers) *lane {
	return &lane{queue: queue{wake: make(chan struct{}, 1), sharded: to.options.IsClusterMode}, servers: to}
}

func (s *Store) sendRounds(ctx context.Context, l *lane) {
	defer l.servers.closeTargets()
	withSource, interval := false, roundInterval
	if s.address.topology == cluster {
		interval = clusterInterval
	}
	for {
		select {
		case <-l.wake:
		case <-ctx.Done():
			return
		}
		started, r := time.Now(), l.take()
		transfer := time.Duration(r.bytes) * time.Second / slowestLink
		sender := sender{
			servers: l.servers, names: s.names, withSource: withSource,
			timeout:  s.timeout() + transfer,
			replicas: &s.replicas,
		}
		outcome := l.finish(sender.send(ctx, r))
		l.endRound()
		if outcome.err != nil {
			s.stir()
		}
		if len(r.calls) > 0 {
			s.observer.StoreCall("pipeline", time.Since(started), outcome.err)
		}
		// Every restart and failover empties Redis's scripts. Sending a script's source loads it again,
		// unless that call is refused.
		withSource = outcome.unknownScript || withSource && (outcome.err != nil || outcome.migrating)
		switch {
		case outcome.err != nil && outcome.answered == 0:
			l.servers.rediscover(ctx)
			sleep(ctx, retryPause)
		case outcome.err != nil || outcome.migrating:
			l.servers.rediscover(ctx)
			sleep(ctx, shortPause)
		case r.hasEntries:
			time.Sleep(interval - time.Since(started))
		}
	}
}

// outcome sums up a round.
type outcome struct {
	answered                 int
	unknownScript, migrating bool
	err                      error
}

// finish gives each call its answer, or queues it again.
func (l *lane) finish(attempts []attempt) (result outcome) {
	for _, a := range attempts {
		err := a.err
		if verdict := verdictOf(err); err == nil || verdict != nil {
			result.answered++
			a.call.finish(a.reply, verdict)
			continue
		}
		switch {
		case isUnknownScript(err):
			result.unknownScript = true
		case redis.IsTryAgainError(err):
			result.migrating = true
		case redis.IsOOMError(err):
			err = store.Full(err)
			fallthrough
		default:
			result.err = err
		}
		if a.call.retry != nil && a.call.retry(err) {
			l.force(a.call)
		} else {
			a.call.finish(nil, err)
		}
	}
	return result
}

func isUnknownScript(err error) bool { return redis.HasErrorPrefix(err, "NOSCRIPT") }
