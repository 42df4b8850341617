package groups

import (
	"context"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/settings"
	"github.com/lightsout/lightsout/server/internal/store/txn"
	"github.com/lightsout/lightsout/server/internal/text"
)

const maxLists = 20

// List is a playlist that a group keeps. Only its leaders see it, since it may hold next week's boards.
type List struct {
	Name     string                  `json:"name"`
	Playlist []protocol.PlaylistItem `json:"playlist"`
}

// Lists gives a group's, the latest first.
func (s *Service) Lists(ctx context.Context, id, leader string) ([]List, error) {
	if _, err := s.readAsLeader(ctx, id, leader); err != nil {
		return nil, err
	}
	lists, err := txn.ReadOne[[]List](ctx, s.Table, listsKey(id))
	if lists == nil {
		return []List{}, err
	}
	return *lists, err
}

// SaveList keeps a list, in place of any other of its name.
func (s *Service) SaveList(ctx context.Context, id, leader string, list List) (err error) {
	if list.Name, err = text.Title(list.Name); err != nil {
		return err
	}
	if _, err := settings.ResolvePlaylist(list.Playlist); err != nil {
		return err
	}
	return s.replaceList(ctx, id, leader, list.Name, list)
}

// ForgetList removes the list of a name.
func (s *Service) ForgetList(ctx context.Context, id, leader, name string) error {
	return s.replaceList(ctx, id, leader, name)
}

func (s *Service) replaceList(ctx context.Context, id, leader, name string, with ...List) error {
	return s.lead(ctx, id, leader, func(t *txn.Txn, g *group) error {
		lists := append([]List{}, with...)
		stored, err := txn.Get[[]List](t, listsKey(id))
		if stored != nil {
			lists = append(lists, slices.DeleteFunc(*stored, func(old List) bool { return old.Name == name })...)
		}
		if len(lists) > maxLists {
			return protocol.Errorf(protocol.NotAllowed, "a group keeps at most %d lists; forget one first", maxLists).
				Because("too_many_lists", "max", maxLists)
		}
		t.Put(listsKey(id), lists, 0)
		g.ListBytes = txn.Size(lists)
		return err
	})
}
