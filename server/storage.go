package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/lightsout/lightsout/server/internal/hub"
	"github.com/lightsout/lightsout/server/internal/limits"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/embedded"
	"github.com/lightsout/lightsout/server/internal/store/redisstore"
)

// ErrDataInUse is in the error of New, Backup and Migrate while another process has the data folder open.
var ErrDataInUse = embedded.ErrLocked

// Backup copies the embedded store in a folder that no server has open. A running server gives the same
// to its operator, at GET /api/v1/admin/backup.
func Backup(data string, w io.Writer) error {
	source, err := openExisting(data)
	if err != nil {
		return err
	}
	return errors.Join(source.Backup(w), source.Close())
}

// Restore makes an embedded store from a backup, in a folder that has none. It refuses a backup that is
// damaged or from a newer version.
func Restore(data string, backup io.Reader) error { return embedded.Restore(data, backup) }

// Migrate copies all of the embedded store in config.Data to config.Redis, whose prefix must be unused, and
// gives the number of rooms. No server may run on either. The folder keeps its data, and a migration that
// was interrupted can be run again.
func Migrate(ctx context.Context, config Config) (rooms int, err error) {
	source, err := openExisting(config.Data)
	if err != nil {
		return 0, err
	}
	options := store.Options{Node: store.Node{ID: hub.NewID()}, Logger: config.Logger}
	err = redisstore.Fill(ctx, config.redis(), options, func(target store.Importer) (err error) {
		rooms, err = source.Export(ctx, target)
		return err
	})
	return rooms, errors.Join(err, source.Close())
}

// openExisting does not make the empty store that a mistyped folder would otherwise get.
func openExisting(data string) (*embedded.Store, error) {
	if _, err := os.Stat(filepath.Join(data, embedded.FileName)); errors.Is(err, os.ErrNotExist) {
		return nil, fmt.Errorf("%s holds no store: name the server's folder with --data", data)
	}
	return embedded.Open(data, store.Options{})
}

func openStore(ctx context.Context, config Config, options store.Options) (store.Store, error) {
	if config.Redis == "" {
		return embedded.Open(config.Data, options)
	}
	return redisstore.Open(ctx, config.redis(), options)
}

func shareLimits(ctx context.Context, config Config, opened store.Store, node store.Node) (*limits.Shared, error) {
	own := limits.Limits{
		RoomTTL: config.RoomTTL, ResultTTL: config.ResultTTL, PlayerTTL: config.PlayerTTL,
		MaxStoredRooms: config.MaxStoredRooms, MaxReplayMiB: config.MaxReplayMiB, MaxPlayers: config.MaxPlayers,
	}
	if config.Redis == "" {
		return limits.Alone(own), nil
	}
	return limits.Share(ctx, limits.Config{Store: opened, Node: node.ID, Own: own, Logger: config.Logger})
}

func (c Config) redis() redisstore.Config {
	return redisstore.Config{URL: c.Redis, Prefix: c.RedisPrefix, WaitReplicas: c.RedisWaitReplicas}
}
