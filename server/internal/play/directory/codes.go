package directory

import (
	"context"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/store"
)

const (
	// A code is written again this often while its event is in use, and so lasts a little longer than the room.
	codeRenewal = time.Hour
	// codeDraws bounds the search for a free code.
	codeDraws = 16
)

var codeForm = regexp.MustCompile(`^[0-9]{6}$`)

// ErrNoSuchCode does not tell a code that was never given out from one whose event is locked or over.
var ErrNoSuchCode = (&protocol.Error{Code: protocol.NotFound, Message: "no open event has that code of six digits"}).Because("code")

func (d *Directory) codePut(code, roomID string) store.Put {
	return store.Put{Key: "code:" + code, Value: []byte(roomID), TTL: d.Limits().RoomTTL + 2*codeRenewal}
}

var errNoFreeCode = protocol.Errorf(protocol.Unavailable, "this server has too many events to find a free code; idle ones expire").
	Because("too_many_rooms")

// drawCode gives six digits. The first is not 0, which people and spreadsheets drop.
func drawCode() string {
	var random [8]byte
	rand.Read(random[:])
	return fmt.Sprint(100_000 + binary.LittleEndian.Uint64(random[:])%900_000)
}

// NewCode gives a code that leads to the room.
func (d *Directory) NewCode(ctx context.Context, roomID string) (string, error) {
	for range codeDraws {
		code := drawCode()
		put := d.codePut(code, roomID)
		err := d.Store.Commit(ctx, store.Change{Expect: map[string][]byte{put.Key: nil}, Put: []store.Put{put}})
		if !errors.Is(err, store.ErrConflict) {
			return code, err
		}
	}
	return "", errNoFreeCode
}

// groupMark starts the value of a group's code. No room's id has it.
const groupMark = "group:"

// NewGroupCode gives a code that leads to a group, for as long as an idle room is kept.
func (d *Directory) NewGroupCode(ctx context.Context, group string) (string, error) {
	return d.NewCode(ctx, groupMark+group)
}

// Target has the id of what a code leads to.
type Target struct {
	Room  string `json:"room,omitempty"`
	Group string `json:"group,omitempty"`
}

// TargetOfCode gives what a code was given to, or ErrNoSuchCode.
func (d *Directory) TargetOfCode(ctx context.Context, code string) (Target, error) {
	if !codeForm.MatchString(code) {
		return Target{}, ErrNoSuchCode
	}
	values, err := d.Store.Get(ctx, d.codePut(code, "").Key)
	if err != nil {
		return Target{}, err
	}
	if values[0] == nil {
		return Target{}, ErrNoSuchCode
	}
	if group, isGroup := strings.CutPrefix(string(values[0]), groupMark); isGroup {
		return Target{Group: group}, nil
	}
	return Target{Room: string(values[0])}, nil
}
