package identity

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/store/txn"
	"github.com/lightsout/lightsout/server/internal/text"
)

const (
	// MemberTokenLifetime is how long a member can play after the site last vouched for them.
	MemberTokenLifetime = 12 * time.Hour
	// accountRenewal is how old an account's listing gets before a visit writes it again.
	accountRenewal = 7 * 24 * time.Hour
	maxAccounts    = 1_000_000
	maxAdopted     = 16
)

// The refusals that keep members and guests apart.
var (
	ErrMembersOnly   = unauthorized("this game is only for the site's members (--members-only)").Because("members_only")
	ErrNotForMembers = protocol.Errorf(protocol.Forbidden, "a member's name and devices are the site's to manage").Because("site_member")
	errNoGuests      = protocol.Errorf(protocol.Forbidden, "%s", ErrMembersOnly.Message).Because("members_only")
)

func accounts() txn.Quota {
	return txn.Quota{What: "members", Index: "identity:accounts", Key: accountKey, Evict: forgetAccount}
}

// An Account ties a site's member to a player, whose id is random and so says nothing of the site's.
type Account struct {
	SiteID string `json:"site_id"`
	// NameHash shows when the site has renamed them.
	NameHash []byte `json:"name_hash"`
	At       int64  `json:"at"`
	// Guests are the players whose results they have brought along.
	Guests []string `json:"guests,omitempty"`
}

func accountKey(player string) string { return "identity:account:" + player }

// siteKey holds a member's player id. It is a hash, so that the site's text is never a key.
func siteKey(siteID string) string { return "identity:site:" + encoding.EncodeToString(hashOf(siteID)) }

// SignIn gives a token to a member for whom the site has just vouched. If their name has changed, it first calls rename.
func (s *Service) SignIn(ctx context.Context, member Member, rename func(Player) error) (protocol.Guest, error) {
	id, err := s.playerOf(ctx, member)
	if err != nil {
		return protocol.Guest{}, err
	}
	player := Player{ID: id, Name: member.nameOf(id), VouchedAt: time.Now()}
	guest, err := s.reissue(ctx, player)
	if err != nil {
		return protocol.Guest{}, err
	}
	account, err := s.Account(ctx, id)
	if err != nil || bytes.Equal(account.NameHash, hashOf(player.Name)) {
		return guest, err
	}
	if err := rename(player); err != nil {
		return protocol.Guest{}, err
	}
	return guest, s.editAccount(ctx, id, func(a *Account) { a.NameHash = hashOf(player.Name) })
}

// nameOf makes the site's name fit, since a member cannot be asked for another.
func (m Member) nameOf(player string) string {
	if name := text.FitName(m.Name); name != "" {
		return name
	}
	return room.MadeUpName(player)
}

// playerOf finds or makes a member's account, and keeps it for another lifetime.
func (s *Service) playerOf(ctx context.Context, member Member) (id string, err error) {
	err = txn.Run(ctx, s.table, func(t *txn.Txn) error {
		known, err := txn.Get[string](t, siteKey(member.ID))
		if err != nil {
			return err
		}
		if known == nil {
			id = protocol.MemberPrefix + strings.ToLower(rand.Text()[:idLength-len(protocol.MemberPrefix)])
			t.Put(siteKey(member.ID), id, 0)
			putAccount(t, id, &Account{SiteID: member.ID, NameHash: hashOf(member.nameOf(id))})
			return t.ClaimKey(accounts(), accountKey(id), txn.Claim{Limit: maxAccounts})
		}
		id = *known
		account, err := txn.Get[Account](t, accountKey(id))
		if account != nil && time.Since(time.UnixMilli(account.At)) >= accountRenewal {
			putAccount(t, id, account)
		}
		return err
	})
	return id, err
}

func putAccount(t *txn.Txn, player string, account *Account) {
	account.At = time.Now().UnixMilli()
	t.Put(accountKey(player), account, 0)
	t.List(accounts(), player, account.At+markLifetime.Milliseconds(), false)
}

func (s *Service) editAccount(ctx context.Context, player string, change func(*Account)) error {
	return txn.Run(ctx, s.table, func(t *txn.Txn) error {
		account, err := txn.Get[Account](t, accountKey(player))
		if account != nil {
			change(account)
			putAccount(t, player, account)
		}
		return err
	})
}

// forgetAccount makes the site's member a new player at their next visit.
func forgetAccount(t *txn.Txn, player string) error {
	if !protocol.IsMember(player) {
		return nil
	}
	account, err := txn.Get[Account](t, accountKey(player))
	if account != nil {
		t.Delete(accountKey(player), siteKey(account.SiteID))
		t.Unlist(accounts(), player)
	}
	return err
}

// Account is zero for a guest.
func (s *Service) Account(ctx context.Context, player string) (Account, error) {
	if !protocol.IsMember(player) {
		return Account{}, nil
	}
	account, err := txn.ReadOne[Account](ctx, s.table, accountKey(player))
	return *cmp.Or(account, &Account{}), err
}

// SiteIDs maps those of some players who are members to the site's ids for them.
func (s *Service) SiteIDs(ctx context.Context, players []string) (map[string]string, error) {
	var members, keys []string
	for _, player := range players {
		if protocol.IsMember(player) {
			members, keys = append(members, player), append(keys, accountKey(player))
		}
	}
	found, err := txn.Read[Account](ctx, s.table, keys...)
	ids := map[string]string{}
	for i, account := range found {
		if account != nil {
			ids[members[i]] = account.SiteID
		}
	}
	return ids, err
}

// Adopt notes that a member is the guest whose token they hold, and gives that guest's id.
func (s *Service) Adopt(ctx context.Context, member Player, token string) (string, error) {
	guest, err := s.authenticateAnyone(ctx, token)
	if refusal, refused := errors.AsType[*protocol.Error](err); refused {
		return "", protocol.Errorf(protocol.NotFound, "the guest's token is refused: %s", refusal.Message)
	} else if err != nil {
		return "", err
	}
	if !member.IsMember() || guest.IsMember() {
		return "", protocol.Errorf(protocol.Forbidden, "only a member can bring results along, and only a guest's")
	}
	return guest.ID, s.editAccount(ctx, member.ID, func(a *Account) {
		others := slices.DeleteFunc(a.Guests, func(id string) bool { return id == guest.ID })
		a.Guests = slices.Insert(others[:min(len(others), maxAdopted-1)], 0, guest.ID)
	})
}
