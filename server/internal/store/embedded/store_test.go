package embedded_test

import (
	"testing"

	"go.uber.org/goleak"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/embedded"
	"github.com/lightsout/lightsout/server/internal/store/storetest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestConformance(t *testing.T) {
	storetest.Run(t, storetest.Backend{Outdate: embedded.Outdate, New: func(t *testing.T) func(store.Options) (store.Store, error) {
		dir := t.TempDir()
		return func(options store.Options) (store.Store, error) { return embedded.Open(dir, options) }
	}})
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t testing.TB, dir string) *embedded.Store {
	t.Helper()
	s, err := embedded.Open(dir, store.Options{})
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	return s
}

func create(t testing.TB, s *embedded.Store, room string) *storetest.Recorder {
	t.Helper()
	must(t, s.Create(t.Context(), room, []byte("first")))
	return storetest.Follow(t, s, room)
}
