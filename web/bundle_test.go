package web

import (
	"bytes"
	"path"
	"testing"
)

func TestStripKeepsCodeOnItsLines(t *testing.T) {
	const source = "/**\n * @param {T} a\n */\nf(\"//x\", a\n  * 2); // why\n  // more\n  /** @type {T} */ (b),\n"
	const want = "\n\n\nf(\"//x\", a\n* 2); // why\n\n (b),\n"
	if got := string(strip([]byte(source))); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNoStringSpansLines(t *testing.T) {
	for name, file := range embedded().files {
		for i, line := range bytes.Split(file.plain, []byte("\n")) {
			if path.Ext(name) == ".js" && bytes.Count(line, []byte("`"))%2 == 1 || bytes.HasSuffix(line, []byte(`\`)) {
				t.Errorf("%s:%d: strip would change a string that spans lines", name, i+1)
			}
		}
	}
}

func TestEveryImportExists(t *testing.T) {
	b := embedded()
	for page, modules := range b.modules {
		for _, module := range modules {
			if _, found := b.files[module]; !found {
				t.Errorf("page %s imports %s, which is not embedded", page, module)
			}
		}
	}
}
