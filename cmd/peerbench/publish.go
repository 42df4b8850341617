//go:build linux

package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

const (
	blockStart = "<!-- peerbench: start -->\n"
	blockEnd   = "<!-- peerbench: end -->"
	chartName  = "performance.svg"
)

// publish prints the tables and writes the chart to dir. If a repository is named, its README and docs get the main figures.
func publish(r *results, dir, repository string) error {
	chart := []byte(r.chart())
	fmt.Print("\n", r.markdown())
	if err := os.WriteFile(filepath.Join(dir, chartName), chart, 0o600); err != nil || repository == "" {
		return err
	}
	return errors.Join(
		replaceBlock(filepath.Join(repository, "README.md"), r.headline()),
		replaceBlock(filepath.Join(repository, "docs", "hosting", "performance.md"), r.summary()),
		os.WriteFile(filepath.Join(repository, "docs", "hosting", chartName), chart, 0o600))
}

func replaceBlock(page, text string) error {
	old, err := os.ReadFile(page)
	if err != nil {
		return err
	}
	before, rest, _ := strings.Cut(string(old), blockStart)
	_, after, found := strings.Cut(rest, blockEnd)
	if !found {
		return fmt.Errorf("%s has no block from %q to %q", page, blockStart, blockEnd)
	}
	return os.WriteFile(page, []byte(before+blockStart+text+blockEnd+after), 0o600)
}
