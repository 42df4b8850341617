package redisstore

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"

	"github.com/redis/go-redis/v9"

	"github.com/lightsout/lightsout/server/internal/store"
)

// oldestRedis is the first major version whose scripts can be refused up front.
const oldestRedis = 7

// setupError is a fault of the settings, which says what to do and which waiting will not mend.
type setupError struct{ error }

// inspect refuses a server that cannot work, or that may lose rooms.
func (s *Store) inspect(ctx context.Context, server *redis.Client) error {
	text, err := server.Info(ctx).Result()
	if isDenied(err) {
		s.logger.Warn("Redis forbids INFO, so check yourself that it has appendonly yes and maxmemory-policy noeviction")
		return nil
	} else if err != nil {
		return err
	}
	info := parseInfo(text)
	if err := s.checkKind(info); err != nil {
		return setupError{err}
	}

	s.replicas.note(server, text)
	s.noteMaxMemory(info["maxmemory"])
	if s.config.Volatile {
		return nil
	}
	const otherwise = ", or give --redis-volatile if you mean it"
	if policy := info["maxmemory_policy"]; policy != "" && policy != "noeviction" {
		return setupError{fmt.Errorf("it is set to evict (%s), which deletes rooms and players: set maxmemory-policy noeviction%s",
			policy, otherwise)}
	}
	if info["aof_enabled"] == "0" {
		return setupError{errors.New("it keeps no append-only file, so its restart loses confirmed presses: " +
			"set appendonly yes" + otherwise)}
	}
	// Hosted Redis often forbids CONFIG, which is why all else comes from INFO.
	if fsync, err := server.ConfigGet(ctx, "appendfsync").Result(); isDenied(err) {
		s.logger.Info("Redis forbids CONFIG GET, so check yourself that its appendfsync is everysec or always")
	} else if fsync["appendfsync"] == "no" {
		return setupError{errors.New("it never syncs its append-only file, so a power cut loses confirmed presses: " +
			"set appendfsync everysec or always" + otherwise)}
	}
	if info["aof_enabled"] == "" || info["maxmemory_policy"] == "" {
		s.logger.Warn("Redis does not say, so check yourself that it has appendonly yes and maxmemory-policy noeviction")
	}
	return nil
}

func parseInfo(text string) map[string]string {
	info := map[string]string{}
	for line := range strings.Lines(text) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), ":")
		info[name] = value
	}
	return info
}

// Size gives the memory of the master that uses most, other games' keys included. It is zero if Redis forbids INFO.
func (s *Store) Size(ctx context.Context) (largest store.Size, err error) {
	var mu sync.Mutex
	err = s.bulk.servers.eachMaster(ctx, func(ctx context.Context, server *redis.Client) error {
		text, err := server.Info(ctx, "memory").Result()
		if isDenied(err) {
			return nil
		}
		info := parseInfo(text)
		var size store.Size
		size.Used, _ = strconv.ParseInt(info["used_memory"], 10, 64) // What Redis does not say counts as 0.
		size.Limit, _ = strconv.ParseInt(info["maxmemory"], 10, 64)
		mu.Lock()
		defer mu.Unlock()
		if size.Used > largest.Used {
			largest = size
		}
		return err
	})
	return largest, err
}

func (s *Store) noteMaxMemory(text string) {
	limit, _ := strconv.ParseInt(text, 10, 64) // Without one there is no limit.
	s.memoryMu.Lock()
	defer s.memoryMu.Unlock()
	if limit > 0 && (s.maxMemory == 0 || limit < s.maxMemory) {
		s.maxMemory = limit
	}
}

// MaxMemory is the least maxmemory in bytes that a master had when the store was opened, or 0 if none had one.
func (s *Store) MaxMemory() int64 {
	s.memoryMu.Lock()
	defer s.memoryMu.Unlock()
	return s.maxMemory
}

func (s *Store) checkKind(info map[string]string) error {
	major, _, _ := strings.Cut(info["redis_version"], ".")
	version, err := strconv.Atoi(major)
	switch mode := info["redis_mode"] + info["server_mode"]; {
	case err == nil && version < oldestRedis:
		return fmt.Errorf("it is version %s: use Redis %d or later, or Valkey", info["redis_version"], oldestRedis)
	case mode == "sentinel":
		return errors.New("it is a Sentinel: use redis+sentinel://HOST,HOST/MASTER")
	case mode == "cluster" && s.address.topology != cluster:
		return errors.New("it is part of a cluster: use redis+cluster://HOST,HOST")
	case info["role"] == "slave" && s.address.topology == single:
		return errors.New("it is a replica: give the address of its master")
	}
	return nil
}

// advice says what to do about a failure to start, and whether waiting cannot mend it.
func advice(err error) (what string, final bool) {
	_, setup := errors.AsType[setupError](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case setup:
		return "", true
	case errors.Is(err, errNewer):
		return ": upgrade lightsout, or choose another --redis-prefix", true
	case errors.Is(err, errUnfinished):
		return ": run lightsout migrate to its end", true
	case errors.Is(err, errWaitDenied):
		return ": allow this user +wait, or do without --redis-wait-replicas", true
	case redis.IsAuthError(err):
		return ": check the user name and password in --redis", true
	case redis.IsPermissionError(err):
		return ": allow this user scripts, and all keys and channels that start with the prefix", true
	case untrusted:
		return ": " + certificateAdvice(err), true
	case errors.Is(err, errReplicas):
		return ": start more replicas, or lower --redis-wait-replicas", false
	default:
		return ": check that it is running, and that --redis is right", false
	}
}
