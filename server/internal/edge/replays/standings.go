package replays

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/compete/playlist"
)

// Standings are an event's, which can be as large as any replay. The caller must neither change them, nor keep
// them while it waits for anything.
type Standings struct {
	protocol.Scoreboard
	version string
	size    int64
}

// StandingsOf prepares standings for SendStandings.
func StandingsOf(scoreboard protocol.Scoreboard) Standings {
	encoded, _ := json.Marshal(scoreboard) // a Scoreboard holds nothing that cannot be encoded
	return Standings{scoreboard, fmt.Sprintf("%x", sha256.Sum256(encoded)), int64(len(encoded))}
}

// Standings gives an event's stored standings to a viewer, who is empty for the public.
func (r *Reader) Standings(ctx context.Context, id, viewer string) (Standings, error) {
	found, err := r.loadStandings(ctx, id)
	if err == nil && r.CheckGroup != nil {
		err = r.CheckGroup(ctx, found.Group, viewer)
	}
	if err != nil {
		return Standings{}, err
	}
	return found, nil
}

func (r *Reader) loadStandings(ctx context.Context, id string) (Standings, error) {
	return r.standings.Do(ctx, id, func() (Standings, error) {
		select {
		case r.loaders <- struct{}{}:
			defer func() { <-r.loaders }()
		case <-ctx.Done():
			return Standings{}, errBusy
		}
		scoreboard, err := r.kept.Standings(ctx, id)
		return StandingsOf(scoreboard), err
	})
}

// SendStandings is Send for the standings that load gives: as CSV with the separator, or as JSON if that is empty.
func (r *Reader) SendStandings(ctx context.Context, load func() (Standings, error), separator string, write func(encoded []byte)) error {
	found, err := load()
	if err != nil {
		return err
	}
	// Preparing loads them again, so that no copy is held while this call waits for memory.
	version := found.version
	return r.answers.use(ctx, version+separator, 2*found.size, func() (made prepared, err error) {
		again, err := load()
		made.complete = again.version == version
		switch {
		case err != nil:
		case separator != "":
			made.encoded = playlist.CSV(again.Scoreboard, separator)
		default:
			made.encoded, err = json.Marshal(again.Scoreboard)
		}
		return made, err
	}, write)
}
