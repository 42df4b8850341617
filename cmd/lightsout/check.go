package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"

	"github.com/lightsout/lightsout/server"
)

type checkCommand struct {
	Path string `arg:"" optional:"" help:"A data folder, a backup, or - for a backup on standard input. By default, --data."`
	dataFlag
}

func (c *checkCommand) Run(ctx context.Context) error {
	path := cmp.Or(c.Path, c.folder())
	notes, err := c.check(ctx, path)
	if err != nil {
		return err
	}
	fmt.Println("No damage was found.")
	printLines(notes)
	return nil
}

func (c *checkCommand) check(ctx context.Context, path string) (notes []string, err error) {
	if path == "-" {
		return server.CheckBackup(os.Stdin, c.scratchFolder(path))
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, badInputError{err}
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && !info.IsDir() {
		return server.CheckBackup(file, c.scratchFolder(path))
	}
	if notes, err := server.Check(path); !errors.Is(err, server.ErrDataInUse) {
		return notes, err
	}
	// A server has the folder open, so check a copy from it.
	reader, writer := io.Pipe()
	defer reader.Close()
	refusal := make(chan error, 1)
	go func() {
		err := operatorFlags{dataFlag: dataFlag{Data: path}}.call(ctx, http.MethodGet, "backup", nil, writer)
		refusal <- err
		writer.CloseWithError(err)
	}()
	notes, err = server.CheckBackup(reader, path)
	select {
	case refused := <-refusal:
		return notes, cmp.Or(refused, err)
	default:
		return notes, err
	}
}

// scratchFolder is where a backup is unpacked. Our image has no folder for temporary files, only the one for data.
func (c *checkCommand) scratchFolder(backup string) string {
	for _, folder := range []string{os.TempDir(), c.folder()} {
		if _, err := os.Stat(folder); err == nil {
			return folder
		}
	}
	return filepath.Dir(backup)
}

type repairCommand struct{ dataFlag }

func (c *repairCommand) Run() error {
	done, err := server.Repair(c.folder())
	printLines(done)
	switch {
	case err != nil:
		return err
	case len(done) == 0:
		fmt.Println("No damage was found, and nothing was changed.")
	default:
		fmt.Printf("The store in %s can be served again.\n", c.folder())
	}
	return nil
}

func printLines(lines []string) {
	for _, line := range lines {
		fmt.Println(line)
	}
}
