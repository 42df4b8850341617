package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/lightsout/lightsout/server/internal/identity"
	"github.com/lightsout/lightsout/server/internal/limits"
	"github.com/lightsout/lightsout/server/internal/migrate"
	"github.com/lightsout/lightsout/server/internal/play"
	"github.com/lightsout/lightsout/server/internal/play/replica"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/embedded"
	"github.com/lightsout/lightsout/server/internal/store/redisstore"
)

// ErrDataInUse is in the error of New, Backup, Check, Repair and Migrate while another process has the data folder open.
var ErrDataInUse = embedded.ErrLocked

// Backup copies the embedded store in a folder that no server has open, unless it is damaged. A running
// server gives the same to its operator, at GET /api/v1/admin/backup.
func Backup(data string, w io.Writer) error {
	source, err := openExisting(data, nil)
	if err != nil {
		return err
	}
	return errors.Join(source.Backup(w), source.Close())
}

// BackupRedis is Backup for the game in config.Redis, which may go on meanwhile. It builds the copy in a scratch folder,
// which needs room for twice the game. Restore and then Migrate bring the copy back.
func BackupRedis(ctx context.Context, config Config, scratch string, w io.Writer) error {
	config.RedisVolatile, config.RedisWaitReplicas = true, NoReplicas // A Redis that may lose data needs a backup most.
	source, err := redisstore.Open(ctx, config.redis(), store.Options{Node: store.Node{ID: play.NewID()}, Logger: config.Logger})
	if err != nil {
		return err
	}
	return errors.Join(backUpRedis(ctx, source, scratch, w), source.Close())
}

func backUpRedis(ctx context.Context, source *redisstore.Store, scratch string, w io.Writer) error {
	if outdated, err := source.Outdated(ctx); err != nil || outdated {
		return cmp.Or(err, errors.New("this Redis holds an older release's game: back it up with redis-cli --rdb FILE"))
	}
	if begun, err := identity.HasKeys(ctx, source); err != nil || !begun {
		return cmp.Or(err, errors.New("this Redis holds no game: check --redis and --redis-prefix"))
	}
	return embedded.BackupOf(func(to store.Importer) error { return source.Export(ctx, to) }, scratch, w)
}

// backUp copies a node's own store. With Redis it works in the data folder if there is one, since a container may have
// no other.
func (s *Server) backUp(ctx context.Context, w io.Writer) error {
	redis, shared := s.store.(*redisstore.Store)
	if !shared {
		return s.store.(*embedded.Store).Backup(w)
	}
	scratch := s.config.Data
	if _, err := os.Stat(scratch); err != nil {
		scratch = os.TempDir()
	}
	return backUpRedis(ctx, redis, scratch, w)
}

// Restore makes an embedded store from a backup, in a folder that has none. It refuses a backup that is
// damaged or from a newer version.
func Restore(data string, backup io.Reader) error { return embedded.Restore(data, backup) }

// Check reads all of the embedded store in a folder that no server has open, and changes nothing. It gives
// an error for damage, and otherwise sentences about anything that an operator should know.
func Check(data string) (notes []string, err error) {
	if err := requireStore(data); err != nil {
		return nil, err
	}
	return embedded.Check(data, replica.Check)
}

// CheckBackup is Check for a backup, which it unpacks for that time within a scratch folder.
func CheckBackup(backup io.Reader, scratch string) (notes []string, err error) {
	return embedded.CheckBackup(backup, scratch, replica.Check)
}

// Repair makes a damaged embedded store open again where that is possible, and may drop what it cannot
// read. It gives a sentence for each thing that it did, and none for a sound store.
func Repair(data string) (done []string, err error) {
	if err := requireStore(data); err != nil {
		return nil, err
	}
	return embedded.Repair(data, replica.Check)
}

// Migrate copies all of the embedded store in config.Data to config.Redis, whose prefix must be unused, and
// gives the number of rooms. No server may run on either. The copy of an older release's store is converted,
// and the folder keeps its data as it was. A migration that was interrupted can be run again.
func Migrate(ctx context.Context, config Config) (rooms int, err error) {
	source, err := openExisting(config.Data, config.Logger)
	if err != nil {
		return 0, err
	}
	logger := cmp.Or(config.Logger, slog.Default())
	options := store.Options{Node: store.Node{ID: play.NewID()}, Logger: config.Logger}
	err = redisstore.Fill(ctx, config.redis(), options, func(target *redisstore.Store) error {
		outdated, err := source.Outdated(ctx)
		if err != nil {
			return err
		}
		rooms, err = source.Export(ctx, target)
		if err != nil || !outdated {
			return err
		}
		return migrate.Convert(ctx, target, target, logger)
	})
	return rooms, errors.Join(err, source.Close())
}

// requireStore keeps a mistyped folder from getting an empty store.
func requireStore(data string) error {
	if info, err := os.Stat(filepath.Join(data, embedded.FileName)); err == nil && info.Size() > 0 ||
		err != nil && !errors.Is(err, os.ErrNotExist) {
		return nil
	}
	// This fails if the folder has the remains of a store.
	if _, err := embedded.Check(data, nil); err != nil {
		return err
	}
	return fmt.Errorf("%s holds no store: name the server's folder with --data", data)
}

func openExisting(data string, logger *slog.Logger) (*embedded.Store, error) {
	if err := requireStore(data); err != nil {
		return nil, err
	}
	return embedded.OpenToCopy(data, store.Options{Logger: cmp.Or(logger, slog.Default())})
}

func openStore(ctx context.Context, config Config, options store.Options) (store.Convertible, error) {
	if config.Redis == "" {
		return embedded.Open(config.Data, options)
	}
	return redisstore.Open(ctx, config.redis(), options)
}

func shareLimits(ctx context.Context, config Config, opened store.Store, node store.Node) (*limits.Shared, error) {
	usual := limits.Default()
	if redis, ok := opened.(*redisstore.Store); ok && redis.MaxMemory() > 0 {
		usual.MaxReplayMiB = int(min(int64(usual.MaxReplayMiB), max(1, redis.MaxMemory()>>20/4)))
	}
	own := limits.Limits{
		RoomTTL: cmp.Or(config.RoomTTL, usual.RoomTTL), WorkTTL: cmp.Or(config.RoomTTL, usual.WorkTTL),
		ResultTTL: config.ResultTTL, PlayerTTL: config.PlayerTTL,
		MaxStoredRooms: config.MaxStoredRooms, MaxReplayMiB: cmp.Or(config.MaxReplayMiB, usual.MaxReplayMiB), MaxPlayers: config.MaxPlayers,
	}
	if config.Redis == "" {
		return limits.Alone(own), nil
	}
	return limits.Share(ctx, limits.Config{Store: opened, Node: node.ID, Own: own, Logger: config.Logger})
}

func (c Config) redis() redisstore.Config {
	return redisstore.Config{URL: c.Redis, Prefix: c.RedisPrefix, WaitReplicas: c.RedisWaitReplicas, Volatile: c.RedisVolatile}
}
