package web_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/lightsout/lightsout/room"
)

func TestEveryLanguageKnowsEveryMadeUpName(t *testing.T) {
	used := map[string]bool{}
	for i := range 2000 {
		for word := range strings.FieldsSeq(room.MadeUpName(strconv.Itoa(i))) {
			used[word] = true
		}
	}
	files, _ := filepath.Glob("client/words/*/site.js")
	if len(files) == 0 {
		t.Fatal("no catalogue was found")
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		lists := strings.Join(regexp.MustCompile(`"name\.(shades|creatures)":\s*".*"`).FindAllString(string(text), -1), " ")
		for word := range used {
			if !regexp.MustCompile(`[" ]` + word + `[=" ]`).MatchString(lists) {
				t.Errorf("%s lacks %s", file, word)
			}
		}
	}
}
