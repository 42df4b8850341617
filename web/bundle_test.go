package web

import "testing"

func TestEveryFileCompiles(t *testing.T) {
	for name, compile := range embedded().files {
		if file, err := compile(); err != nil || len(file.plain) == 0 {
			t.Errorf("%s: %d bytes, %v", name, len(file.plain), err)
		}
	}
}

func TestEveryLanguageHasTheShellsSentences(t *testing.T) {
	if len(languages()) < 2 {
		t.Fatalf("the languages are %v", languages())
	}
	for _, each := range languages() {
		if each.NoScript == "" || each.TooOld == "" || each.NotLoaded == "" {
			t.Errorf("a sentence is missing: %+v", each)
		}
	}
}
