//go:build unix

package redisstore_test

import (
	"bytes"
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/redisstore"
	"github.com/lightsout/lightsout/server/internal/test/redistest"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

const secret = "s3cret"

func says(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") || strings.Contains(err.Error(), secret) {
		t.Errorf("got %v, want one line with %q and no password", err, want)
	}
}

// try opens and closes a store, and gives its log.
func try(t *testing.T, config redisstore.Config) (string, error) {
	t.Helper()
	var log bytes.Buffer
	s, err := redisstore.Open(t.Context(), config, store.Options{Logger: slog.New(slog.NewTextHandler(&log, nil))})
	if err == nil {
		rig.Must(t, s.Close())
	}
	if strings.Contains(log.String(), secret) {
		t.Errorf("the log holds the password: %s", &log)
	}
	return log.String(), err
}

func TestBadURLs(t *testing.T) {
	t.Parallel()
	for url, want := range map[string]string{
		"":                                      "must start with redis://",
		":s3cret@127.0.0.1":                     "must start with redis://",
		"http://:s3cret@127.0.0.1":              "must start with redis://",
		"redis://user:s3cret":                   "NAME:PORT",
		"redis://:s3cret@":                      "NAME:PORT",
		"redis://:s3cret@127.0.0.1:99999":       "NAME:PORT",
		"redis://s3cret/x@127.0.0.1":            "percent-encoded",
		"redis://s3cret?x@127.0.0.1":            "percent-encoded",
		"redis://:s3cret%zz@127.0.0.1":          "%25",
		"redis://127.0.0.1/s3cret":              "number of a database",
		"redis://127.0.0.1?password=s3cret":     "its only options",
		"redis://127.0.0.1?tls_ca=file":         "its only options",
		"redis://127.0.0.1:1,127.0.0.1:2":       "several hosts",
		"redis+sentinel://:s3cret@127.0.0.1":    "name the master",
		"redis+cluster://:s3cret@127.0.0.1/1":   "only database 0",
		"rediss://:s3cret@127.0.0.1?tls_ca=/no": "tls_ca: open /no",
	} {
		_, err := try(t, redisstore.Config{URL: url})
		says(t, err, want)
	}
	_, err := try(t, redisstore.Config{URL: "redis://127.0.0.1:1", Prefix: "a{b}"})
	says(t, err, "prefix")
}

func TestRefusalsSayWhatToDo(t *testing.T) {
	t.Parallel()
	locked := redistest.Start(t, "requirepass other", "user limited on >"+secret+" ~* +@all resetchannels",
		"user impatient on >"+secret+" ~* &* +@all -wait")
	group := steadySentinel(t)
	for want, config := range map[string]redisstore.Config{
		"check that it is running":    {URL: "redis://:" + secret + "@" + rig.FreeAddr(t)},
		"check the user name and":     {URL: "redis://:" + secret + "@" + locked.Addr},
		"password in --redis":         {URL: locked.URL()},
		"keys and channels":           {URL: "redis://limited:" + secret + "@" + locked.Addr},
		"allow this user +wait":       {URL: "redis://impatient:" + secret + "@" + locked.Addr, WaitReplicas: 1},
		"it does not allow WAIT":      {URL: redistest.Start(t, `rename-command WAIT ""`).URL(), WaitReplicas: 1},
		"use redis+sentinel://":       {URL: group.Sentinel.URL()},
		"use redis+cluster://":        {URL: redistest.StartClusterNode(t).URL()},
		"the address of its master":   {URL: group.Replica.URL()},
		"lower --redis-wait-replicas": {URL: group.URL(), WaitReplicas: 2},
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			config.Patience = hasty
			_, err := try(t, config)
			says(t, err, want)
		})
	}
}

func TestNewerFormatIsRefusedUntouched(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	server.Do("set", "lightsout:{game}:format", store.Format+1)
	_, err := try(t, redisstore.Config{URL: server.URL()})
	says(t, err, "upgrade lightsout")
	if !server.Says("rdb_changes_since_last_save:1\r", "info", "persistence") {
		t.Fatalf("Redis was written to, and holds %v", server.Do("keys", "*"))
	}
}

func TestARedisThatMayLoseRoomsIsRefusedUnlessMeant(t *testing.T) {
	t.Parallel()
	for config, want := range map[string]string{
		"appendonly no":                "set appendonly yes",
		"appendfsync no":               "set appendfsync everysec",
		"maxmemory-policy allkeys-lru": "set maxmemory-policy noeviction",
	} {
		server := redistest.Start(t, config)
		_, err := try(t, redisstore.Config{URL: server.URL(), Patience: patient})
		says(t, err, want)
		says(t, err, "--redis-volatile")
		if !server.Says("rdb_changes_since_last_save:0\r", "info", "persistence") {
			t.Errorf("with %q the refused Redis was written to", config)
		}
		_, err = try(t, redisstore.Config{URL: server.URL(), Patience: patient, Volatile: true})
		rig.Must(t, err)
	}
}

func TestARedisThatWillNotTellIsWarnedOf(t *testing.T) {
	t.Parallel()
	for config, want := range map[string]string{
		redistest.Durable: "",
		"appendfsync no\nrename-command CONFIG \"\"": "forbids CONFIG GET",
		"appendonly no\nrename-command INFO \"\"":    "forbids INFO",
	} {
		server := redistest.Start(t, config, "requirepass "+secret)
		log, err := try(t, redisstore.Config{URL: "redis://:" + secret + "@" + server.Addr, Patience: patient})
		rig.Must(t, err)
		if !strings.Contains(log, want) || strings.Count(log, "level=") != min(1, len(want)) {
			t.Errorf("%q logged %q, want %q", config, log, want)
		}
	}
}

func TestTLSWithAUserAndADatabase(t *testing.T) {
	t.Parallel()
	certificate := rig.NewCertificate(t)
	cert, key := certificate.CertFile, certificate.KeyFile
	addr := rig.FreeAddr(t)
	redistest.Start(t, "tls-port "+rig.Port(addr), "tls-cert-file "+cert, "tls-key-file "+key, "tls-auth-clients no",
		"user game on >p@ss/"+secret+" ~lightsout:* &lightsout:* +@all -@dangerous")

	url := "rediss://game:p%40ss%2F" + secret + "@" + addr + "/3"
	_, err := try(t, redisstore.Config{URL: url, Patience: patient})
	says(t, err, "tls_ca=FILE")
	open(t, redisstore.Config{URL: fmt.Sprintf("%s?tls_ca=%s&tls_cert=%[2]s&tls_key=%s", url, cert, key),
		Patience: patient}).create().Store("secure")
}

func TestSentinelWithPasswords(t *testing.T) {
	t.Parallel()
	group := steadySentinel(t)
	group.Master.Do("acl", "setuser", "game", "on", ">"+secret, "~*", "&*", "+@all")
	group.Sentinel.Do("acl", "setuser", "default", "resetpass", ">other")
	url := "redis+sentinel://game:" + secret + "@" + rig.FreeAddr(t) + "," + group.Sentinel.Addr + "/game/2?sentinel_password=other"
	open(t, redisstore.Config{URL: url, Patience: patient}).create().Store("entry")
}

func TestDatabasesDoNotHearEachOther(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	one := open(t, redisstore.Config{URL: server.URL(), Patience: patient}).create()
	two := open(t, redisstore.Config{URL: server.URL() + "/2", Patience: patient}).create()
	rig.Eventually(t, "a signal arrives", func() bool { two.Log.Signal([]byte("hello")); return len(two.Signals()) > 10 })
	if heard := one.Signals(); len(heard) > 0 {
		t.Fatalf("another database's game heard %q", heard)
	}
}

func TestClockIsRedis(t *testing.T) {
	t.Parallel()
	n := open(t, redisstore.Config{URL: redistest.Start(t).URL(), Patience: patient})
	before := n.Now()
	if at := n.create().History().At; at < before || at > time.Now().UnixMilli() {
		t.Fatalf("an entry made after %d is stamped %d", before, at)
	}
}
