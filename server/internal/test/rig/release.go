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

// The commits that released formats 1 and 2.
const (
	FirstRelease  = "cc46dd6"
	SecondRelease = "95f10fc"
)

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

// ReleaseFile reads a file as it was at a commit.
func ReleaseFile(t testing.TB, commit, path string) []byte {
	t.Helper()
	return readHistory(t, "show", commit+":"+path)
}

func checkOut(t testing.TB, commit string) string {
	t.Helper()
	packed := readHistory(t, "archive", "--format=zip", "-0", commit)
	files, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	Must(t, err)
	source := t.TempDir()
	Must(t, os.CopyFS(source, files))
	return source
}

func readHistory(t testing.TB, args ...string) []byte {
	t.Helper()
	output, err := exec.CommandContext(t.Context(), "git", append([]string{"-C", Root(t)}, args...)...).Output()
	if err != nil {
		stop := t.Skipf
		if os.Getenv("CI") == "true" {
			stop = t.Fatalf
		}
		stop("git %q: %v; this test needs a clone with its history", args, err)
	}
	return output
}
