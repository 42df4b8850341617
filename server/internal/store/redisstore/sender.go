package redisstore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
)

// maxRedirects is how often one round follows a cluster's MOVED and ASK.
const maxRedirects = 3

var (
	errReplicas   = errors.New("too few replicas have the write")
	errNoBarrier  = errors.New("its replicas cannot be waited for while its slots move")
	errWaitDenied = errors.New("it does not allow WAIT")
)

// sender sends one round, as one pipeline a server.
type sender struct {
	servers *servers
	names   names
	// withSource sends whole scripts in place of their hashes.
	withSource bool
	timeout    time.Duration
	// replicas says how many must confirm, which they have half the timeout for.
	replicas *replicas
}

// attempt is a call, where it goes, and what came of that.
type attempt struct {
	call   *call
	server *redis.Client
	// asking is set for a server that is importing the call's slot.
	asking bool
	reply  any
	err    error
}

// pipeline is what one server is sent.
type pipeline struct {
	publications []publication
	attempts     []*attempt
}

type pipelines map[*redis.Client]*pipeline

func (p pipelines) to(server *redis.Client) *pipeline {
	if p[server] == nil {
		p[server] = &pipeline{}
	}
	return p[server]
}

// send gives the outcome of each call, in the round's order.
func (s sender) send(ctx context.Context, r round) []attempt {
	ctx, cancel := context.WithTimeout(ctx, s.timeout)
	defer cancel()
	next := pipelines{}
	for _, message := range r.publications {
		if server, err := s.servers.owner(ctx, message.channel); err == nil {
			p := next.to(server)
			p.publications = append(p.publications, message)
		}
	}
	attempts := make([]attempt, len(r.calls))
	for i, c := range r.calls {
		a := &attempts[i]
		a.call = c
		a.server, a.err = s.servers.owner(ctx, c.keys[0])
		if a.err == nil {
			p := next.to(a.server)
			p.attempts = append(p.attempts, a)
		}
	}
	s.executeAll(ctx, next)

	s.withSource = true // The server that a slot moves to may never have seen the scripts.
	for range maxRedirects {
		next = s.redirect(ctx, attempts)
		if len(next) == 0 {
			break
		}
		s.executeAll(ctx, next)
	}
	return attempts
}

// redirect points the calls that were answered with MOVED or ASK at the server that the answer names.
func (s sender) redirect(ctx context.Context, attempts []attempt) pipelines {
	next := pipelines{}
	for i := range attempts {
		a := &attempts[i]
		addr, asking := redirection(a.err)
		if addr == "" {
			continue
		}
		if !asking {
			s.servers.rediscover(ctx)
		}
		a.server = s.servers.at(addr, a.server)
		a.asking = asking
		p := next.to(a.server)
		p.attempts = append(p.attempts, a)
	}
	return next
}

// redirection gives no address for an error that is neither MOVED nor ASK.
func redirection(err error) (addr string, asking bool) {
	addr, asking = redis.IsAskError(err)
	if !asking {
		addr, _ = redis.IsMovedError(err)
	}
	return addr, asking
}

func (s sender) executeAll(ctx context.Context, all pipelines) {
	var group sync.WaitGroup
	for server, p := range all {
		if len(all) == 1 {
			s.execute(ctx, server, p)
		} else {
			group.Go(func() { s.execute(ctx, server, p) })
		}
	}
	group.Wait()
}

// execute runs a pipeline. With replicas to wait for, no reply counts until they have all that the
// server had when it answered, so that not even a read can show what a failover would take back.
func (s sender) execute(ctx context.Context, server *redis.Client, p *pipeline) {
	pipe := server.WithTimeout(s.timeout).Pipeline()
	for _, message := range p.publications {
		pipe.Do(ctx, s.servers.publishCommand(), message.channel, message.message)
	}
	cmds := make([]*redis.Cmd, len(p.attempts))
	for i, a := range p.attempts {
		cmds[i] = s.eval(ctx, pipe, a.call, a.asking)
	}
	var unconfirmed error
	wanted := s.replicas.wantedOf(server)
	if wanted == 0 || len(p.attempts) == 0 {
		_, _ = pipe.Exec(ctx) // Each command has its own error.
	} else {
		first := p.attempts[0]
		unconfirmed = s.execAndWait(ctx, pipe, wanted, s.names.barrierBeside(first.call.keys[0]), first.asking)
	}
	for i, a := range p.attempts {
		a.reply, a.err = cmds[i].Result()
	}
	answered := func(a *attempt) bool { return a.err == nil || verdictOf(a.err) != nil }
	if addr, _ := redirection(unconfirmed); addr != "" && slices.ContainsFunc(p.attempts, answered) {
		unconfirmed = s.waitInAnotherSlot(ctx, server, wanted)
	}
	s.replicas.hear(unconfirmed)
	for _, a := range p.attempts {
		if unconfirmed != nil && answered(a) {
			a.reply = nil
			a.err = unconfirmed
		}
	}
}

func (s sender) eval(ctx context.Context, pipe redis.Pipeliner, c *call, asking bool) *redis.Cmd {
	if asking {
		pipe.Do(ctx, "asking")
	}
	if s.withSource {
		return pipe.Eval(ctx, c.script.source, c.keys, c.args...)
	}
	return pipe.EvalSha(ctx, c.script.hash, c.keys, c.args...)
}

// execAndWait runs a pipeline, and waits for the replicas. WAIT covers only what precedes its connection's
// last write, so a write to the barrier key comes before it.
func (s sender) execAndWait(ctx context.Context, pipe redis.Pipeliner, wanted int, barrierKey string, asking bool) error {
	s.withSource = true
	barrier := s.eval(ctx, pipe, &call{script: barrierScript, keys: []string{barrierKey}}, asking)
	wait := pipe.Do(ctx, "wait", wanted, max(1, s.timeout.Milliseconds()/2))
	_, _ = pipe.Exec(ctx) // Each command has its own error.
	reached, err := wait.Int()
	switch {
	case isDenied(err):
		err = fmt.Errorf("%w: %w", errWaitDenied, err)
	case err == nil && reached < wanted:
		err = fmt.Errorf("%w (%d of %d)", errReplicas, reached, wanted)
	}
	return cmp.Or(barrier.Err(), err)
}

// waitInAnotherSlot is for a server that refused the barrier key, because that key's slot is leaving it.
// It never returns a redirection, which would send calls elsewhere although this server holds their keys.
func (s sender) waitInAnotherSlot(ctx context.Context, server *redis.Client, wanted int) error {
	const tries = 1000
	for range tries {
		key := s.names.barrier(rand.Uint64())
		if owner, err := s.servers.owner(ctx, key); err != nil {
			return err
		} else if owner.Options().Addr == server.Options().Addr {
			err := s.execAndWait(ctx, server.WithTimeout(s.timeout).Pipeline(), wanted, key, false)
			if addr, _ := redirection(err); addr == "" {
				return err
			}
			break
		}
	}
	return errNoBarrier
}

// isDenied recognises a command that an ACL forbids, or that the configuration has renamed away.
func isDenied(err error) bool {
	return redis.IsPermissionError(err) || redis.HasErrorPrefix(err, "unknown command")
}
