package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func readText(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Error(err)
	}
	return string(text)
}

func TestTheManualHasEveryFlagOfServe(t *testing.T) {
	manual := readText(t, "../../docs/hosting/configuration.md")
	for _, flag := range newParser(&cli{}).Model.DefaultCmd.Flags {
		if !strings.Contains(manual, "`--"+flag.Name+"`") {
			t.Errorf("--%s is not in the manual", flag.Name)
		}
		if want := "LIGHTSOUT_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_")); strings.Join(flag.Envs, " ") != want {
			t.Errorf("--%s reads %v, and the manual says %s", flag.Name, flag.Envs, want)
		}
	}
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*/*.md")
	link, heading := regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`), regexp.MustCompile(`(?m)^#+ (.*)$`)
	anchorOf := strings.NewReplacer(" ", "-", "'", "", "`", "", ",", "")
	for _, page := range append(pages, "../../README.md", "../../SECURITY.md", "../../CHANGELOG.md") {
		for _, match := range link.FindAllStringSubmatch(readText(t, page), -1) {
			target := page
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(page), match[1])
			}
			found := match[2] == ""
			for _, title := range heading.FindAllStringSubmatch(readText(t, target), -1) {
				found = found || anchorOf.Replace(strings.ToLower(title[1])) == match[2]
			}
			if !found {
				t.Errorf("%s links to #%s, which %s has not", page, match[2], target)
			}
		}
	}
}
