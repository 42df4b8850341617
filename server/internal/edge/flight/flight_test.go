package flight

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"

	"github.com/lightsout/lightsout/protocol"
)

func TestAWaiterSharesAResultButNotAnothersRefusal(t *testing.T) {
	missing := &protocol.Error{Code: protocol.NotFound}
	for name, c := range map[string]struct {
		first   error
		want    string
		wantErr error
	}{
		"a result":        {nil, "first", nil},
		"a common error":  {missing, "first", missing},
		"a rate limit":    {&protocol.Error{Code: protocol.RateLimited}, "second", nil},
		"a client's exit": {context.Canceled, "second", nil},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var group Group[string]
				ctx, cancel := context.WithCancel(t.Context())
				defer cancel()
				finish := make(chan struct{})
				go func() {
					_, _ = group.Do(ctx, "key", func() (string, error) {
						<-finish
						if errors.Is(c.first, context.Canceled) {
							cancel()
						}
						return "first", c.first
					})
				}()
				synctest.Wait()
				go func() {
					synctest.Wait()
					close(finish)
				}()
				got, err := group.Do(t.Context(), "key", func() (string, error) { return "second", nil })
				if got != c.want || !errors.Is(err, c.wantErr) {
					t.Errorf("got %q, %v; want %q, %v", got, err, c.want, c.wantErr)
				}
			})
		})
	}
}
