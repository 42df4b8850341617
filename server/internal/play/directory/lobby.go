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

// Lobby lists the public rooms, the liveliest first.
func (d *Directory) Lobby(ctx context.Context, offset, limit int) (protocol.Listings, error) {
	page := protocol.Listings{Rooms: []protocol.Listing{}}
	query := store.Query{Index: lobbyIndex, Min: store.MinScore, Max: store.MaxScore, Offset: offset, Limit: limit + 1}
	members, err := d.Store.Range(ctx, query)
	if err != nil || len(members) == 0 {
		return page, err
	}
	if len(members) > limit {
		members = members[:limit]
		page.Next = strconv.Itoa(offset + limit)
	}
	keys := make([]string, len(members))
	for i, member := range members {
		keys[i] = listingPrefix + member.Name
	}
	lines, err := txn.Read[protocol.Listing](ctx, d.Store, keys...)
	for _, line := range lines {
		// A room can leave the lobby between the two reads.
		if line != nil {
			page.Rooms = append(page.Rooms, *line)
		}
	}
	return page, err
}
