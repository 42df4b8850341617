package store

import (
	"context"
	"time"
)

// Table holds what spans rooms: values under keys, and sorted indexes. Keys, index names and members are
// ASCII made by the server, never a user's text.
type Table interface {
	// Get returns one value a key, nil where there is none or it has expired. The values need not be
	// from one moment; Change.Expect checks that they still belong together.
	Get(ctx context.Context, keys ...string) ([][]byte, error)
	// Commit makes all of a change or none of it. It gives ErrConflict if an expectation fails. After
	// any other error the change may or may not have been made.
	Commit(ctx context.Context, change Change) error
	// Range lists part of an index, by score and then by member.
	Range(ctx context.Context, query Query) ([]Member, error)
	// Count is the number of members with scores from lowest to highest, both included.
	Count(ctx context.Context, index string, lowest, highest int64) (int, error)
	// Rank finds a member and the number of members before it, or gives ErrNotFound.
	Rank(ctx context.Context, index, name string) (member Member, before int, err error)
}

// Scores lie within these bounds, which a double holds exactly.
const (
	MinScore int64 = -1 << 53
	MaxScore int64 = 1 << 53
)

// Change is a compare-and-set over several keys and indexes. Its parts take effect in the order below.
type Change struct {
	// Expect maps keys to the values that they must hold; nil means none.
	Expect map[string][]byte
	// ExpectFewer maps indexes to the numbers of members that they must be below.
	ExpectFewer map[string]int
	Put         []Put
	Delete      []string
	// Increase changes each key at most once.
	Increase []Increase
	// Add inserts members or moves them to a new score.
	Add []Member
	// Remove ignores Score. An index with no members takes no space.
	Remove []Member
}

// Put is a value to write, which is never empty.
type Put struct {
	Key   string
	Value []byte
	// TTL is how long the value is kept; zero is for good.
	TTL time.Duration
}

// Increase adds to a number, which Get gives in decimal. A key without a value is 0, and one that comes to 0 is deleted.
type Increase struct {
	Key string
	By  int64
	// Limit, unless it is zero, is an expectation: an increase must not take the number past it.
	Limit int64
	// TTL applies if this creates the number; zero is for good.
	TTL time.Duration
}

// Member is an element of a sorted index.
type Member struct {
	Index string
	Name  string
	Score int64
}

// Query selects members with scores from Min to Max, both included, lowest first. An index that is read
// highest first holds negated scores.
type Query struct {
	Index    string
	Min, Max int64
	Offset   int
	// Limit is at least 1.
	Limit int
}
