package embedded

import (
	"strconv"
	"testing"

	"github.com/lightsout/lightsout/server/internal/store"
)

// Outdate gives a store the format of an older release, whose files had the same layout.
func Outdate(t *testing.T, opened store.Store) {
	t.Helper()
	err := opened.(*Store).do(t.Context(), func(_ *writer, t *txn) error {
		t.put(metaBucket, []byte(formatKey), []byte(strconv.Itoa(store.Format-1)))
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
