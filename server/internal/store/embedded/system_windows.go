package embedded

import "golang.org/x/sys/windows"

// Windows never gives the numbers that package syscall has under the Unix names.
var (
	noSpaceErrors = []error{windows.ERROR_DISK_FULL, windows.ERROR_HANDLE_DISK_FULL, windows.ERROR_DISK_QUOTA_EXCEEDED,
		windows.ERROR_FILE_TOO_LARGE}
	inUseErrors = []error{windows.ERROR_SHARING_VIOLATION, windows.ERROR_LOCK_VIOLATION}
)

// giveToOwner has nothing to do, since a new file inherits its folder's rights.
func giveToOwner(string) error { return nil }
