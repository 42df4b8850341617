package identity

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/lightsout/lightsout/protocol"
)

func TestOnlyTheSiteProlongsAMembersAccess(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, a, b := twoNodes(t)
		signIn := func() protocol.Guest {
			return must(a.SignIn(t.Context(), Member{ID: "4711", Name: "Ann"}, func(Player) error { return nil }))
		}
		first := signIn()
		time.Sleep(MemberTokenLifetime - time.Minute)
		refreshed := b.Issue(must(b.Authenticate(t.Context(), first.Token)))
		vouchedFor := signIn()

		time.Sleep(2 * time.Minute)
		expect(t, b, first.Token, protocol.Unauthorized)
		expect(t, b, refreshed.Token, protocol.Unauthorized)
		expect(t, b, vouchedFor.Token, "")
		if vouchedFor.ID != first.ID || MemberTokenLifetime > 24*time.Hour {
			t.Errorf("the member was %s and is %s, for %s", first.ID, vouchedFor.ID, MemberTokenLifetime)
		}
	})
}
