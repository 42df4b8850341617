package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"runtime"

	"github.com/lightsout/lightsout/server"
)

type backupCommand struct {
	File string `arg:"" help:"The file to make, such as game.db.gz, or - for standard output."`
	operatorFlags
	Redis       string `placeholder:"URL" env:"LIGHTSOUT_REDIS" help:"Copy the game in this Redis."`
	RedisPrefix string `default:"lightsout" env:"LIGHTSOUT_REDIS_PREFIX" help:"That game's prefix."`
}

func (c *backupCommand) Run(ctx context.Context) error {
	if c.File == "-" {
		if isTerminal(os.Stdout) {
			return badInputError{errors.New("a backup is not text: name a file, or redirect the output")}
		}
		return c.copyTo(ctx, os.Stdout)
	}
	if _, err := os.Lstat(c.File); err == nil {
		return badInputError{fmt.Errorf("%s already exists: choose another name", c.File)}
	}
	// The file gets its name only once it is whole.
	partial, err := os.CreateTemp(filepath.Dir(c.File), filepath.Base(c.File)+".*.partial")
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", c.File, errors.Unwrap(err))
	}
	defer os.Remove(partial.Name())
	if err := errors.Join(c.copyTo(ctx, partial), partial.Sync(), partial.Close()); err != nil {
		return err
	}
	if err := os.Rename(partial.Name(), c.File); err != nil {
		return err
	}
	if err := syncFolder(filepath.Dir(c.File)); err != nil {
		return fmt.Errorf("%s is written, but might not survive a power cut: %w", c.File, err)
	}
	fmt.Printf("The backup is in %s. It holds the key that signs every player's token, so keep it private.\n", c.File)
	return nil
}

// syncFolder makes a new file's name as durable as its contents.
func syncFolder(dir string) error {
	if runtime.GOOS == "windows" { // which cannot, and need not
		return nil
	}
	folder, err := os.Open(dir)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}

// copyTo reads Redis or the folder itself, or asks the server that has the folder open.
func (c *backupCommand) copyTo(ctx context.Context, w io.Writer) error {
	if c.URL != "" {
		return c.call(ctx, http.MethodGet, "backup", nil, w)
	}
	game := server.Config{Redis: c.Redis, RedisPrefix: c.RedisPrefix}
	if last, _ := c.access(); game.Redis == "" { // A folder that no server has run on names no Redis.
		game.Redis, game.RedisPrefix = last.Redis, last.RedisPrefix
	}
	if game.Redis != "" {
		return server.BackupRedis(ctx, game, c.scratch(), w)
	}
	if err := server.Backup(c.folder(), w); !errors.Is(err, server.ErrDataInUse) {
		return err
	}
	return c.call(ctx, http.MethodGet, "backup", nil, w)
}

// scratch is a folder that can be written, even in a container that has none for temporary files.
func (c *backupCommand) scratch() string {
	if c.File != "-" {
		return filepath.Dir(c.File)
	}
	if _, err := os.Stat(c.folder()); err == nil {
		return c.folder()
	}
	return os.TempDir()
}

type restoreCommand struct {
	File string `arg:"" help:"What backup made, or - for standard input."`
	dataFlag
}

func (c *restoreCommand) Run() (err error) {
	backup := os.Stdin
	if c.File != "-" {
		backup, err = os.Open(c.File)
		if err != nil {
			return badInputError{err}
		}
		defer backup.Close()
	}
	if err := server.Restore(c.folder(), backup); err != nil {
		return err
	}
	fmt.Printf("The store is restored in %s.\n", c.folder())
	return nil
}

type migrateCommand struct {
	dataFlag
	Redis         string `required:"" placeholder:"URL" env:"LIGHTSOUT_REDIS" help:"The Redis to copy to."`
	RedisPrefix   string `default:"lightsout" env:"LIGHTSOUT_REDIS_PREFIX" help:"Starts every key. No game may be using it yet."`
	RedisVolatile bool   `env:"LIGHTSOUT_REDIS_VOLATILE" help:"Accept a Redis that may lose or evict data."`
}

func (c *migrateCommand) Run(ctx context.Context) error {
	logger := slog.New(slog.NewTextHandler(os.Stderr, nil))
	rooms, err := server.Migrate(ctx, server.Config{
		Data: c.folder(), Redis: c.Redis, RedisPrefix: c.RedisPrefix, RedisVolatile: c.RedisVolatile, Logger: logger,
	})
	if err != nil {
		return err
	}
	fmt.Printf("The game is in Redis, with its players, replays and rooms (%d). Start the nodes with --redis; %s is as it was.\n",
		rooms, c.folder())
	return nil
}
