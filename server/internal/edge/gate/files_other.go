//go:build !unix

package gate

func openFileLimit() (limit int, known bool) { return 0, false }
