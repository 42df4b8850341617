package directory

import (
	"context"
	"encoding/json"
	"strconv"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/play"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

const (
	lobbyIndex    = "lobby"
	listingPrefix = "listing/"
	// listedWhileEmpty is how long a public room stays in the lobby after its last entry.
	listedWhileEmpty = 10 * time.Minute
)

func list(change *store.Change, key string, listing protocol.Listing) {
	value, _ := json.Marshal(listing) // a Listing holds nothing that cannot be encoded
	change.Put = append(change.Put, store.Put{Key: listingPrefix + key, Value: value})
	change.Add = append(change.Add, store.Member{Index: lobbyIndex, Name: key, Score: -liveliness(listing)})
}

func unlist(change *store.Change, key string) {
	change.Delete = append(change.Delete, listingPrefix+key)
	change.Remove = append(change.Remove, store.Member{Index: lobbyIndex, Name: key})
}

// liveliness puts games under way first, races before shared boards, and then the crowded.
func liveliness(listing protocol.Listing) int64 {
	if listing.Online == 0 {
		return 0
	}
	score := 5*listing.Online + 10*listing.Spectators
	if listing.Phase == protocol.Playing || listing.Phase == protocol.Countdown {
		score += 100
		if listing.Mode == protocol.Race {
			score += 100
		}
	}
	return int64(score)
}

// lobbyLine gives the room's line in the lobby, or nil if it should have none.
func lobbyLine(status play.Status) *protocol.Listing {
	if status.Listing != nil && status.Listing.Online == 0 && status.Idle >= listedWhileEmpty {
		return nil
	}
	return status.Listing
}

// Lobby lists the public rooms that a client of the format can enter, the liveliest first.
func (d *Directory) Lobby(ctx context.Context, offset, limit, format int) (protocol.Listings, error) {
	const reads, leastRead = 8, 50
	page := protocol.Listings{Rooms: []protocol.Listing{}}
	for range reads {
		lines, more, err := d.readLobby(ctx, offset, max(limit, leastRead))
		if err != nil {
			return page, err
		}
		for _, line := range lines {
			if line != nil && line.ClientFormat() <= format {
				if len(page.Rooms) == limit {
					page.Next = strconv.Itoa(offset)
					return page, nil
				}
				page.Rooms = append(page.Rooms, *line)
			}
			offset++
		}
		if !more {
			return page, nil
		}
		if len(page.Rooms) == limit {
			break
		}
	}
	page.Next = strconv.Itoa(offset)
	return page, nil
}

// readLobby gives nil for a room that left the lobby between its two reads.
func (d *Directory) readLobby(ctx context.Context, offset, limit int) (lines []*protocol.Listing, more bool, err error) {
	members, err := d.Store.Range(ctx, store.Query{Index: lobbyIndex, Min: store.MinScore, Max: store.MaxScore, Offset: offset, Limit: limit + 1})
	if err != nil || len(members) == 0 {
		return nil, false, err
	}
	members, more = members[:min(limit, len(members))], len(members) > limit
	keys := make([]string, len(members))
	for i, member := range members {
		keys[i] = listingPrefix + member.Name
	}
	lines, err = txn.Read[protocol.Listing](ctx, d.Store, keys...)
	return lines, more, err
}
