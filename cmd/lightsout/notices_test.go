package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestANoticeIsReadAsPeopleSaveIt(t *testing.T) {
	for saved, want := range map[string]string{
		"ä\nb":                                "ä\nb",
		"\xef\xbb\xbfä\r\nb":                  "ä\nb",
		"\xff\xfe\xe4\x00\r\x00\n\x00b\x00":   "ä\nb",
		"\xe4\nb":                             "save it as UTF-8",
		"\xef\xbb\xbf\n":                      "is empty",
		strings.Repeat("a", maxNoticeBytes+1): "larger than 256 KiB",
	} {
		path := filepath.Join(t.TempDir(), "notice.txt")
		if err := os.WriteFile(path, []byte(saved), 0o600); err != nil {
			t.Fatal(err)
		}
		if got, err := readNotice(path); got != want && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("%.20q gives %.20q and %v, want %q", saved, got, err, want)
		}
	}
}
