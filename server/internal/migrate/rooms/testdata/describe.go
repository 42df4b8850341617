// This program is built against the release of format 2. It reads games from its input, and for each writes what that
// release made of the room after every entry.
package main

import (
	"encoding/json"
	"os"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
)

type game struct {
	Log []struct {
		At   int64
		Data []byte
	}
}

func main() {
	var games []game
	check(json.NewDecoder(os.Stdin).Decode(&games))
	out := json.NewEncoder(os.Stdout)
	for _, g := range games {
		r := new(room.Room)
		for _, entry := range g.Log {
			check(r.Apply(entry.At, entry.Data, func(room.Event) {}))
			needs := r.Needs()
			described := map[string]any{
				"views":   []protocol.Room{r.View(room.Spectator), r.View(0), r.View(1)},
				"chat":    r.Lines(protocol.ChannelRoom, protocol.ChannelSpectators),
				"records": needs.Records,
			}
			if needs.Event != nil {
				described["standings"] = needs.Event.Standings
			}
			check(out.Encode(described))
		}
	}
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
