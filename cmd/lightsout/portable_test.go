package main

import (
	"go/build"
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// Such a number compiles for Windows, and never occurs there.
func TestNoFileForWindowsTestsAUnixErrorNumber(t *testing.T) {
	windows, number, read := build.Default, regexp.MustCompile(`\bsyscall\.E[A-Z]+\b`), 0
	windows.GOOS = "windows"
	for _, top := range []string{"..", "../../server", "../../protocol"} {
		err := filepath.WalkDir(top, func(path string, file fs.DirEntry, err error) error {
			if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") || strings.Contains(path, "peerbench") {
				return err
			}
			built, err := windows.MatchFile(filepath.Dir(path), file.Name())
			if built {
				read++
				if found := number.FindString(readText(t, path)); found != "" {
					t.Errorf("%s uses %s: name it in a file for each system", path, found)
				}
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if read == 0 {
		t.Error("no file was read")
	}
}
