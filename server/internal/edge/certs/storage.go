package certs

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/caddyserver/certmagic"
	"golang.org/x/sync/singleflight"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

const (
	// filesKey holds all of certmagic's files, since it lists them and the table cannot list keys. A domain has
	// five, of a few KiB together.
	filesKey = "acme:files"
	maxFiles = 500

	challengeTimeout = 5 * time.Second
)

type file struct {
	Data     []byte    `json:"data"`
	Modified time.Time `json:"modified"`
}

type files map[string]file

// storage is certmagic.Storage in the store's table.
type storage struct {
	table store.Table
	*locks
	challenges singleflight.Group
}

var _ certmagic.Storage = (*storage)(nil)

func newStorage(table store.Table) *storage {
	return &storage{table: table, locks: &locks{table: table, lifetime: lockLifetime, held: map[string]func() error{}}}
}

func (s *storage) read(ctx context.Context) (files, error) {
	stored, err := txn.ReadOne[files](ctx, s.table, filesKey)
	if stored == nil {
		return nil, err
	}
	return *stored, nil
}

// readShared keeps to one read at a time, since anyone can ask for a challenge.
func (s *storage) readShared(ctx context.Context) (files, error) {
	all, err, _ := s.challenges.Do("", func() (any, error) {
		bounded, cancel := context.WithTimeout(context.WithoutCancel(ctx), challengeTimeout)
		defer cancel()
		return s.read(bounded)
	})
	return all.(files), err
}

func (s *storage) change(ctx context.Context, edit func(files)) error {
	return txn.Run(ctx, s.table, func(t *txn.Txn) error {
		stored, err := txn.Get[files](t, filesKey)
		if err != nil {
			return err
		}
		if stored == nil {
			stored = &files{}
		}
		edit(*stored)
		if len(*stored) > maxFiles {
			return fmt.Errorf("the store holds its limit of %d files for ACME", maxFiles)
		}
		t.Put(filesKey, stored, 0)
		return nil
	})
}

func (s *storage) Store(ctx context.Context, key string, value []byte) error {
	return s.change(ctx, func(all files) { all[key] = file{value, time.Now()} })
}

func (s *storage) Delete(ctx context.Context, key string) error {
	return s.change(ctx, func(all files) {
		maps.DeleteFunc(all, func(name string, _ file) bool { return name == key || strings.HasPrefix(name, key+"/") })
	})
}

func (s *storage) Load(ctx context.Context, key string) ([]byte, error) {
	read := s.read
	if strings.Contains(key, "/challenge_tokens/") {
		read = s.readShared
	}
	all, err := read(ctx)
	if _, found := all[key]; err == nil && !found {
		err = fs.ErrNotExist
	}
	return all[key].Data, err
}

// Exists cannot report a fault of the store. It says yes then, since no would have a certificate ordered again.
func (s *storage) Exists(ctx context.Context, key string) bool {
	_, err := s.Stat(ctx, key)
	return !errors.Is(err, fs.ErrNotExist)
}

func (s *storage) Stat(ctx context.Context, key string) (certmagic.KeyInfo, error) {
	all, err := s.read(ctx)
	found, isFile := all[key]
	if err == nil && !isFile && len(all.below(key, false)) == 0 {
		err = fs.ErrNotExist
	}
	return certmagic.KeyInfo{Key: key, Modified: found.Modified, Size: int64(len(found.Data)), IsTerminal: isFile}, err
}

func (s *storage) List(ctx context.Context, folder string, recursive bool) ([]string, error) {
	all, err := s.read(ctx)
	names := all.below(folder, recursive)
	if err == nil && len(names) == 0 {
		err = fs.ErrNotExist
	}
	return names, err
}

// below lists the files and folders in a folder.
func (f files) below(folder string, recursive bool) []string {
	found := map[string]bool{}
	for name := range f {
		rest, inside := strings.CutPrefix(name, folder+"/")
		for path := folder; inside; {
			var step string
			step, rest, inside = strings.Cut(rest, "/")
			path += "/" + step
			found[path] = true
			inside = inside && recursive
		}
	}
	return slices.Sorted(maps.Keys(found))
}
