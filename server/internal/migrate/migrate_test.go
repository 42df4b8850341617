//go:build unix

package migrate_test

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"strings"
	"testing"

	"github.com/lightsout/lightsout/server/internal/migrate"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/redisstore"
	"github.com/lightsout/lightsout/server/internal/test/redistest"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// Whole stores of earlier releases are converted in server/internal/test/promises.

const opening = `O{"Format":2,"Host":"ann","Config":{"mode":"coop","rule":"cross","width":1,"height":1,"seats":2},` +
	`"Puzzle":{"Board":["1"],"Par":1}}`

// outdatedRedis gives the function that opens it as a node.
func outdatedRedis(t *testing.T) func(node uint64) migrate.Config {
	server := redistest.Start(t)
	server.Do("set", "lightsout:{game}:format", 2)
	return func(node uint64) migrate.Config {
		logger := slog.New(slog.DiscardHandler)
		opened, err := redisstore.Open(t.Context(), redisstore.Config{URL: server.URL()},
			store.Options{Node: store.Node{ID: node}, Logger: logger})
		rig.Must(t, err)
		t.Cleanup(func() { _ = opened.Close() })
		return migrate.Config{Store: opened, Node: node, Logger: logger}
	}
}

func isOutdated(t *testing.T, kept store.Convertible) bool {
	outdated, err := kept.Outdated(t.Context())
	rig.Must(t, err)
	return outdated
}

func TestOneNodeConvertsAtATime(t *testing.T) {
	t.Parallel()
	open := outdatedRedis(t)
	first, second := open(1), open(2)
	var meanwhile error
	first.OnBegin = func() { meanwhile = migrate.Run(t.Context(), second) }
	rig.Must(t, migrate.Run(t.Context(), first))
	if !errors.Is(meanwhile, migrate.ErrElsewhere) {
		t.Errorf("the second node got %v", meanwhile)
	}
	rig.Must(t, migrate.Run(t.Context(), second))
}

// takenForDead is a store as a node sees it to which no other seems alive.
type takenForDead struct{ store.Convertible }

func (takenForDead) Nodes(context.Context) ([]store.Node, error) { return nil, nil }

func TestANodeThatLostItsLeaseDoesNotEndTheConversion(t *testing.T) {
	t.Parallel()
	open := outdatedRedis(t)
	frozen, heir := open(1), open(2)
	heir.Store = takenForDead{heir.Store}
	frozen.OnBegin = func() {
		ctx, stop := context.WithCancel(t.Context())
		heir.OnBegin = stop
		if err := migrate.Run(ctx, heir); !errors.Is(err, context.Canceled) {
			t.Errorf("the heir, stopped as it began, got %v", err)
		}
	}
	if err := migrate.Run(t.Context(), frozen); !errors.Is(err, migrate.ErrElsewhere) || !isOutdated(t, frozen.Store) {
		t.Errorf("the node that woke got %v", err)
	}
}

func TestAnUnreadableRoomIsNamedAndHoldsUpNoOther(t *testing.T) {
	t.Parallel()
	config := outdatedRedis(t)(1)
	kept := config.Store
	var log bytes.Buffer
	config.Logger = slog.New(slog.NewTextHandler(&log, nil))
	rig.Must(t, kept.Create(t.Context(), "sound", []byte(opening)))
	rig.Must(t, kept.Create(t.Context(), "broken", []byte("O{")))
	rig.Must(t, migrate.Run(t.Context(), config))

	sound, err := kept.History(t.Context(), "sound")
	rig.Must(t, err)
	broken, err := kept.History(t.Context(), "broken")
	rig.Must(t, err)
	if !bytes.Contains(sound.Snapshot, []byte(`"Format":3`)) || len(broken.Entries) != 1 || isOutdated(t, kept) {
		t.Errorf("the rooms are %+v and %+v", sound, broken)
	}
	if strings.Count(log.String(), "room=broken") != 1 {
		t.Errorf("the log is %s", &log)
	}
}
