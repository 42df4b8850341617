package redisstore

import (
	"crypto/sha1"
	"embed"
	"encoding/hex"
	"errors"
	"strconv"
	"strings"

	"github.com/redis/go-redis/v9"

	"github.com/lightsout/lightsout/server/internal/store"
)

//go:embed lua
var luaFiles embed.FS

// The first line of a script tells Redis whether to refuse it, before it has done anything, when memory
// is full. Reads are not marked as such, so that a master which has become a replica refuses them too.
const (
	needsMemory = "#!lua\n"
	evenIfFull  = "#!lua flags=allow-oom\n"
)

var (
	createScript     = newScript(needsMemory, "time", "chunk", "create")
	appendScript     = newScript(needsMemory, "time", "chunk", "writers", "append")
	importScript     = newScript(needsMemory, "time", "chunk", "import")
	openScript       = newScript(evenIfFull, "time", "chunk", "open")
	readScript       = newScript(evenIfFull, "time", "chunk", "read")
	checkpointScript = newScript(evenIfFull, "time", "chunk", "checkpoint")
	deleteScript     = newScript(evenIfFull, "delete")

	commitScript  = newScript(needsMemory, "commit")
	releaseScript = newScript(evenIfFull, "commit")
	getScript     = newScript(evenIfFull, "get")
	rangeScript   = newScript(evenIfFull, "range")
	countScript   = newScript(evenIfFull, "count")
	rankScript    = newScript(evenIfFull, "rank")

	watchScript   = newScript(evenIfFull, "watch")
	changesScript = newScript(evenIfFull, "changes")

	beatScript    = newScript(evenIfFull, "time", "beat")
	nodesScript   = newScript(evenIfFull, "time", "nodes")
	probeScript   = newScript(needsMemory, "touch")
	barrierScript = newScript(evenIfFull, "touch")

	// A conversion needs some memory, so it does not begin in a Redis that is full.
	fenceScript   = newScript(needsMemory, "time", "stage", "fence")
	advanceScript = newScript(evenIfFull, "stage", "advance")
	moveScript    = newScript(evenIfFull, "move")
	replaceScript = newScript(evenIfFull, "time", "chunk", "replace")
)

type script struct {
	source, hash string
}

func newScript(source string, files ...string) *script {
	for _, name := range files {
		text, err := luaFiles.ReadFile("lua/" + name + ".lua")
		if err != nil {
			panic(err)
		}
		source += string(text)
	}
	hash := sha1.Sum([]byte(source)) // Redis names scripts by this hash.
	return &script{source, hex.EncodeToString(hash[:])}
}

var errNewer = errors.New("it holds a game written by a newer version of lightsout")

// largeError is the size of a reply that a script held back, because it exceeds the caller's limit.
type largeError int

func (e largeError) Error() string { return "the reply takes " + strconv.Itoa(int(e)) + " bytes" }

// verdicts are the errors that the scripts give, by their first word.
var verdicts = map[string]error{
	"NOTFOUND": store.ErrNotFound,
	"EXISTS":   store.ErrExists,
	"CONFLICT": store.ErrConflict,
	"DIVERGED": store.ErrDiverged,
	"NEWER":    errNewer,
	"FILLING":  errUnfinished,
	"OLDER":    store.ErrOlderNodes,
	"OUTDATED": errOutdated,
}

// verdictOf gives a script's own answer, or nil for an error of Redis or of the link to it.
func verdictOf(err error) error {
	if reply, ok := errors.AsType[redis.Error](err); ok {
		word, rest, _ := strings.Cut(reply.Error(), " ")
		if size, err := strconv.Atoi(rest); word == "LARGE" && err == nil {
			return largeError(size)
		}
		return verdicts[word]
	}
	return nil
}

// textsOf reads a reply that is a list of strings.
func textsOf(reply any) []string {
	list, _ := reply.([]any)
	texts := make([]string, len(list))
	for i, element := range list {
		texts[i], _ = element.(string)
	}
	return texts
}
