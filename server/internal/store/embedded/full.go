package embedded

import (
	"strings"

	"github.com/lightsout/lightsout/server/internal/store"
)

// markFull makes an error match store.ErrFull if its cause is a lack of space. It compares texts,
// because bbolt keeps only the text of an error from growing its file.
func markFull(err error) error {
	for _, cause := range noSpaceErrors {
		if strings.Contains(err.Error(), cause.Error()) {
			return store.Full(err)
		}
	}
	return err
}
