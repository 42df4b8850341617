package redisstore

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

var validPrefix = regexp.MustCompile(`^[A-Za-z0-9_.-]{1,64}$`)

// names makes a game's keys and channels. The keys of one script share the part in braces, which puts
// them on one server of a cluster: rooms spread out, and the table stays together.
type names struct {
	prefix string
	// layout starts all keys but those that every release must find.
	layout string
	// channels holds the database's number too, since pub/sub ignores it.
	channels string
}

func newNames(prefix string, database int) (names, error) {
	if !validPrefix.MatchString(prefix) {
		return names{}, fmt.Errorf("the Redis prefix %q must be 1 to 64 letters, digits, dots, dashes or underscores", prefix)
	}
	layout := prefix + ":v3:"
	return names{prefix: prefix + ":", layout: layout, channels: layout + strconv.Itoa(database) + ":"}, nil
}

// older gives the keys of formats 1 and 2.
func (n names) older() names { return names{prefix: n.prefix, layout: n.prefix} }

func (n names) room(room string) []string {
	stem := n.layout + "room:{" + room + "}"
	return []string{stem + ":head", stem + ":log"}
}

func (n names) table(name string) string  { return n.layout + "{table}:" + name }
func (n names) value(key string) string   { return n.table("value:" + key) }
func (n names) index(name string) string  { return n.table("index:" + name) }
func (n names) made(change uint64) string { return n.table("made:" + strconv.FormatUint(change, 36)) }

// changes lists what has changed in the table since an export began, after that export's id.
func (n names) changes() string { return n.table("changes") }

// gameTag is in the keys that are about the game as a whole.
const gameTag = "{game}:"

func (n names) format() string  { return n.prefix + gameTag + "format" }
func (n names) stage() string   { return n.prefix + gameTag + "conversion" }
func (n names) filling() string { return n.prefix + gameTag + "filling" }
func (n names) nodes() string   { return n.layout + gameTag + "nodes" }
func (n names) probe() string   { return n.layout + gameTag + "probe" }

// barrier is a key whose slot depends on the number.
func (n names) barrier(number uint64) string {
	return n.prefix + "barrier:" + strconv.FormatUint(number, 36)
}

// barrierBeside is a key in the slot of another. It lies outside every layout, so a conversion does not take it for data.
func (n names) barrierBeside(key string) string {
	return n.prefix + "barrier:" + key[strings.IndexByte(key, '{'):strings.IndexByte(key, '}')+1]
}

// A channel lies in the slot of its room's keys, or of the nodes' heartbeats.
func (n names) roomChannel(room string) string { return n.channels + "room:{" + room + "}" }
func (n names) nodeChannel(id uint64) string {
	return n.channels + gameTag + "node:" + strconv.FormatUint(id, 10)
}
