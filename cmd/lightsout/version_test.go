package main

import (
	"os"
	"regexp"
	"testing"
)

func TestTheVersionIsTheChangelogsNewest(t *testing.T) {
	changelog, err := os.ReadFile("../../CHANGELOG.md")
	if err != nil {
		t.Fatal(err)
	}
	if newest := regexp.MustCompile(`(?m)^## (v\S+)`).FindSubmatch(changelog); newest == nil || string(newest[1]) != buildVersion() {
		t.Errorf("the version is %s, and the changelog's newest %q", buildVersion(), newest)
	}
}
