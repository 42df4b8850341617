package identity

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/embedded"
	"github.com/lightsout/lightsout/server/internal/store/storetest"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

func must[T any](value T, err error) T {
	ok(err)
	return value
}

func ok(err error) {
	if err != nil {
		panic(err)
	}
}

func twoNodes(t testing.TB) (table *embedded.Store, a, b *Service) {
	table = must(embedded.Open(t.TempDir(), store.Options{}))
	t.Cleanup(func() { _ = table.Close() })
	logger := slog.New(slog.DiscardHandler)
	return table, must(Open(t.Context(), table, logger)), must(Open(t.Context(), table, logger))
}

func codeOf(err error) protocol.Code {
	if refusal, ok := errors.AsType[*protocol.Error](err); ok {
		return refusal.Code
	} else if err != nil {
		return protocol.Unavailable
	}
	return ""
}

func expect(t *testing.T, s *Service, token string, want protocol.Code) {
	t.Helper()
	if _, err := s.Authenticate(t.Context(), token); codeOf(err) != want {
		t.Errorf("Authenticate(%q) = %v, want %q", token, err, want)
	}
}

func TestATokenWorksOnEveryNode(t *testing.T) {
	table, a, b := twoNodes(t)
	for _, name := range []string{"", "a.b 灯", strings.Repeat("😀", protocol.MaxNameLength)} {
		guest := must(a.NewGuest(name))
		player, err := b.Authenticate(t.Context(), guest.Token)
		if err != nil || player != (Player{ID: guest.ID, Name: guest.Name}) || player.Name == "" || name != "" && player.Name != name {
			t.Errorf("%+v came back as %+v, %v", guest, player, err)
		}
	}
	if _, err := a.NewGuest("\u202e"); codeOf(err) != protocol.BadText {
		t.Errorf("an invisible name: %v", err)
	}
	guest := must(a.NewGuest(""))
	ok(table.Close())
	expect(t, a, guest.Token, protocol.Unavailable)
}

func TestOnlyAGenuineTokenWorks(t *testing.T) {
	_, a, _ := twoNodes(t)
	_, elsewhere, _ := twoNodes(t)
	guest := must(a.NewGuest(""))
	expect(t, a, guest.ID, protocol.Unauthorized)
	expect(t, elsewhere, guest.Token, protocol.Unauthorized)
	expect(t, a, sign(a.signingKey(), Player{ID: guest.ID, Name: guest.Name}, time.Now().Add(-tokenLifetime-time.Minute)),
		protocol.Unauthorized)
	for i := range guest.Token {
		altered := []byte(guest.Token)
		altered[i] ^= 1
		expect(t, a, string(altered), protocol.Unauthorized)
	}
}

func TestBansAndDeletions(t *testing.T) {
	_, a, b := twoNodes(t)
	ctx, guest, start := t.Context(), must(a.NewGuest("")), time.Now()
	ok(ban(ctx, a, guest.ID))
	expect(t, b, guest.Token, protocol.Banned)
	if ids := must(b.RevokedSince(ctx, start.UnixMilli())); !slices.Equal(ids, []Revocation{{ID: guest.ID, Banned: true}}) {
		t.Errorf("revoked since the start: %v", ids)
	}
	if ids := must(b.RevokedSince(ctx, time.Now().Add(time.Minute).UnixMilli())); len(ids) > 0 {
		t.Errorf("revoked in the future: %v", ids)
	}
	ok(a.Unban(ctx, guest.ID))
	expect(t, b, guest.Token, "")
	if ids := must(b.RevokedSince(ctx, 0)); len(ids) > 0 {
		t.Errorf("revoked after the unban: %v", ids)
	}
	ok(errors.Join(erase(ctx, a, guest.ID), ban(ctx, a, guest.ID), a.Unban(ctx, guest.ID)))
	expect(t, b, guest.Token, protocol.Unauthorized)
	if err := a.Unban(ctx, "Amber Moth"); codeOf(err) != protocol.BadRequest {
		t.Errorf("banning a name: %v", err)
	}
}

func TestANameIsStoredOnlyWhereOtherDevicesNeedIt(t *testing.T) {
	table, a, b := twoNodes(t)
	ctx, guest := t.Context(), must(a.NewGuest("Old"))
	want := func(when string, stored int) {
		t.Helper()
		listed := must(table.Count(ctx, keptNames.Index, store.MinScore, store.MaxScore))
		if value := must(table.Get(ctx, nameKey(guest.ID)))[0]; listed != stored || min(len(value), 1) != stored {
			t.Errorf("%s, the store has %q, and lists %d names", when, value, listed)
		}
	}
	ok(a.Rename(ctx, Player{ID: guest.ID, Name: "New"}, false))
	want("for a visitor", 0)
	ok(a.Rename(ctx, Player{ID: guest.ID, Name: "New"}, true))
	want("for a player with a page", 1)
	renewed, _ := parseToken(b.Issue(must(b.Authenticate(ctx, guest.Token))).Token)
	if renewed.player.Name != "New" {
		t.Errorf("the other device's next token names %q", renewed.player.Name)
	}
	ok(erase(ctx, a, guest.ID))
	want("after a deletion", 0)
}

func TestRotation(t *testing.T) {
	_, a, b := twoNodes(t)
	old := must(b.NewGuest(""))
	ok(a.RotateKey(t.Context(), false))
	storetest.Eventually(t, "the other node signs with the new key", func() bool { return b.signingKey().ID == a.signingKey().ID })
	expect(t, b, old.Token, "")
	ok(a.RotateKey(t.Context(), true))
	expect(t, b, old.Token, protocol.Unauthorized)
	expect(t, a, must(b.NewGuest("")).Token, "")
}

func TestTheStoreLosesItsKeys(t *testing.T) {
	table, a, behind := twoNodes(t)
	revoked := must(a.NewGuest(""))
	ok(a.RotateKey(t.Context(), true))
	before := must(a.NewGuest(""))
	ok(table.Commit(t.Context(), store.Change{Delete: []string{keyringKey}}))
	storetest.Eventually(t, "the clock moves on", func() bool { return time.Now().UnixMilli() > a.signingKey().Created })
	newcomer := must(Open(t.Context(), table, slog.New(slog.DiscardHandler)))
	after := must(newcomer.NewGuest(""))
	for _, s := range []*Service{a, behind, newcomer} {
		expect(t, s, before.Token, "")
		expect(t, s, after.Token, "")
		expect(t, s, revoked.Token, protocol.Unauthorized)
	}
}

func TestATransferCodeWorksOnce(t *testing.T) {
	_, a, b := twoNodes(t)
	ctx, guest := t.Context(), must(a.NewGuest(""))
	offer := func() string { return must(a.OfferTransfer(ctx, Player{ID: guest.ID, Name: guest.Name})).Code }
	refused := func(what, code string, want protocol.Code) {
		if _, err := b.RedeemTransfer(ctx, code); codeOf(err) != want {
			t.Errorf("%s: %v, want %s", what, err, want)
		}
	}
	replaced, code := offer(), offer()
	refused("a replaced code", replaced, protocol.NotFound)
	moved := must(b.RedeemTransfer(ctx, strings.NewReplacer("-", " –\u200b", "o", "0").Replace(strings.ToLower(code))))
	if moved.ID != guest.ID || moved.Name != guest.Name {
		t.Errorf("%+v arrived as %+v", guest, moved)
	}
	expect(t, a, moved.Token, "")
	refused("a used code", code, protocol.NotFound)
	code = offer()
	ok(a.RotateKey(ctx, true))
	refused("a code from before the keys were revoked", code, protocol.NotFound)
	code = offer()
	ok(ban(ctx, a, guest.ID))
	refused("a banned player's code", code, protocol.Banned)
}

func FuzzToken(f *testing.F) {
	k := key{ID: "KEY", Secret: []byte("secret")}
	genuine := sign(k, Player{ID: "abcdefghijklmnop", Name: "Amber Moth"}, time.Unix(1_800_000_000, 0))
	for _, seed := range []string{genuine, genuine + "\n", "", "....", "KEY.abcdefghijklmnop..0."} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, raw string) {
		c, wellFormed := parseToken(raw)
		if accepted := wellFormed && c.signedBy(keyring{Keys: []key{k}}); accepted != (raw == genuine) {
			t.Fatalf("%q accepted: %v", raw, accepted)
		}
	})
}

func ban(ctx context.Context, s *Service, id string) error {
	return txn.Run(ctx, s.table, func(t *txn.Txn) error { return s.Ban(t, id) })
}

func erase(ctx context.Context, s *Service, id string) error {
	return txn.Run(ctx, s.table, func(t *txn.Txn) error {
		s.Delete(t, id)
		return nil
	})
}

func TestSigningOutEndsEveryOtherTokenAndCode(t *testing.T) {
	const secret = "a secret of sixteen"
	_, a, b := twoNodes(t)
	ctx, stolen := t.Context(), must(a.NewGuest("Ann"))
	thief := must(a.Authenticate(ctx, stolen.Token))
	transfer, recovery := must(a.OfferTransfer(ctx, thief)), must(a.NewRecoveryCode(ctx, thief))

	own := must(a.SignOutOthers(ctx, stolen.Token, secret))
	expect(t, b, stolen.Token, protocol.Unauthorized)
	expect(t, b, b.Issue(must(b.Authenticate(ctx, own.Token))).Token, "")
	_, transferErr := b.RedeemTransfer(ctx, transfer.Code)
	_, recoveryErr := b.Recover(ctx, recovery)
	// The thief's request was under way as the owner signed out.
	_, lateErr := b.Recover(ctx, must(a.NewRecoveryCode(ctx, thief)))
	_, otherSecretErr := b.SignOutOthers(ctx, stolen.Token, secret+"!")
	_, noSecretErr := b.SignOutOthers(ctx, stolen.Token, "")
	for i, err := range []error{transferErr, recoveryErr, lateErr, otherSecretErr, noSecretErr} {
		if codeOf(err) == "" {
			t.Errorf("way %d still leads to the player: %v", i, err)
		}
	}

	// The answer was lost, and the device asks again.
	expect(t, a, must(b.SignOutOthers(ctx, stolen.Token, secret)).Token, "")
	newest := must(b.SignOutOthers(ctx, own.Token, ""))
	expect(t, a, own.Token, protocol.Unauthorized)
	expect(t, a, newest.Token, "")
}
