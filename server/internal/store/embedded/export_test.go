package embedded

import (
	"testing"

	"github.com/lightsout/lightsout/server/internal/store"
)

// Outdate gives a store the format of an older release.
func Outdate(t *testing.T, opened store.Store) {
	t.Helper()
	err := opened.(*Store).do(t.Context(), func(w *writer) error {
		w.conn.write("UPDATE state SET format = format - 1")
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
