//go:build !windows

package embedded

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
)

var (
	noSpaceErrors = []error{syscall.ENOSPC, syscall.EDQUOT, syscall.EFBIG}
	inUseErrors   = []error{syscall.EWOULDBLOCK}
)

// giveToOwner hands the store's files to the owner of their folder, if root has made them. A service that runs as
// that user could not open them otherwise.
func giveToOwner(dir string) error {
	if os.Geteuid() != 0 {
		return nil
	}
	folder, err := os.Stat(dir)
	if err != nil {
		return err
	}
	owner, ok := folder.Sys().(*syscall.Stat_t)
	if !ok || owner.Uid == 0 {
		return nil
	}
	for _, name := range append([]string{FileName, lockName}, companions...) {
		// Root in a container, or on a shared disk, may lack the right. The files are then as usable as they can be.
		err := os.Lchown(filepath.Join(dir, name), int(owner.Uid), int(owner.Gid))
		if err != nil && !errors.Is(err, os.ErrNotExist) && !errors.Is(err, os.ErrPermission) && !errors.Is(err, errors.ErrUnsupported) {
			return err
		}
	}
	return nil
}
