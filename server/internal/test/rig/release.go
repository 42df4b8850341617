//go:build unix

package rig

import (
	"archive/zip"
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// FirstRelease is the commit that released format 1.
const FirstRelease = "cc46dd6"

// Release builds lightsout as it was at a commit. Without the repository's history the test is skipped, or fails in CI.
func Release(t testing.TB, commit string) string {
	t.Helper()
	return build(t, checkOut(t, commit), t.TempDir())
}

// ReleaseProgram builds a main package of one file against the packages as they were at a commit.
func ReleaseProgram(t testing.TB, commit string, main []byte) string {
	t.Helper()
	source := checkOut(t, commit)
	command := filepath.Join(source, "cmd", "lightsout")
	Must(t, errors.Join(os.RemoveAll(command), os.Mkdir(command, 0o700), os.WriteFile(filepath.Join(command, "main.go"), main, 0o600)))
	return build(t, source, t.TempDir())
}

func checkOut(t testing.TB, commit string) string {
	t.Helper()
	packed, err := exec.CommandContext(t.Context(), "git", "-C", Root(t), "archive", "--format=zip", "-0", commit).Output()
	if err != nil {
		stop := t.Skipf
		if os.Getenv("CI") == "true" {
			stop = t.Fatalf
		}
		stop("git cannot read the commit %s: %v; this test needs a clone with its history", commit, err)
	}
	files, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	Must(t, err)
	source := t.TempDir()
	Must(t, os.CopyFS(source, files))
	return source
}
