package redisstore

import (
	"fmt"
	"regexp"
	"strconv"
)

var validPrefix = regexp.MustCompile(`^[A-Za-z0-9_.-]{1,64}$`)

// names makes a game's keys and channels. The keys of one script share the part in braces, which puts
// them on one server of a cluster: rooms spread out, and the table stays together.
type names struct {
	prefix string
	// channels holds the database's number too, since pub/sub ignores it.
	channels string
}

func newNames(prefix string, database int) (names, error) {
	if !validPrefix.MatchString(prefix) {
		return names{}, fmt.Errorf("the Redis prefix %q must be 1 to 64 letters, digits, dots, dashes or underscores", prefix)
	}
	return names{prefix + ":", prefix + ":" + strconv.Itoa(database) + ":"}, nil
}

func (n names) room(room string) []string {
	stem := n.prefix + "room:{" + room + "}"
	return []string{stem + ":head", stem + ":log"}
}

func (n names) value(key string) string  { return n.prefix + "{table}:value:" + key }
func (n names) index(name string) string { return n.prefix + "{table}:index:" + name }
func (n names) made(change uint64) string {
	return n.prefix + "{table}:made:" + strconv.FormatUint(change, 36)
}

func (n names) game(name string) string { return n.prefix + "{game}:" + name }
func (n names) format() string          { return n.game("format") }
func (n names) nodes() string           { return n.game("nodes") }
func (n names) probe() string           { return n.game("probe") }
func (n names) filling() string         { return n.game("filling") }

// barrier is a key whose slot depends on the number.
func (n names) barrier(number uint64) string {
	return n.prefix + "barrier:" + strconv.FormatUint(number, 36)
}

func (n names) roomChannel(room string) string { return n.channels + "room:" + room }
func (n names) nodeChannel(id uint64) string {
	return n.channels + "node:" + strconv.FormatUint(id, 10)
}
