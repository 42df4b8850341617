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

func TestAPageGetsOnlyThePhrasesThatItCanAskFor(t *testing.T) {
	const named, built = "  \"a.named\": \"A\",\n", "  \"b.built\": {\n    one: \"B\",\n    other: \"Bs\",\n  },\n"
	const unused = "  \"a.unused\":\n    \"A long one\",\n  \"c.too\": {\n    other: \"C\",\n  },\n"
	got := phrasesUsedBy("p(\"a.named\"),p(`b.${x}`),`${y}`", "export default {\n"+named+unused+built+"};\n")
	if want := "export default {\n" + named + built + "};\n"; got != want {
		t.Errorf("got %s", got)
	}
}
