package redisstore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/lightsout/lightsout/server/internal/store"
)

const (
	// roundPace is the least time between the starts of two rounds that carry entries. Under load it
	// lets rooms share system calls, here and in Redis.
	roundPace = 2 * time.Millisecond
	// retryPause is the wait after a round in which nothing worked.
	retryPause = 50 * time.Millisecond
	// shortPause is the wait after one in which something did not, as when one shard is away.
	shortPause = 10 * time.Millisecond
)

var errReplicas = errors.New("too few replicas have the write")

// exchange is one round's pipeline to one server.
type exchange struct {
	server *redis.Client
	pipe   redis.Pipeliner
	calls  []*call
	cmds   []*redis.Cmd
	// err voids every reply.
	err error
}

// sendRounds sends all that is queued in one pipeline a server, one round at a time. That order is what
// keeps a room's entries in theirs.
func (s *Store) sendRounds(ctx context.Context) {
	withSource := false
	for {
		select {
		case <-s.queue.wake:
		case <-ctx.Done():
			return
		}
		started := time.Now()
		calls, publications, paced := s.takeRound()
		outcome := s.settle(s.send(ctx, calls, publications, withSource))
		if len(calls) > 0 {
			s.observer.StoreCall("pipeline", time.Since(started), outcome.err)
		}
		// Every restart and failover empties Redis's scripts. Sending one's source teaches it again,
		// unless that call is refused.
		withSource = outcome.unknownScript || withSource && outcome.err != nil
		switch {
		case outcome.err != nil && outcome.answered == 0:
			s.servers.rediscover(ctx)
			sleep(ctx, retryPause)
		case outcome.err != nil:
			s.servers.rediscover(ctx)
			sleep(ctx, shortPause)
		case paced:
			time.Sleep(roundPace - time.Since(started))
		}
	}
}

// takeRound puts entries first, so that a read sees those that were queued before it.
func (s *Store) takeRound() (calls []*call, publications []publication, paced bool) {
	q := &s.queue
	q.mu.Lock()
	for _, log := range q.writers {
		if !log.lost {
			calls = append(calls, log.appendCall())
		}
	}
	calls = append(calls, q.calls...)
	paced = len(q.writers) > 0
	readers, publications := q.readers, q.publications
	syncs := make([][]*waiter, len(readers))
	for i, log := range readers {
		syncs[i], log.syncs, log.reading = log.syncs, nil, false
	}
	q.writers, q.readers, q.calls, q.publications = nil, nil, nil, nil
	q.mu.Unlock()

	for i, log := range readers {
		calls = append(calls, log.readCall(syncs[i]))
	}
	return calls, publications, paced
}

func (s *Store) send(ctx context.Context, calls []*call, publications []publication, withSource bool) map[*redis.Client]*exchange {
	ctx, cancel := context.WithTimeout(ctx, s.timeout())
	defer cancel()
	exchanges := map[*redis.Client]*exchange{}
	exchangeFor := func(key string) *exchange {
		server, err := s.servers.owner(ctx, key)
		if exchanges[server] == nil {
			exchanges[server] = &exchange{server: server, err: err}
			if err == nil {
				exchanges[server].pipe = server.Pipeline()
			}
		}
		return exchanges[server]
	}
	for _, p := range publications {
		if x := exchangeFor(p.channel); x.err == nil {
			x.pipe.Publish(ctx, p.channel, p.message)
		}
	}
	for _, c := range calls {
		x := exchangeFor(c.keys[0])
		if x.calls = append(x.calls, c); x.err == nil {
			x.cmds = append(x.cmds, x.eval(ctx, c, withSource))
		}
	}

	var group sync.WaitGroup
	for _, x := range exchanges {
		if len(exchanges) == 1 {
			s.execute(ctx, x)
		} else {
			group.Go(func() { s.execute(ctx, x) })
		}
	}
	group.Wait()
	return exchanges
}

func (x *exchange) eval(ctx context.Context, c *call, withSource bool) *redis.Cmd {
	if withSource {
		return x.pipe.Eval(ctx, c.script.source, c.keys, c.args...)
	}
	return x.pipe.EvalSha(ctx, c.script.hash, c.keys, c.args...)
}

// execute runs an exchange. With replicas to wait for, no reply counts until they have all that the
// server had when it answered, so that not even a read can show what a failover would take back.
func (s *Store) execute(ctx context.Context, x *exchange) {
	if x.err != nil {
		return
	}
	wanted := s.config.WaitReplicas
	if wanted == 0 || len(x.calls) == 0 {
		_, _ = x.pipe.Exec(ctx) // Each command has its own error.
		return
	}
	// WAIT covers what precedes this connection's last write.
	barrier := x.eval(ctx, &call{script: barrierScript, keys: []string{x.calls[0].keys[0] + ":barrier"}}, true)
	wait := x.pipe.Do(ctx, "wait", wanted, max(1, s.timeout().Milliseconds()/2))
	_, _ = x.pipe.Exec(ctx)
	reached, err := wait.Int()
	if x.err = cmp.Or(barrier.Err(), err); x.err == nil && reached < wanted {
		x.err = fmt.Errorf("%w (%d of %d)", errReplicas, reached, wanted)
	}
}

type outcome struct {
	answered      int
	unknownScript bool
	err           error
}

// settle finishes each call, or queues it again.
func (s *Store) settle(exchanges map[*redis.Client]*exchange) (result outcome) {
	for _, x := range exchanges {
		for i, c := range x.calls {
			var reply any
			err := x.err
			if err == nil {
				reply, err = x.cmds[i].Result()
			}
			if verdict := verdictOf(err); err == nil || verdict != nil {
				result.answered++
				c.finish(reply, verdict)
				continue
			}
			if isUnknownScript(err) {
				result.unknownScript = true
			} else {
				result.err = err
			}
			if redis.IsOOMError(err) {
				err = store.Full(err)
			}
			if c.retry != nil && c.retry(err) {
				s.queue.force(c)
			} else {
				c.finish(nil, err)
			}
		}
	}
	return result
}

func isUnknownScript(err error) bool { return redis.HasErrorPrefix(err, "NOSCRIPT") }

// worthRetrying is false once Redis has been away or full for too long, so that callers are told at once.
func (s *Store) worthRetrying(err error) bool {
	return isUnknownScript(err) || s.health.trouble(s.config.Patience) == nil
}
