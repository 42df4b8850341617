package text_test

import (
	"errors"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/text"
)

var untouched = []string{
	"Amber Moth", "灯を消す", "مصباح", "می\u200cخواهم", "क्षत्रिय", "မြွှော်", "Việt", "<b>&\"'",
	"👩\u200d👩\u200d👧\u200d👦", "❤️", "1️⃣", "👍🏽", "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
	strings.Repeat("é", protocol.MaxNameLength),
}

func TestEveryScriptPassesUntouched(t *testing.T) {
	for _, name := range untouched {
		if got, err := text.Name(name); got != name || err != nil {
			t.Errorf("Name(%+q) = %+q, %v", name, got, err)
		}
	}
}

func TestHarmIsRemoved(t *testing.T) {
	for raw, want := range map[string]string{
		"  two \t\n words\u2028": "two words",
		"e\u0301":                "é",
		"e\u202e\u0301":          "é",
		"a\u202egnp.\u2066b":     "agnp.b",
		"red\x1b[31m\x00":        "red [31m",

		"x" + strings.Repeat("\u0316", 500): "x" + strings.Repeat("\u0316", 7),
	} {
		if got, err := text.Name(raw); got != want || err != nil {
			t.Errorf("Name(%+q) = %+q, %v; want %+q", raw, got, err, want)
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for raw, cause := range map[string]string{
		"":                         "visible",
		"\u200b \u200d\u0301":      "visible",
		"\u3164\u2800":             "visible",
		"a\xff":                    "UTF-8",
		strings.Repeat("a", 281):   "at most 280 characters, and this has 281",
		strings.Repeat("a", 1<<20): "at most 280",
	} {
		_, err := text.Chat(raw)
		refusal, ok := errors.AsType[*protocol.Error](err)
		if !ok || refusal.Code != protocol.BadText || !strings.Contains(refusal.Message, cause) {
			t.Errorf("Chat(%+.20q) = %v, want bad_text about %q", raw, err, cause)
		}
	}
}

func FuzzName(f *testing.F) {
	for _, seed := range untouched {
		f.Add(seed + "\u202e \u0301\n")
	}
	f.Fuzz(func(t *testing.T, raw string) {
		name, err := text.Name(raw)
		if err != nil {
			return
		}
		steers := func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) }
		if strings.ContainsFunc(name, steers) || !norm.NFC.IsNormalString(name) || utf8.RuneCountInString(name) > protocol.MaxNameLength {
			t.Fatalf("Name(%+q) = %+q", raw, name)
		}
		if again, err := text.Name(name); again != name || err != nil {
			t.Fatalf("cleaning %+q again gave %+q, %v", name, again, err)
		}
	})
}
