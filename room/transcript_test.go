package room_test

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
)

var recordTranscripts = flag.Bool("record-transcripts", false, "record what the current format does; only for a new format")

// transcript is a log with a digest of all that the room said after each entry. The texts themselves would
// come to hundreds of megabytes.
type transcript struct {
	Log []stamped
	// Digests has one element an entry: a short hash for each of the aspects.
	Digests []string
}

var aspects = [...]string{"events and refusals", "needs and records", "views", "snapshot"}

// Nodes of two releases share a room, so they must agree on every step of it and not only on its end.
func TestReleasedFormatsSayWhatTheySaid(t *testing.T) {
	if *recordTranscripts {
		record(t)
	}
	files, _ := filepath.Glob("testdata/transcripts/*.json.gz")
	if len(files) == 0 {
		t.Fatal("no transcripts were found")
	}
	for _, file := range files {
		for i, game := range readPacked[[]transcript](t, file) {
			r := new(room.Room)
			for step, entry := range game.Log {
				texts := describeStep(t, r, entry)
				for aspect, want := range strings.Fields(game.Digests[step]) {
					if digest(texts[aspect]) != want {
						t.Fatalf("%s, game %d: after entry %d, %q, the %s have changed. They are now:\n%s",
							file, i, step, entry.Data, aspects[aspect], texts[aspect])
					}
				}
			}
		}
	}
}

func digest(text []byte) string {
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:2])
}

// describeStep applies an entry, and gives a text for each of the aspects.
func describeStep(t *testing.T, r *room.Room, entry stamped) [len(aspects)][]byte {
	var events, needs, views bytes.Buffer
	replay(t, r, []stamped{entry}, func(e room.Event) {
		writeLine(t, &events, e.Kind, e.Socket, e.Node, e.Seat, e.N, e.V, e.Press, withoutReason(e.Err), e.Line)
		if e.Kind == room.StateChanged || e.Kind == room.PlayerChanged {
			// A listener reads the room in the middle of an entry.
			writeLine(t, &events, r.View(0))
		}
	})
	writeLine(t, &needs, r.Needs())
	for viewer := room.Spectator; viewer < 4; viewer++ {
		writeLine(t, &views, r.View(viewer), r.Version(viewer), r.Board(viewer), r.Sees(viewer, 0), r.Sees(viewer, 1),
			withoutReason(r.Admits(fmt.Sprint("p", viewer), entry.At)))
	}
	sockets := maps.Collect(r.Sockets())
	for _, socket := range slices.Sorted(maps.Keys(sockets)) {
		you, _ := r.You(socket)
		writeLine(t, &views, socket, sockets[socket], you)
	}
	start, presses := r.Timeline(0, 1000)
	writeLine(t, &views, r.Listing(), r.Personal(), r.Delay(), r.Disclosure(), r.BetweenRounds(), r.PlayersHearSpectators(), r.LastEntryAt(),
		start, presses, r.Lines(protocol.ChannelRoom, protocol.ChannelSpectators))
	return [...][]byte{events.Bytes(), needs.Bytes(), views.Bytes(), snapshotOf(t, r)}
}

// withoutReason leaves out what a release may add to a refusal: no state depends on it, so nodes need not agree.
func withoutReason(err *protocol.Error) *protocol.Error {
	if err == nil {
		return nil
	}
	return &protocol.Error{Code: err.Code, Message: err.Message}
}

func writeLine(t *testing.T, to *bytes.Buffer, values ...any) {
	must(t, json.NewEncoder(to).Encode(values))
}

func record(t *testing.T) {
	logs := exampleLogs(160)
	scenarios, _ := filepath.Glob("testdata/scenarios/*.txt")
	for _, file := range scenarios {
		text, err := os.ReadFile(file)
		must(t, err)
		logs = append(logs, runScenario(t, string(text)).logs...)
	}
	var games []transcript
	for _, log := range logs {
		game, r := transcript{Log: log}, new(room.Room)
		for _, entry := range game.Log {
			var digests []string
			for _, text := range describeStep(t, r, entry) {
				digests = append(digests, digest(text))
			}
			game.Digests = append(game.Digests, strings.Join(digests, " "))
		}
		games = append(games, game)
	}
	writePacked(t, fmt.Sprintf("testdata/transcripts/format%d.json.gz", room.Format), games)
}

func readPacked[T any](t *testing.T, file string) (value T) {
	packed, err := os.ReadFile(file)
	must(t, err)
	text, err := gzip.NewReader(bytes.NewReader(packed))
	must(t, err)
	must(t, json.NewDecoder(text).Decode(&value))
	return value
}

// writePacked never replaces a file, since a recording is a promise.
func writePacked(t *testing.T, name string, value any) {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	must(t, err)
	packer := gzip.NewWriter(file)
	must(t, errors.Join(json.NewEncoder(packer).Encode(value), packer.Close(), file.Close()))
}
