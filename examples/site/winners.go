package main

import (
	"context"
	"os"
	"path/filepath"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server"
)

// winners is a folder with a file for each race that a member has won.
type winners string

// add may get a result twice. The file is named by the result's id, so it then writes the same one again.
func (w winners) add(_ context.Context, result server.Result) error {
	if result.Type != protocol.RoundFinished || result.Data.Mode != protocol.Race {
		return nil
	}
	for _, racer := range result.Data.Results {
		if racer.Won && racer.Member != "" {
			return os.WriteFile(filepath.Join(string(w), result.ID), []byte(racer.Member), 0o600)
		}
	}
	return nil
}

// count gives each member's wins. It skips a file that is still being written.
func (w winners) count() map[string]int {
	wins := map[string]int{}
	files, _ := os.ReadDir(string(w)) // A folder that cannot be read shows no winners.
	for _, file := range files {
		if member, _ := os.ReadFile(filepath.Join(string(w), file.Name())); len(member) > 0 {
			wins[string(member)]++
		}
	}
	return wins
}
