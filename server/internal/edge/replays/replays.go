// Package replays reads replays and standings for requests, within a bound on memory. Either can take megabytes, and a
// shared link brings many requests for it at once, so they share one copy and one run of the solver.
package replays

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/compete/replays"
	"github.com/lightsout/lightsout/server/internal/edge/flight"
	"github.com/lightsout/lightsout/server/internal/puzzles"
)

// maxLoads bounds the replays that are being read from the store and decoded.
const maxLoads = 4

var errBusy = protocol.Errorf(protocol.Busy, "too many replays are being read; try again")

// Reader is safe for concurrent use.
type Reader struct {
	// Check, if set, may refuse a viewer a replay. The viewer is a player's id, or empty for the public.
	Check func(ctx context.Context, replay *protocol.Replay, viewer string) error
	// CheckGroup, if set, is the same for standings, by the id of their group.
	CheckGroup func(ctx context.Context, group, viewer string) error
	// HideNames gives a made-up name to every player in a replay that strangers can see.
	HideNames bool

	kept      *replays.Service
	pool      *puzzles.Pool
	loaders   chan struct{}
	loads     flight.Group[loaded]
	answers   *answers
	standings flight.Group[Standings]
}

type loaded struct {
	replay protocol.Replay
	// version changes with the stored replay, as when a player who is deleted loses their name in it.
	version string
}

// NewReader makes a reader.
func NewReader(kept *replays.Service, pool *puzzles.Pool) *Reader {
	return &Reader{kept: kept, pool: pool, loaders: make(chan struct{}, maxLoads), answers: newAnswers()}
}

// Load is replays.Service.Replay for the public, shared among those who ask at the same time. The caller must neither
// change the replay's slices, nor keep them while it waits for anything.
func (r *Reader) Load(ctx context.Context, id string) (protocol.Replay, error) {
	found, err := r.loadFor(ctx, id, "")
	return found.replay, err
}

func (r *Reader) loadFor(ctx context.Context, id, viewer string) (loaded, error) {
	found, err := r.load(ctx, id)
	if err == nil && r.Check != nil {
		err = r.Check(ctx, &found.replay, viewer)
	}
	if err != nil {
		return loaded{}, err
	}
	return found, nil
}

func (r *Reader) load(ctx context.Context, id string) (loaded, error) {
	return r.loads.Do(ctx, id, func() (loaded, error) {
		select {
		case r.loaders <- struct{}{}:
			defer func() { <-r.loaders }()
		case <-ctx.Done():
			return loaded{}, errBusy
		}
		replay, err := r.kept.Replay(ctx, id)
		if err != nil {
			return loaded{}, err
		}
		for i, player := range replay.Players {
			if r.HideNames && replay.Group == "" && !replay.Practice && player.ID != "" && player.Bot == "" {
				replay.Players[i].Name = room.MadeUpName(player.ID)
			}
		}
		// The board and the presses never change, and are most of the bytes.
		others := replay
		others.Board, others.Presses = nil, nil
		encoded, err := json.Marshal(others)
		return loaded{replay, fmt.Sprintf("%x", sha256.Sum256(encoded))}, err
	})
}

// Send calls write with a replay's JSON, which includes its solution and presses to go. The bytes are
// shared, and write must neither change nor keep them. The solver's time is charged to ctx.
//
// The store is read for every call, so a replay that has changed or expired is never sent from memory.
func (r *Reader) Send(ctx context.Context, id, viewer string, write func(encoded []byte)) error {
	found, err := r.loadFor(ctx, id, viewer)
	if err != nil {
		return err
	}
	// Preparing loads the replay again, so that no copy is held while this call waits for memory.
	return r.answers.use(ctx, found.version, workingBytes(&found.replay), func() (prepared, error) { return r.prepare(ctx, id) }, write)
}

// workingBytes estimates the memory of a replay that is both decoded and encoded.
func workingBytes(replay *protocol.Replay) int64 {
	const perCell, perPlayer, perPress = 12, 400, 72
	return int64(perCell*replay.Width*replay.Height + perPlayer*len(replay.Players) + perPress*len(replay.Presses))
}

func (r *Reader) prepare(ctx context.Context, id string) (prepared, error) {
	found, err := r.load(ctx, id)
	if err != nil {
		return prepared{}, err
	}
	replay := found.replay
	// A long round is a large job even on a small board.
	const cheapPresses = 1000
	cost := 1 + len(replay.Presses)/cheapPresses
	var encoded []byte
	err = r.pool.DoFor(ctx, replay.Width*cost, replay.Height, func(ctx context.Context) (err error) {
		if _, err := replays.Annotate(ctx, &replay); err != nil {
			return err
		}
		encoded, err = json.Marshal(replay)
		return err
	})
	return prepared{encoded: append(encoded, '\n'), complete: replay.ToGo != nil}, err
}
