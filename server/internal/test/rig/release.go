//go:build unix

package rig

import (
	"archive/zip"
	"bytes"
	"os"
	"os/exec"
	"testing"
)

// FirstRelease is the commit that released format 1.
const FirstRelease = "cc46dd6"

// Release builds lightsout as it was at a commit. Without the repository's history the test is skipped, or fails in CI.
func Release(t testing.TB, commit string) string {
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
	return build(t, source, t.TempDir())
}
